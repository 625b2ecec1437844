/* The quotient of a cover by a symmetry. Its tilings are those that the symmetry leaves as they are.
 *
 * Its cells are the orbits of the cells, and its moves are the orbits of placements that do not overlap. Such
 * a tiling has equally many of the kinds that the symmetry swaps, so each cycle of kinds becomes one kind.
 * It is only for counting: a move may use several copies, and has no form as a witness. */
#ifndef TB_COVER_QUOTIENT_H
#define TB_COVER_QUOTIENT_H

#include "cover/cover.h"

/* The cover must have no side items. */
const tb_cover *tb_quotient_cover(const tb_group *group, int32_t symmetry);
void tb_quotient_free(const tb_cover *cover);

#endif
