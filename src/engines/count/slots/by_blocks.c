#include "engines/count/slots/by_blocks.h"

#include "runtime/heap.h"

#include <string.h>

enum { WORK_A_CELL = 2000, WORK_A_STEP = 64 };

tb_blocks_trial tb_try_blocks(const tb_cover *cover, const int32_t *cells, size_t most_entries,
                              tb_tilings *tilings, uint64_t *work) {
  tb_run *run = cover->run;
  tb_region_cells all = {.count = cover->cell_count};
  tb_partition partition = {.cover = cover,
                            .regions = &all,
                            .region_count = 1,
                            .cells = TB_NEW(run, int32_t, cover->cell_count),
                            .ranks = tb_rank_cells(cover)};
  memcpy(partition.cells, cells, (size_t)cover->cell_count * sizeof *cells);
  tb_cell_order order = tb_cell_order_new(&partition, 0, 0);
  *tilings = (tb_tilings){0};
  tb_region_count region = {.order = &order, .tilings = tilings, .most_block_entries = most_entries};
  tb_task task = {.run = run, .cover = cover, .shared = &region};
  tb_outcome outcome = tb_count_blocks_engine.resume(&task, NULL, TB_ENDLESS);
  tb_checkpoint(run, 0);
  tb_cell_order_free(&order);
  TB_FREE_ALL(run, partition.cells, partition.ranks);
  *work += WORK_A_CELL * (uint64_t)TB_MIN(cover->cell_count, 64) + WORK_A_STEP * tilings->effort;
  tb_trim(tilings);
  if (outcome == TB_FINISHED)
    return TB_BLOCKS_COUNTED;
  return task.refusal == TB_BLOCKS_OUTGREW_CAP ? TB_BLOCKS_TOO_LARGE : TB_BLOCKS_UNFIT;
}
