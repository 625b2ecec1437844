/* A pass in one order that keeps, for each frontier, the least loss: exact if the beam drops nothing. */
#ifndef TB_ENGINES_PACK_SWEEP_H
#define TB_ENGINES_PACK_SWEEP_H

#include "engines/pack/sweep_order.h"

typedef struct pack_sweep_request {
  int32_t beam;
  int32_t slack; /* packings that lose more are of no interest */
  /* A sweep that is out for a proof follows nothing that must lose more than `cutoff`, or more than a
   * state already dropped. Any other fills its beam all the way, for the best chance of a packing. */
  bool proves;
  int32_t cutoff;
  bool halves;     /* it is out only for packings that lose at most half before the order's middle */
  int32_t *chosen; /* for a band: room for the placements of the best packing found, or NULL */
} pack_sweep_request;

typedef struct pack_outcome {
  bool out_of_memory;  /* and so nothing was learnt */
  int32_t least_loss;  /* of any packing within the slack, or else one more than that */
  int32_t halved_loss; /* the same, of those that the request was out for */
  int32_t best_loss;   /* of the best packing found, or else one more than the slack */
  bool exact;          /* no state within the slack was given up */
  int32_t chosen_count;
} pack_outcome;

/* Looks for packings within the slack, and raises the order's prefix bounds. Unless the order is that of
 * a fragment, the part gets the best packing found. */
pack_outcome tb_pack_sweep(pack_sweep_order *order, pack_sweep_request request);

#endif
