/* Pieces that are on the board from the start. */
#include "model/error.h"
#include "model/turns.h"
#include "runtime/numbers.h"

#include <internal/puzzle.h>

/* The cells as a grid of their own, which lies in `box` on the board. */
static bool draw_cells(const tb_grid *board, const tb_cell *cells, int32_t count, tb_box *box, tb_grid *drawn,
                       tb_error *error) {
  tb_cell low = cells[0], high = cells[0];
  for (const tb_cell *cell = cells; cell < cells + count; cell++) {
    bool is_on_board =
        cell->row >= 0 && cell->row < board->height && cell->col >= 0 && cell->col < board->width;
    if (!is_on_board || !board->cells[cell->row * board->width + cell->col])
      return TB_FAIL(error, "row %d, column %d is no free cell of the board", cell->row + 1, cell->col + 1);
    low = (tb_cell){TB_MIN(low.row, cell->row), TB_MIN(low.col, cell->col)};
    high = (tb_cell){TB_MAX(high.row, cell->row), TB_MAX(high.col, cell->col)};
  }
  *box = (tb_box){
      .top = low.row, .left = low.col, .height = high.row - low.row + 1, .width = high.col - low.col + 1};
  if (!tb_grid_init(drawn, box->height, box->width, 0))
    return TB_FAIL(error, TB_OUT_OF_MEMORY);
  for (const tb_cell *cell = cells; cell < cells + count; cell++)
    drawn->cells[(cell->row - low.row) * box->width + cell->col - low.col] = 1;
  return true;
}

static bool turns_into(const tb_grid *shape, int32_t turn, const tb_grid *drawn) {
  tb_grid turned;
  bool same = tb_grid_turn(shape, turn, &turned) && tb_grid_equal(&turned, drawn);
  tb_grid_free(&turned);
  return same;
}

/* Of several that have the shape, a piece that must still be laid comes before one that only may be. */
static int32_t fitness(const tb_instance *instance, tb_placement candidate) {
  if (!tb_instance_allows_turn(instance, candidate.turn))
    return 0;
  return 1 + (instance->pieces[candidate.piece].copies != 0) +
         (tb_piece_least(instance, candidate.piece) > 0);
}

/* The fittest piece and turn that give the shape, or piece -1. */
static tb_placement find_shape(const tb_instance *instance, const tb_grid *drawn) {
  tb_placement found = {.piece = -1};
  int32_t size = tb_grid_count(drawn);
  for (int32_t piece = 0; piece < instance->piece_count; piece++) {
    const tb_grid *shape = &instance->pieces[piece].shape;
    for (int32_t turn = 0; turn < TB_TURNS && tb_grid_count(shape) == size; turn++) {
      if (!turns_into(shape, turn, drawn))
        continue;
      tb_placement candidate = {.piece = piece, .turn = turn};
      if (found.piece < 0 || fitness(instance, candidate) > fitness(instance, found))
        found = candidate;
    }
  }
  return found;
}

bool tb_instance_place(tb_instance *instance, char letter, const tb_cell *cells, int32_t count,
                       tb_error *error) {
  tb_box box;
  tb_grid drawn;
  if (count < 1)
    return TB_FAIL(error, "the piece '%c' has no cells", letter);
  if (!draw_cells(&instance->board, cells, count, &box, &drawn, error))
    return false;
  tb_placement at = find_shape(instance, &drawn);
  tb_grid_free(&drawn);
  if (at.piece < 0)
    return TB_FAIL(error, "no piece has the shape of the %d cell%s marked '%c'", count, count == 1 ? "" : "s",
                   letter);
  if (!tb_instance_allows_turn(instance, at.turn))
    return TB_FAIL(error, "the cells marked '%c' are piece %d %s, which is not allowed", letter, at.piece + 1,
                   at.turn >= 4 && !instance->reflect ? "mirrored" : "rotated");
  if (instance->pieces[at.piece].copies == 0)
    return TB_FAIL(error, "the cells marked '%c' are piece %d, which has no copy left", letter, at.piece + 1);

  at.row = box.top;
  at.col = box.left;
  tb_piece_take_copy(instance, at.piece);
  if (!tb_instance_add_placed(instance, (tb_placed){letter, at}))
    return TB_FAIL(error, TB_OUT_OF_MEMORY);
  for (const tb_cell *cell = cells; cell < cells + count; cell++)
    instance->board.cells[cell->row * instance->board.width + cell->col] = 0;
  return true;
}
