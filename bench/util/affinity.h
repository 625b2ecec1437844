/* Which CPUs a thread may use. OMP_PROC_BIND and its kin narrow each of OpenMP's threads to one place, the
 * main thread too, and whatever a thread starts would inherit that. */
#ifndef BENCH_UTIL_AFFINITY_H
#define BENCH_UTIL_AFFINITY_H

#include <sched.h>
#include <stdbool.h>

/* Those of the calling thread, and of all of OpenMP's places. */
cpu_set_t affinity_usable(void);

/* These act on the calling thread. */

/* Moves it to the CPU, where it is free to stay or not. */
void affinity_move_to(int cpu);
/* Keeps it on the CPU for good. */
bool affinity_pin(int cpu);
bool affinity_is_pinned(void);
/* Undoes OpenMP's binding, but not a pin. Returns whether it changed anything, and then `before` is set. */
bool affinity_widen(cpu_set_t *before);

#endif
