#include "solve/bags/ledger.h"

bool tb_has_knapsack(bag_ledger *ledger) {
  if (!ledger->has_tried_table)
    tb_knapsack_open(&ledger->knapsack, &ledger->stock);
  ledger->has_tried_table = true;
  return ledger->knapsack.most_worth != NULL;
}

bag_progress tb_draw_bag(const bag_ledger *ledger, bag_queue *queue, uint64_t until) {
  while (ledger->stock.task->work < until) {
    bag_progress progress = tb_bag_queue_step(queue, tb_best_worth(ledger), ledger->misfits);
    if (progress == BAG_NONE || (progress == BAG_FOUND && queue->bag->worth <= tb_worth_bound(ledger)))
      return progress;
  }
  return BAG_UNDER_WAY;
}

static bool is_soon_refuted(bag_ledger *ledger, const tb_bag *bag) {
  if (tb_bag_is_in_one_of(&ledger->stock, bag, ledger->unrefuted))
    return false;
  ledger->trims_tried++;
  if (tb_fit_bag(&ledger->stock, bag) == BAG_DOES_NOT_FIT) {
    ledger->trims_made++;
    return true;
  }
  tb_bag_remember(&ledger->stock, bag, &ledger->unrefuted);
  return false;
}

/* Takes the smallest pieces out for as long as the rest is refuted too. The less is left, the more bags hold
 * it. That pays with large pieces and seldom with small ones, so the effort follows the rate of success. */
static void trim_misfit(bag_ledger *ledger, tb_bag *bag, uint64_t its_work) {
  const bag_stock *stock = &ledger->stock;
  bag->effort = 2 * its_work * (ledger->trims_made + 1) / (ledger->trims_tried + 2);
  for (int32_t k = stock->kind_count - 1; k >= 0; k--)
    while (bag->copies[k] > 0) {
      bag->copies[k]--;
      tb_bag_add_up(stock, bag);
      if (!is_soon_refuted(ledger, bag)) {
        bag->copies[k]++;
        tb_bag_add_up(stock, bag);
        return;
      }
    }
}

bag_verdict tb_try_bag(bag_ledger *ledger, tb_bag *bag) {
  const bag_stock *stock = &ledger->stock;
  uint64_t before = stock->task->work;
  bag_verdict verdict = tb_fit_bag(stock, bag);
  if (verdict == BAG_DOES_NOT_FIT) {
    uint64_t work = stock->task->work - before;
    ledger->usual_work = (3 * ledger->usual_work + work) / 4;
    trim_misfit(ledger, bag, work);
    tb_bag_remember(stock, bag, &ledger->misfits);
  }
  return verdict;
}
