/* Balls, and the marks that show what a cell is joined to where no outline can. */
#include "show/panels.h"
#include "util/memory.h"

#include <math.h>

/* In cells. A ball is drawn a little small, since half of its line lies outside. */
static const double BALL_RADIUS = 0.48, BOND_START = 0.34, BOND_WIDTH = 0.16, MARK_SIZE = 0.09,
                    MARK_REACH = 0.32;

/* From the centre of a cell to that of another, seen from above. */
static tb_spot way_to(const stacking *stack, tb_point from, tb_point to) {
  return spot_minus(centre_of(stack, to), centre_of(stack, from));
}

static tb_spot across(tb_spot way) {
  return (tb_spot){-way.y, way.x};
}

/* The half that belongs to the ball at `centre`. */
static void add_bond(tb_spot centre, tb_spot way, svg *image) {
  tb_spot near = spot_plus(centre, spot_times(way, BOND_START)),
          far = spot_plus(centre, spot_times(way, 0.52));
  tb_spot aside = spot_times(across(way), BOND_WIDTH / 2);
  const tb_spot corners[] = {spot_minus(near, aside), spot_minus(far, aside), spot_plus(far, aside),
                             spot_plus(near, aside)};
  path_add_polygon(&image->marks, corners, COUNT_OF(corners));
}

static void add_bonds(const panel_cells *some, tb_point ball, int32_t owner, svg *image) {
  const picture *drawn = some->drawn;
  const stacking *stack = &some->page->stack;
  for (int side = 0; side < drawn->lattice->neighbour_count; side++) {
    tb_point other = point_beside(drawn->lattice, ball, side);
    if (layer_of(stack, other) != layer_of(stack, ball) || owner_round(drawn, other) != owner)
      continue;
    add_bond(centre_in_panel(some->page, ball), way_to(stack, ball, other), image);
    if (picture_index(drawn, other) < 0)
      path_add_circle(&image->ghosts[colour_of(drawn, owner)], centre_in_panel(some->page, other),
                      BALL_RADIUS);
  }
}

void add_balls(const panel_cells *some, svg *image) {
  const sheet *page = some->page;
  image->has_thin_lines = true;
  for (int32_t i = 0; i < some->count; i++) {
    tb_point ball = picture_point(some->drawn, some->cells[i]);
    int32_t owner = some->drawn->owners[some->cells[i]], above = layer_of(&page->stack, ball) + 1;
    path_add_circle(&image->outlines[colour_of(some->drawn, owner)], centre_in_panel(page, ball),
                    BALL_RADIUS);
    if (above < page->stack.layer_count)
      path_add_circle(&image->underlay, spot_plus(centre_of(&page->stack, ball), panel_shift(page, above)),
                      0.5);
    if (owner >= 0)
      add_bonds(some, ball, owner, image);
  }
}

/* Towards the other cell, and a little aside, since one above and one below may lie the same way. If it is
 * straight above or below, in a corner. `rise` is 1 or -1. */
static tb_spot place_of_mark(tb_spot way, int rise) {
  double length = hypot(way.x, way.y);
  if (length < 0.1)
    return (tb_spot){MARK_REACH, -rise * (MARK_REACH - 0.02)};
  tb_spot ahead = spot_times(way, MARK_REACH / length);
  return spot_plus(ahead, spot_times(across(ahead), 0.2 * rise));
}

static void add_triangle(tb_spot centre, int rise, svg *image) {
  double tall = 0.85 * rise * MARK_SIZE, wide = rise * MARK_SIZE;
  const tb_spot corners[] = {
      {centre.x, centre.y - tall}, {centre.x + wide, centre.y + tall}, {centre.x - wide, centre.y + tall}};
  path_add_polygon(&image->marks, corners, COUNT_OF(corners));
}

void add_layer_marks(const panel_cells *some, svg *image) {
  const picture *drawn = some->drawn;
  const stacking *stack = &some->page->stack;
  image->has_small_captions = stack->layer_count > 1;
  for (int32_t i = 0; stack->layer_count > 1 && i < some->count; i++) {
    tb_point cell = picture_point(drawn, some->cells[i]);
    int32_t owner = drawn->owners[some->cells[i]];
    for (int side = 0; owner >= 0 && side < drawn->lattice->neighbour_count; side++) {
      tb_point other = point_beside(drawn->lattice, cell, side);
      int rise = layer_of(stack, other) - layer_of(stack, cell);
      if (rise != 0 && owner_round(drawn, other) == owner)
        add_triangle(
            spot_plus(centre_in_panel(some->page, cell), place_of_mark(way_to(stack, cell, other), rise)),
            rise, image);
    }
  }
}
