/* Uniformly random tilings by pairs of cells, on boards too wide for a sweep. */
#ifndef TB_ENGINES_COUNT_PAIRS_SAMPLER_H
#define TB_ENGINES_COUNT_PAIRS_SAMPLER_H

#include "engines/count/listing.h"

/* NULL unless tb_graph_of_cover succeeds. It lasts as long as the run. */
tb_drawer *tb_pair_drawer(const tb_cover *cover, int32_t least_band);

#endif
