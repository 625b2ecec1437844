/* Bounds on the cells above a skyline that must stay empty. */
#ifndef TB_ENGINES_TILE_RECTANGLES_WASTE_H
#define TB_ENGINES_TILE_RECTANGLES_WASTE_H

#include "engines/tile/rectangles/walk.h"

/* Whether the pieces left would leave more gaps than may stay, even if they could be sliced into rows, or
 * into columns. */
bool tb_rect_wastes_too_much(const rect_walk *walk, const rect_skyline *skyline);

#endif
