#include "util/affinity.h"

#include "util/memory.h"

#include <omp.h>
#include <stdlib.h>

static _Thread_local bool is_pinned;

cpu_set_t affinity_usable(void) {
  cpu_set_t usable;
  CPU_ZERO(&usable);
  if (sched_getaffinity(0, sizeof usable, &usable) != 0)
    for (int cpu = 0; cpu < omp_get_num_procs(); cpu++)
      CPU_SET(cpu, &usable);
  for (int place = 0; place < omp_get_num_places(); place++) {
    int count = omp_get_place_num_procs(place), *cpus = NEW(int, count);
    omp_get_place_proc_ids(place, cpus);
    for (int i = 0; i < count; i++)
      CPU_SET(cpus[i], &usable);
    free(cpus);
  }
  return usable;
}

static bool bind_to(int cpu) {
  cpu_set_t one;
  CPU_ZERO(&one);
  CPU_SET(cpu, &one);
  return sched_setaffinity(0, sizeof one, &one) == 0;
}

void affinity_move_to(int cpu) {
  cpu_set_t before;
  if (sched_getaffinity(0, sizeof before, &before) == 0 && bind_to(cpu))
    sched_setaffinity(0, sizeof before, &before);
}

bool affinity_pin(int cpu) {
  is_pinned = bind_to(cpu);
  return is_pinned;
}

bool affinity_is_pinned(void) {
  return is_pinned;
}

bool affinity_widen(cpu_set_t *before) {
  if (is_pinned || omp_get_proc_bind() == omp_proc_bind_false ||
      sched_getaffinity(0, sizeof *before, before) != 0)
    return false;
  cpu_set_t usable = affinity_usable();
  return sched_setaffinity(0, sizeof usable, &usable) == 0;
}
