/* A run that is made inside the harness can take it down. It then says which run that was and leaves a note
 * in the folder, so that the next start records the run as crashed rather than die of it again. */
#ifndef BENCH_DRIVER_CRASHES_H
#define BENCH_DRIVER_CRASHES_H

#include "record/digest.h"
#include "solvers/outcome.h"
#include "util/text.h"

typedef struct {
  const char *strategy, *instance;
  digest key;
  uint32_t repeat;
} watched_run;

/* Appends the notes of earlier crashes in the folder, and takes the signals of a crash and exit(). */
void crashes_catch(const char *folder, text *notes);
/* Whether the notes have this run. If so, `ended` gets how it crashed. */
bool crashes_recall(const text *notes, const watched_run *run, outcome *ended);
/* For when no run is left to do. */
void crashes_forget(const char *folder);

/* Gives the calling thread a stack on which to tell of an overflow of its own. */
void crashes_guard_thread(void);
/* The run that the calling thread makes from now on, or NULL. */
void crashes_watch(const watched_run *run);

#endif
