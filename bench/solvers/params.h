/* The parameters that rules, orders and strategies declare. */
#ifndef BENCH_SOLVERS_PARAMS_H
#define BENCH_SOLVERS_PARAMS_H

#include "util/fault.h"

#include <tilebench/options.h>

/* NULL if there is none of that name. */
const tb_param *find_param(const tb_param *params, const char *name);
/* A value as it could be typed, for free(). Equal values give equal texts. */
char *param_text(const tb_param *param, double value);
/* Such as "1 to 64" or "true|false", for free(). */
char *param_range(const tb_param *param);
const char *param_type_name(const tb_param *param);

#endif
