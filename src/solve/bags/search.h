/* `pack` by way of `tile`: the best packing is the best bag of pieces that fits. Bags come in falling order
 * of worth, so the best one that has not been refuted is a bound. See docs/engines-pack.md. */
#ifndef TB_SOLVE_BAGS_SEARCH_H
#define TB_SOLVE_BAGS_SEARCH_H

#include "engines/engine.h"

typedef struct bag_search bag_search;

/* A state for the engine. The task's cover must have a board. Unless it `lists_bags`, it only asks whether
 * the densest kinds fill that, and is NULL if they cannot. */
bag_search *tb_bag_search_new(tb_task *task, bool lists_bags);

extern const tb_engine tb_pack_bags_engine;

#endif
