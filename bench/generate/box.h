/* Grids on any lattice: boxes of cells, and which of those touch. */
#ifndef BENCH_GENERATE_BOX_H
#define BENCH_GENERATE_BOX_H

#include "generate/generator.h"

/* `sides` are the layers, the rows of one layer, and the columns of the grid. */
tb_grid new_blank_box(const tb_lattice *lattice, tb_point sides);

/* The box that a generator's BOX_PARAMETERS describe. Its width counts units, of which a triangle is half. */
tb_point box_sides(const tb_lattice *lattice, const int32_t *values);
int64_t box_cell_count(const tb_lattice *lattice, const int32_t *values);
/* With every cell set. */
tb_grid new_full_box(const tb_lattice *lattice, const int32_t *values);

static inline int32_t grid_size(const tb_grid *grid) {
  return grid->height * grid->width;
}

static inline tb_point point_of_index(const tb_grid *grid, int32_t index) {
  return tb_grid_point(grid, (tb_cell){index / grid->width, index % grid->width});
}

/* A lattice's steps from a cell to its neighbours, in reading order. Seeded instances depend on that order.
 */
typedef struct {
  const tb_lattice *lattice;
  int32_t count;
  tb_point steps[TB_MOST_PARTS][TB_MOST_TOUCHING];
} neighbourhood;

neighbourhood neighbourhood_of(const tb_lattice *lattice);

static inline tb_point neighbour_of(const neighbourhood *around, tb_point point, int32_t side) {
  int32_t part = around->lattice->part_count > 1 ? tb_point_part(around->lattice, point) : 0;
  return tb_point_plus(point, around->steps[part][side]);
}

#endif
