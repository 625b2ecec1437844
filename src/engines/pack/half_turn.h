/* A set packing may look the same with its cells in reverse order, as a rectangle does after a half turn. If
 * the prices do too, then a sweep one way proves as much about the other way. */
#ifndef TB_ENGINES_PACK_HALF_TURN_H
#define TB_ENGINES_PACK_HALF_TURN_H

#include "engines/pack/sweep_order.h"

/* By placement, its image. NULL unless each has one, of the same weight and cap. */
const int32_t *tb_pack_turn_placements(pack_arena *arena, const pack_set_packing *sets);
/* Replaces the prices by the mean of them and their image, and sets their `images`. Returns false, and
 * changes nothing, if the placements have none. */
bool tb_pack_symmetrize(pack_prices *prices);
/* If two orders are each other's image, gives each the bounds of both, and returns true. */
bool tb_pack_share_bounds(pack_sweep_order *order, pack_sweep_order *opposite);

#endif
