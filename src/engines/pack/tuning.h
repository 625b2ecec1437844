/* Tunes how bands share the placements that lie across their seams.
 *
 * Bands lose less than the whole because each may choose among those placements without regard to its
 * neighbour. So where the best packing of one band has a placement that the other's lacks, some of its gain
 * moves to the other. This is a subgradient step of Lagrangian decomposition. Any shares give a true bound.
 */
#ifndef TB_ENGINES_PACK_TUNING_H
#define TB_ENGINES_PACK_TUNING_H

#include "engines/pack/bands.h"

typedef struct pack_tuning_request {
  int32_t axis;
  int32_t steps, beam;
  int32_t step_parts; /* the first step moves 1/N of the heaviest placement's gain */
} pack_tuning_request;

/* Gives each band new shares, and prices of its own. Gives `sum`, which may be `whole`, the sum of these,
 * which lasts as long as the bands. Returns false, and changes nothing, if the unit of `whole` is too coarse
 * or a band too large. The work is done in jobs of `board`, which must be in none itself. */
bool tb_pack_tune(pack_board *board, pack_prices *sum, const pack_prices *whole, pack_band *bands,
                  int32_t count, pack_tuning_request request);

#endif
