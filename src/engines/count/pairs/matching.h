/* A perfect matching of any graph. */
#ifndef TB_ENGINES_COUNT_PAIRS_MATCHING_H
#define TB_ENGINES_COUNT_PAIRS_MATCHING_H

#include "engines/count/pairs/graph.h"

/* A new array with each vertex's mate, or NULL if there is no perfect matching. */
int32_t *tb_perfect_matching(const tb_pair_graph *graph);

#endif
