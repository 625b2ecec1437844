#include "show/stacking.h"

#include "util/memory.h"

#include <math.h>
#include <stdlib.h>

static const tb_point GRID_UP = {.layer = 1}, GRID_EAST = {.col = 1};

static int32_t dot(tb_point a, tb_point b) {
  return a.layer * b.layer + a.row * b.row + a.col * b.col;
}

static tb_point cross(tb_point a, tb_point b) {
  return (tb_point){a.row * b.col - a.col * b.row, a.col * b.layer - a.layer * b.col,
                    a.layer * b.row - a.row * b.layer};
}

static double length_of(tb_point step) {
  return sqrt(dot(step, step));
}

static bool is_grid_up(tb_point up) {
  return up.layer == GRID_UP.layer && up.row == GRID_UP.row && up.col == GRID_UP.col;
}

/* How much higher the balls are that a ball carries; 0 unless they are all in one layer. */
static int32_t rise_along(const tb_lattice *lattice, tb_point up) {
  int32_t rise = 0;
  for (int side = 0; side < lattice->neighbour_count; side++) {
    int32_t height = dot(up, lattice->parts[0].neighbours[side]);
    if (height > 0 && rise > 0 && height != rise)
      return 0;
    rise = GREATER(rise, height);
  }
  return rise;
}

static void find_heights(const picture *drawn, tb_point up, int32_t *lowest, int32_t *highest) {
  *lowest = INT32_MAX;
  *highest = INT32_MIN;
  for (int32_t i = 0; i < picture_size(drawn); i++) {
    if (drawn->owners[i] == CELL_BLOCKED)
      continue;
    *lowest = LESSER(*lowest, dot(up, picture_point(drawn, i)));
    *highest = GREATER(*highest, dot(up, picture_point(drawn, i)));
  }
}

static bool lies_in_a_hollow(const picture *drawn, tb_point up, tb_point ball) {
  for (int side = 0; side < drawn->lattice->neighbour_count; side++) {
    tb_point other = point_beside(drawn->lattice, ball, side);
    if (dot(up, other) < dot(up, ball) && owner_within(drawn, other) == CELL_BLOCKED)
      return false;
  }
  return true;
}

/* The layers of the heap if it stands this way up, and otherwise 0. */
static int32_t standing_layers(const picture *drawn, tb_point up) {
  int32_t rise = rise_along(drawn->lattice, up), lowest, highest;
  if (rise == 0)
    return 0;
  find_heights(drawn, up, &lowest, &highest);
  for (int32_t i = 0; i < picture_size(drawn); i++) {
    tb_point ball = picture_point(drawn, i);
    if (drawn->owners[i] != CELL_BLOCKED && dot(up, ball) > lowest && !lies_in_a_hollow(drawn, up, ball))
      return 0;
  }
  return lowest <= highest ? (highest - lowest) / rise + 1 : 0;
}

static tb_point choose_up(const picture *drawn) {
  if (drawn->wrap || standing_layers(drawn, GRID_UP) > 0)
    return GRID_UP;
  tb_point best = GRID_UP;
  int32_t fewest = INT32_MAX;
  for (int digits = 0; digits < 3 * 3 * 3; digits++) {
    tb_point up = {1 - digits / 9, 1 - digits / 3 % 3, 1 - digits % 3};
    int32_t layers = standing_layers(drawn, up);
    if (layers > 0 && layers < fewest) {
      fewest = layers;
      best = up;
    }
  }
  return best;
}

/* A heap that was turned has rows of touching balls from left to right. */
static tb_point choose_east(const tb_lattice *lattice, tb_point up) {
  if (is_grid_up(up))
    return GRID_EAST;
  const tb_point *step = lattice->parts[0].neighbours;
  while (dot(up, *step) != 0)
    step++;
  return *step;
}

/* Up, south and east turn as layer, row and column do, so no piece is mirrored. */
static stacking stack_balls(const picture *drawn, tb_point up) {
  tb_point east = choose_east(drawn->lattice, up), south = cross(east, up);
  double ball = length_of(drawn->lattice->parts[0].neighbours[0]);
  double across = ball * length_of(east), down = ball * length_of(south);
  int32_t rise = GREATER(1, rise_along(drawn->lattice, up)), lowest = 0, highest = drawn->layers - 1;
  if (!is_grid_up(up))
    find_heights(drawn, up, &lowest, &highest);
  return (stacking){.lattice = drawn->lattice,
                    .up = up,
                    .bottom = lowest,
                    .rise = rise,
                    .layer_count = (highest - lowest) / rise + 1,
                    .layer_height = rise / (ball * length_of(up)),
                    .layer_step = {east.layer / across, south.layer / down},
                    .row_step = {east.row / across, south.row / down},
                    .unit_step = {east.col / across, south.col / down}};
}

stacking stacking_as_typed(const picture *drawn) {
  if (has_balls(drawn->lattice))
    return stack_balls(drawn, GRID_UP);
  return (stacking){.lattice = drawn->lattice,
                    .up = GRID_UP,
                    .rise = 1,
                    .layer_count = drawn->layers,
                    .layer_height = 1,
                    .row_step = drawn->lattice->row_step,
                    .unit_step = {1, 0}};
}

stacking stacking_of(const picture *drawn) {
  return has_balls(drawn->lattice) ? stack_balls(drawn, choose_up(drawn)) : stacking_as_typed(drawn);
}

bool stacking_is_turned(const stacking *stack) {
  return !is_grid_up(stack->up);
}

int32_t layer_of(const stacking *stack, tb_point point) {
  return (dot(stack->up, point) - stack->bottom) / stack->rise;
}

void add_layer_name(const stacking *stack, tb_point origin, int32_t layer, text *out) {
  const int64_t weights[] = {stack->up.layer, stack->up.row, stack->up.col};
  int64_t height = stack->bottom + layer * stack->rise + weights[0] * origin.layer + weights[1] * origin.row +
                   weights[2] * origin.col;
  if (is_grid_up(stack->up)) {
    text_addf(out, "layer %lld", (long long)height);
    return;
  }
  int64_t sign = 0; /* of the first term, which is written without one */
  for (size_t axis = 0; axis < COUNT_OF(weights); axis++) {
    if (weights[axis] == 0)
      continue;
    if (sign != 0)
      text_add_char(out, weights[axis] == sign ? '+' : '-');
    else
      sign = weights[axis];
    text_add_char(out, "xyz"[axis]);
  }
  text_addf(out, " = %lld", (long long)sign * height);
}

static tb_spot unit_spot(const stacking *stack, tb_point point) {
  int32_t parts = stack->lattice->part_count;
  int32_t unit = parts > 1 ? (point.col - tb_point_part(stack->lattice, point)) / parts : point.col;
  tb_spot row_start =
      spot_plus(spot_times(stack->layer_step, point.layer), spot_times(stack->row_step, point.row));
  return spot_plus(row_start, spot_times(stack->unit_step, unit));
}

tb_spot corner_of(const stacking *stack, tb_point point, int corner) {
  return spot_plus(unit_spot(stack, point), part_at(stack->lattice, point)->corners[corner]);
}

tb_spot centre_of(const stacking *stack, tb_point point) {
  const tb_lattice_part *part = part_at(stack->lattice, point);
  tb_spot centre = unit_spot(stack, point);
  for (int i = 0; i < stack->lattice->corner_count; i++)
    centre = spot_plus(centre, spot_times(part->corners[i], 1.0 / stack->lattice->corner_count));
  return centre;
}
