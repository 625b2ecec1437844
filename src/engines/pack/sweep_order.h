/* One order in which to sweep a set packing, with every table that the sweep needs.
 *
 * A step decides the placements whose first cell, in this order, is the same. Placements are ranked by step,
 * and a mask at a step has bit i for the rank `first + i`. */
#ifndef TB_ENGINES_PACK_SWEEP_ORDER_H
#define TB_ENGINES_PACK_SWEEP_ORDER_H

#include "engines/pack/prices.h"

enum { PACK_FORWARD, PACK_BACKWARD, PACK_DIRECTIONS };
enum { PACK_LANES = 4 }; /* of a vector */

typedef struct pack_step {
  int32_t first;  /* rank */
  int32_t groups; /* of PACK_LANES cliques, which between them hold all that this step can exhaust */
  /* For each group: each word of the cliques' masks, lane by lane, and then their prices. */
  uint64_t *table;
  uint64_t decided;     /* the step's own placements, in the first word of a mask */
  uint64_t *priced;     /* a mask of those, and of the placements in its cliques */
  uint64_t *near;       /* a mask of what conflicts with the steps just before, then zeros for the counters */
  int32_t prefix_bound; /* no packing better than the part's has lost less than this before this step */
  int32_t suffix_bound; /* nor will it lose less than this from here on */
} pack_step;

/* Where a cap's copies are counted in the words that follow a state's mask. */
typedef struct pack_counter {
  int32_t word;
  uint64_t one, mask;
} pack_counter;

typedef struct pack_sweep_order {
  const pack_prices *prices;
  pack_arena arena;
  int32_t step_count; /* `steps` has one more, for the end */
  pack_step *steps;
  int32_t middle; /* the step that ends its first half; 0 until it is found */
  int32_t words, counter_words;
  int32_t *placement_at, *rank_of;
  int32_t *step_at;    /* by rank, and on past the last */
  int32_t *gains;      /* by rank */
  uint64_t *conflicts; /* by rank: a mask at its step */
  int32_t *earliest;   /* by clique: the first step that can exhaust it */
  pack_counter *counters;
  bool lacks_memory; /* which is why it could not be made */
} pack_sweep_order;

/* The low word of a pair that is shifted down by 0 to 63 bits. */
static inline uint64_t tb_pack_shift_down(uint64_t low, uint64_t high, int32_t shift) {
  return low >> shift | high << 1 << (63 - shift);
}

/* Returns false, with nothing to release, if a mask would need over `most_words`, or the tables too much. */
bool tb_pack_order_sweep(pack_sweep_order *order, const pack_prices *prices, int32_t axis, int32_t direction,
                         int32_t most_words);
/* Raises `suffix_bound` by the prefix bounds of orders that come the other way: one under the same prices, or
 * one for each of some disjoint bands of them. */
void tb_pack_bound_suffixes(pack_sweep_order *order, const pack_sweep_order *const *opposites, int32_t count);
/* For two orders under the same prices that come opposite ways. Nothing is lost in both their first halves.
 */
void tb_pack_find_middles(pack_sweep_order *order, pack_sweep_order *opposite);

#endif
