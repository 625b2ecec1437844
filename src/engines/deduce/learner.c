#include "engines/deduce/learner.h"

#include "runtime/heap.h"

enum {
  LEAST_PASS = 300,           /* conflicts, */
  CELLS_A_CONFLICT = 8,       /* and more on a large board, which takes long to fill again */
  TARGET_FADE_PARTS = 20,     /* of its length, with each pass, so that a better start can take over */
  FIRST_NOGOODS = 2000,       /* before a cull */
  MORE_NOGOODS = 300,         /* before each later one */
  SETTLED_PRESOLVE_PARTS = 4, /* of the search's work, once the presolve has been through */
};

tb_learner *tb_learner_new(tb_task *task) {
  if (!tb_ledger_suits(task))
    return NULL;
  uint64_t before = task->work;
  tb_learner *self = TB_NEW(task->run, tb_learner, 1);
  tb_presolve_start(&self->presolve, task);
  self->presolve_credit = (int64_t)(task->work - before) / 2;
  self->wanted = TB_NO_OPTION;
  self->passes = (tb_luby){1, 1};
  self->most_nogoods = FIRST_NOGOODS;
  return self;
}

/* The presolve often needs none of this. */
static void begin_search(tb_learner *self) {
  self->nogoods = tb_nogoods_new(&self->presolve.ledger);
  self->analysis = tb_analysis_new(&self->nogoods);
  self->maker = tb_choice_maker_new(&self->presolve.ledger);
  self->has_begun = true;
}

void tb_learner_free(tb_learner *self) {
  if (self->has_begun) {
    tb_choice_maker_free(&self->maker);
    tb_analysis_free(&self->analysis);
    tb_nogoods_free(&self->nogoods);
  }
  tb_presolve_end(&self->presolve);
  tb_free(self->presolve.ledger.task->run, self);
}

static void go_back(tb_learner *self, int32_t level) {
  tb_prepare_undo(&self->maker, level);
  tb_nogoods_undo(&self->nogoods, level);
}

/* False if there is no memory for the nogood. */
static bool learn(tb_learner *self) {
  const tb_ledger *ledger = &self->presolve.ledger;
  tb_analysis *analysis = &self->analysis;
  ledger->task->run->prunes++;
  self->conflicts_left--;
  self->presolve.ledger.has_learnt = true;
  tb_analyse_conflict(analysis);
  tb_blame(&self->maker, analysis->blamed, analysis->blamed_count);
  tb_offer_target(&self->maker, ledger->level_starts[ledger->level]);
  go_back(self, analysis->jump_level);
  return tb_nogoods_add(&self->nogoods, analysis->facts, analysis->size, analysis->levels);
}

/* The wanted option is always the first choice, so above level 0 it is laid. */
static tb_finding choose(tb_learner *self) {
  tb_ledger *ledger = &self->presolve.ledger;
  tb_fate of_wanted = self->wanted == TB_NO_OPTION ? TB_LAID : ledger->fates[self->wanted];
  if (of_wanted == TB_RULED_OUT)
    return TB_WANTED_FAILS;
  int32_t option = of_wanted == TB_OPEN ? self->wanted : tb_next_choice(&self->maker);
  tb_task_visit(ledger->task, 0);
  if (option == TB_NO_OPTION)
    return TB_FOUND_TILING;
  tb_ledger_choose(ledger, option);
  return TB_NOTHING_YET;
}

/* It also stops at the end of the pass. */
static tb_finding search(tb_learner *self, uint64_t until) {
  tb_ledger *ledger = &self->presolve.ledger;
  tb_finding finding = TB_NOTHING_YET;
  while (finding == TB_NOTHING_YET && ledger->task->work < until) {
    if (!tb_nogoods_follow(&self->nogoods)) {
      if (ledger->level == 0)
        return TB_NO_TILING;
      if (!learn(self))
        return TB_NO_ROOM_TO_LEARN;
    } else if (self->conflicts_left <= 0) {
      go_back(self, 0);
      break;
    } else {
      finding = choose(self);
    }
  }
  return finding;
}

/* False if there is no tiling. */
static bool begin_pass(tb_learner *self) {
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

static tb_finding presolve_for_a_while(tb_learner *self, uint64_t until) {
  tb_task *task = self->presolve.ledger.task;
  uint64_t before = task->work, end = before + (uint64_t)TB_MAX(self->presolve_credit, 0);
  bool is_through = tb_presolve_resume(&self->presolve, TB_MIN(until, end)) == TB_FINISHED;
  if (self->presolve.is_refuted)
    return TB_NO_TILING;
  self->has_presolved |= is_through;
  self->presolve_credit = is_through ? 0 : self->presolve_credit - (int64_t)(task->work - before);
  return self->presolve_credit > 0 || begin_pass(self) ? TB_NOTHING_YET : TB_NO_TILING;
}

static tb_finding search_for_a_while(tb_learner *self, uint64_t until) {
  tb_task *task = self->presolve.ledger.task;
  uint64_t before = task->work;
  tb_finding finding = search(self, until);
  self->presolve_credit +=
      (int64_t)(task->work - before) / (self->has_presolved ? SETTLED_PRESOLVE_PARTS : 1);
  return finding;
}

tb_finding tb_learner_resume(tb_learner *self, uint64_t until) {
  const tb_ledger *ledger = &self->presolve.ledger;
  tb_finding finding;
  do {
    bool is_between_passes = self->conflicts_left <= 0 && ledger->level == 0;
    finding = is_between_passes ? presolve_for_a_while(self, until) : search_for_a_while(self, until);
  } while (finding == TB_NOTHING_YET && ledger->task->work < until);
  self->presolve.is_refuted = finding == TB_NO_TILING;
  return finding;
}

void tb_learner_go_on(tb_learner *self) {
  self->maker.target_length = 0;
  tb_offer_target(&self->maker, self->presolve.ledger.length);
  go_back(self, 0);
}

static void *start_learning(tb_task *task) {
  return tb_learner_new(task);
}

static tb_outcome resume_learning(tb_task *task, void *state, uint64_t until) {
  (void)task;
  tb_learner *self = state;
  tb_finding finding = tb_learner_resume(self, until);
  if (finding == TB_FOUND_TILING)
    tb_ledger_report(&self->presolve.ledger);
  if (finding == TB_NO_ROOM_TO_LEARN)
    return TB_GAVE_UP;
  return finding == TB_NOTHING_YET ? TB_UNFINISHED : TB_FINISHED;
}

/* Where much is settled for good, the rest tends to follow. */
static bool has_settled_much(const void *state) {
  enum { PARTS = 6, LEAST_PASSES = 4 };
  const tb_learner *self = state;
  const tb_ledger *ledger = &self->presolve.ledger;
  return self->passes.climbs >= LEAST_PASSES && ledger->lost > ledger->matrix.options.count / PARTS;
}

static void end_learning(void *state) {
  tb_learner_free(state);
}

const tb_engine tb_tile_learning_engine = {
    .name = "tile-learning",
    .summary = "the presolve, and a search that learns from its conflicts",
    .problems = 1 << TB_TILE,
    .limits = "it lists every placement, and what it learns must fit in memory",
    .start = start_learning,
    .resume = resume_learning,
    .has_end_in_sight = has_settled_much,
    .end = end_learning,
};
