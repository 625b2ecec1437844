/* The cover's axes, as sweeps use them. */
#ifndef TB_ENGINES_PACK_AXES_H
#define TB_ENGINES_PACK_AXES_H

#include "engines/pack/arena.h"

typedef struct pack_extent {
  int32_t lines, places;
} pack_extent;

/* The axes in the order in which to try them. Slanted ones, such as diagonals, come first, as they suit any
 * part. */
int32_t tb_pack_nth_axis(const tb_cover *cover, int32_t n);
/* Whether the axis is a grid's rows or its columns, across which a part has a breadth in cells. */
bool tb_pack_is_straight(const tb_cover *cover, int32_t axis);
/* The axis of a grid whose lines are at right angles to those of this one. */
int32_t tb_pack_axis_across(int32_t axis);
/* How many lines and places the part spans. */
pack_extent tb_pack_extent(const tb_cover *cover, const pack_part *part, int32_t axis);
/* Whether a symmetry of the part takes the lines of one axis to those of the other. */
bool tb_pack_are_twins(const tb_cover *cover, const pack_part *part, int32_t axis, int32_t other);
/* The ranks of the part's cells, by line and then by place. */
const int32_t *tb_pack_cells_along(pack_arena *arena, const pack_part *part, int32_t axis);

#endif
