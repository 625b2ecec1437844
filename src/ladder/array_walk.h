/* The textbook walk, as `plain` starts it and reports from it. */
#ifndef TB_LADDER_ARRAY_WALK_H
#define TB_LADDER_ARRAY_WALK_H

#include "cover/array_walk.h"
#include "cover/grid.h"
#include "cover/report.h"
#include "ladder/moves.h"
#include "runtime/work.h"

static inline tb_array_walk tb_array_walk_new(tb_run *run, const tb_instance *instance,
                                              const tb_options *options) {
  const tb_cover *cover = tb_ladder_cover(run, instance, options);
  tb_grid_drop_board(cover);
  /* At worst a node tests and lays every stencil, and scans the whole board. */
  uint64_t items = (uint64_t)cover->most_stencils * (uint64_t)(cover->largest_size + cover->side_item_count);
  tb_set_node_cost(run, TB_WORK_COPY * items + (uint64_t)cover->end);
  return tb_array_walk_over(cover, tb_most_moves(cover));
}

/* The same walk, if its cover has a layout. Told so, the compiler drops the tests that only other covers
 * need. */
TB_KERNEL tb_array_walk tb_array_on_grid(tb_array_walk walk) {
  walk.cover.first_stencil = NULL;
  walk.stock.sides = NULL;
  return walk;
}

/* Reports the pieces laid, as a tiling or a packing. */
TB_KERNEL void tb_array_report(const tb_array_walk *walk) {
  tb_report_moves(walk->stock.cover, walk->path, walk->depth);
}

/* Reports the pieces laid if they are worth more than `best`. Returns the best worth now. */
TB_KERNEL int64_t tb_array_keep_best(const tb_array_walk *walk, int64_t best) {
  if (walk->worth <= best)
    return best;
  tb_array_report(walk);
  return walk->worth;
}

#endif
