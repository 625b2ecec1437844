/* The cells of a cover, listed region by region, for a search that tiles one region after another. */
#ifndef TB_COVER_PARTITION_H
#define TB_COVER_PARTITION_H

#include "cover/cover.h"

typedef struct tb_region_cells {
  int32_t first, count; /* in the partition's `cells` */
  /* The most cells that wait at once in a breadth-first search. Without a grid, all of them. */
  int32_t breadth;
} tb_region_cells;

typedef struct tb_partition {
  const tb_cover *cover;
  bool has_dead_cell;    /* one was seen that no placement covers; no region is listed then */
  bool pieces_connected; /* by edges; false without a grid */
  tb_region_cells *regions;
  int32_t region_count;
  int32_t *cells; /* on a grid, those of a region start out in breadth-first order */
  int32_t *ranks; /* by cell: TB_NO_CELL, but where a cell order has written its own */
} tb_partition;

/* Regions that compete for limited copies or side items cannot be tiled apart, so with those all cells are
 * listed as one. */
tb_partition tb_partition_new(const tb_cover *cover);
void tb_partition_free(tb_partition *partition);

#endif
