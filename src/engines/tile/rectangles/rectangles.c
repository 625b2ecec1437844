/* Which plan is the fastest differs from bag to bag, by orders of magnitude. So several take turns. */
#include "engines/tile/rectangles/rectangles.h"

#include "engines/schedule.h"
#include "engines/tile/rectangles/packer.h"
#include "engines/tile/rectangles/scales.h"
#include "engines/tile/task.h"

/* A weight of 0 leaves the plan out. */
static const struct {
  rect_plan plan;
  uint64_t weight_with_gaps, weight_without;
} PLANS[] = {
    {{.by_levels = false}, 8, 3},
    {{.by_levels = true, .largest_first = true}, 1, 0},
    {{.by_levels = true, .largest_first = true, .is_transposed = true}, 1, 0},
    {{.by_levels = true}, 12, 1},
    {{.by_levels = true, .is_transposed = true}, 12, 1},
};

enum {
  PLAN_COUNT = TB_COUNT_OF(PLANS),
  MOST_PIECES = 512,     /* no deeper search would end, unless nearly any move will do */
  LEAST_LARGE_AREA = 16, /* of the largest piece; on smaller ones the beam is often faster */
};

typedef struct {
  const rect_bag *bag;
  rect_plan plan;
  rect_packer *packer; /* from its first turn on */
} rectangle_attempt;

typedef struct {
  rect_bag bag;
  bool is_refuted;
  rectangle_attempt attempts[PLAN_COUNT];
  tb_runner runners[PLAN_COUNT];
  tb_schedule schedule;
} portfolio;

bool tb_has_large_rectangles(const tb_task *task) {
  rect_bag bag;
  if (task->cover->largest_size < LEAST_LARGE_AREA || !tb_task_meets(task, tb_tile_rectangles_engine.needs))
    return false;
  return tb_rect_read_bag(task->cover, &bag) && bag.most_pieces <= MOST_PIECES;
}

static tb_outcome resume_attempt(tb_task *task, void *state, uint64_t until) {
  rectangle_attempt *own = state;
  if (!own->packer)
    own->packer = tb_rect_packer_new(task, own->bag, own->plan);
  return own->packer ? tb_rect_pack(own->packer, until) : TB_GAVE_UP;
}

static void end_attempt(void *state) {
  rectangle_attempt *own = state;
  if (own->packer)
    tb_rect_packer_free(own->packer);
}

static const tb_engine ATTEMPT = {.resume = resume_attempt, .end = end_attempt};

static void add_attempt(portfolio *all, rect_plan plan, uint64_t weight) {
  if (weight == 0 || (plan.is_transposed && tb_rect_is_symmetric(&all->bag)))
    return;
  int32_t at = all->schedule.count++;
  all->attempts[at] = (rectangle_attempt){.bag = &all->bag, .plan = plan};
  all->runners[at] = (tb_runner){.engine = &ATTEMPT, .weight = weight, .state = &all->attempts[at]};
}

static void *start_rectangles(tb_task *task) {
  rect_bag bag;
  if (!tb_rect_read_bag(task->cover, &bag) || bag.most_pieces > MOST_PIECES || !tb_tile_may_join(task))
    return NULL;
  portfolio *all = TB_NEW(task->run, portfolio, 1);
  all->bag = bag;
  all->is_refuted = tb_rect_overflows(&bag, &task->work);
  all->schedule = (tb_schedule){.task = task, .runners = all->runners};
  for (int32_t i = 0; i < PLAN_COUNT; i++)
    add_attempt(all, PLANS[i].plan, bag.gaps > 0 ? PLANS[i].weight_with_gaps : PLANS[i].weight_without);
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
    .limits = "it needs pieces that are rectangles: at most 512, of at most 128 kinds",
    .start = start_rectangles,
    .resume = resume_rectangles,
    .end = end_rectangles,
};
