/* Listing the tilings of a grid, so that the first come about as fast as `tile` finds one. */
#ifndef TB_SOLVE_LISTER_H
#define TB_SOLVE_LISTER_H

#include "engines/count/listing.h"

/* Hands each tiling to the receiver once, perhaps without its gaps. The cover is from tb_cover_to_count. */
void tb_list_and_hunt(const tb_cover *cover, tb_moves_receiver *receiver, void *context);

#endif
