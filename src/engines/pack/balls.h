/* A window on any lattice: the gaps and the whole pieces that lie nearest to a cell. */
#ifndef TB_ENGINES_PACK_BALLS_H
#define TB_ENGINES_PACK_BALLS_H

#include "engines/pack/arena.h"

/* It has about the cells of so many of the largest pieces. */
pack_part tb_pack_cut_out_ball(pack_arena *arena, const pack_part *part, int32_t centre, int32_t pieces);

#endif
