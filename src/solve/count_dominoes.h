/* When `auto` counts by a determinant. */
#ifndef TB_SOLVE_COUNT_DOMINOES_H
#define TB_SOLVE_COUNT_DOMINOES_H

#include "engines/count/engines.h"

/* As a tb_cover_counter. False, with nothing reported, unless the cover or quotient is a wide, planar one of
 * dominoes or the like. */
bool tb_try_determinant(const tb_cover *cover, int32_t class_size, tb_tilings *tilings);

#endif
