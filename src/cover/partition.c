#include "cover/partition.h"

#include "cover/grid.h"
#include "cover/narrow_order.h"
#include "cover/regions.h"
#include "runtime/numbers.h"

enum {
  WORK_A_CELL = 16, /* to look at its neighbours; this only sets how often the clock is read */
  SMALL_BOARD = 64, /* cells; up to here, a look at every placement costs more than finer regions save */
};

/* As tb_label_regions, but up to the cover's `room`. */
static int32_t label_cells(const tb_cover *cover, bool by_placements, int32_t *labels) {
  for (int32_t cell = cover->end; cell < cover->room; cell++)
    labels[cell] = TB_NO_CELL;
  if (by_placements)
    return tb_label_regions(cover, labels);
  for (int32_t cell = 0; cell < cover->end; cell++)
    labels[cell] = cover->is_cell[cell] ? 0 : TB_NO_CELL;
  return cover->cell_count > 0;
}

/* Gives each region its stretch of `cells`, empty as yet. Returns how many cells have a region. */
static int32_t share_out_cells(tb_partition *self, const int32_t *labels) {
  for (int32_t cell = 0; cell < self->cover->end; cell++)
    if (labels[cell] != TB_NO_CELL)
      self->regions[labels[cell]].count++;
  int32_t total = 0;
  for (tb_region_cells *region = self->regions; region < self->regions + self->region_count; region++) {
    int32_t count = region->count;
    *region = (tb_region_cells){.first = total, .breadth = self->cover->layout ? 0 : count};
    total += count;
  }
  return total;
}

/* Lists `start` and, on a grid, the cells of its region that edges join to it. Each loses its label. */
static void list_breadth_first(tb_partition *self, int32_t *labels, int32_t start, tb_region_cells *region) {
  const tb_cover *cover = self->cover;
  int32_t label = labels[start];
  int32_t *queue = self->cells + region->first + region->count, count = 1, breadth = region->breadth;
  queue[0] = start;
  labels[start] = TB_NO_CELL;
  for (int32_t next = 0; cover->layout && next < count; next++) {
    breadth = TB_MAX(breadth, count - next);
    int32_t neighbours[TB_MOST_NEIGHBOURS];
    int32_t neighbour_count = tb_cell_neighbours(cover, queue[next], neighbours);
    for (int32_t i = 0; i < neighbour_count; i++)
      if (labels[neighbours[i]] == label) {
        labels[neighbours[i]] = TB_NO_CELL;
        queue[count++] = neighbours[i];
      }
  }
  region->count += count;
  region->breadth = breadth;
  tb_checkpoint(cover->run, WORK_A_CELL * (uint64_t)count);
}

/* Connected pieces join no cells that edges do not. All cells come with the same label. */
static void split_by_edges(tb_partition *self, int32_t *labels) {
  const tb_cover *cover = self->cover;
  self->regions = TB_NEW(cover->run, tb_region_cells, cover->cell_count);
  self->region_count = 0;
  for (int32_t cell = 0, listed = 0; listed < cover->cell_count; cell++) {
    if (labels[cell] == TB_NO_CELL)
      continue;
    tb_region_cells *region = &self->regions[self->region_count++];
    region->first = listed;
    list_breadth_first(self, labels, cell, region);
    listed += region->count;
  }
}

tb_partition tb_partition_new(const tb_cover *cover) {
  tb_partition self = {.cover = cover, .pieces_connected = cover->layout && tb_grid_pieces_connected(cover)};
  int32_t *labels = TB_NEW(cover->run, int32_t, cover->room);
  bool may_split = !cover->has_copies && cover->side_item_count == 0;
  bool by_edges = may_split && self.pieces_connected && cover->cell_count <= SMALL_BOARD;
  self.region_count = label_cells(cover, may_split && !by_edges, labels);
  self.cells = TB_NEW(cover->run, int32_t, cover->cell_count);
  self.ranks = labels; /* listing a cell takes its label away */
  if (by_edges) {
    split_by_edges(&self, labels);
    return self;
  }
  self.regions = TB_NEW(cover->run, tb_region_cells, self.region_count);
  if (share_out_cells(&self, labels) < cover->cell_count) {
    tb_partition_free(&self);
    return (tb_partition){.cover = cover, .has_dead_cell = true};
  }
  for (int32_t cell = 0; cell < cover->end; cell++)
    if (labels[cell] != TB_NO_CELL)
      list_breadth_first(&self, labels, cell, &self.regions[labels[cell]]);
  if (cover->builder->axis_count == 1)
    tb_narrow_order(&self);
  return self;
}

void tb_partition_free(tb_partition *partition) {
  tb_free(partition->cover->run, partition->regions);
  tb_free(partition->cover->run, partition->cells);
  tb_free(partition->cover->run, partition->ranks);
}
