#include "engines/tile/position.h"

#include "cover/grid.h"

#include <string.h>

enum {
  LEAST_CORNER_WORDS = 24, /* so that all the corners of a small board are seen */
  WORK_A_CELL = 2,
};

void tb_tile_open_only(tile_position *position, int32_t height, int32_t width) {
  const tile_shapes *shapes = &position->corners->shapes;
  const tb_cover *cover = shapes->task->cover;
  memset(position->open, 0, (size_t)shapes->words * sizeof *position->open);
  position->totals.open = position->totals.balance = 0;
  for (int32_t row = 0; row < height; row++) {
    for (int32_t col = 0; col < width; col++) {
      int32_t bit = shapes->margin + row * shapes->stride + col;
      uint64_t is_cell = cover->is_cell[row * cover->stride + col];
      position->open[bit / 64] |= is_cell << bit % 64;
      position->totals.open += (int32_t)is_cell;
      position->totals.balance += bit % 2 ? -(int32_t)is_cell : (int32_t)is_cell;
    }
    tb_task_spend(shapes->task, WORK_A_CELL * (uint64_t)width);
  }
  position->totals.first_word = shapes->margin / 64;
  while (position->totals.open > 0 && position->open[position->totals.first_word] == 0)
    position->totals.first_word++;
}

static void fill_stock(tile_position *position) {
  const tile_shapes *shapes = &position->corners->shapes;
  position->totals.owed = (int32_t)TB_MIN(tb_tile_owed(shapes->task), INT32_MAX);
  for (int32_t i = 0; i < shapes->piece_count; i++) {
    const tile_piece *piece = &shapes->pieces[i];
    int64_t copies = piece->counter_mask ? piece->copies.most : 0;
    position->counters[piece->counter_word] |= (uint64_t)copies << piece->counter_shift;
    position->totals.leeway += copies * piece->imbalance;
    position->totals.variance += copies * piece->imbalance * piece->imbalance;
    tb_tile_toggle_options(position, i);
  }
}

static void size_band(tile_position *position) {
  const tile_shapes *shapes = &position->corners->shapes;
  int32_t board_words = tb_words_for(shapes->task->cover->layout->board.height * shapes->stride);
  position->corner_words = TB_MIN(board_words, TB_MAX(tb_words_for(shapes->reach) + 1, LEAST_CORNER_WORDS));
  position->band_words = TB_MIN(board_words, position->corner_words + tb_words_for(shapes->reach));
  position->last_band = shapes->margin / 64 + board_words - position->band_words;
  position->key_words = 1 + position->band_words + shapes->counter_words;
}

tile_position tb_tile_position(const tile_corners *corners) {
  tb_run *run = corners->shapes.task->run;
  tile_position position = {.corners = corners,
                            .open = TB_NEW(run, uint64_t, corners->shapes.words),
                            .counters = TB_NEW(run, uint64_t, corners->shapes.counter_words),
                            .available = TB_NEW(run, tile_vector, corners->vectors)};
  size_band(&position);
  const tb_grid *board = &corners->shapes.task->cover->layout->board;
  tb_tile_open_only(&position, board->height, board->width);
  fill_stock(&position);
  return position;
}

void tb_tile_lay_in_pairs(tile_position *position) {
  const tile_shapes *shapes = &position->corners->shapes;
  const tb_grid *board = &shapes->task->cover->layout->board;
  position->twin_sum = 2 * shapes->margin + (board->height - 1) * shapes->stride + board->width - 1;
  int32_t more_words = position->last_band - shapes->margin / 64;
  position->last_band -= more_words;
  position->band_words += more_words;
  position->key_words += more_words;
}

void tb_tile_copy_position(tile_position *to, const tile_position *from) {
  const tile_corners *corners = from->corners;
  to->totals = from->totals;
  memcpy(to->open, from->open, (size_t)corners->shapes.words * sizeof *to->open);
  memcpy(to->counters, from->counters, (size_t)corners->shapes.counter_words * sizeof *to->counters);
  memcpy(to->available, from->available, (size_t)corners->vectors * sizeof *to->available);
  tb_task_spend(corners->shapes.task, (uint64_t)corners->shapes.words);
}
