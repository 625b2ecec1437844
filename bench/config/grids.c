/* Rows are taken from the source where they can be: it has their places, and the line breaks that YAML folds.
 */
#include "config/grids.h"

#include "config/keys.h"
#include "formats/yaml_hints.h"
#include "util/memory.h"
#include "util/text.h"

#include <string.h>

#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

static const struct {
  const char *name, *allowed;
  char set, blank;
  size_t most_cells;
} ROLES[] = {
    [GRID_BOARD] = {.name = "board",
                    .allowed = ".#?" LETTERS,
                    .set = '.',
                    .blank = '#',
                    .most_cells = TB_MAX_BOARD_CELLS},
    [GRID_PIECE] =
        {.name = "piece", .allowed = "#.", .set = '#', .blank = '.', .most_cells = TB_MAX_BOARD_CELLS},
    [GRID_FIGURE] = {.name = "figure", .allowed = "10", .set = '1', .blank = '0', .most_cells = SIZE_MAX},
};

typedef struct {
  grid_role role;
  const yaml_node *scalar;
  bool in_source; /* whether the rows at hand point there */
  text cells;
  size_t height, width;
  tb_cell sought;    /* a cell whose place in the source is wanted */
  const char *place; /* of that cell */
  fault *why;
} drawing;

#define FAIL_AT_CELL(in, at, ...)                                                                            \
  (yaml_fault((in)->why, (in)->scalar->tree, (in)->in_source ? (at) : (in)->scalar->start, __VA_ARGS__),     \
   false)

static const char *advice(const drawing *in) {
  return in->role == GRID_BOARD ? OWN_CHARACTERS_ADVICE : "";
}

static bool fail_at_stray(drawing *in, const char *stray) {
  const char *name = ROLES[in->role].name;
  char set = ROLES[in->role].set, blank = ROLES[in->role].blank;
  if (*stray == ' ' || *stray == '\t')
    return FAIL_AT_CELL(in, stray,
                        "a blank in a row of the %s; write its cells side by side, each '%c' or '%c'%s", name,
                        set, blank, advice(in));
  int length = (int)character_length(stray);
  return FAIL_AT_CELL(in, stray, "a stray '%.*s' in the %s, whose cells are '%c' and '%c'%s", length, stray,
                      name, set, blank, advice(in));
}

static bool add_row(drawing *in, const char *row, size_t length) {
  const char *name = ROLES[in->role].name;
  char set = ROLES[in->role].set, blank = ROLES[in->role].blank;
  size_t valid = strspn(row, ROLES[in->role].allowed);
  if (valid < length)
    return fail_at_stray(in, row + valid);
  if (length == 0)
    return FAIL_AT_CELL(in, row, "row %zu of the %s is empty%s", in->height + 1, name,
                        in->role == GRID_FIGURE || in->height == 0
                            ? ""
                            : "; layers need --lattice cube, or in YAML 'lattice: cube'");
  if (in->height > 0 && length != in->width)
    return FAIL_AT_CELL(in, row + LESSER(length, in->width),
                        "row %zu of the %s has %zu cells, but its first has %zu%s", in->height + 1, name,
                        length, in->width, advice(in));
  if (in->height == (size_t)in->sought.row)
    in->place = in->in_source ? row + in->sought.col : in->scalar->start;
  in->width = length;
  in->height++;
  if (in->height > TB_MAX_SIDE || length > TB_MAX_SIDE)
    return FAIL_AT_CELL(in, row, "the %s is past the limit of %d cells a side", name, TB_MAX_SIDE);
  if (in->height * length > ROLES[in->role].most_cells)
    return FAIL_AT_CELL(in, row, "the %s is past the limit of %zu cells", name, ROLES[in->role].most_cells);
  text_add_bytes(&in->cells, row, length);
  char *cells = in->cells.bytes + in->cells.length - length;
  for (size_t col = 0; col < length; col++)
    cells[col] = (char)(cells[col] == set ? 1 : cells[col] == blank ? 0 : cells[col]);
  return true;
}

static bool add_joined_rows(drawing *in, const char *at, const char *end) {
  for (;;) {
    size_t length = 0;
    while (at + length < end && at[length] != '/' && at[length] != '\n')
      length++;
    if (!add_row(in, at, length))
      return false;
    at += length + 1;
    if (at >= end)
      return true;
  }
}

static size_t column_of(const yaml_tree *tree, const char *at) {
  size_t column = 0;
  while (at - column > tree->source && *(at - column - 1) != '\n')
    column++;
  return column;
}

static bool add_lines(drawing *in, const char *at, const char *end) {
  while (end > at && strchr(" \t\n", end[-1]))
    end--;
  at += strspn(at, " \t\n");
  const char *first = at;
  while (at < end) {
    at += strspn(at, " \t");
    const char *newline = memchr(at, '\n', (size_t)(end - at)), *line_end = newline ? newline : end;
    const char *row_end = line_end;
    while (row_end > at && (row_end[-1] == ' ' || row_end[-1] == '\t'))
      row_end--;
    if (at > first && row_end > at && column_of(in->scalar->tree, at) != column_of(in->scalar->tree, first))
      return FAIL_AT_CELL(
          in, at, "this row does not line up with the first; indent all alike, and write '%c' for a gap%s",
          ROLES[in->role].blank, advice(in));
    if (!add_joined_rows(in, at, row_end))
      return false;
    at = line_end + 1;
  }
  return true;
}

static bool add_scalar(drawing *in, const yaml_node *scalar) {
  in->scalar = scalar;
  in->in_source = true;
  if (scalar->style == STYLE_PLAIN)
    return add_lines(in, scalar->start, scalar->end);
  if (scalar->style == STYLE_BLOCK)
    return add_lines(in, LESSER(strchrnul(scalar->start, '\n'), scalar->end), scalar->end);
  size_t length = strlen(scalar->text);
  in->in_source =
      (size_t)(scalar->end - scalar->start) == length + 2 && !memcmp(scalar->start + 1, scalar->text, length);
  const char *rows = in->in_source ? scalar->start + 1 : scalar->text;
  return add_joined_rows(in, rows, rows + length);
}

bool read_grid(const yaml_node *node, grid_role role, tb_grid *grid, fault *why) {
  drawing in = {.role = role, .why = why};
  bool may_lose_rows = role != GRID_FIGURE; /* which has no '#' */
  bool ok = !may_lose_rows || loses_no_row(node, why);
  for (size_t i = 0; ok && i < item_count(node); i++) {
    const yaml_node *rows = item_at(node, i);
    ok = (!may_lose_rows || loses_no_row(rows, why)) && expect_text(rows, "a row of cells", why) &&
         add_scalar(&in, rows);
  }
  if (ok && in.height == 0)
    ok = FAIL_AT(why, node, "the %s has no rows", ROLES[role].name);
  if (ok && role != GRID_BOARD && !memchr(in.cells.bytes, 1, in.cells.length))
    ok = FAIL_AT(why, node, "the %s has no cells: there is no '%c' in it", ROLES[role].name, ROLES[role].set);
  if (ok)
    *grid = (tb_grid){(int32_t)in.height, (int32_t)in.width, (uint8_t *)text_take(&in.cells)};
  text_free(&in.cells);
  return ok;
}

const char *find_board_cell(const yaml_node *board, tb_cell cell) {
  fault unused;
  drawing in = {.role = GRID_BOARD, .sought = cell, .why = &unused};
  for (size_t i = 0; i < item_count(board); i++)
    add_scalar(&in, item_at(board, i));
  text_free(&in.cells);
  return in.place;
}
