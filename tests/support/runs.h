/* For tests of what needs a run, and is no strategy. */
#ifndef TESTS_SUPPORT_RUNS_H
#define TESTS_SUPPORT_RUNS_H

#include "support/cases.h"

#include <tilebench/strategy.h>

typedef void run_body(tb_run *run, const tb_instance *instance, void *context);

/* Returns the count that it reported. No witness is checked, so the cover need not be the instance's. */
uint64_t in_a_run(const tb_instance *instance, run_body *body, void *context);

#endif
