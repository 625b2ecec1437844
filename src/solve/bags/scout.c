#include "solve/bags/scout.h"

#include "runtime/numbers.h"

static bool aim(bag_scout *scout, int32_t slack) {
  const bag_knapsack *knapsack = &scout->ledger->knapsack;
  scout->slack = TB_MIN(slack, knapsack->cells);
  scout->work = 0;
  return tb_bag_queue_start(&scout->queue, knapsack, knapsack->cells - scout->slack);
}

static bool set_out(bag_scout *scout) {
  scout->effort = tb_least_effort(&scout->ledger->stock);
  return tb_has_knapsack(scout->ledger) && aim(scout, 1);
}

/* It leaves more cells until a bag fits, and then fewer. Once such bags are no gain, it tries harder. */
static tb_outcome resume_scout(tb_task *task, void *state, uint64_t until) {
  bag_scout *scout = state;
  if (scout->effort == 0 && !set_out(scout))
    return TB_GAVE_UP;
  uint64_t before = task->work;
  bag_progress progress = tb_draw_bag(scout->ledger, &scout->queue, until);
  bag_verdict verdict = BAG_UNDECIDED;
  if (progress == BAG_FOUND) {
    scout->queue.bag->effort = scout->effort;
    verdict = tb_try_bag(scout->ledger, scout->queue.bag);
  }
  scout->work += task->work - before;
  if (verdict == BAG_UNDECIDABLE || (progress == BAG_NONE && scout->slack <= 1))
    return tb_finished_or(scout->ledger, TB_GAVE_UP);
  if (progress == BAG_NONE)
    scout->effort *= 2;
  if (progress == BAG_NONE || verdict == BAG_FITS)
    aim(scout, TB_MAX(scout->slack / 2, 1));
  else if (scout->work >= scout->effort)
    aim(scout, scout->slack + 1 + scout->slack / 2);
  return tb_finished_or(scout->ledger, TB_UNFINISHED);
}

const tb_engine tb_bag_scout_engine = {.resume = resume_scout};
