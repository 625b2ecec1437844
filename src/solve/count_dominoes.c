/* The engine `count-determinant`: a matching shows a tiling or rules one out, and a determinant counts them.
 */
#include "cover/grid.h"
#include "cover/report.h"
#include "engines/count/determinant.h"
#include "engines/pack/engines.h"
#include "solve/auto.h"

static bool has_dominoes_alone(const tb_cover *cover) {
  const tb_stencil *stencils = cover->stencils;
  return cover->smallest_size == 2 && cover->largest_size == 2 &&
         stencils[0].kind == stencils[cover->stencil_count - 1].kind && tb_grid_pieces_connected(cover);
}

static void *start_determinant(tb_task *task) {
  return task->cover->stencil_count == 0 || has_dominoes_alone(task->cover) ? task : NULL;
}

static bool report_perfect_matching(const tb_cover *cover) {
  pack_board board;
  pack_part whole;
  tb_pack_open(&board, &whole, cover);
  tb_pack_greedy(&board, &whole);
  tb_pack_match(&board, &whole);
  if (board.worth < cover->cell_count)
    return false;
  tb_move *moves = TB_NEW(cover->run, tb_move, cover->cell_count / 2);
  int32_t count = 0;
  for (int32_t cell = 0; cell < cover->end; cell++)
    if (board.contents[cell] >= 0)
      moves[count++] = tb_pack_move_over(&board, cell);
  tb_report_moves(cover, moves, count);
  tb_free(cover->run, moves);
  return true;
}

static tb_outcome count_dominoes(tb_task *task, void *state, uint64_t until) {
  (void)state, (void)until;
  const tb_cover *cover = task->cover;
  tb_run *run = task->run;
  if (!report_perfect_matching(cover)) {
    tb_report_reason(run, "even a largest matching leaves some cells without a domino");
    return TB_FINISHED;
  }
  tb_report_count(run, &(uint64_t){1}, 1);
  /* If the domino may not turn, or has no room to, that tiling is the only one. */
  if (cover->stencil_count == 2)
    tb_count_determinant(cover);
  return TB_FINISHED;
}

const tb_engine tb_count_determinant_engine = {
    .name = "count-determinant",
    .summary = "dominoes alone, as a determinant, on a board of any width",
    .problems = 1 << TB_COUNT,
    .needs = TB_NEEDS_GRID | TB_NEEDS_UNLIMITED | TB_NEEDS_NO_GAPS | TB_NEEDS_NO_CLASSES,
    .limits = "it takes dominoes, and no other piece",
    .start = start_determinant,
    .resume = count_dominoes,
};
