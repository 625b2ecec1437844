/* A packing in two stages. The first gives each piece its y, and asks only that no row is overfull. It does
 * not care where in a row the pieces lie, so it keeps the columns sorted, and one of its positions stands for
 * very many. Most bags that do not fit fail there. The second stage looks for the x of each piece. It works
 * on the transposed box, where it is the columns that are fixed. */
#include "engines/tile/rectangles/rules.h"
#include "engines/tile/rectangles/waste.h"

/* A packing can be turned upside down, so the largest kind may as well have a copy in the lower half. */
static bool is_top_heavy(const rect_walk *walk, int32_t floor) {
  const rect_kind *largest = &walk->bag->kinds[0];
  return largest->least > 0 && walk->left[0] == largest->most &&
         2 * floor + tb_rect_shortest_side(largest, RECT_UP) > walk->bag->sides[RECT_UP];
}

/* The pieces of one level are laid in order, so that no set of them comes twice. */
static bool open_level(rect_walk *walk, rect_step *step) {
  step->valley = tb_rect_last_valley(&step->skyline, walk->bag->sides[RECT_UP]);
  step->is_partial = walk->depth > 0 && step[-1].valley.floor == step->valley.floor;
  if (step->is_partial)
    step->shape = step[-1].shape - 1;
  return !is_top_heavy(walk, step->valley.floor) && !tb_rect_wastes_too_much(walk, &step->skyline);
}

static bool next_on_level(const rect_walk *walk, rect_step *step) {
  while (++step->shape < walk->shape_count)
    if (tb_rect_may_lay(walk, step, &walk->shapes[step->shape]))
      return true;
  return false;
}

const rect_rules tb_rect_by_levels = {.open = open_level, .next_piece = next_on_level, .sorts_columns = true};

/* The height of the pieces that must still go into a column. */
static int32_t load_of(const rect_walk *walk, int32_t x) {
  int32_t load = 0;
  for (const rect_shape *shape = walk->shapes; shape < walk->shapes + walk->shape_count; shape++)
    if (shape->x <= x && x < shape->x + shape->width)
      load += walk->left[shape->kind] * shape->height;
  walk->task->work += (uint64_t)walk->shape_count;
  return load;
}

static int32_t level_at(const rect_skyline *skyline, int32_t x) {
  const rect_ledge *ledge = skyline->ledges;
  for (; x >= ledge->width; ledge++)
    x -= ledge->width;
  return ledge->level;
}

/* Only gaps can make a column overfull, and the last move left them in its valley. */
static bool overfills_a_column(const rect_walk *walk, const rect_step *step) {
  const rect_step *last = step - 1;
  int32_t width = last->shape == walk->shape_count ? last->valley.width : last->offset;
  int32_t room = walk->bag->sides[RECT_UP] - level_at(&step->skyline, last->valley.x);
  for (int32_t x = last->valley.x; x < last->valley.x + width; x++)
    if (load_of(walk, x) > room)
      return true;
  return false;
}

static bool open_fixed(rect_walk *walk, rect_step *step) {
  if (walk->depth > 0 && overfills_a_column(walk, step))
    return false;
  step->valley = tb_rect_narrowest_valley(&step->skyline, walk->bag->sides[RECT_UP]);
  return true;
}

/* Of pieces that are alike, which come one after another, only the first that is left is tried. */
static bool repeats_a_piece(const rect_walk *walk, int32_t index) {
  const rect_shape *shape = &walk->shapes[index];
  return index > 0 && walk->left[shape[-1].kind] > 0 && shape[-1].x == shape->x &&
         shape[-1].width == shape->width && shape[-1].height == shape->height;
}

static bool next_fixed(const rect_walk *walk, rect_step *step) {
  while (++step->shape < walk->shape_count) {
    const rect_shape *shape = &walk->shapes[step->shape];
    step->offset = shape->x - step->valley.x;
    if (step->offset >= 0 && tb_rect_may_lay(walk, step, shape) && !repeats_a_piece(walk, step->shape))
      return true;
  }
  return false;
}

const rect_rules tb_rect_by_fixed_columns = {.open = open_fixed, .next_piece = next_fixed};
