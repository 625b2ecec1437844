/* `dlx` as an engine. It alone branches on any item, and so takes every cover. */
#include "engines/count/dlx.h"
#include "runtime/heap.h"
#include "runtime/numbers.h"
#include "solve/auto.h"

enum { MOST_ENTRIES = 1 << 23, BYTES_AN_ENTRY = 40, WORK_AN_ENTRY = 10, WORK_A_STEP = 4 };

/* It lists every placement, and stops the run if it cannot. So on a grid, where other engines do
 * without it, it joins them only where it surely can. */
static bool may_join(tb_task *task, uint64_t entries) {
  uint64_t share = TB_MIN(tb_task_bytes(task), tb_memory_left(task->run) / 2);
  return entries <= MOST_ENTRIES && tb_fits_share(task->run, entries * BYTES_AN_ENTRY, share);
}

static void *start_dlx(tb_task *task) {
  uint64_t entries = tb_most_entries(task->cover);
  if (!task->is_alone && task->cover->layout && !may_join(task, entries))
    return NULL;
  task->work += WORK_AN_ENTRY * entries;
  return tb_dlx_new(task->cover);
}

static tb_outcome resume_dlx(tb_task *task, void *state, uint64_t until) {
  uint64_t steps = (until - task->work) / WORK_A_STEP;
  bool is_over = tb_dlx_resume(state, &steps);
  tb_checkpoint(task->run, 0);
  tb_set_node_cost(task->run, 0); /* the other engines account for their own work */
  task->work += WORK_A_STEP * steps;
  return is_over ? TB_FINISHED : TB_UNFINISHED;
}

const tb_engine tb_dlx_engine = {
    .name = "dlx",
    .summary = "Knuth's Algorithm X on dancing cells, fewest options first",
    .problems = 1 << TB_COUNT | 1 << TB_TILE,
    .needs = TB_NEEDS_NO_CLASSES,
    .start = start_dlx,
    .resume = resume_dlx,
};
