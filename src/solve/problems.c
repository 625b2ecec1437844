/* One row for each problem. Whatever reads, checks, lists or records a problem goes by its row. */
#include "solve/problems.h"

#include "runtime/numbers.h"

#include <string.h>

static const struct {
  tb_problem_info info;
  tb_concluder *conclude;
} PROBLEMS[] = {
    [TB_COUNT] = {{.problem = TB_COUNT,
                   .name = "count",
                   .summary = "the number of tilings of a board",
                   .goal = TB_GOAL_COUNT,
                   .is_exact_cover = true,
                   .judge_format = TB_BOARDCOVER},
                  tb_conclude_count},
    [TB_PACK] = {{.problem = TB_PACK,
                  .name = "pack",
                  .summary = "the most pieces that fit on a board",
                  .goal = TB_GOAL_MAXIMIZE,
                  .judge_format = TB_BOARDCOVER2},
                 tb_conclude_pack},
    [TB_FRAME] = {{.problem = TB_FRAME,
                   .name = "frame",
                   .summary = "the least area of a rectangle round two figures",
                   .goal = TB_GOAL_MINIMIZE,
                   .has_figures = true,
                   .judge_format = TB_BAEKJOON_21277},
                  tb_conclude_frame},
    [TB_TILE] = {{.problem = TB_TILE,
                  .name = "tile",
                  .summary = "whether a board has a tiling, and one if it has",
                  .goal = TB_GOAL_DECIDE,
                  .is_exact_cover = true,
                  .judge_format = TB_BOARDCOVER},
                 tb_conclude_tile},
};

_Static_assert(TB_COUNT_OF(PROBLEMS) == TB_PROBLEMS, "each problem has a row");

const tb_problem_info *tb_problem_at(size_t index) {
  return index < TB_COUNT_OF(PROBLEMS) ? &PROBLEMS[index].info : NULL;
}

tb_concluder *tb_concluder_for(tb_problem problem) {
  return PROBLEMS[problem].conclude;
}

const char *tb_problem_name(tb_problem problem) {
  return PROBLEMS[problem].info.name;
}

bool tb_problem_from_name(const char *name, tb_problem *problem) {
  for (size_t i = 0; i < TB_COUNT_OF(PROBLEMS); i++)
    if (!strcmp(name, PROBLEMS[i].info.name)) {
      *problem = PROBLEMS[i].info.problem;
      return true;
    }
  return false;
}
