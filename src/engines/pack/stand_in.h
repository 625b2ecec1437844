/* A copy of the board and of a priced part, on which a job can work while others work on theirs. */
#ifndef TB_ENGINES_PACK_STAND_IN_H
#define TB_ENGINES_PACK_STAND_IN_H

#include "engines/pack/prices.h"

/* Its fields point to each other, so it must not be moved. It shares all that no job changes. */
typedef struct pack_stand_in {
  const pack_set_packing *original;
  pack_board board;
  pack_part part;
  pack_set_packing sets;
  pack_prices prices;
} pack_stand_in;

uint64_t tb_pack_stand_in_bytes(const tb_cover *cover);
void tb_pack_stand_in(pack_stand_in *copy, pack_arena *arena, const pack_prices *prices);
/* Gives it the original's packing and bounds. */
void tb_pack_brief(pack_stand_in *copy);
/* Gives the original its packing and its bound, where they are better. */
void tb_pack_debrief(const pack_stand_in *copy);

#endif
