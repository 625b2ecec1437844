/* The symmetries of a grid: the turns that map the free cells onto themselves, and each piece's orientations
 * onto those of a piece with the same copies and worth. These are for its tb_builder, and a name is a turn.
 */
#ifndef TB_COVER_GRID_SYMMETRIES_H
#define TB_COVER_GRID_SYMMETRIES_H

#include "cover/cover.h"

void tb_find_grid_symmetries(tb_group *group, unsigned only);
/* TB_NO_CELL where it lands on none. */
int32_t tb_turn_grid_cell(const tb_cover *cover, int32_t turn, int32_t cell);

#endif
