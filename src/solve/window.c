#include "solve/window.h"

#include "cover/grid.h"
#include "model/turns.h"
#include "runtime/numbers.h"

#include <internal/puzzle.h>
#include <string.h>

tb_window tb_window_new(const tb_cover *cover) {
  const tb_instance *whole = cover->layout->instance;
  tb_window window = {.cover = cover,
                      .stencils = TB_NEW(cover->run, int32_t, TB_TURNS * cover->kind_count),
                      .instance = *whole,
                      .tiling = TB_NEW(cover->run, tb_move, tb_most_moves(cover))};
  for (int32_t i = 0; i < cover->stencil_count; i++) {
    const tb_orientation *shape = &cover->layout->orientations[i];
    window.stencils[TB_TURNS * shape->piece + shape->turn] = i;
  }
  window.instance.switches &= TB_GAPS;
  window.instance.board.cells = TB_NEW(cover->run, uint8_t, whole->board.height * whole->board.width);
  window.instance.pieces = TB_NEW(cover->run, tb_piece, whole->piece_count);
  return window;
}

tb_move tb_window_move(const tb_window *window, tb_placement placement) {
  const tb_layout *layout = window->cover->layout;
  int32_t stencil = window->stencils[TB_TURNS * placement.piece + placement.turn];
  tb_cell anchor = {placement.row - layout->origin.row,
                    placement.col - layout->origin.col + layout->orientations[stencil].anchor_col};
  return (tb_move){tb_cell_number(window->cover, anchor), stencil};
}

static tb_box choose_box(const tb_grid *board, int32_t side, uint64_t *random) {
  tb_box box = {.height = TB_MIN(side, board->height), .width = TB_MIN(side, board->width)};
  box.top = tb_random_below(random, board->height - box.height + 1);
  box.left = tb_random_below(random, board->width - box.width + 1);
  return box;
}

static bool touches(const tb_cover *cover, tb_move move, tb_box box) {
  const tb_orientation *shape = &cover->layout->orientations[move.stencil];
  tb_cell anchor = tb_cell_coordinates(cover, move.anchor);
  for (int32_t i = 0; i < shape->size; i++) {
    int32_t row = anchor.row + shape->cells[i].row, col = anchor.col + shape->cells[i].col;
    if (row >= box.top && row < box.top + box.height && col >= box.left && col < box.left + box.width)
      return true;
  }
  return false;
}

static void free_cell(tb_window *window, int32_t cell) {
  tb_cell at = tb_layout_cell(window->cover->layout, tb_cell_coordinates(window->cover, cell));
  window->instance.board.cells[at.row * window->instance.board.width + at.col] = 1;
}

/* All the copies, and the cells of the box alone. */
static void reset(tb_window *window, tb_box box) {
  const tb_instance *whole = window->cover->layout->instance;
  memcpy(window->instance.pieces, whole->pieces, (size_t)whole->piece_count * sizeof *whole->pieces);
  memset(window->instance.board.cells, 0, (size_t)whole->board.height * (size_t)whole->board.width);
  for (int32_t row = box.top; row < box.top + box.height; row++)
    for (int32_t col = box.left; col < box.left + box.width; col++)
      if (tb_cell_at(window->cover, row, col) != TB_NO_CELL)
        free_cell(window, tb_cell_number(window->cover, (tb_cell){row, col}));
  window->kept = 0;
}

static void keep(tb_window *window, tb_move move, int32_t piece) {
  tb_piece_take_copy(&window->instance, piece);
  window->tiling[window->kept++] = move;
}

void tb_window_open(tb_window *window, int32_t count, int32_t side, uint64_t *random) {
  const tb_cover *cover = window->cover;
  tb_box box = choose_box(&cover->layout->board, side, random);
  reset(window, box);
  for (const tb_move *move = window->tiling; move < window->tiling + count; move++) {
    const tb_stencil *stencil = &cover->stencils[move->stencil];
    if (touches(cover, *move, box))
      for (int32_t i = 0; i < stencil->size; i++)
        free_cell(window, move->anchor + stencil->offsets[i]);
    else
      keep(window, *move, stencil->kind);
  }
}
