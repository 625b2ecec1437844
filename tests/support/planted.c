#include "support/planted.h"

#include "support/runs.h"

#include <string.h>
#include <tilebench/cover.h>

typedef struct {
  uint64_t *seed;
  uint8_t *board;
} planting;

static void plant(tb_run *run, const tb_instance *instance, void *context) {
  const planting *job = context;
  const tb_cover *cover = tb_cover_new(run, instance, 0, true);
  uint8_t *open = memcpy(TB_NEW(run, uint8_t, cover->room), cover->is_cell, (size_t)cover->room);
  for (int32_t cell = 0; cell < cover->end; cell++) {
    int32_t first = random_between(job->seed, 0, cover->stencil_count - 1);
    for (int32_t i = 0; i < cover->stencil_count && open[cell]; i++) {
      tb_move move = {cell, (first + i) % cover->stencil_count};
      const tb_stencil *stencil = &cover->stencils[move.stencil];
      for (int32_t k = 0, size = tb_move_lies_on(cover, move, open) ? stencil->size : 0; k < size; k++)
        open[cell + stencil->offsets[k]] = false;
    }
  }
  for (int32_t i = 0, width = instance->board.width; i < instance->board.height * width; i++)
    job->board[i] = !open[i / width * cover->stride + i % width];
}

tb_instance planted_instance(uint64_t *seed, tb_problem problem, int32_t height, int32_t width,
                             const char *pieces) {
  tb_instance instance = rectangle_instance(TB_COUNT, height, width, pieces);
  instance.reflect = true;
  in_a_run(&instance, plant, &(planting){seed, instance.board.cells});
  instance.problem = problem;
  return instance;
}

static void clear(tb_grid *board, int32_t top, int32_t left, int32_t height, int32_t width) {
  for (int32_t row = top; row < top + height; row++)
    memset(board->cells + (size_t)row * board->width + left, 1, (size_t)width);
}

/* Each room but the first opens up or to the left. */
tb_instance maze_instance(uint64_t *seed, tb_problem problem, int32_t rooms, int32_t side,
                          const char *pieces) {
  int32_t step = side + 1, length = rooms * step - 1;
  tb_instance instance = rectangle_instance(problem, length, length, pieces);
  memset(instance.board.cells, 0, (size_t)length * length);
  for (int32_t row = 0; row < rooms; row++)
    for (int32_t col = 0; col < rooms; col++) {
      int32_t up = row > 0 && (col == 0 || random_between(seed, 0, 1)), left = col > 0 && !up;
      clear(&instance.board, row * step - up, col * step - left, side + up, side + left);
    }
  return instance;
}
