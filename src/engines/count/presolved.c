/* While the count runs, so does the search for support. Whenever that has ruled out much more, the count
 * starts afresh. */
#include "engines/count/presolved.h"

#include "engines/bitslice/engine.h"
#include "engines/count/dlx.h"
#include "engines/deduce/support.h"
#include "engines/elimination/engine.h"
#include "engines/schedule.h"
#include "runtime/heap.h"

enum {
  IDLE_WORK_AN_ENTRY = 4,    /* the presolve is stopped after so long without a gain, */
  IDLE_PARTS = 4,            /* and this part of its work so far */
  FIRST_WORK_AN_ENTRY = 100, /* and after so long in all, unless it is gaining much */
  SLICE = 1 << 15,
  SHRUNK_PARTS = 3, /* of the options, that must be ruled out */
  HEAD_START = 1 << 22,
};

typedef struct {
  tb_task *task;
  tb_support_search support;
  bool seeks_support;
  uint64_t presolve_work, support_work, counting_work;

  bool has_presolved;
  int32_t width_to_beat; /* for a tree to be narrow */
  int32_t posed_options; /* that were left when the count last started */
  tb_subcover *left;
  tb_task count; /* of that */
  tb_runner runners[4];
  bool is_counting;
  bool is_promising; /* if not, it is still to be seen whether the tree is narrow */
} presolved_count;

static void *start(tb_task *task) {
  tb_learner *learner = tb_learner_new(task);
  if (!learner)
    return NULL;
  presolved_count *self = TB_NEW(task->run, presolved_count, 1);
  *self = (presolved_count){.task = task,
                            .support.learner = learner,
                            .seeks_support = true,
                            .width_to_beat = tb_width_that_beats_a_sweep(task->cover)};
  return self;
}

static const tb_ledger *ledger_of(const presolved_count *self) {
  return &self->support.learner->presolve.ledger;
}

static void stop_counting(presolved_count *self) {
  if (self->is_counting) {
    tb_end_schedule(&TB_SCHEDULE(&self->count, self->runners));
    tb_subcover_free(self->left);
  }
  self->is_counting = self->is_promising = false;
}

static void end(void *state) {
  presolved_count *self = state;
  stop_counting(self);
  tb_learner_free(self->support.learner);
  TB_FREE_ALL(self->task->run, self->support.is_supported, self);
}

static void start_counting(presolved_count *self) {
  tb_task *task = self->task;
  int32_t options = ledger_of(self)->matrix.options.count;
  stop_counting(self);
  self->left = tb_presolved_cover(&self->support.learner->presolve);
  self->posed_options = self->left->cover.stencil_count;
  self->is_counting = self->has_presolved = true;
  self->is_promising = options - self->posed_options >= options / SHRUNK_PARTS;
  self->count = tb_task_new(task->run, &self->left->cover);
  self->count.shared = task->shared;
  self->runners[0] = (tb_runner){.engine = &tb_elimination_engine, .weight = 1};
  self->runners[1] = (tb_runner){.engine = &tb_count_slots_engine, .delay = HEAD_START, .weight = 2};
  self->runners[2] = (tb_runner){.engine = &tb_bitslice_engine, .delay = 4 * HEAD_START, .weight = 4};
  self->runners[3] = (tb_runner){.engine = &tb_dlx_engine, .delay = 4 * HEAD_START, .weight = 16};
  for (size_t i = 1; i < TB_COUNT_OF(self->runners); i++)
    self->runners[i].has_retired = ((const tb_cover_count *)task->shared)->is_for_numbers;
  int32_t most_width = self->is_promising ? INT32_MAX : self->width_to_beat;
  self->runners[0].state = tb_elimination_new(&self->count, most_width);
  task->work += self->count.work;
  if (!self->runners[0].state && !self->is_promising)
    stop_counting(self);
}

static bool is_gaining(const presolved_count *self) {
  return ledger_of(self)->lost > ledger_of(self)->matrix.options.count / (4 * SHRUNK_PARTS);
}

/* Each of these three takes a turn, and returns whether the count is known. */

static bool presolve(presolved_count *self) {
  tb_presolve *presolve = &self->support.learner->presolve;
  uint64_t before = self->task->work, entries = (uint64_t)tb_lists_total(&presolve->ledger.matrix.options);
  tb_outcome outcome = tb_presolve_resume(presolve, before + SLICE);
  self->presolve_work += self->task->work - before;
  bool is_idle = presolve->prober.idle_work > IDLE_WORK_AN_ENTRY * entries + self->presolve_work / IDLE_PARTS;
  bool is_slow = self->presolve_work > FIRST_WORK_AN_ENTRY * entries && !is_gaining(self);
  if (!presolve->is_refuted && (outcome == TB_FINISHED || is_idle || is_slow))
    start_counting(self);
  return presolve->is_refuted;
}

static bool seek_support(presolved_count *self, uint64_t until) {
  uint64_t before = self->task->work;
  tb_outcome outcome = tb_seek_support(&self->support, until);
  self->support_work += self->task->work - before;
  self->seeks_support = outcome == TB_UNFINISHED;
  if (self->support.learner->presolve.is_refuted)
    return true;
  int32_t left = ledger_of(self)->matrix.options.count - ledger_of(self)->lost;
  if (outcome == TB_FINISHED ? left < self->posed_options : left < self->posed_options / 2)
    start_counting(self);
  return false;
}

static bool count(presolved_count *self, uint64_t until) {
  uint64_t before = self->count.work, own_until = before + (until - self->task->work);
  bool was_promising = self->is_promising;
  tb_outcome outcome = was_promising ? tb_run_schedule(&TB_SCHEDULE(&self->count, self->runners), own_until)
                                     : tb_elimination_find_order(self->runners[0].state, own_until);
  self->task->work += self->count.work - before;
  self->counting_work += self->count.work - before;
  self->is_promising |= outcome == TB_FINISHED;
  if (outcome == TB_GAVE_UP)
    stop_counting(self);
  return was_promising && outcome == TB_FINISHED;
}

/* It gets the larger share where the presolve has gained, and a small one elsewhere. */
static bool is_time_for_support(const presolved_count *self) {
  uint64_t weighted = is_gaining(self) ? self->support_work / 2 : 8 * self->support_work;
  return self->seeks_support && self->is_promising && self->counting_work > HEAD_START + weighted;
}

static tb_outcome resume(tb_task *task, void *state, uint64_t until) {
  (void)task;
  presolved_count *self = state;
  bool is_known;
  if (!self->has_presolved)
    is_known = presolve(self);
  else if (self->is_counting && !is_time_for_support(self))
    is_known = count(self, until);
  else if (self->seeks_support)
    is_known = seek_support(self, until);
  else
    return TB_GAVE_UP;
  return is_known ? TB_FINISHED : TB_UNFINISHED;
}

/* So too while the presolve keeps gaining. */
static bool has_end_in_sight(const void *state) {
  const presolved_count *self = state;
  return self->has_presolved ? self->is_promising : is_gaining(self);
}

const tb_engine tb_count_presolved_engine = {
    .start = start, .resume = resume, .has_end_in_sight = has_end_in_sight, .end = end};

bool tb_is_worth_presolving(const tb_cover *cover) {
  enum { LEAST_CELLS = 150 };
  return cover->cell_count >= LEAST_CELLS && tb_width_that_beats_a_sweep(cover) > 0;
}

/* Of a sweep, or 0 if the presolve would not pay. A ring, a spiral or a board in parts is much narrower than
 * its box. Without a grid, only the sweep itself would find out. */
static int32_t window_to_avoid(const tb_cover *cover) {
  enum { LEAST_WINDOW = 18, UNKNOWN_WINDOW = 48 };
  if (!tb_is_worth_presolving(cover))
    return 0;
  int32_t window = cover->layout ? tb_widest_window(cover) : UNKNOWN_WINDOW;
  return window < LEAST_WINDOW ? 0 : window;
}

/* Returns its state if it has finished, and else frees that. */
static presolved_count *try_alone(tb_task *task, int32_t window) {
  enum { CELLS_A_DOUBLING = 4, MOST_DOUBLINGS = 24 };
  uint64_t most_support_work = (uint64_t)task->cover->cell_count
                               << TB_MIN(window / CELLS_A_DOUBLING, MOST_DOUBLINGS);
  presolved_count *self = start(task);
  if (!self)
    return NULL;
  self->width_to_beat = TB_MIN(self->width_to_beat, window / 2);
  tb_outcome outcome;
  do
    outcome = resume(task, self, task->work + SLICE);
  while (outcome == TB_UNFINISHED && (self->is_counting || self->support_work < most_support_work));
  if (outcome == TB_FINISHED)
    return self;
  end(self);
  return NULL;
}

bool tb_try_presolved(const tb_cover *cover, int32_t class_size, tb_tilings *tilings) {
  int32_t window = window_to_avoid(cover);
  if (window == 0)
    return false;
  tb_cover_count result = {.class_size = class_size};
  tb_task task = tb_task_new(cover->run, cover);
  task.shared = &result;
  presolved_count *finished = try_alone(&task, window);
  if (finished)
    end(finished);
  *tilings = result.tilings;
  return finished != NULL;
}

struct tb_presolved_tilings {
  tb_cover cover;
  tb_cover_count result;
  tb_task task;
  presolved_count *finished;
};

tb_presolved_tilings *tb_number_presolved(const tb_cover *cover, tb_tilings *total) {
  int32_t window = window_to_avoid(cover);
  if (window == 0)
    return NULL;
  tb_presolved_tilings *self = TB_NEW(cover->run, tb_presolved_tilings, 1);
  self->cover = *cover;
  self->cover.whole = cover; /* as its own quotient by the identity, of which nothing is reported */
  self->result.is_for_numbers = true;
  self->task = tb_task_new(cover->run, &self->cover);
  self->task.shared = &self->result;
  self->finished = try_alone(&self->task, window);
  *total = self->result.tilings;
  return self->finished ? self : NULL;
}

int32_t tb_presolved_tiling(tb_presolved_tilings *self, uint64_t *random, uint64_t number, tb_move *moves) {
  int32_t count = tb_eliminated_tiling(self->finished->runners[0].state, random, number, moves);
  for (int32_t i = 0; i < count; i++)
    moves[i] = self->finished->left->moves[moves[i].stencil];
  return count;
}
