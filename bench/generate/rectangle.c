#include "generate/box.h"

static bool make(const int32_t *values, uint64_t *random, tb_instance *instance) {
  (void)random;
  instance->board = new_full_box(tb_instance_lattice(instance), values);
  return true;
}

const generator RECTANGLE_GENERATOR = {
    .name = "rectangle",
    .summary = "A board on which every cell is free.",
    .makes_boards = true,
    .parameters = {BOX_PARAMETERS},
    .make = make,
};
