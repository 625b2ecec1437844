/* A copy of a results folder that holds all it needs to be run again, wherever it is moved. */
#ifndef BENCH_DRIVER_BUNDLE_H
#define BENCH_DRIVER_BUNDLE_H

#include "driver/bundle_code.h"
#include "driver/rerun.h"

#define LEFT_OUT_FILE "not-included.txt"

/* `runs` is the plan of past_run_suite. What the notes say that it lacks goes to its LEFT_OUT_FILE too. */
bool bundle_write(past_run *past, plan *runs, const char *output, bundle_notes *notes, fault *why);

#endif
