/* Sweeps lose on two kinds of cover: where the presolve rules much out, and where the cells hang together
 * like a tree. This engine looks for both, and if it finds either, counts what the presolve has left. */
#include "cover/subcover.h"
#include "engines/deduce/presolve.h"
#include "engines/schedule.h"
#include "runtime/heap.h"
#include "solve/auto.h"
#include "solve/auto_count.h"

enum {
  IDLE_WORK_AN_ENTRY = 4, /* the presolve is stopped after so long without a gain, */
  IDLE_PARTS = 4,         /* and this part of its work so far */
  SLICE = 1 << 15,
  SHRUNK_PARTS = 3, /* of the options, that must be ruled out */
};

typedef struct {
  tb_presolve presolve;
  uint64_t presolve_work;
  tb_subcover *left; /* NULL while the presolve runs */
  tb_task task;      /* to count that */
  tb_runner runners[4];
  bool is_promising;
} presolved_count;

static void *start(tb_task *task) {
  if (!tb_ledger_suits(task))
    return NULL;
  presolved_count *self = TB_NEW(task->run, presolved_count, 1);
  tb_presolve_start(&self->presolve, task);
  return self;
}

static void end(void *state) {
  presolved_count *self = state;
  tb_run *run = self->presolve.ledger.task->run;
  if (self->left) {
    tb_end_schedule(&TB_SCHEDULE(&self->task, self->runners));
    tb_subcover_free(self->left);
  } else {
    tb_presolve_end(&self->presolve);
  }
  tb_free(run, self);
}

static bool presolve_is_over(presolved_count *self, tb_task *task) {
  uint64_t before = task->work, entries = (uint64_t)tb_lists_total(&self->presolve.ledger.matrix.options);
  tb_outcome outcome = tb_presolve_resume(&self->presolve, before + SLICE);
  self->presolve_work += task->work - before;
  return outcome == TB_FINISHED ||
         self->presolve.prober.idle_work > IDLE_WORK_AN_ENTRY * entries + self->presolve_work / IDLE_PARTS;
}

/* False if elimination cannot start, and nothing else speaks for going on. */
static bool pose_what_is_left(presolved_count *self, tb_task *task) {
  enum { DELAY = 1 << 22 };
  int32_t options = self->presolve.ledger.matrix.options.count;
  self->left = tb_presolved_cover(&self->presolve);
  tb_presolve_end(&self->presolve);
  self->is_promising = options - self->left->cover.stencil_count >= options / SHRUNK_PARTS;
  self->task = tb_task_new(task->run, &self->left->cover);
  self->task.shared = task->shared;
  self->runners[0] = (tb_runner){.engine = &tb_elimination_engine, .weight = 1};
  self->runners[1] = (tb_runner){.engine = &tb_count_slots_engine, .delay = DELAY, .weight = 1};
  self->runners[2] = (tb_runner){.engine = &tb_bitslice_engine, .delay = 4 * DELAY, .weight = 4};
  self->runners[3] = (tb_runner){.engine = &tb_dlx_engine, .delay = 4 * DELAY, .weight = 16};
  int32_t most_width = self->is_promising ? INT32_MAX : tb_width_that_beats_a_sweep(task->cover);
  self->runners[0].state = tb_elimination_new(&self->task, most_width);
  task->work += self->task.work;
  return self->runners[0].state || self->is_promising;
}

static tb_outcome count_what_is_left(presolved_count *self, uint64_t until) {
  if (!self->is_promising) {
    tb_outcome outcome = tb_elimination_find_order(self->runners[0].state, until);
    self->is_promising = outcome == TB_FINISHED;
    return self->is_promising ? TB_UNFINISHED : outcome;
  }
  return tb_run_schedule(&TB_SCHEDULE(&self->task, self->runners), until);
}

static tb_outcome resume(tb_task *task, void *state, uint64_t until) {
  presolved_count *self = state;
  if (!self->left) {
    if (!presolve_is_over(self, task))
      return TB_UNFINISHED;
    if (self->presolve.is_refuted)
      return TB_FINISHED;
    return pose_what_is_left(self, task) ? TB_UNFINISHED : TB_GAVE_UP;
  }
  uint64_t before = self->task.work;
  tb_outcome outcome = count_what_is_left(self, before + (until - task->work));
  task->work += self->task.work - before;
  return outcome;
}

/* So too while the presolve keeps gaining. */
static bool has_end_in_sight(const void *state) {
  const presolved_count *self = state;
  const tb_ledger *ledger = &self->presolve.ledger;
  return self->left ? self->is_promising : ledger->length > ledger->matrix.options.count / (4 * SHRUNK_PARTS);
}

const tb_engine tb_count_presolved_engine = {
    .start = start, .resume = resume, .has_end_in_sight = has_end_in_sight, .end = end};
