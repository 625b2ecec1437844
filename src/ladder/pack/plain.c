/* The textbook search. The first open cell is either the first cell of some piece or stays empty, so trying
 * each placement anchored there, and last passing the cell by, reaches every packing. */
#include "ladder/array_walk.h"
#include "ladder/rungs.h"

TB_KERNEL int64_t search(tb_run *run, tb_array_walk walk) {
  int64_t best = 0;
  for (bool more = true; more && tb_visit(run);) {
    if (tb_array_descend(&walk, TB_MAY_LEAVE_EMPTY))
      continue;
    best = tb_array_keep_best(&walk, best);
    more = tb_array_backtrack(&walk, TB_MAY_LEAVE_EMPTY);
  }
  return tb_array_keep_best(&walk, best); /* a limit may have stopped it on the way down */
}

void tb_pack_plain(tb_run *run, const tb_instance *instance, const tb_options *options) {
  tb_array_walk walk = tb_array_walk_new(run, instance, options);
  if (walk.cover.layout)
    search(run, tb_array_on_grid(walk));
  else
    search(run, walk);
}
