#include "engines/count/slots/by_blocks.h"

#include "cover/growth.h"
#include "runtime/context.h"
#include "runtime/heap.h"

#include <string.h>

enum {
  FEWEST_WAITING = 128,   /* records; fewer say nothing about the density */
  FRONTIERS_A_CELL = 300, /* fewer do not repay the circuits */
  /* A trial cannot pause, so its size follows the sweep's. */
  ENTRIES_A_RECORD = 1024,
  GROWTH = 4,
  TRIES_FOR_WINDOW = 2,
  BYTES_AN_ENTRY = 32,
  PLAN_BYTES = 1 << 20,
  WORK_TO_PLAN = 1 << 17,
  WORK_A_STEP = 64,
};

/* The scale that shows early on, and the one that dense frontiers reach later. */
static const double EARLY_SCALE = 0.5, DENSE_SCALE = 0.8;

static bool has_good_order(tb_order_search *search) {
  const tb_guessed_order *order = &search->narrow;
  while (search->tries < TRIES_FOR_WINDOW && tb_next_try_work(search) != UINT64_MAX &&
         (search->tries == 0 || (float)order->window > 2 * order->most_bits))
    tb_try_next_order(search);
  double frontiers = tb_guess_frontiers(order, 0, DENSE_SCALE);
  return order->window <= TB_NARROW_WINDOW &&
         frontiers > FRONTIERS_A_CELL * (double)search->cover->cell_count &&
         frontiers < GROWTH * tb_guess_frontiers(&search->best, 0, DENSE_SCALE);
}

/* Returns NULL, or why they gave up. */
static const char *count_by_blocks(const tb_cover *cover, const int32_t *cells, size_t most_entries,
                                   tb_tilings *tilings) {
  tb_run *run = cover->run;
  tb_region_cells all = {.count = cover->cell_count};
  tb_partition partition = {.cover = cover,
                            .regions = &all,
                            .region_count = 1,
                            .cells = TB_NEW(run, int32_t, cover->cell_count),
                            .ranks = tb_rank_cells(cover)};
  memcpy(partition.cells, cells, (size_t)cover->cell_count * sizeof *cells);
  tb_cell_order order = tb_cell_order_new(&partition, 0, 0);
  tb_region_count region = {.order = &order, .tilings = tilings, .most_block_entries = most_entries};
  tb_task task = {.run = run, .cover = cover, .shared = &region};
  tb_count_blocks_engine.resume(&task, NULL, TB_ENDLESS);
  tb_checkpoint(run, 0);
  tb_cell_order_free(&order);
  TB_FREE_ALL(run, partition.cells, partition.ranks);
  return task.refusal;
}

bool tb_try_blocks(tb_blocks_trial *trial, tb_sweep_plan *plan, const tb_forecast *forecast,
                   tb_tilings *tilings) {
  size_t entries = ENTRIES_A_RECORD * forecast->waiting;
  bool seems_dense = forecast->waiting >= FEWEST_WAITING && forecast->scale >= EARLY_SCALE;
  if (!trial->is_open || !seems_dense || entries < GROWTH * trial->entries || !has_good_order(&plan->search))
    return false;
  const tb_guessed_order *order = &plan->search.narrow;
  double likely_entries = tb_doublings(order->most_bits);
  if ((double)entries < likely_entries ||
      !tb_would_fit(plan->cover->run, PLAN_BYTES + BYTES_AN_ENTRY * (uint64_t)likely_entries))
    return false;
  tb_tilings found = {0};
  const char *refusal = count_by_blocks(plan->cover, order->cells, entries, &found);
  plan->work += WORK_TO_PLAN + WORK_A_STEP * found.effort;
  *trial = (tb_blocks_trial){.is_open = refusal == TB_BLOCKS_OUTGREW_CAP, .entries = entries};
  if (refusal)
    return false;
  tb_note_engine(plan->cover->run, tb_count_blocks_engine.name);
  tb_trim(&found);
  *tilings = found;
  return true;
}
