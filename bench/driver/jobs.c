#include "driver/jobs.h"

#include "util/affinity.h"
#include "util/fault.h"
#include "util/memory.h"

#include <malloc.h>
#include <omp.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

enum {
  OVERHEAD_PARTS = 12,    /* of the address space, stacks and arenas each take one; runs take nine */
  ARENA_BYTES = 64 << 20, /* that malloc reserves for a thread */
};

static int jobs_starting; /* or 0 */

/* libgomp calls exit(1) if it cannot start a thread, which would read as a wrong answer. */
static void explain_exit(void) {
  if (jobs_starting == 0)
    return;
  fprintf(stderr, "tilebench: the system would not start %d threads; lower --jobs\n", jobs_starting);
  _Exit(EXIT_BAD_INPUT);
}

static size_t stack_bytes(void) {
  pthread_attr_t attributes;
  size_t bytes;
  must_allocate(pthread_getattr_default_np(&attributes) == 0);
  pthread_attr_getstacksize(&attributes, &bytes);
  pthread_attr_destroy(&attributes);
  return bytes;
}

static int fit_address_space(int wanted) {
  struct rlimit space;
  if (getrlimit(RLIMIT_AS, &space) != 0 || space.rlim_cur == RLIM_INFINITY)
    return wanted;
  uint64_t part = space.rlim_cur / OVERHEAD_PARTS, fitting = 1 + part / stack_bytes();
  mallopt(M_ARENA_MAX, (int)LESSER(1 + part / ARENA_BYTES, (uint64_t)wanted + 1));
  if (fitting >= (uint64_t)wanted)
    return wanted;
  warn("'ulimit -v' leaves room for %d of the %d jobs", (int)fitting, wanted);
  return (int)fitting;
}

int jobs_start(const machine *here, int wanted) {
  int jobs = fit_address_space(wanted);
  /* Linux may start them all on one core, where they spin against each other until it moves any. */
  bool spreads = jobs > 1 && jobs <= here->cpu_count && omp_get_num_places() == 0;
  int first = 0; /* the caller stays put, so that several programs do not all take the same cores */
  while (first < here->cpu_count && here->cpus[first] != sched_getcpu())
    first++;
  jobs_starting = jobs;
  must_allocate(atexit(explain_exit) == 0);
#pragma omp parallel num_threads(jobs)
  if (spreads)
    affinity_move_to(here->cpus[(first + omp_get_thread_num()) % here->cpu_count]);
  jobs_starting = 0;
  return jobs;
}
