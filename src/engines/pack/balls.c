/* The ball grows breadth first, by whole pieces. The board's `ranks` mark its cells meanwhile. */
#include "engines/pack/balls.h"

#include "cover/geometry.h"

#include <stdlib.h>

static bool has_cell(const pack_part *part, int32_t cell) {
  int32_t index = tb_pack_first_from(part, cell);
  return index < part->count && part->cells[index] == cell;
}

static void add_cell(pack_board *board, pack_part *ball, int32_t cell) {
  board->ranks[cell] = ball->count;
  ball->cells[ball->count++] = cell;
  ball->worth += tb_pack_worth_at(board, cell);
}

static void add_piece_or_gap(pack_board *board, pack_part *ball, int32_t cell) {
  if (!tb_pack_is_covered(board, cell)) {
    add_cell(board, ball, cell);
    return;
  }
  tb_move move = tb_pack_move_over(board, cell);
  const tb_stencil *stencil = &board->cover->stencils[move.stencil];
  for (int32_t i = 0; i < stencil->size; i++)
    add_cell(board, ball, move.anchor + stencil->offsets[i]);
}

static int lower_first(const void *left, const void *right) {
  return *(const int32_t *)left - *(const int32_t *)right;
}

pack_part tb_pack_cut_out_ball(pack_arena *arena, const pack_part *part, int32_t centre, int32_t pieces) {
  pack_board *board = arena->board;
  const tb_cover *cover = board->cover;
  const tb_lattice *lattice = tb_instance_lattice(cover->puzzle);
  int32_t size = (int32_t)TB_MIN((int64_t)pieces * cover->largest_size, part->count);
  pack_part ball = {.cells = PACK_TAKE(arena, int32_t, size + cover->largest_size), .bound = INT64_MAX};
  add_piece_or_gap(board, &ball, centre);
  for (int32_t done = 0; done < ball.count; done++) {
    int32_t first = tb_pack_random_below(board, lattice->neighbour_count);
    for (int32_t k = 0; k < lattice->neighbour_count && ball.count < size; k++) {
      tb_point point =
          tb_neighbour(lattice, cover->points[ball.cells[done]], (first + k) % lattice->neighbour_count);
      int32_t next = tb_cell_at_point(cover, point);
      if (next != TB_NO_CELL && board->ranks[next] == TB_NO_CELL && has_cell(part, next))
        add_piece_or_gap(board, &ball, next);
    }
  }
  tb_pack_unrank(board, &ball);
  qsort(ball.cells, (size_t)ball.count, sizeof *ball.cells, lower_first);
  tb_pack_spend(board, WORK_WINDOW + WORK_BALL_CELL * (uint64_t)ball.count);
  return ball;
}
