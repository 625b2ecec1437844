/* Refutes a bag of rectangles by the capacities of rows and columns, in some microseconds. */
#ifndef TB_ENGINES_TILE_RECTANGLES_SCALES_H
#define TB_ENGINES_TILE_RECTANGLES_SCALES_H

#include "engines/tile/rectangles/bag.h"

/* True if the copies that a tiling must use cannot all lie in the box. False says nothing. It allocates
 * nothing, and adds its work to `work`. */
bool tb_rect_overflows(const rect_bag *bag, uint64_t *work);

#endif
