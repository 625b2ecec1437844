/* `auto`'s choice among the tiling engines, for a cover from any builder. At a tiling, each call reports it
 * and leaves the solver. */
#ifndef TB_SOLVE_AUTO_TILE_H
#define TB_SOLVE_AUTO_TILE_H

#include "engines/tile/schedule.h"

/* Returns if there is no tiling, after it has reported any short reason. For `salt`, see tile_task. */
void tb_tile_cover(const tb_cover *cover, uint64_t salt);
/* With one engine. Returns true if there is no tiling, and false if the engine gave up. */
bool tb_tile_cover_by(const tb_cover *cover, const tile_engine *engine);

#endif
