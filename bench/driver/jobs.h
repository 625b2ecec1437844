/* The threads of the driver. */
#ifndef BENCH_DRIVER_JOBS_H
#define BENCH_DRIVER_JOBS_H

#include "record/machine.h"

/* Starts OpenMP's threads, which every later parallel region uses again, and returns how many. Under `ulimit
 * -v` they may be fewer than wanted, with a warning. If the system refuses one, the program ends with exit 2.
 */
int jobs_start(const machine *here, int wanted);

#endif
