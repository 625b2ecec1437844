#include "engines/schedule.h"

#include "runtime/context.h"
#include "runtime/heap.h"

enum {
  LEAST_TURN = 1 << 13, /* less changes engines more often, and more overshoots on an easy task */
  TURN_PARTS = 4,       /* a turn is one part in so many of the engine's work so far */
  SPURT = 8,            /* an engine with its end in sight weighs so many times less */
  UNGUESSED = 8,        /* an engine without a guess is taken to need so many times its work so far */
  MOST_HANDICAP = 64,   /* guesses can be wrong, so no engine is starved */
};

/* Whatever it guesses, one that has worked for long is likely to go on for long. */
static double outlook(const tb_runner *runner) {
  double work = (double)runner->work;
  return (double)runner->weight * (runner->guess > 0 ? TB_MAX(runner->guess, work / 2) : UNGUESSED * work);
}

/* Of those that have a guess; 0 if there are none. */
static double best_outlook(const tb_schedule *schedule) {
  double best = 0;
  for (const tb_runner *runner = schedule->runners; runner < schedule->runners + schedule->count; runner++)
    if (!runner->has_retired && runner->guess > 0 && (best == 0 || outlook(runner) < best))
      best = outlook(runner);
  return best;
}

static uint64_t lateness(const tb_runner *runner, double best) {
  double worse = best > 0 ? outlook(runner) / best : 1;
  double handicap = TB_MIN(TB_MAX(worse * worse, 1), MOST_HANDICAP);
  return runner->delay + runner->weighted_work * (uint64_t)handicap;
}

/* NULL if they have all retired. */
static tb_runner *next_runner(const tb_schedule *schedule, uint64_t until) {
  tb_runner *next = NULL;
  int32_t active = 0;
  double best = best_outlook(schedule);
  for (tb_runner *runner = schedule->runners; runner < schedule->runners + schedule->count; runner++) {
    if (runner->has_retired)
      continue;
    active++;
    if (!next || lateness(runner, best) < lateness(next, best))
      next = runner;
  }
  schedule->task->is_alone = active == 1 && until == TB_ENDLESS;
  return next;
}

static bool start(tb_task *task, tb_runner *runner) {
  const tb_engine *engine = runner->engine;
  if (!tb_task_meets(task, engine->needs)) {
    task->refusal = tb_unmet_need(task, engine);
    return false;
  }
  if (engine->start && !runner->state) {
    runner->state = engine->start(task);
    if (!runner->state)
      return false;
  }
  if (engine->name)
    tb_note_engine(task->run, engine->name);
  return true;
}

static void retire(tb_runner *runner) {
  if (!runner->has_retired && runner->state && runner->engine->end)
    runner->engine->end(runner->state);
  runner->has_retired = true;
}

static tb_outcome take_turn(tb_task *task, tb_runner *runner) {
  const tb_engine *engine = runner->engine;
  uint64_t before = task->work, turn = LEAST_TURN + runner->work / TURN_PARTS;
  task->refusal = engine->limits;
  if (!runner->has_started && !start(task, runner))
    return TB_GAVE_UP;
  runner->has_started = true;
  tb_outcome outcome = engine->resume(task, runner->state, task->work + turn);
  uint64_t work = task->work - before;
  bool spurts =
      outcome == TB_UNFINISHED && engine->has_end_in_sight && engine->has_end_in_sight(runner->state);
  if (outcome == TB_UNFINISHED && engine->work_left)
    runner->guess = TB_MIN(engine->work_left(runner->state), (double)TB_ENDLESS);
  runner->work += work;
  runner->weighted_work += runner->weight * work / (spurts ? SPURT : 1);
  return outcome;
}

tb_outcome tb_run_schedule(const tb_schedule *schedule, uint64_t until) {
  while (schedule->task->work < until) {
    tb_runner *runner = next_runner(schedule, until);
    if (!runner)
      return TB_GAVE_UP;
    tb_outcome outcome = take_turn(schedule->task, runner);
    if (outcome == TB_FINISHED)
      return TB_FINISHED;
    if (outcome == TB_GAVE_UP)
      retire(runner);
  }
  return TB_UNFINISHED;
}

void tb_run_to_the_end(const tb_schedule *schedule) {
  if (tb_run_schedule(schedule, TB_ENDLESS) == TB_GAVE_UP)
    tb_give_up(schedule->task->run, schedule->task->refusal);
}

void tb_end_schedule(const tb_schedule *schedule) {
  for (int32_t i = 0; i < schedule->count; i++)
    retire(&schedule->runners[i]);
}

void tb_run_alone(tb_task *task, const tb_engine *engine) {
  tb_run_to_the_end(&(tb_schedule){task, &(tb_runner){.engine = engine}, 1});
}

tb_outcome tb_lend_turns(tb_guests *guests, uint64_t host_work) {
  uint64_t share = guests->head_start + host_work / guests->host_parts;
  tb_outcome outcome = tb_run_schedule(&guests->schedule, share + 1);
  guests->due = TB_ENDLESS;
  if (outcome == TB_UNFINISHED) {
    uint64_t overshoot = guests->schedule.task->work - share;
    guests->due = host_work + host_work / TURN_PARTS + overshoot * guests->host_parts;
  }
  return outcome;
}
