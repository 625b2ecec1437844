#include "cover/report.h"

#include "runtime/context.h"
#include "runtime/work.h"

void tb_report_path(const tb_cover *cover, tb_step_reader *read, const void *path, int32_t steps) {
  tb_run *run = cover->run;
  tb_placement *placements = TB_NEW(run, tb_placement, steps);
  int32_t count = 0;
  int64_t worth = 0;
  for (int32_t step = 0; step < steps; step++) {
    tb_move move = read(path, step);
    if (move.stencil < 0)
      continue;
    placements[count] = tb_move_placement(cover, move);
    count += placements[count].piece >= 0;
    worth += cover->stencils[move.stencil].worth;
  }
  if (tb_problem_of(run)->is_exact_cover)
    tb_report_tiling(run, placements, count);
  else
    tb_report_packing(run, worth, placements, count);
  if (tb_problem_of(run)->goal == TB_GOAL_DECIDE)
    tb_escape(run);
  tb_free(run, placements);
  tb_spend(run, (TB_WORK_CALL + TB_WORK_SCATTER) * (uint64_t)steps);
}

static tb_move read_move(const void *moves, int32_t step) {
  return ((const tb_move *)moves)[step];
}

void tb_report_moves(const tb_cover *cover, const tb_move *moves, int32_t count) {
  tb_report_path(cover, read_move, moves, count);
}
