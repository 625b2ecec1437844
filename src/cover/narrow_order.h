/* For engines whose keys are a window of ranks, on a cover without axes. */
#ifndef TB_COVER_NARROW_ORDER_H
#define TB_COVER_NARROW_ORDER_H

#include "cover/partition.h"

/* Sorts each region's cells by an order from the cover's graph, in which no option spans more than a word, if
 * it finds one. */
void tb_narrow_order(tb_partition *partition);

#endif
