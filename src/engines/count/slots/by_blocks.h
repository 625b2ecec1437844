/* Where nearly every pattern of a frontier occurs, matrices count them many times faster than lists do. So a
 * sweep by slots that finds its frontiers dense lets count-blocks try. */
#ifndef TB_ENGINES_COUNT_SLOTS_BY_BLOCKS_H
#define TB_ENGINES_COUNT_SLOTS_BY_BLOCKS_H

#include "engines/count/slots/sweep_plan.h"

typedef struct tb_blocks_trial {
  bool is_open;   /* they may yet succeed */
  size_t entries; /* that were too few */
} tb_blocks_trial;

/* Larger options leave the matrices mostly zero, unless a grid's pockets thin them out. */
static inline bool tb_suits_blocks(const tb_cover *cover) {
  return cover->side_item_count == 0 && !cover->has_copies && cover->largest_size <= 2;
}

/* Returns whether the blocks were due, and have counted the tilings. It adds to the plan's work. */
bool tb_try_blocks(tb_blocks_trial *trial, tb_sweep_plan *plan, const tb_forecast *forecast,
                   tb_tilings *tilings);

#endif
