#include "solve/window.h"

#include "runtime/numbers.h"

#include <string.h>

static tb_cell cell_of(const tb_orientation *shape, tb_placement at, int32_t index) {
  return (tb_cell){at.row + shape->cells[index].row, at.col + shape->anchor_col + shape->cells[index].col};
}

static bool touches(const tb_orientation *shape, tb_placement at, tb_box box) {
  for (int32_t i = 0; i < shape->size; i++) {
    tb_cell cell = cell_of(shape, at, i);
    bool is_in_rows = cell.row >= box.top && cell.row < box.top + box.height;
    if (is_in_rows && cell.col >= box.left && cell.col < box.left + box.width)
      return true;
  }
  return false;
}

static void free_cells_under(tb_grid *board, const tb_orientation *shape, tb_placement at) {
  for (int32_t i = 0; i < shape->size; i++) {
    tb_cell cell = cell_of(shape, at, i);
    board->cells[cell.row * board->width + cell.col] = 1;
  }
}

/* All the copies, and the cells of the box alone. */
static bool reset(tb_instance *part, const tb_instance *whole, tb_box box) {
  if (!part->pieces && !(tb_instance_copy(whole, part) && tb_instance_set_distinct(part, false)))
    return false;
  for (int32_t piece = 0; piece < whole->piece_count; piece++)
    if (!tb_piece_set_range(part, piece, tb_piece_least(whole, piece), whole->pieces[piece].copies))
      return false;
  memset(part->board.cells, 0, (size_t)whole->board.height * (size_t)whole->board.width);
  for (int32_t row = box.top; row < box.top + box.height; row++) {
    int32_t first = row * whole->board.width + box.left;
    memcpy(part->board.cells + first, whole->board.cells + first, (size_t)box.width);
  }
  return true;
}

bool tb_window_open(tb_window *window, const tb_tiling_set *set, const tb_placement *placements,
                    int32_t count, tb_box box) {
  tb_instance *part = &window->instance;
  bool ok = reset(part, set->group.cover->layout->instance, box);
  window->kept = 0;
  for (const tb_placement *at = placements; ok && at < placements + count; at++) {
    const tb_orientation *shape = tb_tiling_set_shape(set, *at);
    if (touches(shape, *at, box)) {
      free_cells_under(&part->board, shape, *at);
      continue;
    }
    int32_t least = tb_piece_least(part, at->piece), most = part->pieces[at->piece].copies;
    ok = tb_piece_set_range(part, at->piece, TB_MAX(least - 1, 0), most == TB_UNLIMITED ? most : most - 1);
    window->tiling[window->kept++] = *at;
  }
  return ok;
}
