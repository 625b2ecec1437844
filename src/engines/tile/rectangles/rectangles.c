/* Which plan is the fastest differs from bag to bag, by orders of magnitude. So several take turns. */
#include "engines/tile/rectangles/rectangles.h"

#include "engines/schedule.h"
#include "engines/tile/rectangles/packer.h"
#include "engines/tile/rectangles/scales.h"
#include "engines/tile/task.h"

static const rect_plan PLANS[] = {
    {.largest_first = false},
    {.by_levels = true},
    {.by_levels = true, .is_transposed = true},
    {.by_levels = true, .largest_first = true},
    {.by_levels = true, .is_transposed = true, .largest_first = true},
};

enum { PLAN_COUNT = TB_COUNT_OF(PLANS) };

typedef struct {
  const rect_bag *bag;
  rect_plan plan;
  rect_packer *packer; /* from its first turn on */
} attempt;

typedef struct {
  rect_bag bag;
  bool is_refuted;
  attempt attempts[PLAN_COUNT];
  tb_runner runners[PLAN_COUNT];
  tb_schedule schedule;
} portfolio;

static tb_outcome resume_attempt(tb_task *task, void *state, uint64_t until) {
  attempt *own = state;
  if (!own->packer)
    own->packer = tb_rect_packer_new(task, own->bag, own->plan);
  return own->packer ? tb_rect_pack(own->packer, until) : TB_GAVE_UP;
}

static void end_attempt(void *state) {
  attempt *own = state;
  if (own->packer)
    tb_rect_packer_free(own->packer);
}

static const tb_engine ATTEMPT = {.resume = resume_attempt, .end = end_attempt};

static void *start_rectangles(tb_task *task) {
  rect_bag bag;
  if (!tb_rect_read_bag(task->cover, &bag) || !tb_tile_may_join(task))
    return NULL;
  portfolio *all = TB_NEW(task->run, portfolio, 1);
  all->bag = bag;
  all->is_refuted = tb_rect_overflows(&bag, &task->work);
  for (int32_t i = 0; i < PLAN_COUNT; i++) {
    all->attempts[i] = (attempt){.bag = &all->bag, .plan = PLANS[i]};
    all->runners[i] = (tb_runner){.engine = &ATTEMPT, .weight = 1, .state = &all->attempts[i]};
  }
  all->schedule = TB_SCHEDULE(task, all->runners);
  return all;
}

static tb_outcome resume_rectangles(tb_task *task, void *state, uint64_t until) {
  portfolio *all = state;
  tb_outcome outcome = all->is_refuted ? TB_FINISHED : tb_run_schedule(&all->schedule, until);
  task->refusal = tb_tile_rectangles_engine.limits;
  return outcome;
}

static void end_rectangles(void *state) {
  portfolio *all = state;
  tb_end_schedule(&all->schedule);
  tb_free(all->schedule.task->run, all);
}

const tb_engine tb_tile_rectangles_engine = {
    .name = "tile-rectangles",
    .summary = "whole rectangular pieces on a skyline, within the capacities of rows and columns",
    .problems = 1 << TB_TILE,
    .needs = TB_NEEDS_GRID | TB_NEEDS_RECTANGLE,
    .limits = "it needs pieces that are rectangles, of at most 128 kinds",
    .start = start_rectangles,
    .resume = resume_rectangles,
    .end = end_rectangles,
};
