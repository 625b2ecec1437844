/* `pack-bags` takes turns with the other engines of `pack`, which cannot pause, as their board's partner. */
#ifndef TB_SOLVE_FULL_PACKING_H
#define TB_SOLVE_FULL_PACKING_H

#include "engines/pack/engines.h"

/* It does nothing if a matching will do. Once the best packing meets the bound, it leaves the solver. */
void tb_seek_full_packing(pack_board *board);

#endif
