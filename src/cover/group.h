/* The classes of tilings that `distinct` asks for. */
#ifndef TB_COVER_GROUP_H
#define TB_COVER_GROUP_H

#include "cover/cover.h"

/* The group that the run's instance divides by. Without `distinct`, that is the identity alone. */
tb_group tb_distinct_group(const tb_cover *cover);

/* The rest take the moves of a tiling, with or without its gaps, and scratch space from this. */
int32_t *tb_class_scratch(const tb_group *group);

/* True for one tiling of each class. */
bool tb_is_first_of_class(const tb_group *group, const tb_move *moves, int32_t count, int32_t *scratch);
/* Fills `labels`, up to the cover's `end`, with numbers that the tilings of this class share, and no other
 * has. */
void tb_label_class(const tb_group *group, const tb_move *moves, int32_t count, int32_t *labels,
                    int32_t *scratch);

#endif
