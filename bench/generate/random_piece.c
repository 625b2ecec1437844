#include "generate/shapes.h"
#include "util/memory.h"

enum { HOLES = WIDTH + 1, CELLS };

static bool make(const int32_t *values, uint64_t *random, tb_instance *instance) {
  int32_t area = values[HEIGHT] * values[WIDTH];
  instance->board = new_grid(values[HEIGHT], values[WIDTH], 1);
  flip_cells(&instance->board, 1, area, share_of(area, values[HOLES]), random);
  tb_grid piece = random_polyomino(values[CELLS], random);
  must_allocate(tb_instance_add_piece(instance, &piece, TB_UNLIMITED));
  tb_grid_free(&piece);
  return true;
}

const generator RANDOM_PIECE_GENERATOR = {
    .name = "random-piece",
    .summary = "A rectangle with scattered holes, and one random connected piece.",
    .makes_boards = true,
    .is_random = true,
    .makes_pieces = true,
    .parameters = {SIDE_PARAMETERS,
                   {.name = "holes",
                    .summary = "the share of cells that are blocked",
                    .least = 0,
                    .most = CERTAIN,
                    .usual = 0},
                   {.name = "cells", .summary = "of the piece", .least = 1, .most = 1000, .usual = REQUIRED}},
    .make = make,
};
