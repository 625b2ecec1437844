#include "generate/shapes.h"
#include "util/interrupt.h"
#include "util/memory.h"

enum { DENSITY = WIDTH + 1 };

static bool make(const int32_t *values, uint64_t *random, tb_instance *instance) {
  int32_t area = values[HEIGHT] * values[WIDTH];
  for (int i = 0; i < 2; i++) {
    if (interrupt_signal())
      return false;
    instance->figures[i] = new_grid(values[HEIGHT], values[WIDTH], 0);
    flip_cells(&instance->figures[i], 0, area, GREATER(share_of(area, values[DENSITY]), 1), random);
  }
  return true;
}

const generator DENSITY_GENERATOR = {
    .name = "density",
    .summary = "Two figures of cells scattered evenly. Sparse ones can overlap deeply.",
    .makes_figures = true,
    .is_random = true,
    .parameters = {SIDE_PARAMETERS,
                   {.name = "density",
                    .summary = "the share of cells that are set; at least one is",
                    .least = 0,
                    .most = CERTAIN,
                    .usual = CERTAIN / 10}},
    .make = make,
};
