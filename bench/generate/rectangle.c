#include "generate/shapes.h"

static bool make(const int32_t *values, uint64_t *random, tb_instance *instance) {
  (void)random;
  instance->board = new_grid(values[HEIGHT], values[WIDTH], 1);
  return true;
}

const generator RECTANGLE_GENERATOR = {
    .name = "rectangle",
    .summary = "A board on which every cell is free.",
    .makes_boards = true,
    .parameters = {SIDE_PARAMETERS},
    .make = make,
};
