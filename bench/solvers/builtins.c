#include "solvers/builtins.h"

#include <internal/options.h>
#include <tilebench/strategy.h>

bool is_default_rule(const tb_rule *rule) {
  tb_options defaults = tb_default_options();
  for (int32_t i = 0; i < defaults.rule_count; i++)
    if (defaults.rules[i] == rule)
      return true;
  return false;
}

problem_set strategy_problems(const tb_strategy *strategy) {
  problem_set problems = 0;
  for (size_t i = 0; tb_problem_at(i); i++)
    problems |= (strategy->solve[i] != NULL) << i;
  return problems;
}

problem_set rule_problems(const tb_rule *rule) {
  problem_set problems = 0;
  for (size_t i = 0; tb_problem_at(i); i++)
    problems |= tb_rule_applies(rule, (tb_problem)i) << i;
  return problems;
}
