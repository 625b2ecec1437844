/* The textbook search. Some piece must cover the first open cell, and that cell is then the piece's own
 * first cell, so trying each placement anchored there finds every tiling exactly once. */
#include "ladder/array_walk.h"
#include "ladder/rungs.h"

TB_KERNEL uint64_t search(tb_run *run, tb_array_walk walk) {
  uint64_t tilings = 0;
  for (bool more = true; more && tb_visit(run);) {
    bool is_tiling = tb_array_is_tiling(&walk);
    if (is_tiling && tilings == 0)
      tb_array_report(&walk);
    if (is_tiling)
      tilings = tb_one_more_tiling(run, tilings);
    more = tb_array_descend(&walk, TB_COVER_ALL) || tb_array_backtrack(&walk, TB_COVER_ALL);
  }
  return tilings;
}

void tb_count_plain(tb_run *run, const tb_instance *instance, const tb_options *options) {
  tb_array_walk walk = tb_array_walk_new(run, instance, options);
  uint64_t tilings = walk.cover.layout ? search(run, tb_array_on_grid(walk)) : search(run, walk);
  tb_report_count(run, &tilings, 1);
}
