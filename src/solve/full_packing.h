/* While the bound of a packing says that everything might fit, the tiling engines take turns with those of
 * `pack`: a packing of all the copies, or of every cell, is a tiling. */
#ifndef TB_SOLVE_FULL_PACKING_H
#define TB_SOLVE_FULL_PACKING_H

#include "engines/pack/engines.h"

/* Makes them the board's partner, unless a matching will do. If they find such a packing, they report it and
 * leave the solver. */
void tb_seek_full_packing(pack_board *board);

#endif
