#include "engines/deduce/learning.h"

#include "engines/deduce/analysis.h"
#include "engines/deduce/choice.h"
#include "engines/deduce/presolve.h"
#include "runtime/heap.h"
#include "runtime/luby.h"

enum {
  LEAST_PASS = 300,           /* conflicts, */
  CELLS_A_CONFLICT = 8,       /* and more on a large board, which takes long to fill again */
  TARGET_FADE_PARTS = 20,     /* of its length, with each pass, so that a better start can take over */
  FIRST_NOGOODS = 2000,       /* before a cull */
  MORE_NOGOODS = 300,         /* before each later one */
  SETTLED_PRESOLVE_PARTS = 4, /* of the search's work, once the presolve has been through */
};

typedef struct {
  tb_presolve presolve;
  tb_nogoods nogoods;
  tb_analysis analysis;
  tb_choice_maker maker;
  bool has_begun, has_presolved;
  int64_t presolve_credit; /* in work. Each unit of search earns some. */
  tb_luby passes;
  int64_t conflicts_left; /* in this pass */
  int32_t most_nogoods;
} learner;

static void *start_learning(tb_task *task) {
  if (!tb_ledger_suits(task))
    return NULL;
  uint64_t before = task->work;
  learner *self = TB_NEW(task->run, learner, 1);
  tb_presolve_start(&self->presolve, task);
  self->presolve_credit = (int64_t)(task->work - before) / 2;
  self->passes = (tb_luby){1, 1};
  self->most_nogoods = FIRST_NOGOODS;
  return self;
}

/* The presolve often needs none of this. */
static void begin_search(learner *self) {
  self->nogoods = tb_nogoods_new(&self->presolve.ledger);
  self->analysis = tb_analysis_new(&self->nogoods);
  self->maker = tb_choice_maker_new(&self->presolve.ledger);
  self->has_begun = true;
}

static void end_learning(void *state) {
  learner *self = state;
  if (self->has_begun) {
    tb_choice_maker_free(&self->maker);
    tb_analysis_free(&self->analysis);
    tb_nogoods_free(&self->nogoods);
  }
  tb_presolve_end(&self->presolve);
  tb_free(self->presolve.ledger.task->run, self);
}

static void go_back(learner *self, int32_t level) {
  tb_prepare_undo(&self->maker, level);
  tb_nogoods_undo(&self->nogoods, level);
}

/* False if there is no memory for the nogood. */
static bool learn(learner *self) {
  const tb_ledger *ledger = &self->presolve.ledger;
  tb_analysis *analysis = &self->analysis;
  ledger->task->run->prunes++;
  self->conflicts_left--;
  tb_analyse_conflict(analysis);
  tb_blame(&self->maker, analysis->blamed, analysis->blamed_count);
  tb_offer_target(&self->maker, ledger->level_starts[ledger->level]);
  go_back(self, analysis->jump_level);
  return tb_nogoods_add(&self->nogoods, analysis->facts, analysis->size, analysis->levels);
}

/* It is unfinished at the end of the pass or of the turn, and has finished if there is no tiling. */
static tb_outcome search(learner *self, uint64_t until) {
  tb_ledger *ledger = &self->presolve.ledger;
  while (ledger->task->work < until) {
    if (!tb_nogoods_follow(&self->nogoods)) {
      if (ledger->level == 0)
        return TB_FINISHED;
      if (!learn(self))
        return TB_GAVE_UP;
    } else if (self->conflicts_left <= 0) {
      go_back(self, 0);
      break;
    } else {
      int32_t option = tb_next_choice(&self->maker);
      tb_task_visit(ledger->task, 0);
      if (option == TB_NO_OPTION)
        tb_ledger_report(ledger);
      tb_ledger_choose(ledger, option);
    }
  }
  return TB_UNFINISHED;
}

/* False if there is no tiling. */
static bool begin_pass(learner *self) {
  const tb_cover *cover = self->presolve.ledger.task->cover;
  uint64_t length = self->has_begun ? tb_next_luby(&self->passes) : 1;
  if (!self->has_begun)
    begin_search(self);
  if (!tb_nogoods_follow(&self->nogoods))
    return false;
  self->conflicts_left = (int64_t)length * (LEAST_PASS + cover->cell_count / CELLS_A_CONFLICT);
  self->maker.target_length -= self->maker.target_length / TARGET_FADE_PARTS;
  if (self->nogoods.count > self->most_nogoods) {
    tb_nogoods_cull(&self->nogoods);
    self->most_nogoods += MORE_NOGOODS;
  }
  return true;
}

static tb_outcome presolve_for_a_while(learner *self, uint64_t until) {
  tb_task *task = self->presolve.ledger.task;
  uint64_t before = task->work, end = before + (uint64_t)TB_MAX(self->presolve_credit, 0);
  bool is_through = tb_presolve_resume(&self->presolve, TB_MIN(until, end)) == TB_FINISHED;
  if (self->presolve.is_refuted)
    return TB_FINISHED;
  self->has_presolved |= is_through;
  self->presolve_credit = is_through ? 0 : self->presolve_credit - (int64_t)(task->work - before);
  return self->presolve_credit > 0 || begin_pass(self) ? TB_UNFINISHED : TB_FINISHED;
}

static tb_outcome search_for_a_while(learner *self, uint64_t until) {
  tb_task *task = self->presolve.ledger.task;
  uint64_t before = task->work;
  tb_outcome outcome = search(self, until);
  self->presolve_credit +=
      (int64_t)(task->work - before) / (self->has_presolved ? SETTLED_PRESOLVE_PARTS : 1);
  return outcome;
}

static tb_outcome resume_learning(tb_task *task, void *state, uint64_t until) {
  learner *self = state;
  tb_outcome outcome;
  do {
    bool is_between_passes = self->conflicts_left <= 0 && self->presolve.ledger.level == 0;
    outcome = is_between_passes ? presolve_for_a_while(self, until) : search_for_a_while(self, until);
  } while (outcome == TB_UNFINISHED && task->work < until);
  return outcome;
}

const tb_engine tb_tile_learning_engine = {
    .name = "tile-learning",
    .summary = "the presolve, and a search that learns from its conflicts",
    .problems = 1 << TB_TILE,
    .limits = "it lists every placement, and what it learns must fit in memory",
    .start = start_learning,
    .resume = resume_learning,
    .end = end_learning,
};
