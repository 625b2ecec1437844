/* What the engines that count by regions find in their task. */
#ifndef TB_SOLVE_COUNT_REGIONS_H
#define TB_SOLVE_COUNT_REGIONS_H

#include "engines/count/tensor/network.h"

typedef struct tb_region_count {
  const tb_cell_order *order;
  tb_tilings *tilings;
  size_t most_frontiers, most_block_entries; /* at which those engines give way, if they are not alone */
  bool has_network;
  tb_network *network; /* room for one */
} tb_region_count;

#endif
