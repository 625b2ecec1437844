#include "solve/window.h"

#include "cover/geometry.h"
#include "runtime/numbers.h"

#include <internal/puzzle.h>
#include <string.h>

tb_window tb_window_new(const tb_cover *cover) {
  const tb_instance *whole = tb_puzzle_of(cover);
  tb_window window = {.cover = cover,
                      .stencils = TB_NEW(cover->run, int32_t, TB_TURNS * cover->kind_count),
                      .instance = *whole,
                      .tiling = TB_NEW(cover->run, tb_move, tb_most_moves(cover))};
  for (int32_t i = 0; cover->layout && i < cover->stencil_count; i++) {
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
  if (!layout)
    return tb_lattice_move(window->cover, placement);
  int32_t stencil = window->stencils[TB_TURNS * placement.piece + placement.turn];
  tb_cell anchor = {placement.row - layout->origin.row,
                    placement.col - layout->origin.col + layout->orientations[stencil].anchor_col};
  return (tb_move){tb_cell_number(window->cover, anchor), stencil};
}

typedef struct {
  tb_range layers, rows, cols;
} window_box;

static tb_range choose_range(int32_t length, int32_t side, uint64_t *random) {
  length = TB_MIN(length, side);
  int32_t first = tb_random_below(random, side - length + 1);
  return (tb_range){first, first + length};
}

static window_box choose_box(const tb_cover *cover, int32_t side, uint64_t *random) {
  const tb_lattice *lattice = tb_instance_lattice(tb_puzzle_of(cover));
  tb_point sides = tb_board_sides(cover);
  window_box box = {.layers =
                        lattice->has_layers ? choose_range(side, sides.layer, random) : (tb_range){0, 1}};
  box.rows = choose_range(side, sides.row, random);
  box.cols = choose_range(side * lattice->part_count, sides.col, random);
  return box;
}

static bool touches(const tb_cover *cover, tb_move move, window_box box) {
  const tb_stencil *stencil = &cover->stencils[move.stencil];
  for (int32_t i = 0; i < stencil->size; i++) {
    tb_point at = tb_cell_point(cover, move.anchor + stencil->offsets[i]);
    if (tb_is_within(box.layers, at.layer) && tb_is_within(box.rows, at.row) &&
        tb_is_within(box.cols, at.col))
      return true;
  }
  return false;
}

static void free_cell(tb_window *window, int32_t cell) {
  window->instance.board.cells[tb_index_on_board(window->cover, cell)] = 1;
}

/* All the copies, and the cells of the box alone. */
static void reset(tb_window *window, window_box box) {
  const tb_cover *cover = window->cover;
  const tb_instance *whole = tb_puzzle_of(cover);
  memcpy(window->instance.pieces, whole->pieces, (size_t)whole->piece_count * sizeof *whole->pieces);
  memset(window->instance.board.cells, 0, (size_t)whole->board.height * (size_t)whole->board.width);
  tb_point at;
  for (at.layer = box.layers.first; at.layer < box.layers.end; at.layer++)
    for (at.row = box.rows.first; at.row < box.rows.end; at.row++)
      for (at.col = box.cols.first; at.col < box.cols.end; at.col++) {
        int32_t cell = cover->layout ? tb_cell_at(cover, at.row, at.col) : tb_cell_at_point(cover, at);
        if (cell != TB_NO_CELL)
          free_cell(window, cell);
      }
  window->kept = 0;
}

static void keep(tb_window *window, tb_move move, int32_t piece) {
  tb_piece_take_copy(&window->instance, piece);
  window->tiling[window->kept++] = move;
}

void tb_window_open(tb_window *window, int32_t count, int32_t side, uint64_t *random) {
  const tb_cover *cover = window->cover;
  window_box box = choose_box(cover, side, random);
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
