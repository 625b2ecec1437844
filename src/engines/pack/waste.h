/* Bounds from waste: cells that stay empty in every packing. These need no prices for the whole part. */
#ifndef TB_ENGINES_PACK_WASTE_H
#define TB_ENGINES_PACK_WASTE_H

#include "engines/pack/arena.h"

/* Some cells of a region. Pieces may reach out of a block, so the waste of disjoint blocks adds up. */
typedef struct pack_block {
  pack_part part;
  const pack_part *anchors; /* of every placement that could touch it */
  int32_t axis, most_beam;  /* of its sweeps */
} pack_block;

/* No packing leaves fewer of the block's cells empty, however many copies there are. */
int32_t tb_pack_least_waste(pack_board *board, pack_block *block);

typedef struct pack_waste_request {
  int32_t radius; /* of a block */
  int32_t most_beam;
  bool *is_waste; /* by cell, or NULL: set for the gaps of a block that has no more than it must */
  uint64_t work;  /* after so much, it starts no further block */
} pack_waste_request;

/* Bounds a region of a grid by the waste of blocks round its gaps. */
void tb_pack_bound_by_waste(pack_board *board, pack_part *part, pack_waste_request request);

#endif
