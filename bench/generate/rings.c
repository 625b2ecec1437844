#include "generate/shapes.h"
#include "util/memory.h"

enum { THICKNESS = WIDTH + 1, SLACK, DEFECTS };

static bool check(const int32_t *values, const tb_instance *prototype, fault *why) {
  (void)prototype;
  return 2 * values[THICKNESS] + values[SLACK] < LESSER(values[HEIGHT], values[WIDTH]) ||
         FAIL(why, "a ring of %dx%d with thickness %d and slack %d leaves no room for another",
              values[HEIGHT], values[WIDTH], values[THICKNESS], values[SLACK]);
}

static tb_grid draw_ring(int32_t height, int32_t width, int32_t thickness) {
  tb_grid ring = new_grid(height, width, 1);
  fill_box(&ring, thickness, thickness, height - 2 * thickness, width - 2 * thickness, 0);
  return ring;
}

static bool make(const int32_t *values, uint64_t *random, tb_instance *instance) {
  int32_t thickness = values[THICKNESS];
  int32_t hollow_height = values[HEIGHT] - 2 * thickness, hollow_width = values[WIDTH] - 2 * thickness;
  int32_t hollow = hollow_height * hollow_width;
  instance->figures[0] = draw_ring(values[HEIGHT], values[WIDTH], thickness);
  flip_cells(&instance->figures[0], 0, hollow, LESSER(values[DEFECTS], hollow), random);
  instance->figures[1] = draw_ring(hollow_height - values[SLACK], hollow_width - values[SLACK], thickness);
  return true;
}

const generator RINGS_GENERATOR = {
    .name = "rings",
    .summary = "A ring, and a smaller one that fits its hollow unless stray cells are in the way.",
    .makes_figures = true,
    .is_random = true,
    .parameters =
        {SIDE_PARAMETERS,
         {.name = "thickness", .summary = "of each ring", .least = 1, .most = TB_MAX_SIDE, .usual = 1},
         {.name = "slack",
          .summary = "rows and columns that the smaller ring has to spare",
          .least = 0,
          .most = TB_MAX_SIDE,
          .usual = 2},
         {.name = "defects",
          .summary = "stray cells in the hollow",
          .least = 0,
          .most = 1 << 24,
          .usual = 0}},
    .check = check,
    .make = make,
};
