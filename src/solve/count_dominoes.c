#include "solve/count_dominoes.h"

#include "cover/grid.h"
#include "cover/report.h"
#include "engines/count/determinant.h"
#include "engines/pack/engines.h"
#include "model/turns.h"
#include "runtime/context.h"

/* A sweep takes time in 2^(side/2) for each cell. On a narrower board that is less than the primes take. */
enum { LEAST_SIDE = 10 };

static bool has_dominoes_alone(const tb_instance *instance) {
  if (instance->no_rotate || tb_instance_features(instance))
    return false;
  for (int32_t i = 1; i < instance->piece_count; i++)
    if (instance->pieces[i].copies != 0)
      return false;
  const tb_piece *piece = &instance->pieces[0];
  tb_box box = tb_grid_box(&piece->shape);
  return piece->copies == TB_UNLIMITED && box.height * box.width == 2;
}

bool tb_suits_determinant(const tb_instance *instance) {
  if (!has_dominoes_alone(instance))
    return false;
  tb_box box = tb_grid_box(&instance->board);
  return box.height >= LEAST_SIDE && box.width >= LEAST_SIDE;
}

static bool report_perfect_matching(const tb_cover *cover) {
  pack_board board;
  pack_part whole;
  tb_pack_open(&board, &whole, cover);
  tb_pack_greedy(&board, &whole);
  if (!tb_pack_is_solved(&board, &whole))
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

void tb_count_dominoes(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  if (!has_dominoes_alone(instance)) {
    tb_refuse(run, "it takes unlimited dominoes that may turn, and no other piece");
    return;
  }
  tb_note_engine(run, "count-determinant");
  const tb_cover *cover = tb_grid_cover(run, instance, TB_UPRIGHT, true);
  if (!report_perfect_matching(cover)) {
    tb_report_reason(run, "even a largest matching leaves some cells without a domino");
    return;
  }
  tb_report_count(run, &(uint64_t){1}, 1);
  /* On a board of one row or column, a domino has no room to turn, and that tiling is the only one. */
  if (cover->stencil_count == 2)
    tb_count_determinant(cover);
}
