/* A file that an argument names is part of a command's key, so one that the solver writes, such as a log,
 * would change the key at each start. The folder of results notes what such files were when its rows got
 * their key. */
#ifndef BENCH_DRIVER_OUTPUTS_H
#define BENCH_DRIVER_OUTPUTS_H

#include "driver/plan.h"

/* Notes the outputs that the solver is known to have. Thread-safe. */
bool outputs_note(const plan *runs, const planned_solver *writer, const char *folder, fault *why);
/* Gives each solver the key that was noted, if nothing but its outputs has changed since. */
void outputs_recall(plan *runs, const char *folder);

#endif
