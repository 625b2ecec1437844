/* Whatever lies in a valley, the lowest of it rests on the floor. So either some piece is the leftmost there,
 * or the valley is empty up to its lower wall. */
#include "engines/tile/rectangles/rules.h"
#include "engines/tile/rectangles/waste.h"

static bool open_valley(rect_walk *walk, rect_step *step) {
  if (tb_rect_wastes_too_much(walk, &step->skyline))
    return false;
  step->valley = tb_rect_narrowest_valley(&step->skyline, walk->bag->sides[RECT_UP]);
  return true;
}

/* To leave a hole empty is needless if a piece might as well move into it. */
static bool skips_flood(const rect_walk *walk, const rect_step *step) {
  return tb_rect_holds_a_piece(walk, step->valley.width, step->valley.lower_wall);
}

/* The first move fills a corner. A shape that has failed there would fail in every corner, by a mirror. */
static bool has_failed_in_corner(const rect_walk *walk, const rect_step *step) {
  const rect_shape *shape = &walk->shapes[step->shape];
  const int32_t *sides = walk->bag->sides;
  int32_t x = step->valley.x + step->offset, y = step->valley.floor;
  return step->shape < walk->steps[0].shape && (x == 0 || x + shape->width == sides[RECT_ACROSS]) &&
         (y == 0 || y + shape->height == sides[RECT_UP]);
}

/* Away from the left wall, a piece must be taller than that, or it could slide to it. */
static bool next_shape(const rect_walk *walk, rect_step *step) {
  int32_t least_height = step->offset > 0 ? step->valley.left_wall + 1 : 0;
  while (++step->shape < walk->shape_count) {
    const rect_shape *shape = &walk->shapes[step->shape];
    if (tb_rect_may_lay(walk, step, shape) && shape->height >= least_height &&
        !has_failed_in_corner(walk, step))
      return true;
  }
  return false;
}

static bool next_piece(const rect_walk *walk, rect_step *step) {
  const rect_valley *valley = &step->valley;
  while (!next_shape(walk, step)) {
    step->shape = -1;
    step->offset++;
    if (valley->x == 0 || step->offset == valley->width ||
        step->offset * valley->left_wall > step->skyline.gaps ||
        tb_rect_holds_a_piece(walk, step->offset, valley->left_wall))
      return false;
    walk->task->work += 2 * (uint64_t)walk->shape_count;
  }
  return true;
}

const rect_rules tb_rect_by_valleys = {
    .open = open_valley, .next_piece = next_piece, .skips_flood = skips_flood};
