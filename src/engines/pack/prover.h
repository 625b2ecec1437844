/* A prover bounds a part along one axis, by sweeps that go back and forth and learn from each other. */
#ifndef TB_ENGINES_PACK_PROVER_H
#define TB_ENGINES_PACK_PROVER_H

#include "engines/pack/tails.h"
#include "engines/pack/tuning.h"

enum { PACK_MOST_BANDS = 32 };

typedef struct pack_prover {
  const pack_prices *prices;
  int32_t axis;
  bool two_way;
  int32_t first_beam, band_width;
  bool too_large, out_of_memory, is_spent; /* it can do no more */
  pack_proof whole;
  pack_tails tails[PACK_DIRECTIONS]; /* of its orders, on a grid */
  pack_band *bands;                  /* along a grid's rows and columns only */
  pack_proof *band_proofs;
  int32_t band_count;
  int64_t band_loss; /* their least losses together, when they were last added up */
  int32_t tunings;   /* after the first, it sweeps the whole only when its bands come near a proof */
  pack_prices tuned; /* and these are its prices */
  int32_t attempts, beam;
  uint64_t work;
  struct {
    int32_t least_loss;
    uint64_t work;
  } earlier[2]; /* one attempt ago, and two */
} pack_prover;

/* One sweep of the whole part, for a better packing. */
void tb_pack_beam_search(pack_prover *prover, int32_t direction, int32_t beam);
/* The next, wider, attempt at a proof. */
void tb_pack_attempt_proof(pack_prover *prover);
/* The same in stages. Bands that have boards of their own may be swept side by side. */
void tb_pack_begin_attempt(pack_prover *prover);
void tb_pack_sweep_band(pack_prover *prover, int32_t band);
void tb_pack_end_attempt(pack_prover *prover);
/* Tunes its bands, which are cut first if it has none, and starts afresh. If that fails, it is too large.
 * `board` is as for tb_pack_tune. */
void tb_pack_tune_prover(pack_prover *prover, pack_board *board, int32_t bands, pack_tuning_request request);
/* Frees all that depends on the prices. */
void tb_pack_reset_prover(pack_prover *prover);

#endif
