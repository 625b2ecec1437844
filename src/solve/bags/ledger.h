/* What is known of the bags of one board. The best packing and the bound are the run's own, so other engines
 * may improve them. */
#ifndef TB_SOLVE_BAGS_LEDGER_H
#define TB_SOLVE_BAGS_LEDGER_H

#include "engines/bags/knapsack.h"
#include "runtime/context.h"
#include "solve/bags/fit.h"

typedef struct bag_ledger {
  bag_stock stock;
  bag_knapsack knapsack;
  bool has_tried_table;
  tb_bag *misfits;     /* no bag that holds one of them fits */
  tb_bag *unrefuted;   /* they fit, or were too hard: no part of them is worth trying to refute */
  uint64_t usual_work; /* of the latest refutations */
  uint64_t trims_tried, trims_made;
} bag_ledger;

static inline int64_t tb_best_worth(const bag_ledger *ledger) {
  return tb_context_of(ledger->stock.task->run)->found.best;
}

static inline int64_t tb_worth_bound(const bag_ledger *ledger) {
  const tb_findings *found = &tb_context_of(ledger->stock.task->run)->found;
  return found->has_bound ? found->bound : INT64_MAX;
}

static inline tb_outcome tb_finished_or(const bag_ledger *ledger, tb_outcome otherwise) {
  return tb_best_worth(ledger) >= tb_worth_bound(ledger) ? TB_FINISHED : otherwise;
}

/* The first call makes it. */
bool tb_has_knapsack(bag_ledger *ledger);
/* Takes the queue on to its next bag that could still be a better packing, or until the task's work is so
 * much.
 */
bag_progress tb_draw_bag(const bag_ledger *ledger, bag_queue *queue, uint64_t until);
/* As tb_fit_bag. Of a bag that does not fit, it leaves the part that it enters among the misfits. */
bag_verdict tb_try_bag(bag_ledger *ledger, tb_bag *bag);

#endif
