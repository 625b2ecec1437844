/* Integer prices on cliques and caps, under which every placement has a price of at least its weight.
 *
 * A packing uses each clique at most once. So its weight is `total` less its loss: the prices of the cliques
 * and copies that it leaves unused, plus the surplus of its placements' prices over their weights. */
#ifndef TB_ENGINES_PACK_PRICES_H
#define TB_ENGINES_PACK_PRICES_H

#include "engines/pack/relaxation.h"

typedef struct pack_prices {
  const pack_set_packing *sets;
  pack_arena arena;
  int32_t unit; /* the price of a weight of 1 */
  int32_t total;
  tb_lists cliques; /* those that have a price */
  int32_t *clique_prices, *cap_prices;
  int32_t *gains;        /* by placement: its weight, less the price of a copy */
  const int32_t *images; /* by placement, if the prices are the same after a half turn; or NULL */
  bool is_fragment;      /* it is a band or the like, whose packings and bounds are not the part's */
  /* For a band, the numbers that its placements and cliques have in the whole. Otherwise NULL. */
  int32_t *whole_placements, *whole_cliques;
} pack_prices;

/* For prices that total no more than this weight. */
int32_t tb_pack_finest_unit(int64_t most_weight);

/* Replaces `prices`, which start zeroed, if the relaxation's give a lower total, and bounds the part by it.
 * The first call must come before any iteration. */
bool tb_pack_reprice(pack_prices *prices, const pack_relaxation *relaxation);

/* The loss allowed to a packing that weighs so much more than the part's. */
static inline int32_t tb_pack_slack(const pack_prices *prices, int32_t more) {
  int32_t weight = tb_pack_weight(prices->sets) + more;
  return prices->total - weight * prices->unit;
}

/* Bounds the part, given that no better packing loses less than this. */
void tb_pack_must_lose(const pack_prices *prices, int32_t loss);

/* Lowers the bound by a weight of 1 if a parity argument shows that no packing reaches it. */
void tb_pack_try_parity(const pack_prices *prices);

#endif
