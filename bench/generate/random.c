#include "generate/shapes.h"

enum { HOLES = WIDTH + 1, MULTIPLE };

static bool make(const int32_t *values, uint64_t *random, tb_instance *instance) {
  int32_t area = values[HEIGHT] * values[WIDTH], holes = share_of(area, values[HOLES]);
  instance->board = new_grid(values[HEIGHT], values[WIDTH], 1);
  flip_cells(&instance->board, 1, area, holes + (area - holes) % values[MULTIPLE], random);
  return true;
}

const generator RANDOM_GENERATOR = {
    .name = "random",
    .summary = "A rectangle with blocked cells scattered evenly.",
    .makes_boards = true,
    .is_random = true,
    .parameters = {SIDE_PARAMETERS,
                   {.name = "holes",
                    .summary = "the share of cells that are blocked",
                    .least = 0,
                    .most = CERTAIN,
                    .usual = CERTAIN / 10},
                   MULTIPLE_PARAMETER},
    .make = make,
};
