/* The classes of tilings that `distinct` asks for. */
#ifndef TB_COVER_GROUP_H
#define TB_COVER_GROUP_H

#include "cover/cover.h"

/* The group that the run's instance divides by. Without `distinct`, that is the identity alone. */
tb_group tb_distinct_group(const tb_cover *cover);

int32_t *tb_class_scratch(const tb_group *group);
/* True for one tiling of each class. It takes the moves with or without the gaps, and scratch space from the
 * above. */
bool tb_is_first_of_class(const tb_group *group, const tb_move *moves, int32_t count, int32_t *scratch);

#endif
