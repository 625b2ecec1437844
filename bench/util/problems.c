#include "util/problems.h"

#include <internal/text.h>
#include <stdio.h>
#include <string.h>

problem_set all_problems(void) {
  problem_set problems = 0;
  for (size_t i = 0; tb_problem_at(i); i++)
    problems |= 1U << i;
  return problems;
}

problem_set problems_with_figures(void) {
  problem_set problems = 0;
  for (size_t i = 0; tb_problem_at(i); i++)
    problems |= tb_problem_at(i)->has_figures << i;
  return problems;
}

problem_set problems_with_boards(void) {
  return all_problems() & ~problems_with_figures();
}

problem_set exact_cover_problems(void) {
  problem_set problems = 0;
  for (size_t i = 0; tb_problem_at(i); i++)
    problems |= tb_problem_at(i)->is_exact_cover << i;
  return problems;
}

problem_set counting_problems(void) {
  problem_set problems = 0;
  for (size_t i = 0; tb_problem_at(i); i++)
    problems |= (tb_problem_at(i)->goal == TB_GOAL_COUNT) << i;
  return problems;
}

problem_set maximizing_problems(void) {
  problem_set problems = 0;
  for (size_t i = 0; tb_problem_at(i); i++)
    problems |= (tb_problem_at(i)->goal == TB_GOAL_MAXIMIZE) << i;
  return problems;
}

problem_names name_problems(problem_set problems, const char *separator, const char *last_separator) {
  problem_names names = {0};
  for (size_t i = 0; tb_problem_at(i); i++) {
    if (!problem_is_in((tb_problem)i, problems))
      continue;
    size_t length = strlen(names.string);
    bool is_last = problems >> i == 1;
    const char *before = is_last ? last_separator : separator;
    snprintf(names.string + length, sizeof names.string - length, "%s%s", length ? before : "",
             tb_problem_at(i)->name);
  }
  return names;
}

bool parse_problem(const char *name, tb_problem *problem, fault *why) {
  if (tb_problem_from_name(name, problem))
    return true;
  const char *names[TB_PROBLEMS];
  size_t count = 0;
  for (; tb_problem_at(count); count++)
    names[count] = tb_problem_at(count)->name;
  tb_error error;
  tb_unknown_name(&error, "problem", name, names, count);
  return FAIL(why, "%s", error.message);
}
