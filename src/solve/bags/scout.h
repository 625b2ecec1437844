/* Good packings, while the best bags are still undecided: a bag that leaves more cells is easier to fit. */
#ifndef TB_SOLVE_BAGS_SCOUT_H
#define TB_SOLVE_BAGS_SCOUT_H

#include "solve/bags/ledger.h"

/* All but the ledger starts as zero. */
typedef struct bag_scout {
  bag_ledger *ledger;
  bag_queue queue; /* of the bags that leave `slack` cells or more */
  int32_t slack;
  uint64_t effort, work; /* for one slack: in all, and so far */
} bag_scout;

/* Its state is a scout. */
extern const tb_engine tb_bag_scout_engine;

#endif
