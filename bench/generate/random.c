#include "generate/box.h"
#include "generate/shapes.h"

enum { HOLES = LAYERS + 1, MULTIPLE };

static bool make(const int32_t *values, uint64_t *random, tb_instance *instance) {
  instance->board = new_full_box(tb_instance_lattice(instance), values);
  int32_t area = tb_grid_count(&instance->board), holes = share_of(area, values[HOLES]);
  flip_cells(&instance->board, 1, area, holes + (area - holes) % values[MULTIPLE], random);
  return true;
}

const generator RANDOM_GENERATOR = {
    .name = "random",
    .summary = "A rectangle with blocked cells scattered evenly.",
    .makes_boards = true,
    .is_random = true,
    .parameters = {BOX_PARAMETERS,
                   {.name = "holes",
                    .summary = "the share of cells that are blocked",
                    .least = 0,
                    .most = CERTAIN,
                    .usual = CERTAIN / 10},
                   MULTIPLE_PARAMETER},
    .make = make,
};
