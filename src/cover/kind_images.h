/* The turns of a lattice that are symmetries of a puzzle, and what they do to its kinds of piece. */
#ifndef TB_COVER_KIND_IMAGES_H
#define TB_COVER_KIND_IMAGES_H

#include "cover/cover.h"

typedef bool tb_board_test(const tb_cover *cover, int32_t turn);

/* A builder's `find_symmetries`, whose names are turns. The cover's board is the puzzle's after `board_turn`.
 */
void tb_find_turns(tb_group *group, unsigned only, const tb_instance *puzzle, int32_t board_turn,
                   tb_board_test *keeps_the_board);

#endif
