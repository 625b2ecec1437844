#include "generate/shapes.h"
#include "util/interrupt.h"
#include "util/memory.h"

enum { HOLES = WIDTH + 1, SMOOTHING, MULTIPLE };

/* A cell follows the majority of the 3x3 box round it, and stays as it is on a tie. */
static uint8_t majority(const tb_grid *board, int32_t row, int32_t col) {
  int32_t lead = 0;
  for (int32_t r = GREATER(row - 1, 0); r <= LESSER(row + 1, board->height - 1); r++)
    for (int32_t c = GREATER(col - 1, 0); c <= LESSER(col + 1, board->width - 1); c++)
      lead += 2 * *cell_at(board, r, c) - 1;
  return lead == 0 ? *cell_at(board, row, col) : lead > 0;
}

static bool make(const int32_t *values, uint64_t *random, tb_instance *instance) {
  int32_t area = values[HEIGHT] * values[WIDTH];
  tb_grid *board = &instance->board;
  *board = new_grid(values[HEIGHT], values[WIDTH], 1);
  flip_cells(board, 1, area, share_of(area, values[HOLES]), random);
  for (int32_t pass = 0; pass < values[SMOOTHING]; pass++) {
    if (interrupt_signal())
      return false;
    tb_grid smoothed = new_grid(board->height, board->width, 0);
    for (int32_t row = 0; row < board->height; row++)
      for (int32_t col = 0; col < board->width; col++)
        *cell_at(&smoothed, row, col) = majority(board, row, col);
    tb_grid_free(board);
    *board = smoothed;
  }
  block_to_multiple(board, values[MULTIPLE], random);
  return true;
}

const generator CAVES_GENERATOR = {
    .name = "caves",
    .summary = "Chambers with rounded walls: random holes, smoothed by majority vote.",
    .makes_boards = true,
    .is_random = true,
    .parameters = {SIDE_PARAMETERS,
                   {.name = "holes",
                    .summary = "the share of cells blocked before smoothing",
                    .least = 0,
                    .most = CERTAIN,
                    .usual = CERTAIN / 100 * 42},
                   {.name = "smoothing", .summary = "rounds of voting", .least = 0, .most = 100, .usual = 2},
                   MULTIPLE_PARAMETER},
    .make = make,
};
