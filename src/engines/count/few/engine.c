/* Each choice of copies within the ranges is one lineup. */
#include "engines/count/few/engine.h"

#include "engines/count/few/lineup.h"
#include "runtime/heap.h"

/* The first is months of work. With the second, the sum over all lineups stays below 2^128. */
static const double MOST_WORK = 1e16, MOST_WAYS = 1e35;

typedef struct {
  tb_few bag;
  tb_group group;
  int32_t *copies; /* by kind */
} bag_choices;

static bool open_choices(const tb_cover *cover, bag_choices *self) {
  if (!tb_few_new(cover, TB_LONGEST_LINEUP, &self->bag))
    return false;
  self->group = tb_group_new(cover, TB_KEEPING_KINDS);
  self->copies = TB_NEW(cover->run, int32_t, cover->kind_count);
  for (int32_t kind = 0; kind < cover->kind_count; kind++)
    self->copies[kind] = self->bag.kinds[kind].least;
  return true;
}

static void close_choices(bag_choices *self) {
  tb_free(self->bag.cover->run, self->copies);
  tb_group_free(&self->group);
  tb_few_free(&self->bag);
}

/* False once it is back at the first. */
static bool next_choice(bag_choices *self) {
  for (int32_t kind = 0; kind < self->bag.cover->kind_count; kind++) {
    if (self->copies[kind]++ < self->bag.kinds[kind].most)
      return true;
    self->copies[kind] = self->bag.kinds[kind].least;
  }
  return false;
}

static tb_lineup lineup_of(const bag_choices *self) {
  tb_lineup lineup = {.cover = self->bag.cover};
  for (int32_t kind = 0; kind < lineup.cover->kind_count; kind++)
    for (int32_t copy = 0; copy < self->copies[kind]; copy++) {
      int32_t place = lineup.count++;
      for (; place > 0 && lineup.pieces[place - 1]->count > self->bag.kinds[kind].count; place--)
        lineup.pieces[place] = lineup.pieces[place - 1];
      lineup.pieces[place] = &self->bag.kinds[kind];
    }
  return lineup;
}

/* A lineup tells copies apart, so it has each tiling in so many orders. */
static uint64_t orders_of_copies(const bag_choices *self) {
  uint64_t orders = 1;
  for (int32_t kind = 0; kind < self->bag.cover->kind_count; kind++)
    for (int32_t copies = 2; copies <= self->copies[kind]; copies++)
      orders *= (uint64_t)copies;
  return orders;
}

static bool is_feasible(const tb_lineup *lineup, tb_lineup_cost cost) {
  double ways = 1;
  for (int32_t piece = 0; piece < lineup->count; piece++)
    ways *= lineup->pieces[piece]->count;
  return ways < MOST_WAYS && cost.work < MOST_WORK &&
         tb_would_fit(lineup->cover->run, 2 * (uint64_t)cost.bytes);
}

uint64_t tb_count_pieces_work(const tb_cover *cover) {
  enum { WORK_A_LINEUP = 1 << 14 };
  bag_choices choices;
  if (tb_most_entries(cover) > INT32_MAX || !open_choices(cover, &choices))
    return TB_ENDLESS;
  uint64_t work = 0;
  do {
    tb_lineup lineup = lineup_of(&choices);
    tb_lineup_cost cost = tb_cost_of_lineup(&lineup, choices.group.order);
    work = is_feasible(&lineup, cost) ? work + WORK_A_LINEUP + (uint64_t)cost.work : TB_ENDLESS;
  } while (work != TB_ENDLESS && next_choice(&choices));
  close_choices(&choices);
  return work;
}

/* Limited pieces tie all cells into one region. */
static void count_lineups(const tb_cell_order *order, tb_tilings *tilings) {
  bag_choices choices;
  if (!open_choices(order->cover, &choices))
    return;
  tb_few_list_moves(&choices.bag);
  unsigned __int128 sum = 0;
  do {
    tb_lineup lineup = lineup_of(&choices);
    sum += tb_count_lineup(&lineup, &choices.group) / orders_of_copies(&choices);
  } while (next_choice(&choices));
  close_choices(&choices);
  *tilings = (tb_tilings){.limbs = TB_NEW(order->cover->run, uint64_t, 2), .limb_count = 2};
  tilings->limbs[0] = (uint64_t)sum;
  tilings->limbs[1] = (uint64_t)(sum >> 64);
  tilings->effort = UINT32_MAX; /* no sweep could give the witness instead */
}

static void *start(tb_task *task) {
  return tb_count_pieces_work(task->cover) == TB_ENDLESS ? NULL : task;
}

static tb_outcome count_region(tb_task *task, void *state, uint64_t until) {
  (void)state, (void)until;
  const tb_region_count *region = task->shared;
  count_lineups(region->order, region->tilings);
  return TB_FINISHED;
}

static tb_outcome count_cover(tb_task *task, void *state, uint64_t until) {
  (void)state, (void)until;
  tb_cover_count *count = task->shared;
  count->tilings = tb_count_regions(task->cover, count_lineups, count->class_size);
  return TB_FINISHED;
}

const tb_engine tb_count_pieces_engine = {
    .name = "count-pieces",
    .summary = "a few pieces among gaps, by inclusion and exclusion",
    .problems = 1 << TB_COUNT,
    .limits = "it takes up to seven limited pieces, with gaps or an unlimited single cell",
    .by_regions = true,
    .start = start,
    .resume = count_region,
};

const tb_engine tb_count_pieces_of_cover_engine = {
    .name = "count-pieces", .by_covers = true, .start = start, .resume = count_cover};
