/* A small tree is simply searched. For a larger one, it pays to look for symmetry, and to start again from
 * the openings that promise the least work. */
#include "engines/bitslice/engine.h"

#include "engines/bitslice/counter.h"
#include "runtime/context.h"
#include "runtime/heap.h"

#include <math.h>

enum {
  /* To measure the tree cannot pause, and may be needless; so too for the group, where one solution will do.
   * So each waits until the search has done one part in so many of the work that it may take. */
  WAITING_PARTS = 4,
  LEAST_WAIT = 1 << 15,
  MOST_SAMPLE = 8 * TB_BLOCK,
  /* Planning may take one part in so many of the work that it expects, and no more than a moment. */
  PLANNING_PARTS = 12,
  MOST_PLANNING = 1 << 26,
  NODES_AN_OPENING = 64,
  MOST_OPENINGS = 1 << 16,
  BYTES_AN_OPENING = 1024, /* since a plan may have several times as many as it expects */
};

static bool is_counting(tb_run *run) {
  return tb_problem_of(run)->goal == TB_GOAL_COUNT;
}

static tb_openings one_empty_opening(tb_run *run) {
  tb_openings root = {.options = tb_lists_new(run, 1, 0), .weights = TB_NEW(run, uint32_t, 1)};
  tb_lists_append(&root.options, &(int32_t){0}, 0);
  root.weights[0] = 1;
  return root;
}

static void open_search(tb_sliced_count *self) {
  tb_sliced_open(self->search, &self->openings);
  self->work_at_open = self->search->work;
}

tb_sliced_count *tb_sliced_count_new(tb_task *task, int32_t class_size) {
  tb_sliced_count *self = TB_NEW(task->run, tb_sliced_count, 1);
  self->openings = one_empty_opening(task->run);
  self->search = tb_sliced_search_new(task, class_size);
  if (!self->search) {
    tb_openings_free(task->run, &self->openings);
    tb_free(task->run, self);
    return NULL;
  }
  open_search(self);
  return self;
}

static void *start(tb_task *task) {
  const tb_cover_count *count = task->shared;
  return tb_sliced_count_new(task, is_counting(task->run) ? count->class_size : 1);
}

static void drop_group(tb_sliced_count *self) {
  if (self->group.run)
    tb_automorphisms_free(&self->group);
  self->group.run = NULL;
}

static void end(void *state) {
  tb_sliced_count *self = state;
  tb_run *run = self->search->task->run;
  drop_group(self);
  tb_sliced_search_free(self->search);
  tb_openings_free(run, &self->openings);
  tb_free(run, self);
}

/* The options that are live somewhere in a block are more in a larger matrix, though not in proportion. And a
 * small tree has many blocks that are not full. */
static double expected_work(const tb_sliced_count *self) {
  enum { WORK_A_NODE = 3, ROOTS_A_WORK = 5, IDLE_LANES = 256 };
  double lanes = self->nodes + IDLE_LANES * sqrt(self->nodes);
  return lanes * (WORK_A_NODE + sqrt(tb_lists_total(&self->search->keys->blockers)) / ROOTS_A_WORK);
}

/* The size of the tree says nothing of how soon its first solution comes. */
static double work_left(const void *state) {
  const tb_sliced_count *self = state;
  if (self->stage == TB_TRYING || !is_counting(self->search->task->run))
    return 0;
  return TB_MAX(expected_work(self) - (double)(self->search->work - self->work_at_open), 1);
}

/* So that its nodes cost about as much as the look at the options, which any sample needs. */
static uint64_t least_sample(const tb_sliced_count *self) {
  enum { ENTRIES_A_NODE = 32, FEWEST = 128 };
  uint64_t nodes = (uint64_t)tb_lists_total(&self->search->keys->blockers) / ENTRIES_A_NODE;
  return TB_MIN(TB_MAX(nodes, FEWEST), TB_BLOCK);
}

/* It takes one thread, while the others wait. */
static uint64_t planning_budget(const tb_sliced_count *self) {
  int32_t threads = tb_is_for_a_list(self->search) ? 1 : self->search->task->run->threads;
  return (uint64_t)TB_MIN(expected_work(self) / PLANNING_PARTS, MOST_PLANNING) / (uint64_t)threads;
}

static uint64_t group_budget(const tb_sliced_count *self) {
  enum { PLANNING_BUDGETS = 4, WORK_AN_ENTRY = 250 };
  uint64_t entries = (uint64_t)tb_lists_total(&self->search->keys->blockers);
  return TB_MIN(PLANNING_BUDGETS * planning_budget(self), WORK_AN_ENTRY * entries);
}

/* To find the group or the openings cannot give up halfway: a lack of memory would end the whole run. A
 * list takes that risk, since memory must not sway its order. */
static bool has_room_to_plan(const tb_sliced_count *self) {
  enum { BYTES_AN_ITEM = 4096, BYTES_AN_OPTION = 128 };
  const tb_matrix *matrix = &self->search->keys->matrix;
  uint64_t bytes =
      BYTES_AN_ITEM * (uint64_t)matrix->over.count + BYTES_AN_OPTION * (uint64_t)matrix->options.count;
  bytes += BYTES_AN_OPENING * (uint64_t)self->most_openings;
  return tb_is_for_a_list(self->search) || bytes <= tb_memory_left(self->search->task->run);
}

static void find_plans(tb_sliced_count *self) {
  tb_task *task = self->search->task;
  self->group = tb_automorphisms_new(task->cover, &self->search->keys->matrix, group_budget(self));
  task->work += self->group.work;
  uint64_t bytes = tb_is_for_a_list(self->search) ? task->most_bytes : tb_memory_left(task->run);
  uint64_t room = TB_MIN(bytes / 2 / BYTES_AN_OPENING, MOST_OPENINGS);
  self->most_openings = (int32_t)TB_MIN(self->nodes / self->group.order / NODES_AN_OPENING, (double)room);
  self->plan_count =
      tb_plan_openings(&self->group, self->most_openings, self->plans, TB_MOST_PLANS, &task->work);
}

static void try_next_plan(tb_sliced_count *self) {
  enum { WORK_A_SAMPLED_NODE = 50 };
  tb_task *task = self->search->task;
  uint64_t before = task->work, depth = (uint64_t)tb_most_moves(task->cover) + 1;
  uint64_t sample = planning_budget(self) / (TB_MOST_PLANS * (WORK_A_SAMPLED_NODE * depth));
  const tb_opening_plan *plan = &self->plans[self->plans_tried++];
  /* A list finds the images of an opening from its plan, so it splits none further. */
  int32_t most_openings = tb_is_for_a_list(self->search) ? 0 : self->most_openings;
  tb_openings openings = tb_openings_new(&self->group, plan, most_openings, &task->work);
  double nodes =
      tb_sliced_estimate(self->search, &openings, TB_MAX(least_sample(self), TB_MIN(sample, MOST_SAMPLE)));
  self->planning_work += task->work - before;
  if (nodes >= self->nodes) {
    tb_openings_free(task->run, &openings);
    return;
  }
  tb_openings_free(task->run, &self->openings);
  self->openings = openings;
  self->plan = plan;
  self->nodes = nodes;
}

/* The search's work at which it goes on with planning. */
static uint64_t next_pause(const tb_sliced_count *self) {
  enum { WORK_A_WORD = 4 };
  const tb_keys *keys = self->search->keys;
  uint64_t a_level = (uint64_t)tb_lists_total(&keys->blockers) +
                     WORK_A_WORD * (uint64_t)(least_sample(self) * keys->record_words);
  switch (self->stage) {
  case TB_TRYING:
    return LEAST_WAIT + (uint64_t)tb_most_moves(keys->cover) * a_level / WAITING_PARTS;
  case TB_MEASURED:
    return is_counting(keys->cover->run) ? 0 : group_budget(self) / WAITING_PARTS;
  case TB_PLANNING:
    return 0;
  default:
    return TB_ENDLESS;
  }
}

static void plan_further(tb_sliced_count *self) {
  if (self->stage == TB_TRYING) {
    self->nodes = tb_sliced_estimate(self->search, &self->openings, least_sample(self));
    self->stage = TB_MEASURED;
  } else if (self->stage == TB_MEASURED) {
    /* A symmetry would have to keep the copies that a quotient's options use, and the matrix lacks them. */
    bool may_plan = self->search->task->cover->most_more_copies == 0 && has_room_to_plan(self);
    self->stage = may_plan ? TB_PLANNING : TB_PLANNED;
    if (may_plan)
      find_plans(self);
  } else if (self->plans_tried < self->plan_count && self->planning_work <= planning_budget(self) &&
             has_room_to_plan(self)) {
    try_next_plan(self);
  } else {
    self->stage = TB_PLANNED;
    if (!tb_is_for_a_list(self->search))
      drop_group(self);
  }
  if (self->stage == TB_MEASURED || self->plans_tried > 0) /* an estimate has used the walker */
    open_search(self);
}

static tb_outcome resume(tb_task *task, void *state, uint64_t until) {
  tb_sliced_count *self = state;
  uint64_t pause = next_pause(self), work = self->search->work;
  if (work >= pause) {
    plan_further(self);
    return TB_UNFINISHED;
  }
  tb_outcome outcome = tb_sliced_resume(self->search, task->work + TB_MIN(until - task->work, pause - work));
  if (outcome == TB_FINISHED && is_counting(task->run) && !tb_is_for_a_list(self->search))
    ((tb_cover_count *)task->shared)->tilings =
        tb_sliced_solutions(self->search, TB_NEW(task->run, uint64_t, 2));
  return outcome;
}

const tb_engine tb_bitslice_engine = {
    .name = "bitslice",
    .summary = "Algorithm X on 512 nodes at once, with symmetry removed",
    .problems = 1 << TB_COUNT | 1 << TB_TILE,
    .limits =
        "its keys have 4096 bits: one for each item, more for a range or colours, and one for each option "
        "that has no item used exactly once",
    .by_covers = true,
    .start = start,
    .resume = resume,
    .work_left = work_left,
    .end = end,
};
