#include "config/cell_list.h"

#include "config/keys.h"
#include "generate/shapes.h"
#include "util/memory.h"
#include "util/units.h"

#include <stdlib.h>

enum { MOST_COORDINATE = 1000000000 };

static bool read_coordinate(const yaml_node *node, int32_t *coordinate, fault *why) {
  uint64_t distance;
  if (!expect_text(node, "a whole number", why))
    return false;
  bool is_negative = node->text[0] == '-';
  if (!parse_whole(node->text + is_negative, 0, MOST_COORDINATE, &distance, why))
    return FAIL_AT(why, node, "'%.60s' is no coordinate: give a whole number from -%d to %d", node->text,
                   MOST_COORDINATE, MOST_COORDINATE);
  *coordinate = is_negative ? -(int32_t)distance : (int32_t)distance;
  return true;
}

static bool read_cell(const yaml_node *node, tb_cell *cell, fault *why) {
  if (node->kind != NODE_LIST)
    return fail_wanting(node, "a cell as [row, column]", why);
  if (node->count != 2)
    return FAIL_AT(why, node, "a cell is [row, column], but this has %zu coordinate%s", node->count,
                   node->count == 1 ? "" : "s");
  return read_coordinate(node->items[0], &cell->row, why) && read_coordinate(node->items[1], &cell->col, why);
}

static bool make_box(const yaml_node *list, const char *what, const tb_cell *cells, tb_grid *grid,
                     tb_cell *origin, fault *why) {
  tb_cell first = cells[0], last = cells[0];
  for (const tb_cell *cell = cells; cell < cells + list->count; cell++) {
    first = (tb_cell){LESSER(first.row, cell->row), LESSER(first.col, cell->col)};
    last = (tb_cell){GREATER(last.row, cell->row), GREATER(last.col, cell->col)};
  }
  int32_t height = last.row - first.row + 1, width = last.col - first.col + 1;
  if (height > TB_MAX_SIDE || width > TB_MAX_SIDE || height * width > TB_MAX_BOARD_CELLS)
    return FAIL_AT(why, list, "the %s spans %dx%d, past the limits of %d a side and %d cells", what, height,
                   width, TB_MAX_SIDE, TB_MAX_BOARD_CELLS);
  *origin = first;
  must_allocate(tb_grid_init(grid, height, width, 0));
  return true;
}

static bool mark_cells(const yaml_node *list, const tb_cell *cells, tb_grid *grid, tb_cell origin,
                       fault *why) {
  for (size_t i = 0; i < list->count; i++) {
    uint8_t *mark = cell_at(grid, cells[i].row - origin.row, cells[i].col - origin.col);
    if (*mark) {
      tb_grid_free(grid);
      return FAIL_AT(why, list->items[i], "the cell [%d, %d] is listed twice", cells[i].row, cells[i].col);
    }
    *mark = 1;
  }
  return true;
}

bool read_cell_list(const yaml_node *list, const char *what, tb_grid *grid, tb_cell *origin, fault *why) {
  if (list->kind != NODE_LIST)
    return fail_wanting(list, "a list of cells, such as [[0, 0], [0, 1]]", why);
  if (list->count == 0)
    return FAIL_AT(why, list, "the %s has no cells", what);
  tb_cell *cells = NEW(tb_cell, list->count);
  bool ok = true;
  for (size_t i = 0; ok && i < list->count; i++)
    ok = read_cell(list->items[i], &cells[i], why);
  ok = ok && make_box(list, what, cells, grid, origin, why) && mark_cells(list, cells, grid, *origin, why);
  free(cells);
  return ok;
}
