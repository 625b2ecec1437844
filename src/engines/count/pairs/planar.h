/* Drawing a graph in the plane without crossings. */
#ifndef TB_ENGINES_COUNT_PAIRS_PLANAR_H
#define TB_ENGINES_COUNT_PAIRS_PLANAR_H

#include "engines/count/pairs/graph.h"

/* A new array by dart, with the next dart round its tail. NULL if the graph is not planar. */
int32_t *tb_embed_in_plane(const tb_pair_graph *graph);

#endif
