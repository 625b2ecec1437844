/* Listing the tilings of a cover that is no grid. */
#ifndef TB_ENGINES_COUNT_LIST_RACE_H
#define TB_ENGINES_COUNT_LIST_RACE_H

#include "cover/cover.h"

enum { TB_FEW_CELLS = 256 }; /* on so few, `bitslice` is likely to be the quickest */

/* Hands each to the receiver once. To end the list early, that must leave the solver. */
void tb_list_by_the_quickest(const tb_cover *cover, bool is_brief, tb_moves_receiver *receiver,
                             void *context);

#endif
