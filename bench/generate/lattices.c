#include "generate/shapes.h"
#include "util/interrupt.h"
#include "util/memory.h"

#include <string.h>

enum { PERIOD = WIDTH + 1, DEFECTS };

static bool check(const int32_t *values, const tb_instance *prototype, fault *why) {
  (void)prototype;
  return values[HEIGHT] * values[WIDTH] > 1 || FAIL(why, "two lattices need more than one cell");
}

static bool make(const int32_t *values, uint64_t *random, tb_instance *instance) {
  for (int i = 0; i < 2; i++) {
    if (interrupt_signal())
      return false;
    uint8_t stripe[2 * TB_MAX_SIDE];
    for (int32_t diagonal = 0; diagonal < values[HEIGHT] + values[WIDTH]; diagonal++)
      stripe[diagonal] = (diagonal % values[PERIOD] == 0) == (i == 0);
    tb_grid *lattice = &instance->figures[i];
    *lattice = new_grid(values[HEIGHT], values[WIDTH], 0);
    for (int32_t row = 0; row < lattice->height; row++)
      memcpy(cell_at(lattice, row, 0), stripe + row, lattice->width);
    int32_t gaps = lattice->height * lattice->width - tb_grid_count(lattice);
    flip_cells(lattice, 0, gaps, LESSER(values[DEFECTS], gaps), random);
  }
  return true;
}

const generator LATTICES_GENERATOR = {
    .name = "lattices",
    .summary =
        "Diagonal lattices that would interlock but for a few stray cells, so that clashes are found late.",
    .makes_figures = true,
    .is_random = true,
    .parameters = {SIDE_PARAMETERS,
                   {.name = "period",
                    .summary = "of the diagonals; 2 gives chessboards",
                    .least = 2,
                    .most = TB_MAX_SIDE,
                    .usual = 2},
                   {.name = "defects",
                    .summary = "stray cells in each figure",
                    .least = 0,
                    .most = 1 << 24,
                    .usual = 3}},
    .check = check,
    .make = make,
};
