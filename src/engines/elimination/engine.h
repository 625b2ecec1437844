/* Dynamic programming over a tree decomposition, for count, tile and pack. Its cost follows the tree-width of
 * the cover, where that of a sweep follows the path-width. See docs/engines-any-cover.md. */
#ifndef TB_ENGINES_ELIMINATION_ENGINE_H
#define TB_ENGINES_ELIMINATION_ENGINE_H

#include "engines/engine.h"

extern const tb_engine tb_elimination_engine;

/* About the most items at a node of the tree with which it is faster than a sweep of this cover, or 0 if that
 * is narrow enough. Beside other engines it gives up at more. */
int32_t tb_width_that_beats_a_sweep(const tb_cover *cover);

/* As the engine's `start`, with another limit on the width. */
void *tb_elimination_new(tb_task *task, int32_t most_width);
/* As its `resume`, but it finishes once the width is known to be within that limit. */
tb_outcome tb_elimination_find_order(void *state, uint64_t until);

/* Once it has counted some, `is_for_numbers`: see tb_descend. */
int32_t tb_eliminated_tiling(void *state, uint64_t *random, uint64_t number, tb_move *moves);

#endif
