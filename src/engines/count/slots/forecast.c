#include "engines/count/slots/forecast.h"

enum {
  HALVINGS = 6,           /* of the range of the scale */
  RECORDS_A_FRONTIER = 4, /* of those that wait; it errs on the side of few frontiers */
  LEAST_WORK_A_FRONTIER = 5,
  MOST_WORK_A_FRONTIER = 2000,
  WORK_A_RANK = 600,
};

double tb_forecast_work(const tb_forecast *forecast, const tb_guessed_order *order, int32_t step) {
  double frontiers = tb_guess_frontiers(order, step, forecast->scale);
  return forecast->work_a_frontier * frontiers + WORK_A_RANK * (double)(order->step_count - step);
}

/* The scale at which the order's first steps would have had so many frontiers. */
static double fit_scale(const tb_guessed_order *order, int32_t steps, double frontiers) {
  tb_guessed_order passed = {.bits = order->bits, .step_count = TB_MIN(steps, order->step_count)};
  double scale = 1, change = 1;
  for (int i = 0; i < HALVINGS; i++) {
    change /= 2;
    scale += tb_guess_frontiers(&passed, 0, scale) < frontiers ? change : -change;
  }
  return scale;
}

tb_forecast tb_forecast_sweep(const tb_slot_sweep *sweep, const tb_guessed_order *order) {
  /* A pinned piece leaves fewer ranks than the order has steps. */
  int32_t ranks = TB_MAX(sweep->moves->rank_count, 1);
  int32_t step = (int32_t)((int64_t)sweep->rank * order->step_count / ranks);
  tb_forecast self = {.waiting = tb_slot_sweep_waiting(sweep)};
  self.scale =
      fit_scale(order, step + 1, (double)sweep->frontiers + (double)self.waiting / RECORDS_A_FRONTIER);
  double work = (double)(sweep->work - sweep->table_work) / (double)(sweep->frontiers + 1);
  self.work_a_frontier = TB_MIN(TB_MAX(work, LEAST_WORK_A_FRONTIER), MOST_WORK_A_FRONTIER);
  self.work_left = tb_forecast_work(&self, order, step);
  uint64_t records = TB_MAX(sweep->records, self.waiting / 2);
  self.sure_work_left =
      TB_MIN(self.work_left, (double)records * self.work_a_frontier * (ranks - sweep->rank));
  return self;
}
