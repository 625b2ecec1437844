/* How `auto` counts on a cover that is no grid. Nothing says how many frontiers a sweep of it will have: a
 * few where the tilings are countless, or more than memory holds where `dlx` is done at once. So they
 * take turns, with `plain` too, and the sweep starts afresh each turn with room for more frontiers. */
#include "engines/bitslice/engine.h"
#include "engines/count/dlx.h"
#include "engines/count/plain.h"
#include "engines/schedule.h"
#include "runtime/context.h"
#include "runtime/heap.h"
#include "solve/auto_count.h"

enum {
  FIRST_FRONTIERS = 64,
  GROWTH = 4, /* less repeats more work, and more keeps `dlx` waiting longer */
  LEAST_BYTES = 1 << 20,
  BYTES_AN_ENTRY = 64,
  WORK_AN_ENTRY = 30,
  WORK_A_FRONTIER = 40,
  /* Its next turn may take GROWTH times all the others, and `dlx` should have had more by then. */
  SWEEP_WEIGHT = 2 * GROWTH,
  DELAY = 1 << 18, /* a small cover is done before the others could start */
};

typedef struct {
  size_t most_frontiers;
  bool has_given_way;
} capped_sweep;

/* A region that it gives up seems to have no tiling, which ends the count without a report. */
static void sweep_region(const tb_cell_order *order, tb_tilings *tilings) {
  capped_sweep *sweep = tb_context_of(order->cover->run)->solver_state;
  sweep->has_given_way = !tb_try_frontier(order, sweep->most_frontiers, tilings);
}

static void *start_sweep(tb_task *task) {
  if (!tb_would_fit(task->run, LEAST_BYTES + BYTES_AN_ENTRY * tb_most_entries(task->cover)))
    return NULL;
  capped_sweep *sweep = TB_NEW(task->run, capped_sweep, 1);
  sweep->most_frontiers = FIRST_FRONTIERS;
  return tb_context_of(task->run)->solver_state = sweep;
}

static tb_outcome sweep_afresh(tb_task *task, void *state, uint64_t until) {
  (void)until;
  capped_sweep *sweep = state;
  uint64_t nodes = task->run->nodes;
  sweep->has_given_way = false;
  tb_count_regions(task->cover, sweep_region, 1);
  tb_checkpoint(task->run, 0);
  if (!sweep->has_given_way)
    return TB_FINISHED;
  task->work += WORK_AN_ENTRY * tb_most_entries(task->cover);
  task->work += (task->run->nodes - nodes) * (WORK_A_FRONTIER + (uint64_t)task->cover->most_stencils);
  sweep->most_frontiers *= GROWTH;
  /* To run out of memory would end the run, which `dlx` can still finish. */
  const tb_heap *heap = &tb_context_of(task->run)->heap;
  return GROWTH * (heap->peak - heap->live) <= tb_task_bytes(task) ? TB_UNFINISHED : TB_GAVE_UP;
}

static const tb_engine CAPPED_SWEEP = {.name = "count-frontier",
                                       .needs = TB_NEEDS_NO_SIDE_ITEMS | TB_NEEDS_NO_CLASSES,
                                       .start = start_sweep,
                                       .resume = sweep_afresh};

tb_tilings tb_count_in_turns(const tb_cover *cover, int32_t class_size, tb_runner *runners, int32_t count) {
  tb_cover_count result = {.class_size = class_size};
  tb_task task = tb_task_new(cover->run, cover);
  task.shared = &result;
  tb_schedule schedule = {&task, runners, count};
  tb_run_to_the_end(&schedule);
  tb_checkpoint(cover->run, 0);
  tb_end_schedule(&schedule);
  return result.tilings;
}

tb_tilings tb_count_any_cover(const tb_cover *cover, int32_t class_size) {
  tb_runner runners[] = {{.engine = &tb_bitslice_engine, .weight = 1},
                         {.engine = &CAPPED_SWEEP, .delay = DELAY, .weight = SWEEP_WEIGHT},
                         {.engine = &tb_dlx_engine, .delay = 64 * DELAY, .weight = 64},
                         {.engine = &tb_plain_engine, .delay = 64 * DELAY, .weight = 64 * TB_PLAIN_WEIGHT}};
  return tb_count_in_turns(cover, class_size, runners, TB_COUNT_OF(runners));
}
