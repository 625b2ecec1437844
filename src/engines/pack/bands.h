/* A priced set packing cut into bands, which share out its cliques and the gain of each placement.
 *
 * A packing's loss is the sum of its losses in the bands, so their least losses add up to a bound. A band is
 * narrow, so it can be swept much further than the whole. */
#ifndef TB_ENGINES_PACK_BANDS_H
#define TB_ENGINES_PACK_BANDS_H

#include "engines/pack/sweep_order.h"

typedef struct pack_band {
  pack_board board; /* a stand-in, for a band that is swept in a job of its own */
  pack_set_packing sets;
  pack_prices prices; /* its arena holds the whole band */
} pack_band;

/* The share of `amount` for a part that follows `before`, out of `all`. Shares are differences of rounded
 * running sums, so they add up exactly. */
static inline int64_t tb_pack_share(int64_t amount, int64_t before, int64_t part, int64_t all) {
  return amount * (before + part) / all - amount * before / all;
}

/* Band `index` of `count`, which lie side by side across the lines of the axis. There must be no caps. */
void tb_pack_band(pack_band *band, const pack_prices *whole, int32_t axis, int32_t index, int32_t count);
/* The tail of an order: the cliques that nothing before this step can exhaust, with the whole surplus of
 * their placements. All that a packing loses there is still to come at the step. There must be no caps. */
void tb_pack_tail(pack_band *band, const pack_sweep_order *order, int32_t step);

#endif
