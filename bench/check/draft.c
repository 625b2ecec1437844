#include "check/draft.h"

#include "generate/box.h"
#include "util/memory.h"

#include <internal/lattice.h>
#include <string.h>

static int32_t *coordinate(tb_point *point, draft_axis axis) {
  int32_t *coordinates[] = {
      [ALONG_ROWS] = &point->row, [ALONG_COLUMNS] = &point->col, [ALONG_LAYERS] = &point->layer};
  return coordinates[axis];
}

bool draft_wraps(const draft *drawn, draft_axis axis) {
  static const unsigned FLAGS[] = {
      [ALONG_ROWS] = TB_WRAP_ROWS, [ALONG_COLUMNS] = TB_WRAP_COLUMNS, [ALONG_LAYERS] = TB_WRAP_LAYERS};
  return drawn->wrap & FLAGS[axis];
}

static int32_t line_width(const draft *drawn, draft_axis axis) {
  if (drawn->lattice->is_chequered)
    return 2;
  return axis == ALONG_COLUMNS ? drawn->lattice->part_count : 1;
}

int32_t draft_line_count(const draft *drawn, draft_axis axis) {
  tb_point sides = tb_grid_sides(&drawn->grid);
  return *coordinate(&sides, axis) / line_width(drawn, axis);
}

int32_t draft_cell_count(const draft *drawn) {
  int32_t count = 0;
  for (int32_t i = 0; i < grid_size(&drawn->grid); i++)
    count += drawn->grid.cells[i] != MARK_BLANK;
  return count;
}

uint8_t *draft_mark(const draft *drawn, tb_point point) {
  int32_t index = tb_grid_index(&drawn->grid, drawn->wrap, point);
  return index >= 0 && tb_lattice_has_point(drawn->lattice, tb_point_plus(drawn->origin, point))
             ? &drawn->grid.cells[index]
             : NULL;
}

static void replace_grid(tb_grid *grid, tb_grid other) {
  tb_grid_free(grid);
  *grid = other;
}

static tb_point turned_point(const draft *drawn, const tb_turn *turn, int32_t index) {
  return tb_turn_point(drawn->lattice, turn, point_of_index(&drawn->grid, index));
}

/* Turns the cells about the origin, and makes this box round them the grid. */
static void redraw(draft *changed, int32_t turn, tb_point corner, tb_point sides) {
  tb_turn map = tb_lattice_turn(changed->lattice, turn);
  tb_grid box = new_blank_box(changed->lattice, sides);
  for (int32_t i = 0; i < grid_size(&changed->grid); i++)
    if (changed->grid.cells[i]) {
      tb_point point = tb_point_minus(turned_point(changed, &map, i), corner);
      box.cells[tb_grid_index(&box, changed->wrap, point)] = changed->grid.cells[i];
    }
  changed->origin = tb_point_plus(changed->origin, corner);
  replace_grid(&changed->grid, box);
}

void draft_turn(draft *changed, int32_t turn) {
  tb_turn map = tb_lattice_turn(changed->lattice, turn);
  tb_point low = {INT32_MAX, INT32_MAX, INT32_MAX}, high = {INT32_MIN, INT32_MIN, INT32_MIN};
  for (int32_t i = 0; i < grid_size(&changed->grid); i++)
    if (changed->grid.cells[i]) {
      tb_point at = turned_point(changed, &map, i);
      low = (tb_point){LESSER(low.layer, at.layer), LESSER(low.row, at.row), LESSER(low.col, at.col)};
      high = (tb_point){GREATER(high.layer, at.layer), GREATER(high.row, at.row), GREATER(high.col, at.col)};
    }
  if (low.row > high.row)
    return;
  tb_point corner, periods = tb_grid_sides(&changed->grid);
  tb_point sides = tb_points_box(changed->lattice, (const tb_point[]){low, high}, 2, &corner);
  for (draft_axis axis = 0; axis < draft_axis_count(changed->lattice); axis++)
    if (draft_wraps(changed, axis)) {
      *coordinate(&corner, axis) = 0;
      *coordinate(&sides, axis) = *coordinate(&periods, axis);
    }
  redraw(changed, turn, corner, sides);
}

void draft_add_margin(draft *changed, int32_t margin) {
  tb_point corner = {0}, sides = tb_grid_sides(&changed->grid);
  for (draft_axis axis = 0; axis < draft_axis_count(changed->lattice); axis++)
    if (!draft_wraps(changed, axis)) {
      int32_t width = line_width(changed, axis), added = (margin + width - 1) / width * width;
      *coordinate(&corner, axis) -= added;
      *coordinate(&sides, axis) += 2 * added;
    }
  redraw(changed, 0, corner, sides);
}

void draft_roll(draft *changed, draft_axis axis, int32_t lines) {
  tb_point corner = {0};
  *coordinate(&corner, axis) = lines * line_width(changed, axis);
  redraw(changed, 0, corner, tb_grid_sides(&changed->grid));
}

void draft_splice(draft *changed, draft_axis axis, int32_t end, int32_t resume) {
  int32_t seam = end * line_width(changed, axis), skipped = (resume - end) * line_width(changed, axis);
  tb_point sides = tb_grid_sides(&changed->grid);
  *coordinate(&sides, axis) -= skipped;
  tb_grid spliced = new_blank_box(changed->lattice, sides);
  for (int32_t i = 0; i < grid_size(&spliced); i++) {
    tb_point from = point_of_index(&spliced, i);
    if (*coordinate(&from, axis) >= seam)
      *coordinate(&from, axis) += skipped;
    spliced.cells[i] = changed->grid.cells[tb_grid_index(&changed->grid, 0, from)];
  }
  replace_grid(&changed->grid, spliced);
}

draft draft_of(const tb_instance *instance, const tb_grid *grid) {
  bool is_board = grid == &instance->board;
  draft drawn = {.lattice = tb_instance_lattice(instance), .wrap = is_board ? instance->wrap : 0};
  if (is_board)
    drawn.origin = tb_board_origin(instance);
  must_allocate(tb_grid_copy(grid, &drawn.grid));
  for (int32_t i = 0; is_board && instance->optional.cells && i < grid_size(grid); i++)
    if (grid->cells[i] && instance->optional.cells[i])
      drawn.grid.cells[i] = MARK_OPTIONAL;
  return drawn;
}

/* A board without optional cells has no mask, just as when it is read from a file. */
static void take_optional_cells(tb_grid *marks, tb_grid *mask) {
  tb_grid_free(mask);
  if (grid_size(marks) == 0 || !memchr(marks->cells, MARK_OPTIONAL, (size_t)grid_size(marks)))
    return;
  must_allocate(tb_grid_copy(marks, mask));
  for (int32_t i = 0; i < grid_size(marks); i++) {
    mask->cells[i] = marks->cells[i] == MARK_OPTIONAL;
    marks->cells[i] = marks->cells[i] != MARK_BLANK;
  }
}

void draft_store(draft *changed, tb_instance *instance, tb_grid *grid) {
  if (grid == &instance->board)
    take_optional_cells(&changed->grid, &instance->optional);
  replace_grid(grid, changed->grid);
  changed->grid = (tb_grid){0};
}

tb_instance bare_copy(const tb_instance *instance) {
  tb_instance bare = *instance, copy;
  bare.has_origin = false;
  bare.origin = (tb_point){0};
  bare.placed_count = 0;
  must_allocate(tb_instance_copy(&bare, &copy));
  return copy;
}
