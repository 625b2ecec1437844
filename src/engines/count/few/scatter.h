/* Uniformly random tilings by a few pieces among gaps, with no count. */
#ifndef TB_ENGINES_COUNT_FEW_SCATTER_H
#define TB_ENGINES_COUNT_FEW_SCATTER_H

#include "engines/count/listing.h"

/* NULL unless the cover suits it, which depends on nothing else. It lasts as long as the run. */
tb_drawer *tb_scatter_drawer(const tb_cover *cover);

#endif
