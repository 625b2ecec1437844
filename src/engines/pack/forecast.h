/* How far provers have got, and will get. Losses are given under the part's prices, as the tuned prover has
 * prices of its own. */
#ifndef TB_ENGINES_PACK_FORECAST_H
#define TB_ENGINES_PACK_FORECAST_H

#include "engines/pack/prover.h"

static inline bool tb_pack_is_active(const pack_prover *prover) {
  return !prover->too_large && !prover->out_of_memory && !prover->is_spent;
}

/* What its last two attempts added to the proven loss, under its own prices. */
static inline int32_t tb_pack_recent_progress(const pack_prover *prover) {
  return prover->whole.least_loss - prover->earlier[1].least_loss;
}

/* The loss that it has still to prove. */
int64_t tb_pack_shortfall(const pack_prover *prover, const pack_prices *prices);
/* The loss that it would have proved after this much work, if it kept most of its recent pace. */
int64_t tb_pack_forecast(const pack_prover *prover, const pack_prices *prices, uint64_t work);

#endif
