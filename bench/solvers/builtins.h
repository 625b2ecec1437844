/* Questions about the library's strategies and rules. */
#ifndef BENCH_SOLVERS_BUILTINS_H
#define BENCH_SOLVERS_BUILTINS_H

#include "util/problems.h"

#include <tilebench/solve.h>

bool is_default_rule(const tb_rule *rule);
problem_set strategy_problems(const tb_strategy *strategy);
problem_set rule_problems(const tb_rule *rule);

#endif
