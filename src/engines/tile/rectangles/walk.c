#include "engines/tile/rectangles/walk.h"

enum {
  KEY_WORDS = 4,
  LEAST_NODES_TO_REMEMBER = 8,
  MOST_TABLE_BYTES = 32 << 20,
  WORK_A_NODE = 30,
  WORK_A_LEDGE = 12,
  WORK_A_SHAPE = 4,
};

/* A piece adds at most two ledges, and a flood takes one away. */
rect_walk *tb_rect_walk_new(tb_task *task, const rect_bag *bag, const rect_rules *rules) {
  size_t pieces = (size_t)bag->most_pieces, steps = 3 * pieces + 2;
  size_t ledges = TB_MIN(2 * pieces, (size_t)bag->sides[RECT_ACROSS]) + 1;
  size_t bytes = sizeof(rect_walk) + steps * (sizeof(rect_step) + ledges * sizeof(rect_ledge));
  bytes += ledges * sizeof(rect_strips);
  rect_walk *walk = tb_try_alloc(task->run, 1, bytes);
  if (!walk)
    return NULL;
  walk->task = task;
  walk->bag = bag;
  walk->rules = rules;
  walk->steps = (rect_step *)(walk + 1);
  walk->strips = (rect_strips *)(walk->steps + steps);
  walk->ledges = (rect_ledge *)(walk->strips + ledges);
  return walk;
}

/* The stock is a number with a digit for each kind that is owed or can run out. */
void tb_rect_remember_failures(rect_walk *walk) {
  enum { MEMORY_PARTS = 8 };
  uint64_t value = 1;
  for (int32_t k = 0; k < walk->bag->kind_count; k++) {
    const rect_kind *kind = &walk->bag->kinds[k];
    if (kind->least == 0 && kind->most >= tb_rect_box_area(walk->bag) / kind->area)
      continue;
    walk->place_values[k] = value;
    if (__builtin_mul_overflow(value, (uint64_t)kind->most + 1, &value))
      return;
  }
  uint64_t bytes = TB_MIN(tb_task_bytes(walk->task) / MEMORY_PARTS, MOST_TABLE_BYTES);
  walk->failures = tb_table_new(walk->task->run, KEY_WORDS, 0, bytes);
}

void tb_rect_walk_free(rect_walk *walk) {
  if (!walk)
    return;
  tb_free(walk->task->run, walk->failures.slots);
  tb_free(walk->task->run, walk);
}

/* False if the position has no key. No ledge has a width of 0, so no two positions share one. */
static bool write_key(const rect_walk *walk, const rect_step *step, uint64_t *key) {
  if (!walk->failures.slots || step->is_partial)
    return false;
  int32_t level_bits = tb_bit_length((uint64_t)walk->bag->sides[RECT_UP]);
  int32_t ledge_bits = level_bits + tb_bit_length((uint64_t)walk->bag->sides[RECT_ACROSS]);
  int32_t word = 1, used = 0;
  key[0] = walk->stock + 1;
  for (int32_t at = 0; at < step->skyline.count; at++, used += ledge_bits) {
    if (used + ledge_bits > 64) {
      used = 0;
      if (++word == KEY_WORDS)
        return false;
    }
    rect_ledge ledge = step->skyline.ledges[at];
    key[word] |= ((uint64_t)ledge.width << level_bits | (uint64_t)ledge.level) << used;
  }
  return true;
}

static bool has_failed_before(const rect_walk *walk, const rect_step *step) {
  uint64_t key[KEY_WORDS] = {0};
  bool has_failed = write_key(walk, step, key) && tb_table_find(&walk->failures, key);
  walk->task->run->memo_hits += has_failed;
  return has_failed;
}

static void remember_failure(rect_walk *walk, const rect_step *step) {
  uint64_t key[KEY_WORDS] = {0};
  bool has_failed = walk->last_packed_node < step->first_node;
  if (has_failed && walk->nodes - step->first_node >= LEAST_NODES_TO_REMEMBER && write_key(walk, step, key))
    tb_table_put(&walk->failures, key);
}

/* Adds a copy to the stock, or with a change of -1 takes one. Those that are owed are the first to go. */
static inline void change_stock(rect_walk *walk, int32_t k, int32_t change) {
  const rect_kind *kind = &walk->bag->kinds[k];
  bool is_owed = walk->left[k] + (change > 0) > kind->most - kind->least;
  walk->left[k] += change;
  walk->stock += (uint64_t)change * walk->place_values[k];
  walk->piece_room += change * kind->area;
  walk->owed += is_owed ? change * kind->area : 0;
}

static rect_slices slices_of(const rect_bag *bag, int32_t k, rect_axis axis) {
  const rect_kind *kind = &bag->kinds[k];
  int32_t upright = kind->sides[axis], turned = tb_rect_turned_side(kind, axis), unit = bag->units[axis];
  return (rect_slices){
      .kind = k,
      .area = kind->area,
      .shorter = TB_MIN(upright, turned),
      .longer = TB_MAX(upright, turned),
      .remnant = TB_MAX(upright % unit * (kind->area / upright), turned % unit * (kind->area / turned))};
}

static void list_slices(rect_walk *walk, rect_axis axis) {
  rect_slices *sorted = walk->slices[axis];
  for (int32_t count = 0; count < walk->kind_count; count++) {
    rect_slices added = slices_of(walk->bag, walk->kind_count - 1 - count, axis);
    int32_t at = count;
    for (; at > 0 && sorted[at - 1].shorter > added.shorter; at--)
      sorted[at] = sorted[at - 1];
    sorted[at] = added;
  }
}

static void add_kind(rect_walk *walk, int32_t k) {
  const rect_kind *kind = &walk->bag->kinds[k];
  int32_t width = kind->sides[RECT_ACROSS], height = kind->sides[RECT_UP];
  walk->shapes[walk->shape_count++] = (rect_shape){.kind = k, .width = width, .height = height};
  if (kind->turns)
    walk->shapes[walk->shape_count++] = (rect_shape){.kind = k, .width = height, .height = width};
  walk->is_short &= TB_MAX(width, height) < 64;
  walk->left[k] = kind->most;
  walk->stock += (uint64_t)kind->most * walk->place_values[k];
  walk->owed += kind->least * kind->area;
}

void tb_rect_walk_start(rect_walk *walk, int32_t kind_count) {
  const rect_bag *bag = walk->bag;
  walk->kind_count = kind_count;
  walk->shape_count = walk->owed = walk->depth = 0;
  walk->stock = 0;
  walk->is_short = TB_MAX(bag->sides[RECT_ACROSS], bag->sides[RECT_UP]) < 64;
  for (int32_t k = 0; k < kind_count; k++)
    add_kind(walk, k);
  list_slices(walk, RECT_ACROSS);
  list_slices(walk, RECT_UP);
  int32_t gaps = bag->gaps;
  for (int32_t k = kind_count; k < bag->kind_count; k++)
    gaps += bag->kinds[k].least * bag->kinds[k].area;
  walk->piece_room = tb_rect_box_area(bag) - gaps;
  walk->ledges[0] = (rect_ledge){.width = bag->sides[RECT_ACROSS]};
  walk->steps[0] = (rect_step){.skyline = {walk->ledges, 1, gaps}, .shape = -1};
  tb_task_spend(walk->task, WORK_A_NODE * (uint64_t)kind_count);
}

static void go_down(rect_walk *walk, rect_skyline skyline) {
  walk->steps[++walk->depth] = (rect_step){.skyline = skyline, .shape = -1};
}

static void back_up(rect_walk *walk) {
  if (--walk->depth >= 0 && walk->steps[walk->depth].shape < walk->shape_count)
    change_stock(walk, walk->shapes[walk->steps[walk->depth].shape].kind, +1);
}

static void lay_piece(rect_walk *walk, const rect_step *step) {
  const rect_shape *shape = &walk->shapes[step->shape];
  change_stock(walk, shape->kind, -1);
  if (walk->rules->sorts_columns)
    go_down(walk, tb_rect_lay_and_sort(&step->skyline, shape->width, shape->height));
  else
    go_down(walk, tb_rect_lay(&step->skyline, &step->valley, step->offset, shape->width, shape->height));
}

static bool may_flood(const rect_walk *walk, const rect_step *step) {
  if (step->valley.width * step->valley.lower_wall > step->skyline.gaps)
    return false;
  return !walk->rules->skips_flood || !walk->rules->skips_flood(walk, step);
}

/* False if the position has no more moves. */
static bool make_next_move(rect_walk *walk, rect_step *step) {
  if (step->shape == walk->shape_count)
    return false;
  if (walk->rules->next_piece(walk, step)) {
    lay_piece(walk, step);
    return true;
  }
  step->shape = walk->shape_count;
  if (!may_flood(walk, step))
    return false;
  go_down(walk, tb_rect_flood(&step->skyline, &step->valley));
  return true;
}

/* False if the position is dead. */
static bool visit(rect_walk *walk, rect_step *step) {
  step->first_node = ++walk->nodes;
  tb_task_visit(walk->task, WORK_A_NODE + WORK_A_LEDGE * (uint64_t)step->skyline.count +
                                WORK_A_SHAPE * (uint64_t)walk->shape_count);
  if (step->skyline.gaps < 0 || walk->owed > walk->piece_room)
    return false;
  return walk->piece_room == 0 || (walk->rules->open(walk, step) && !has_failed_before(walk, step));
}

rect_outcome tb_rect_walk_on(rect_walk *walk, uint64_t until) {
  while (walk->depth >= 0) {
    if (walk->task->work >= until)
      return RECT_PAUSED;
    rect_step *step = &walk->steps[walk->depth];
    if (step->first_node == 0 && !visit(walk, step)) {
      back_up(walk);
    } else if (walk->piece_room == 0 && step->shape < 0) {
      step->shape = walk->shape_count;
      walk->last_packed_node = walk->nodes;
      return RECT_PACKED;
    } else if (!make_next_move(walk, step)) {
      remember_failure(walk, step);
      back_up(walk);
    }
  }
  return RECT_EXHAUSTED;
}

int32_t tb_rect_walk_pieces(const rect_walk *walk, rect_piece *pieces) {
  int32_t count = 0;
  for (const rect_step *step = walk->steps; step < walk->steps + walk->depth; step++) {
    if (step->shape == walk->shape_count)
      continue;
    const rect_shape *shape = &walk->shapes[step->shape];
    pieces[count++] = (rect_piece){.kind = shape->kind,
                                   .x = step->valley.x + step->offset,
                                   .y = step->valley.floor,
                                   .width = shape->width,
                                   .height = shape->height};
  }
  return count;
}
