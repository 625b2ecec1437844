/* `auto`'s choice among the tiling engines, for a cover from any builder. At a tiling, it reports it
 * and leaves the solver. */
#ifndef TB_SOLVE_AUTO_TILE_H
#define TB_SOLVE_AUTO_TILE_H

#include "cover/cover.h"

/* Returns if there is no tiling, after it has reported any short reason. For `salt`, see tb_task. */
void tb_tile_cover(const tb_cover *cover, uint64_t salt);

#endif
