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

/* Finds points on an instance's board, as tb_grid_index does, but without a call for those that lie inside.
 */
typedef struct {
  const tb_grid *board;
  tb_point sides;
  unsigned wrap;
} locator;

static inline locator locator_of(const tb_instance *instance) {
  return (locator){&instance->board, tb_grid_sides(&instance->board), instance->wrap};
}

static inline int32_t locate(const locator *on, tb_point point) {
  if ((uint32_t)point.layer < (uint32_t)on->sides.layer && (uint32_t)point.row < (uint32_t)on->sides.row &&
      (uint32_t)point.col < (uint32_t)on->sides.col)
    return (point.layer * on->sides.row + point.row) * on->sides.col + point.col;
  return on->wrap ? tb_grid_index(on->board, on->wrap, point) : -1;
}

/* A lattice's steps from a cell to its neighbours, in reading order. Seeded instances depend on that order.
 */
typedef struct {
  const tb_lattice *lattice;
  int32_t count;
  tb_point steps[TB_MOST_PARTS][TB_MOST_TOUCHING];
} neighbourhood;

neighbourhood neighbourhood_of(const tb_lattice *lattice);

static inline int32_t part_of(const neighbourhood *around, tb_point point) {
  return around->lattice->part_count > 1 ? tb_point_part(around->lattice, point) : 0;
}

static inline tb_point neighbour_of(const neighbourhood *around, tb_point point, int32_t side) {
  return tb_point_plus(point, around->steps[part_of(around, point)][side]);
}

#endif
