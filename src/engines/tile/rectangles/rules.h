/* What a walk over skylines can branch on.
 *
 * If there is a packing, there is one in which no piece can move down or to the left, where all that lies
 * below the skyline counts as solid. Only those are sought. */
#ifndef TB_ENGINES_TILE_RECTANGLES_RULES_H
#define TB_ENGINES_TILE_RECTANGLES_RULES_H

#include "engines/tile/rectangles/walk.h"

/* The leftmost piece on the floor of the narrowest valley. */
extern const rect_rules tb_rect_by_valleys;
/* The pieces that start at the lowest level. It finds only a y for each, such that no row is overfull. */
extern const rect_rules tb_rect_by_levels;
/* As by valleys, for pieces whose x is fixed. A kind has one shape, with its x. */
extern const rect_rules tb_rect_by_fixed_columns;

#endif
