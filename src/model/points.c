/* Between grids and lists of points. */
#include "model/points.h"

#include "runtime/numbers.h"

#include <internal/lattice.h>
#include <stdlib.h>
#include <string.h>

static bool bring_within(int32_t *coordinate, int32_t side, bool wraps) {
  if (*coordinate >= 0 && *coordinate < side)
    return true;
  if (!wraps || side == 0)
    return false;
  *coordinate = (*coordinate % side + side) % side;
  return true;
}

int32_t tb_grid_index(const tb_grid *grid, unsigned wrap, tb_point point) {
  tb_point sides = tb_grid_sides(grid);
  bool is_within = bring_within(&point.layer, sides.layer, wrap & TB_WRAP_LAYERS) &&
                   bring_within(&point.row, sides.row, wrap & TB_WRAP_ROWS) &&
                   bring_within(&point.col, sides.col, wrap & TB_WRAP_COLUMNS);
  return is_within ? (point.layer * sides.row + point.row) * sides.col + point.col : -1;
}

int32_t tb_list_points(const tb_grid *grid, tb_point *points) {
  int32_t count = 0;
  for (int32_t row = 0; row < grid->height; row++)
    for (int32_t col = 0; col < grid->width; col++)
      if (grid->cells[row * grid->width + col])
        points[count++] = tb_grid_point(grid, (tb_cell){row, col});
  return count;
}

bool tb_first_point(const tb_grid *grid, tb_point *first) {
  const uint8_t *cell = grid->cells ? memchr(grid->cells, 1, (size_t)grid->height * grid->width) : NULL;
  if (!cell)
    return false;
  int32_t index = (int32_t)(cell - grid->cells);
  *first = tb_grid_point(grid, (tb_cell){index / grid->width, index % grid->width});
  return true;
}

bool tb_grid_fits_lattice(const tb_lattice *lattice, const tb_grid *grid) {
  tb_point first;
  if (!lattice->is_chequered || !tb_first_point(grid, &first))
    return true;
  for (int32_t i = 0; i < grid->height * grid->width; i++) {
    tb_point point = tb_grid_point(grid, (tb_cell){i / grid->width, i % grid->width});
    if (grid->cells[i] && !tb_lattice_has_point(lattice, tb_point_minus(point, first)))
      return false;
  }
  return true;
}

tb_point tb_board_origin(const tb_instance *instance) {
  if (instance->has_origin)
    return instance->origin;
  tb_point first = {0};
  tb_first_point(&instance->board, &first);
  return (tb_point){.col = !tb_lattice_has_point(tb_instance_lattice(instance), first)};
}

tb_point *tb_grid_points(const tb_grid *grid, int32_t *count) {
  tb_point *points = malloc(((size_t)grid->height * grid->width + 1) * sizeof *points);
  *count = points ? tb_list_points(grid, points) : 0;
  return points;
}

tb_point tb_points_box(const tb_lattice *lattice, const tb_point *points, int32_t count, tb_point *corner) {
  *corner = (tb_point){0};
  if (count == 0)
    return (tb_point){.layer = 1};
  tb_point low = points[0], high = points[0];
  for (const tb_point *p = points; p < points + count; p++) {
    low = (tb_point){TB_MIN(low.layer, p->layer), TB_MIN(low.row, p->row), TB_MIN(low.col, p->col)};
    high = (tb_point){TB_MAX(high.layer, p->layer), TB_MAX(high.row, p->row), TB_MAX(high.col, p->col)};
  }
  low.col -= tb_point_part(lattice, low);
  int64_t columns = (int64_t)high.col - tb_point_part(lattice, high) + lattice->part_count - low.col;
  *corner = low;
  return (tb_point){high.layer - low.layer + 1, high.row - low.row + 1, (int32_t)TB_MIN(columns, INT32_MAX)};
}

bool tb_grid_of_points(const tb_lattice *lattice, const tb_point *points, int32_t count, tb_grid *grid,
                       tb_point *corner) {
  tb_point sides = tb_points_box(lattice, points, count, corner);
  if (!tb_grid_init(grid, sides.layer * sides.row, sides.col, 0))
    return false;
  grid->layers = lattice->has_layers ? sides.layer : 0;
  for (int32_t i = 0; i < count; i++)
    grid->cells[tb_grid_index(grid, 0, tb_point_minus(points[i], *corner))] = 1;
  return true;
}

int tb_compare_points(const void *left, const void *right) {
  const tb_point *a = left, *b = right;
  if (a->layer != b->layer)
    return a->layer - b->layer;
  return a->row != b->row ? a->row - b->row : a->col - b->col;
}

void tb_turn_points(const tb_lattice *lattice, int32_t turn, const tb_point *points, int32_t count,
                    tb_point *turned) {
  tb_turn map = tb_lattice_turn(lattice, turn);
  for (int32_t i = 0; i < count; i++)
    turned[i] = tb_turn_point(lattice, &map, points[i]);
  tb_point corner;
  tb_points_box(lattice, turned, count, &corner);
  for (int32_t i = 0; i < count; i++)
    turned[i] = tb_point_minus(turned[i], corner);
  qsort(turned, (size_t)count, sizeof *turned, tb_compare_points);
}

bool tb_shape_turn(const tb_lattice *lattice, const tb_grid *shape, int32_t turn, tb_grid *turned) {
  if (lattice == tb_lattice_at(TB_SQUARE)) /* a figure has too many cells to list */
    return tb_grid_turn(shape, turn, turned);
  int32_t count;
  tb_point corner, *points = tb_grid_points(shape, &count);
  if (!points)
    return false;
  tb_turn_points(lattice, turn, points, count, points);
  bool ok = tb_grid_of_points(lattice, points, count, turned, &corner);
  free(points);
  return ok;
}

static bool same_turn(tb_turn a, tb_turn b) {
  return memcmp(&a, &b, sizeof a) == 0;
}

/* Steps between units turn as the points of a lattice with one part do. */
static tb_turn compose(tb_turn first, tb_turn second) {
  const tb_lattice *steps = tb_lattice_at(TB_CUBE);
  return (tb_turn){tb_turn_point(steps, &second, first.layer), tb_turn_point(steps, &second, first.row),
                   tb_turn_point(steps, &second, first.col)};
}

int32_t tb_turns_in_a_row(const tb_lattice *lattice, int32_t first, int32_t second) {
  tb_turn both = compose(tb_lattice_turn(lattice, first), tb_lattice_turn(lattice, second));
  int32_t turn = 0;
  while (!same_turn(tb_lattice_turn(lattice, turn), both))
    turn++;
  return turn;
}

int32_t tb_turn_back(const tb_lattice *lattice, int32_t turn) {
  tb_turn there = tb_lattice_turn(lattice, turn);
  int32_t back = 0;
  while (!same_turn(compose(there, tb_lattice_turn(lattice, back)), tb_lattice_turn(lattice, 0)))
    back++;
  return back;
}
