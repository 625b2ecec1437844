/* Engines take turns at a task, by counted work and never by the clock. */
#ifndef TB_ENGINES_SCHEDULE_H
#define TB_ENGINES_SCHEDULE_H

#include "engines/engine.h"

/* An engine's place in a schedule. The next turn goes to the runner with the least `delay + weight * work`,
 * where the work is its own so far, and to the first of them in a tie. So it waits until a runner of weight 1
 * has done the work of its delay, and then gets 1 / weight as much. Runners with neither go one after
 * another, each until it gives up. Both may be changed between turns.
 *
 * Where engines guess at the work that they have left, that is weighted too. A runner whose outlook is worse
 * than the best then weighs more, by the square of the ratio. */
typedef struct tb_runner {
  const tb_engine *engine;
  uint64_t delay, weight;
  void *state; /* from the engine's `start`, unless it is given here */
  uint64_t work, weighted_work;
  double guess;
  bool has_started, has_retired;
} tb_runner;

typedef struct tb_schedule {
  tb_task *task;
  tb_runner *runners;
  int32_t count;
} tb_schedule;

/* The schedule of an array of runners. */
#define TB_SCHEDULE(its_task, array)                                                                         \
  ((tb_schedule){(its_task), (array), (int32_t)(sizeof(array) / sizeof *(array))})

/* Gives turns until the task is answered, all the engines have given up, or its work has reached `until`.
 * Each engine that starts is recorded in the run's result. */
tb_outcome tb_run_schedule(const tb_schedule *schedule, uint64_t until);
/* If they all give up, so does the run: as unsupported, or for lack of memory. */
void tb_run_to_the_end(const tb_schedule *schedule);
/* Frees what its engines keep, where they can. */
void tb_end_schedule(const tb_schedule *schedule);
/* As tb_run_to_the_end, with one engine. */
void tb_run_alone(tb_task *task, const tb_engine *engine);

/* A search that cannot pause can still be host to a schedule, by calling tb_lend_turns as it goes. */
typedef struct tb_guests {
  tb_schedule schedule;
  uint64_t head_start; /* their work before the host's first */
  uint64_t host_parts; /* of the host's work, in its own units, to one of theirs */
  uint64_t due;        /* the host's work at which to call again; TB_ENDLESS once they are done */
} tb_guests;

/* Lets them catch up with their share of the host's work so far. */
tb_outcome tb_lend_turns(tb_guests *guests, uint64_t host_work);

#endif
