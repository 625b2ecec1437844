/* A packing in two stages. The first gives each piece its y, and asks only that no row is overfull. It does
 * not care where in a row the pieces lie, so it keeps the columns sorted, and one of its positions stands for
 * very many. Most bags that do not fit fail there. The second stage looks for the x of each piece. It works
 * on the transposed box, where it is the columns that are fixed. */
#include "engines/tile/rectangles/rules.h"
#include "engines/tile/rectangles/sums.h"
#include "engines/tile/rectangles/waste.h"
#include "runtime/bits.h"

/* A packing can be turned upside down, so the largest kind may as well have a copy in the lower half. */
static bool is_top_heavy(const rect_walk *walk, int32_t floor) {
  const rect_kind *largest = &walk->bag->kinds[0];
  return largest->least > 0 && walk->left[0] == largest->most &&
         2 * floor + tb_rect_shortest_side(largest, RECT_UP) > walk->bag->sides[RECT_UP];
}

/* Marks the shapes that may come next, from `first` on. Each must leave a width that it and later shapes can
 * fill, but for what may stay empty up to the next level. */
TB_KERNEL bool choose_shapes(const rect_walk *walk, rect_step *step, bool is_short) {
  int32_t first = step->is_partial ? step[-1].shape : 0, depth = step->valley.lower_wall;
  rect_sums sums = RECT_EMPTY_SUM;
  bool has_any = false;
  for (int32_t index = walk->shape_count - 1; index >= first; index--) {
    const rect_shape *shape = &walk->shapes[index];
    if (!tb_rect_may_lay(walk, step, shape) || shape->width < step->least_width)
      continue;
    sums = tb_rect_add_copies(sums, shape->width, shape->width, walk->left[shape->kind] - 1, is_short);
    depth = TB_MIN(depth, shape->height);
    int32_t rest = step->valley.width - shape->width;
    bool is_chosen = (rest - tb_rect_longest_sum(sums, rest, is_short)) * depth <= step->skyline.gaps;
    step->choices[index / 64] |= (uint64_t)is_chosen << index % 64;
    has_any |= is_chosen;
    sums |= tb_rect_longer_by(sums, shape->width, is_short);
  }
  return has_any;
}

/* Whether every set of pieces that has been tried on this level has failed in the first stage. A piece that
 * could sink into the gaps of a flood would then make one of those sets, and so it fails too. */
static bool has_only_failed(const rect_walk *walk, const rect_step *step) {
  while (step->is_partial)
    step--;
  return walk->last_packed_node < step->first_node;
}

static bool skips_flood(const rect_walk *walk, const rect_step *step) {
  return has_only_failed(walk, step) &&
         tb_rect_holds_a_piece(walk, step->valley.width, step->valley.lower_wall);
}

static void inherit(const rect_walk *walk, rect_step *step) {
  const rect_step *last = step - 1;
  step->is_partial = last->valley.floor == step->valley.floor;
  if (step->is_partial)
    step->least_width = last->least_width;
  else if (last->shape == walk->shape_count && has_only_failed(walk, last))
    step->least_width = last->valley.width + 1;
}

/* The pieces of one level are laid in order, so that no set of them comes twice. */
static bool open_level(rect_walk *walk, rect_step *step) {
  step->valley = tb_rect_last_valley(&step->skyline, walk->bag->sides[RECT_UP]);
  if (is_top_heavy(walk, step->valley.floor))
    return false;
  if (walk->depth > 0)
    inherit(walk, step);
  bool has_piece = walk->is_short ? choose_shapes(walk, step, true) : choose_shapes(walk, step, false);
  bool has_move = has_piece || step->valley.width * step->valley.lower_wall <= step->skyline.gaps;
  return has_move && !tb_rect_wastes_too_much(walk, &step->skyline);
}

static bool next_on_level(const rect_walk *walk, rect_step *step) {
  step->shape = tb_next_cell(step->choices, tb_words_for(walk->shape_count + 1), step->shape, TB_ANY_WIDTH);
  return step->shape >= 0;
}

const rect_rules tb_rect_by_levels = {
    .open = open_level, .next_piece = next_on_level, .skips_flood = skips_flood, .sorts_columns = true};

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

static bool next_fixed(const rect_walk *walk, rect_step *step) {
  while (++step->shape < walk->shape_count) {
    const rect_shape *shape = &walk->shapes[step->shape];
    step->offset = shape->x - step->valley.x;
    if (step->offset >= 0 && tb_rect_may_lay(walk, step, shape))
      return true;
  }
  return false;
}

const rect_rules tb_rect_by_fixed_columns = {.open = open_fixed, .next_piece = next_fixed};
