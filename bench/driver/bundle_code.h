/* The programs, scripts and plug-ins of a bundle. They keep their places around the config's folder, so that
 * relative paths, imports and the keys of stored rows stay right. */
#ifndef BENCH_DRIVER_BUNDLE_CODE_H
#define BENCH_DRIVER_BUNDLE_CODE_H

#include "driver/plan.h"

/* Sentences for whoever makes the bundle. */
typedef struct {
  word_list left_out; /* what it lacks */
  word_list held;     /* what it has that they may not think of */
} bundle_notes;

/* Copies them under OUTPUT/code, and makes the paths in `strategies`, the JSON of the suite's solvers,
 * relative. Returns what now stands for the config's folder, for free(), or NULL. */
char *bundle_code(const plan *runs, const char *output, json_object *strategies, bundle_notes *notes,
                  fault *why);

#endif
