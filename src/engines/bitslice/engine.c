/* A small tree is simply searched. For a larger one, it pays to look for symmetry, and to start again from
 * the openings that promise the least work. */
#include "engines/bitslice/engine.h"

#include "engines/bitslice/search.h"
#include "runtime/context.h"
#include "runtime/heap.h"

#include <math.h>

enum {
  /* Measuring and planning cannot pause, and may be needless. So each waits until the search has done one
   * part in so many of the work that it will take. */
  WAITING_PARTS = 8,
  LEAST_WAIT = 1 << 15,
  LEAST_SAMPLE = TB_BLOCK,
  MOST_SAMPLE = 8 * TB_BLOCK,
  /* Planning may take one part in so many of the work that it expects, and no more than a moment. */
  PLANNING_PARTS = 12,
  MOST_PLANNING = 1 << 26,
  MOST_PLANS = 16,
  NODES_AN_OPENING = 64,
  MOST_OPENINGS = 1 << 16,
};

typedef enum { TRYING, MEASURED, PLANNED } search_stage;

typedef struct {
  tb_sliced_search *search;
  tb_openings openings;
  search_stage stage;
  double nodes;          /* estimated, below the openings */
  uint64_t work_at_open; /* the search's */
} sliced_count;

static tb_openings one_empty_opening(tb_run *run) {
  tb_openings root = {.options = tb_lists_new(run, 1, 0), .weights = TB_NEW(run, uint32_t, 1)};
  tb_lists_append(&root.options, &(int32_t){0}, 0);
  root.weights[0] = 1;
  return root;
}

static void open_search(sliced_count *self) {
  tb_sliced_open(self->search, &self->openings);
  self->work_at_open = self->search->work;
}

static void *start(tb_task *task) {
  const tb_cover_count *count = task->shared;
  tb_sliced_search *search =
      tb_sliced_search_new(task, tb_problem_of(task->run)->goal == TB_GOAL_COUNT ? count->class_size : 1);
  if (!search)
    return NULL;
  sliced_count *self = TB_NEW(task->run, sliced_count, 1);
  *self = (sliced_count){.search = search, .openings = one_empty_opening(task->run)};
  open_search(self);
  return self;
}

static void end(void *state) {
  sliced_count *self = state;
  tb_run *run = self->search->task->run;
  tb_sliced_search_free(self->search);
  tb_openings_free(run, &self->openings);
  tb_free(run, self);
}

/* The options that are live somewhere in a block are more in a larger matrix, though not in proportion. */
static double expected_work(const sliced_count *self) {
  enum { WORK_A_NODE = 3, ROOTS_A_WORK = 5 };
  return self->nodes * (WORK_A_NODE + sqrt(tb_lists_total(&self->search->keys->blockers)) / ROOTS_A_WORK);
}

static double work_left(const void *state) {
  const sliced_count *self = state;
  double done = (double)(self->search->work - self->work_at_open);
  return self->stage == TRYING ? 0 : TB_MAX(expected_work(self) - done, done / 4);
}

static uint64_t planning_budget(const sliced_count *self) {
  return (uint64_t)TB_MIN(expected_work(self) / PLANNING_PARTS, MOST_PLANNING);
}

static void try_plan(sliced_count *self, const tb_automorphisms *group, const tb_opening_plan *plan,
                     int32_t most_openings) {
  enum { WORK_A_SAMPLED_NODE = 50, SAMPLES_A_BUDGET = 16 };
  tb_task *task = self->search->task;
  uint64_t depth = (uint64_t)tb_most_moves(task->cover) + 1;
  uint64_t sample = planning_budget(self) / (WORK_A_SAMPLED_NODE * SAMPLES_A_BUDGET * depth);
  tb_openings openings = tb_openings_new(group, plan, most_openings, &task->work);
  double nodes =
      tb_sliced_estimate(self->search, &openings, TB_MAX(LEAST_SAMPLE, TB_MIN(sample, MOST_SAMPLE)));
  if (nodes >= self->nodes) {
    tb_openings_free(task->run, &openings);
    return;
  }
  tb_openings_free(task->run, &self->openings);
  self->openings = openings;
  self->nodes = nodes;
}

static void remove_symmetry(sliced_count *self) {
  tb_task *task = self->search->task;
  if (task->cover->most_more_copies > 0) /* its matrix does not show them */
    return;
  tb_automorphisms group =
      tb_automorphisms_new(task->cover, &self->search->keys->matrix, 4 * planning_budget(self));
  task->work += group.work;
  tb_opening_plan plans[MOST_PLANS];
  int32_t most_openings = (int32_t)TB_MIN(self->nodes / group.order / NODES_AN_OPENING, MOST_OPENINGS);
  int32_t count = tb_plan_openings(&group, most_openings, plans, MOST_PLANS, &task->work);
  uint64_t start = task->work;
  for (int32_t i = 0; i < count && task->work - start <= planning_budget(self); i++)
    try_plan(self, &group, &plans[i], most_openings);
  tb_automorphisms_free(&group);
}

/* The search's work at which it moves on from this stage. */
static uint64_t end_of_stage(const sliced_count *self) {
  const tb_keys *keys = self->search->keys;
  if (self->stage == TRYING) /* an estimate looks at every option on each level */
    return LEAST_WAIT +
           (uint64_t)tb_most_moves(keys->cover) * (uint64_t)tb_lists_total(&keys->blockers) / WAITING_PARTS;
  return self->stage == MEASURED ? planning_budget(self) / WAITING_PARTS : TB_ENDLESS;
}

static void next_stage(sliced_count *self) {
  if (self->stage == TRYING)
    self->nodes = tb_sliced_estimate(self->search, &self->openings, LEAST_SAMPLE);
  else
    remove_symmetry(self);
  self->stage++;
  open_search(self);
}

static tb_outcome resume(tb_task *task, void *state, uint64_t until) {
  sliced_count *self = state;
  uint64_t stage_end = end_of_stage(self), work = self->search->work;
  if (work >= stage_end) {
    next_stage(self);
    return TB_UNFINISHED;
  }
  tb_outcome outcome =
      tb_sliced_resume(self->search, task->work + TB_MIN(until - task->work, stage_end - work));
  if (outcome == TB_FINISHED && tb_problem_of(task->run)->goal == TB_GOAL_COUNT)
    ((tb_cover_count *)task->shared)->tilings =
        tb_sliced_solutions(self->search, TB_NEW(task->run, uint64_t, 2));
  return outcome;
}

const tb_engine tb_bitslice_engine = {
    .name = "bitslice",
    .summary = "Algorithm X on 512 nodes at once, with symmetry removed",
    .problems = 1 << TB_COUNT | 1 << TB_TILE,
    .limits = "it takes up to 4096 items, and fewer if they have ranges or colours",
    .by_covers = true,
    .start = start,
    .resume = resume,
    .work_left = work_left,
    .end = end,
};
