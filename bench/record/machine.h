/* The machine, as far as this process may use it. */
#ifndef BENCH_RECORD_MACHINE_H
#define BENCH_RECORD_MACHINE_H

#include "record/processor.h"

#include <sched.h>
#include <stdint.h>

typedef struct {
  char host[256];
  char cpu[128], cpu_id[MOST_CPU_ID_BYTES]; /* see processor.h */
  int cores;        /* physical ones, within the affinity mask, any cgroup quota and what Slurm granted */
  int default_jobs; /* the cores, or OMP_NUM_THREADS outside Slurm */
  uint64_t memory_bytes;
  int cpus[CPU_SETSIZE]; /* one for each physical core first, and then their other hyper-threads */
  int cpu_count;
  const char *root; /* where /proc and /sys lie: "", but for tests */
} machine;

void machine_survey(machine *here);
/* The same for a made-up machine, of which we may use the CPUs in `usable`. */
void machine_survey_under(const char *root, cpu_set_t usable, double cpu_quota, machine *here);

/* A CPU on a core that no job of any tilebench on this machine has claimed, or -1. The claim lasts as long
 * as the process. */
int machine_claim_core(const machine *here, int job);
/* Binds the calling thread, and what it starts, to a core of its own, or warns that none is left. */
void machine_pin(const machine *here, int job);

#endif
