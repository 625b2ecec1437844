/* Where nearly every pattern of a frontier occurs, matrices count them many times faster than lists do. */
#ifndef TB_ENGINES_COUNT_SLOTS_BY_BLOCKS_H
#define TB_ENGINES_COUNT_SLOTS_BY_BLOCKS_H

#include "engines/count/engines.h"

/* Larger options leave the matrices mostly zero, unless a grid's pockets thin them out. */
static inline bool tb_suits_blocks(const tb_cover *cover) {
  return cover->side_item_count == 0 && !cover->has_copies && cover->largest_size <= 2;
}

typedef enum tb_blocks_trial { TB_BLOCKS_COUNTED, TB_BLOCKS_TOO_LARGE, TB_BLOCKS_UNFIT } tb_blocks_trial;

/* Runs count-blocks on all the cells, in this order, for as long as its matrices have at most so many
 * entries. It adds to `work`. */
tb_blocks_trial tb_try_blocks(const tb_cover *cover, const int32_t *cells, size_t most_entries,
                              tb_tilings *tilings, uint64_t *work);

#endif
