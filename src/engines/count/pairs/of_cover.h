/* Covers whose options are pairs of cells, as dominoes and lozenges are. */
#ifndef TB_ENGINES_COUNT_PAIRS_OF_COVER_H
#define TB_ENGINES_COUNT_PAIRS_OF_COVER_H

#include "engines/count/pairs/graph.h"

/* Makes a planar graph in Kasteleyn's orientation, with one perfect matching for each tiling of the cover or
 * quotient. False if it finds none, or if the band would be narrower than `least_band`. */
bool tb_graph_of_cover(const tb_cover *cover, int32_t least_band, tb_pair_graph *graph);

#endif
