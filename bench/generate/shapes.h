/* Drawing that several generators share. */
#ifndef BENCH_GENERATE_SHAPES_H
#define BENCH_GENERATE_SHAPES_H

#include "generate/generator.h"

/* clang-format off */
#define MULTIPLE_PARAMETER \
  {.name = "multiple", .summary = "block more cells, until the free ones are a multiple of this", \
   .least = 1, .most = 1000, .usual = 1}

/* clang-format on */

static inline uint8_t *cell_at(const tb_grid *grid, int32_t row, int32_t col) {
  return &grid->cells[(size_t)row * grid->width + col];
}

static inline bool is_inside(const tb_grid *grid, int32_t row, int32_t col) {
  return row >= 0 && col >= 0 && row < grid->height && col < grid->width;
}

tb_grid new_grid(int32_t height, int32_t width, uint8_t fill);
/* An order of grids, which gives 0 for equal ones. */
int compare_grids(const tb_grid *one, const tb_grid *other);
/* Whether a turn that the instance allows takes a shape onto another, which has no margins. */
bool moves_onto(const tb_instance *instance, const tb_grid *from, const tb_grid *onto);
/* One that the instance allows. */
int32_t draw_turn(const tb_instance *instance, uint64_t *random);
/* What lies outside the grid is left out. */
void fill_box(tb_grid *grid, int32_t top, int32_t left, int32_t height, int32_t width, uint8_t fill);
/* Flips exactly `flips` of the `among` cells that hold `from`, every choice being as likely. */
void flip_cells(tb_grid *grid, uint8_t from, int32_t among, int32_t flips, uint64_t *random);
void block_to_multiple(tb_grid *board, int32_t multiple, uint64_t *random);
/* Sets `count` cells of a blank grid, connected, starting from its middle. */
void grow_connected(tb_grid *grid, int32_t count, uint64_t *random);
/* A connected shape without margins. */
tb_grid random_polyomino(int32_t cells, uint64_t *random);

/* Grows the instance's blocked board from its pieces, up to `most_cells`. Fails if the copies that a tiling
 * must have find no room. */
bool plant_pieces(tb_instance *instance, int32_t most_cells, uint64_t *random);
/* Lays unlimited pieces on the set cells of an outline of the board's size, and makes those that they cover
 * the free cells. `laid` gets the copies of each piece. An interrupt leaves it unfinished. */
void plant_within(tb_instance *instance, const tb_grid *outline, int32_t *laid, uint64_t *random);

#endif
