/* The linear relaxation of a set packing, solved roughly in floating point. It only suggests prices. */
#ifndef TB_ENGINES_PACK_RELAXATION_H
#define TB_ENGINES_PACK_RELAXATION_H

#include "engines/pack/conflicts.h"

/* A row says that at most so many of its placements are used: first the caps, then cliques, of which any two
 * conflict. The first cliques are the cells', and these always stay. */
typedef struct pack_relaxation {
  const pack_set_packing *sets;
  pack_arena lasting, arena; /* the second is renewed with the rows */
  tb_lists rows, columns;
  int32_t fixed_rows;
  float *fractions; /* by placement: how much of it is used */
  float *prices;    /* by row, in units of the heaviest placement */
  pack_conflicts conflicts;
} pack_relaxation;

void tb_pack_relax(pack_relaxation *relaxation, const pack_set_packing *sets);
void tb_pack_relaxation_free(pack_relaxation *relaxation);
void tb_pack_iterate(pack_relaxation *relaxation, int32_t iterations);
/* Swaps the cliques that have no price for ones that the fractions overfill. Returns how many were added. */
int32_t tb_pack_add_cliques(pack_relaxation *relaxation);

#endif
