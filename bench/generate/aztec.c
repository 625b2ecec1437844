#include "generate/shapes.h"

enum { ORDER };

static bool make(const int32_t *values, uint64_t *random, tb_instance *instance) {
  (void)random;
  int32_t order = values[ORDER];
  instance->board = new_grid(2 * order, 2 * order, 0);
  for (int32_t row = 0; row < 2 * order; row++) {
    int32_t half = row < order ? row + 1 : 2 * order - row;
    fill_box(&instance->board, row, order - half, 1, 2 * half, 1);
  }
  return true;
}

const generator AZTEC_GENERATOR = {
    .name = "aztec",
    .summary = "The Aztec diamond, which dominoes tile in 2^(order(order+1)/2) ways.",
    .makes_boards = true,
    .parameters = {{.name = "order",
                    .summary = "half of the height and of the width",
                    .least = 1,
                    .most = 512,
                    .usual = REQUIRED}},
    .make = make,
};
