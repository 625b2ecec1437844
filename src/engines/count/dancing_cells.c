#include "engines/count/dancing_cells.h"

#include "cover/lists.h"
#include "runtime/heap.h"
#include "runtime/work.h"

tb_dancing_cells tb_dancing_cells_new(const tb_cover *cover) {
  tb_run *run = cover->run;
  tb_matrix matrix = tb_matrix_new(cover);
  tb_free(run, matrix.worths);
  int32_t items = matrix.over.count, entries = tb_lists_total(&matrix.options);
  tb_dancing_cells dance = {
      .matrix = {.options = matrix.options, .colours = matrix.colours, .moves = matrix.moves},
      .items = TB_NEW(run, tb_item_set, items),
      .optional = TB_NEW(run, int32_t, items),
      .slots = matrix.over.items,
      .active_count = items};
  for (int32_t i = 0; i < items; i++) {
    int32_t first = matrix.over.starts[i];
    dance.items[i] = (tb_item_set){.first = first,
                                   .end = first,
                                   .needed = matrix.ranges[i].least,
                                   .saved_end = matrix.over.starts[i + 1]};
    if (matrix.ranges[i].most > matrix.ranges[i].least) /* pages that stay 0 take no memory */
      dance.optional[i] = matrix.ranges[i].most - matrix.ranges[i].least;
  }
  TB_FREE_ALL(run, matrix.ranges, matrix.over.starts);
  dance.active = TB_NEW(run, int32_t, items);
  dance.place_in_active = TB_NEW(run, int32_t, items);
  for (int32_t i = 0; i < items; i++)
    dance.active[i] = dance.place_in_active[i] = i;
  dance.entries = TB_NEW(run, tb_item_entry, entries);
  dance.option_of = TB_NEW(run, int32_t, entries);
  for (int32_t option = 0; option < matrix.options.count; option++)
    for (int32_t entry = matrix.options.starts[option]; entry < matrix.options.starts[option + 1]; entry++) {
      int32_t item = matrix.options.items[entry], slot = dance.items[item].end++;
      dance.entries[entry] = (tb_item_entry){item, slot};
      dance.option_of[entry] = option;
      dance.slots[slot] = entry;
      tb_checkpoint(run, TB_WORK_SCATTER);
    }
  dance.trail = TB_NEW(run, tb_saved_size, entries + 1);
  return dance;
}

void tb_dancing_cells_free(tb_run *run, tb_dancing_cells *dance) {
  const tb_matrix *matrix = &dance->matrix;
  TB_FREE_ALL(run, matrix->options.starts, matrix->options.items, matrix->colours, matrix->moves);
  TB_FREE_ALL(run, dance->items, dance->optional, dance->entries, dance->option_of, dance->slots,
              dance->active, dance->place_in_active, dance->trail);
}
