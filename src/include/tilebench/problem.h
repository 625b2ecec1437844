/* The problems, each described by what sets it apart. Ask a descriptor rather than switch on a problem. */
#ifndef TILEBENCH_PROBLEM_H
#define TILEBENCH_PROBLEM_H

#include "base.h"

typedef enum tb_problem { TB_COUNT, TB_PACK, TB_FRAME, TB_TILE } tb_problem;

enum { TB_PROBLEMS = TB_TILE + 1 };

typedef enum tb_goal {
  TB_GOAL_COUNT,    /* the answer is the number of solutions, and a witness is one of them */
  TB_GOAL_MAXIMIZE, /* a witness proves a lower bound */
  TB_GOAL_MINIMIZE, /* a witness proves an upper bound */
  TB_GOAL_DECIDE,   /* the answer is 1, with a solution as its witness, or 0 if there is none */
} tb_goal;

typedef enum tb_judge_format { TB_BOARDCOVER, TB_BOARDCOVER2, TB_BAEKJOON_21277 } tb_judge_format;

typedef struct tb_problem_info {
  tb_problem problem;
  const char *name, *summary;
  tb_goal goal;
  bool has_figures;    /* two figures, in place of a board and pieces */
  bool is_exact_cover; /* a solution is a tiling: but for puzzle.h, it covers every free cell and uses every
                          limited copy */
  tb_judge_format judge_format;
} tb_problem_info;

/* The index is a tb_problem. NULL past the last. */
TB_API const tb_problem_info *tb_problem_at(size_t index);
TB_API const char *tb_problem_name(tb_problem problem);
TB_API bool tb_problem_from_name(const char *name, tb_problem *problem);

#endif
