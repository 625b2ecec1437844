/* `pack-bags` and `elimination` take turns with the other engines of `pack`, which cannot pause, as their
 * board's partner. */
#ifndef TB_SOLVE_PACK_GUESTS_H
#define TB_SOLVE_PACK_GUESTS_H

#include "engines/pack/board.h"

/* Unless a matching will do. If they settle the instance, they leave the solver. */
void tb_invite_pack_guests(pack_board *board);

#endif
