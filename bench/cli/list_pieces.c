#include "cli/list_pieces.h"

#include "util/memory.h"

#include <internal/pieces.h>
#include <string.h>
#include <tilebench/puzzle.h>

enum { PAGE_WIDTH = 100, WIDEST_COLUMN = 12, COLUMN_GAP = 3, SETS_A_LINE = 6 };

static const char *name_of(const tb_piece *piece) {
  return piece->label ? piece->label : "";
}

/* Layers stand side by side, with a blank between them. */
static int column_width(const tb_piece *piece) {
  tb_point sides = tb_grid_sides(&piece->shape);
  return GREATER((int)strlen(name_of(piece)), sides.layer * (sides.col + 1) - 1) + COLUMN_GAP;
}

static void draw_row(const tb_grid *shape, int32_t row, char *line) {
  tb_point sides = tb_grid_sides(shape);
  for (int32_t layer = 0; row < sides.row && layer < sides.layer; layer++)
    for (int32_t col = 0; col < sides.col; col++) {
      bool is_cell = shape->cells[tb_grid_index(shape, 0, (tb_point){layer, row, col})];
      line[layer * (sides.col + 1) + col] = is_cell ? '#' : '.';
    }
}

/* Row -1 has the names. A line that would be blank is left out. */
static void add_line(const tb_piece *first, const tb_piece *end, int32_t row, text *out) {
  char line[PAGE_WIDTH + WIDEST_COLUMN], *at = line;
  memset(line, ' ', sizeof line);
  for (const tb_piece *piece = first; piece < end; piece++) {
    if (row < 0)
      memcpy(at, name_of(piece), strlen(name_of(piece)));
    else
      draw_row(&piece->shape, row, at);
    at += column_width(piece);
  }
  while (at > line && at[-1] == ' ')
    at--;
  if (at > line)
    text_addf(out, "%.*s\n", (int)(at - line), line);
}

/* It frees them. */
static void draw_pieces(tb_instance *set, text *out) {
  const tb_piece *next = set->pieces, *end = next + set->piece_count;
  while (next < end) {
    const tb_piece *first = next;
    int32_t height = 0;
    for (int width = 0; width < PAGE_WIDTH - WIDEST_COLUMN && next < end; next++) {
      width += column_width(next);
      height = GREATER(height, tb_grid_sides(&next->shape).row);
    }
    for (int32_t row = -1; row < height; row++)
      add_line(first, next, row, out);
    text_add_char(out, '\n');
  }
  tb_instance_free(set);
}

static void draw_catalogue(text *out) {
  tb_instance named = {0};
  for (int32_t i = 0; tb_piece_name_at(i); i++) {
    tb_grid shape;
    must_allocate(tb_piece_parse(tb_piece_name_at(i), &shape, NULL) &&
                  tb_instance_add_piece(&named, &shape, 1) &&
                  tb_piece_set_label(&named, i, tb_piece_name_at(i)));
    tb_grid_free(&shape);
  }
  draw_pieces(&named, out);
}

static void draw_puzzles(tb_lattice_id lattice, text *out) {
  const char *name;
  for (size_t i = 0; (name = tb_own_set_at(lattice, i)); i++) {
    if (!tb_set_is_a_puzzle(name))
      continue;
    tb_instance puzzle = {.lattice = lattice};
    must_allocate(tb_instance_add_set(&puzzle, name, 1, NULL));
    text_addf(out, "%s, seen from above, with a piece's bottom layer on the left:\n", name);
    draw_pieces(&puzzle, out);
  }
}

static void list_sets(text *out) {
  text_add(out,
           "Sets, which hold every shape that is distinct under the moves allowed, or a puzzle's pieces:\n");
  for (int id = 0; id < TB_LATTICES; id++) {
    char hosts[TB_HOST_NAMES];
    tb_name_hosts((tb_lattice_id)id, hosts, sizeof hosts);
    text_addf(out, "  on %s", hosts);
    const char *name;
    for (size_t i = 0; (name = tb_own_set_at((tb_lattice_id)id, i)); i++)
      text_addf(out, "%s%s", i % SETS_A_LINE == 0 ? "\n    " : " ", name);
    text_add_char(out, '\n');
  }
}

void list_pieces(text *out) {
  draw_catalogue(out);
  for (int id = 0; id < TB_LATTICES; id++)
    draw_puzzles((tb_lattice_id)id, out);
  list_sets(out);
}
