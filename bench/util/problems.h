/* Sets of problems, and their names in messages. What sets one problem apart is in its tb_problem_info. */
#ifndef BENCH_UTIL_PROBLEMS_H
#define BENCH_UTIL_PROBLEMS_H

#include "util/fault.h"

#include <tilebench/problem.h>

/* Bit p stands for tb_problem p. */
typedef unsigned problem_set;

static inline bool problem_is_in(tb_problem problem, problem_set problems) {
  return problems >> problem & 1;
}

problem_set all_problems(void);
problem_set problems_with_boards(void);
problem_set problems_with_figures(void);
problem_set exact_cover_problems(void);
problem_set counting_problems(void);
problem_set maximizing_problems(void);

enum { PROBLEM_NAME_ROOM = 24 };

/* The string lives in the returned value, for use within one expression. */
typedef struct {
  char string[TB_PROBLEMS * PROBLEM_NAME_ROOM];
} problem_names;

/* Such as "count, pack or frame", for the separators ", " and " or ". */
problem_names name_problems(problem_set problems, const char *separator, const char *last_separator);

bool parse_problem(const char *name, tb_problem *problem, fault *why);

#endif
