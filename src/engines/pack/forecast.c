#include "engines/pack/forecast.h"

enum {
  FORECAST_PERCENT = 75, /* of a prover's recent pace is expected to last: more favours a lucky start */
  EIGHTHS = 8,           /* of a doubling of the work, in which pace is measured */
};

/* The logarithm to base 2, in eighths. */
static int64_t doublings(uint64_t work) {
  int32_t whole = tb_bit_length(work | EIGHTHS) - 1;
  uint64_t next_three_bits = work >> (whole - 3) & 7;
  return EIGHTHS * (int64_t)whole + (int64_t)next_three_bits;
}

/* The loss that gives the same bound under other prices. */
static int64_t convert_loss(int64_t loss, const pack_prices *from, const pack_prices *to) {
  int64_t bound = from->total - loss;
  int64_t converted_bound = bound * to->unit / from->unit;
  return to->total - converted_bound;
}

int64_t tb_pack_shortfall(const pack_prover *prover, const pack_prices *prices) {
  return tb_pack_slack(prices, 1) - convert_loss(prover->whole.least_loss, prover->prices, prices);
}

int64_t tb_pack_forecast(const pack_prover *prover, const pack_prices *prices, uint64_t work) {
  if (!tb_pack_is_active(prover))
    return INT64_MIN / 2;
  int64_t now = doublings(prover->work);
  int64_t elapsed = TB_MAX(now - doublings(prover->earlier[1].work), EIGHTHS);
  int64_t ahead = doublings(work) - now;
  int64_t at_that_pace = tb_pack_recent_progress(prover) * ahead / elapsed;
  int64_t loss = prover->whole.least_loss + at_that_pace * FORECAST_PERCENT / 100;
  return convert_loss(loss, prover->prices, prices);
}
