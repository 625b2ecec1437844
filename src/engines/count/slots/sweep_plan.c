#include "engines/count/slots/sweep_plan.h"

#include "engines/count/slots/pinning.h"
#include "runtime/heap.h"

enum {
  PLANNING_PARTS = 8, /* planning gets one part in this many of the work that is sure to come */
  WIDE_BITS = 96,     /* an order with more doubt is not even tried before others are */
  FIRST_TRIES = 2,
  /* For each entry of the matrix. */
  WORK_TO_LIST = 6,    /* and as much again to make moves of it */
  WORK_FOR_GROUP = 24, /* if it is small */
  MOST_WORK_FOR_GROUP = 8 * WORK_FOR_GROUP,
  BYTES_FOR_GROUP = 48,
};

/* Guesses are rough, so a new start must promise to be this many times quicker. */
static const double MARGIN = 1.5, GAIN_BY_PIN = 1.8;

static uint64_t entries_of(const tb_sweep_plan *plan) {
  return (uint64_t)tb_lists_total(&plan->matrix.options);
}

void tb_sweep_plan_init(tb_sweep_plan *plan, const tb_cover *cover) {
  *plan = (tb_sweep_plan){
      .cover = cover, .matrix = tb_matrix_new(cover), .may_seek_group = true, .pinned_item = -1};
  plan->search = tb_order_search_new(cover, &plan->matrix);
  plan->order = tb_guessed_order_new(cover);
  plan->work = WORK_TO_LIST * entries_of(plan);
}

void tb_sweep_plan_free(tb_sweep_plan *plan) {
  if (plan->group.run)
    tb_automorphisms_free(&plan->group);
  tb_guessed_order_free(plan->cover, &plan->order);
  tb_order_search_free(&plan->search);
  tb_matrix_free(plan->cover->run, &plan->matrix);
  tb_free(plan->cover->run, plan->weights);
}

bool tb_plan_is_too_wide(const tb_sweep_plan *plan) {
  const tb_order_search *search = &plan->search;
  return search->best.most_bits > WIDE_BITS && search->tries < FIRST_TRIES &&
         tb_next_try_work(search) != UINT64_MAX;
}

uint64_t tb_starting_work(const tb_sweep_plan *plan) {
  enum { WORK_A_WORD = 16, DOUBT_A_WORD = 48 };
  uint64_t words = 1 + (uint64_t)plan->search.best.most_bits / DOUBT_A_WORD;
  uint64_t moves = (uint64_t)plan->matrix.options.count + 2 * (uint64_t)plan->search.best.step_count;
  return WORK_TO_LIST * entries_of(plan) + WORK_A_WORD * words * moves;
}

tb_fields tb_plan_fields(tb_sweep_plan *plan) {
  plan->work += tb_starting_work(plan);
  tb_guessed_order_copy(plan->cover, &plan->order, &plan->search.best);
  plan->improvements = plan->search.improvements;
  tb_sweep_input input = {plan->cover, &plan->matrix, plan->order.cells};
  if (plan->pinned_item >= 0) {
    tb_free(plan->cover->run, plan->weights);
    input.weights = plan->weights = tb_pinned_weights(&input, &plan->group, plan->pinned_item);
  }
  return tb_fields_new(input);
}

static double budget_of(const tb_slot_sweep *sweep, const tb_forecast *forecast) {
  return ((double)sweep->work + forecast->sure_work_left) / PLANNING_PARTS;
}

/* Each try that gains little makes the next one dearer. */
bool tb_plan_affords_try(const tb_sweep_plan *plan, const tb_slot_sweep *sweep, const tb_forecast *forecast) {
  uint64_t work = tb_next_try_work(&plan->search);
  double price = (double)(plan->search.work + plan->group.work) + (double)work;
  return work != UINT64_MAX && price * (1 + plan->search.idle_tries / 2.0) <= budget_of(sweep, forecast);
}

static void seek_group(tb_sweep_plan *plan, const tb_fields *fields) {
  uint64_t images = TB_MOST_AUTOMORPHISMS * (uint64_t)(plan->matrix.options.count + plan->matrix.over.count);
  plan->may_seek_group = false;
  if (!tb_would_fit(plan->cover->run, 2 * images * sizeof(int32_t) + BYTES_FOR_GROUP * entries_of(plan)))
    return;
  plan->group = tb_automorphisms_new(plan->cover, &plan->matrix, MOST_WORK_FOR_GROUP * entries_of(plan));
  plan->pinned_item = tb_item_to_pin(fields, &plan->group);
}

bool tb_plan_has_better(tb_sweep_plan *plan, const tb_slot_sweep *sweep, const tb_forecast *forecast) {
  bool affords_group = budget_of(sweep, forecast) >= WORK_FOR_GROUP * (double)entries_of(plan);
  if (plan->may_seek_group && affords_group && tb_may_pin(&sweep->moves->fields))
    seek_group(plan, &sweep->moves->fields);
  bool has_new_pin = plan->pinned_item >= 0 && !plan->weights;
  if (plan->improvements == plan->search.improvements && !has_new_pin)
    return false;
  /* Both forecasts may be at their cap. */
  if (plan->search.best.most_bits + WIDE_BITS < plan->order.most_bits)
    return true;
  double afresh = tb_forecast_work(forecast, &plan->search.best, 0) / (has_new_pin ? GAIN_BY_PIN : 1);
  return MARGIN * (afresh + 2 * (double)tb_starting_work(plan)) < forecast->work_left;
}
