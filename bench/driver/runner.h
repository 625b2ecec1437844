/* Making one run, in whichever way its solver needs. Each job has a runner of its own. */
#ifndef BENCH_DRIVER_RUNNER_H
#define BENCH_DRIVER_RUNNER_H

#include "driver/crashes.h"
#include "driver/plan.h"
#include "solvers/worker.h"

typedef struct {
  const plan *runs;
  uint64_t memory_share; /* of the machine, for runs without a memory limit */
  /* One for each plug-in, so that its stray writes harm no other, and a last one for the built-ins. */
  worker *workers;
  uint32_t *touches;          /* by solver: the count of its code's, when this job last looked */
  bool isolates;              /* whatever the suite says */
  const watched_run *watched; /* the run at hand, or NULL */
  bool has_found_output;      /* of a command, since the caller last cleared this */
} runner;

runner runner_new(const plan *runs, uint64_t memory_share);
void runner_free(runner *job);

/* After any warm-up that the suite asks for. It fails, with nothing to free, if the solver's files are no
 * longer those that the run's key names. */
bool runner_solve(runner *job, run_ref run, const tb_instance *instance, outcome *ended, fault *why);
/* The untimed replay, for depth_nodes, of a run that had so many nodes. A change of code counts as a crash.
 */
outcome runner_replay(runner *job, run_ref run, const tb_instance *instance, uint64_t nodes);

#endif
