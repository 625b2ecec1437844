/* Sweeps of one priced set packing that go back and forth, each pruned by what the last has proved. */
#ifndef TB_ENGINES_PACK_PROOF_H
#define TB_ENGINES_PACK_PROOF_H

#include "engines/pack/sweep.h"

/* The two sweep orders of a part or a band, each made when it is first needed, and what they have proved. */
typedef struct pack_proof {
  pack_sweep_order orders[PACK_DIRECTIONS];
  bool has_order[PACK_DIRECTIONS];
  bool exact[PACK_DIRECTIONS];          /* a wider sweep would raise no prefix bound */
  int32_t progress[PACK_DIRECTIONS];    /* what the last proving sweep added */
  int32_t halved_loss[PACK_DIRECTIONS]; /* proved of packings that lose at most half in its first half */
  int32_t sweeps;                       /* proving sweeps so far */
  int32_t least_loss;                   /* proved so far */
  bool tight;                           /* and some packing loses just that */
  bool too_large, out_of_memory;
  uint64_t work; /* of a band's last sweep, until the prover counts it */
} pack_proof;

/* For the attempt after one with this beam. */
int32_t tb_pack_wider_beam(int32_t beam);
/* Makes the order, unless it has it. If that fails, it is too large. */
void tb_pack_prepare_proof(pack_proof *proof, const pack_prices *prices, int32_t axis, int32_t direction);
/* It chooses the request's cutoff, and whether it halves. Only if `two_way` do the two directions help each
 * other. */
pack_outcome tb_pack_sweep_proof(pack_proof *proof, int32_t direction, pack_sweep_request request,
                                 bool two_way);
/* The direction whose turn it is, unless the proof waits for the other. */
int32_t tb_pack_next_direction(const pack_proof *proof, int32_t in_turn);
/* Leaves it as it began. */
void tb_pack_release_proof(pack_proof *proof);

#endif
