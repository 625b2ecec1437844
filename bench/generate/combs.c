#include "generate/shapes.h"

enum { PITCH = WIDTH + 1, JITTER };

static tb_grid draw_comb(const int32_t *values, uint64_t *random) {
  int32_t height = values[HEIGHT], width = values[WIDTH];
  int32_t lengths[TB_MAX_SIDE] = {0};
  for (int32_t col = 0; col < width; col += values[PITCH])
    lengths[col] = height - (col > 0 ? uniform_between(random, 0, share_of(height - 1, values[JITTER])) : 0);
  tb_grid comb = new_grid(height, width, 1);
  for (int32_t row = 1; row < height; row++)
    for (int32_t col = 0; col < width; col++)
      *cell_at(&comb, row, col) = row < lengths[col];
  return comb;
}

static bool make(const int32_t *values, uint64_t *random, tb_instance *instance) {
  for (int i = 0; i < 2; i++)
    instance->figures[i] = draw_comb(values, random);
  return true;
}

const generator COMBS_GENERATOR = {
    .name = "combs",
    .summary = "Two combs whose teeth mesh once one of them is turned round.",
    .makes_figures = true,
    .is_random = true,
    .parameters = {SIDE_PARAMETERS,
                   {.name = "pitch",
                    .summary = "columns from one tooth to the next",
                    .least = 2,
                    .most = TB_MAX_SIDE,
                    .usual = 2},
                   {.name = "jitter",
                    .summary = "the share of its length that a tooth may lack",
                    .least = 0,
                    .most = CERTAIN,
                    .usual = CERTAIN / 4}},
    .make = make,
};
