/* The placements on a part of the board, as a weighted set-packing problem. */
#ifndef TB_ENGINES_PACK_SET_PACKING_H
#define TB_ENGINES_PACK_SET_PACKING_H

#include "engines/pack/arena.h"

/* Prices total at most about this, so that sums of losses stay far below 2^31. */
enum { PACK_MOST_TOTAL = 1 << 28 };

/* The cells of all the placements together. */
enum { PACK_MOST_ENTRIES = 1 << 23 };

typedef struct pack_set_packing {
  pack_board *board;
  pack_part *part;
  /* Its items are the part's cells, by rank, and it has no `ranges`. Its worths are weights: they are
   * divided by the board's `worth_gcd`. */
  tb_matrix matrix;
  int32_t count;   /* of placements, which are the options of the matrix */
  int32_t *cap_of; /* by placement: the cap that it counts against, or PACK_NONE; may be NULL without caps */
  int32_t *caps;   /* only those that could bind */
  int32_t cap_count;
  int32_t heaviest;
} pack_set_packing;

/* Some of the placements, which can find a packing but prove nothing: those now on the board, and one in
 * every `period` of each cell's stencils. */
typedef struct pack_sample {
  int32_t period;
  const int32_t *phases; /* by rank in the part: how many stencils come before the first that is taken */
} pack_sample;

/* Lists the sample, or all placements if that is NULL. Returns false if they would cover too many cells
 * between them, or weigh too much to be priced. */
bool tb_pack_list_placements(pack_set_packing *sets, pack_arena *arena, pack_part *part,
                             const pack_sample *sample);
/* Drops each placement that another can replace in any packing. One best packing always remains. */
void tb_pack_presolve(pack_set_packing *sets, pack_arena *arena);
/* A weight of at least 1 that no packing of the part exceeds, not even a fractional one. */
int64_t tb_pack_most_weight(const pack_set_packing *sets);
/* Makes these placements the part's packing, unless it is worth more already. */
void tb_pack_adopt(const pack_set_packing *sets, const int32_t *placements, int32_t count);

/* The weight of the part's packing. */
static inline int32_t tb_pack_weight(const pack_set_packing *sets) {
  return (int32_t)(sets->part->worth / sets->board->worth_gcd);
}

#endif
