/* The catalogue. A name is the letter that the piece resembles, and its number of cells. */
#include "model/error.h"
#include "runtime/numbers.h"

#include <internal/lattice.h>
#include <internal/pieces.h>
#include <internal/text.h>
#include <string.h>

static const struct {
  const char *name, *rows;
} CATALOGUE[] = {
    {"I1", "#"},           {"I2", "##"},        {"I3", "###"},         {"L3", "##/#."},
    {"I4", "####"},        {"O4", "##/##"},     {"T4", "###/.#."},     {"L4", "###/#.."},
    {"J4", "###/..#"},     {"S4", ".##/##."},   {"Z4", "##./.##"},     {"F5", ".##/##./.#."},
    {"I5", "#####"},       {"L5", "####/#..."}, {"N5", "##../.###"},   {"P5", "##/##/#."},
    {"T5", "###/.#./.#."}, {"U5", "#.#/###"},   {"V5", "#../#../###"}, {"W5", "#../##./.##"},
    {"X5", ".#./###/.#."}, {"Y5", "####/.#.."}, {"Z5", "##./.#./.##"},
};

const char *tb_piece_name_at(size_t index) {
  return index < TB_COUNT_OF(CATALOGUE) ? CATALOGUE[index].name : NULL;
}

bool tb_piece_parse(const char *text, tb_grid *shape, tb_error *error) {
  if (text[0] == '#' || text[0] == '.' || strchr(text, '/')) {
    if (!strchr(text, '#'))
      return TB_FAIL(error, "the piece has no cells: there is no '#' in it");
    return tb_grid_parse(text, '#', '.', shape, error);
  }
  if (!strcmp(text, "O1")) /* the monomino is a square as much as a bar */
    text = "I1";
  const char *names[TB_COUNT_OF(CATALOGUE)];
  for (size_t i = 0; i < TB_COUNT_OF(CATALOGUE); i++) {
    if (!strcmp(text, CATALOGUE[i].name))
      return tb_grid_parse(CATALOGUE[i].rows, '#', '.', shape, error);
    names[i] = CATALOGUE[i].name;
  }
  return tb_unknown_name(error, "piece", text, names, TB_COUNT_OF(CATALOGUE));
}

bool tb_piece_parse_on(const tb_lattice *lattice, const char *text, tb_grid *shape, tb_error *error) {
  if (!tb_piece_parse(text, shape, error))
    return false;
  if (lattice == tb_lattice_at(TB_SQUARE))
    return true;
  const tb_plane *plane = tb_lattice_plane(lattice, TB_SQUARE);
  if (plane)
    return tb_shape_lay_flat(lattice, plane, shape, error);
  int32_t size = TB_MIN(tb_grid_count(shape), TB_LARGEST_POLYFORM);
  tb_grid_free(shape);
  char hosts[TB_HOST_NAMES];
  tb_name_hosts(TB_SQUARE, hosts, sizeof hosts);
  return TB_FAIL(
      error,
      "the %s lattice has no piece '%.60s', which needs the lattice %s; draw one, or take a set such as %s",
      lattice->name, text, hosts, lattice->polyforms[size - 1]);
}
