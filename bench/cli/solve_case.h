/* What `solve` does with one case. */
#ifndef BENCH_CLI_SOLVE_CASE_H
#define BENCH_CLI_SOLVE_CASE_H

#include "cli/piece_flags.h"
#include "solvers/solver.h"

typedef struct {
  tb_problem problem;
  const char *strategy, *trace, *svg, *seed_text;
  tb_limits limits;
  uint64_t threads, all, sample, seed;
  piece_flags pieces;
  bool show, json, depths, boards, blame, verify, stream, with_board;
  solver_config solver;
  int surprises; /* the cases so far whose answer may surprise */
} solve_job;

bool draws_many(const solve_job *job);
bool traces_for_graphviz(const solve_job *job);

/* These print what they find, and return the exit code that the case asks for. */
int solve_case(solve_job *job, size_t number, tb_instance *instance);
int stream_case(const solve_job *job, const tb_instance *instance);
int blame_case(const solve_job *job, const tb_instance *instance);

#endif
