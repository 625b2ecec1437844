/* Asks the tile engines whether a bag fits on the board of a `pack` run. Each attempt is a run of its own, so
 * it leaves nothing behind but the packing that it may find, which it reports. */
#ifndef TB_SOLVE_BAGS_FIT_H
#define TB_SOLVE_BAGS_FIT_H

#include "engines/bags/bag.h"

typedef enum bag_verdict {
  BAG_FITS,
  BAG_DOES_NOT_FIT,
  BAG_UNDECIDED, /* with so much work */
  BAG_UNDECIDABLE,
} bag_verdict;

/* The work for a first attempt. */
uint64_t tb_least_effort(const bag_stock *stock);

/* With about the bag's `effort`. The cells that it does not need are gaps. */
bag_verdict tb_fit_bag(const bag_stock *stock, const tb_bag *bag);
/* The same for all the parts of a bag that would fill the board, at once. */
bag_verdict tb_fill_from_bag(const bag_stock *stock, const tb_bag *bag);

#endif
