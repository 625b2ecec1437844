/* The counts that the blocks engine has after each half line, kept for the way back. They number the tilings
 * just as the layers of a frontier sweep do. They take far less time to make, and longer to walk through. */
#ifndef TB_ENGINES_COUNT_BLOCK_LAYERS_H
#define TB_ENGINES_COUNT_BLOCK_LAYERS_H

#include "engines/count/planes.h"
#include "engines/count/unrank.h"

typedef struct tb_block_layers tb_block_layers;

/* NULL if blocks do not suit the region, or do not fit. `total` gets a trimmed number, for tb_free. */
tb_block_layers *tb_block_layers_new(const tb_cell_order *order, tb_tilings *total);
void tb_block_layers_free(tb_block_layers *layers);

/* As tb_unrank, but it stops once a frontier sweep would have been cheaper. Returns how many are left. */
uint64_t tb_unrank_by_blocks(tb_block_layers *layers, uint64_t count, tb_number_source *next,
                             tb_path_visitor *visit, void *context);

/* For blocks.c: the counts before this rank. False if there is no room for them. */
bool tb_keep_block_layer(tb_block_layers *layers, int32_t rank, const tb_plan *plan, const tb_planes *planes);
/* In blocks.c. False if it gives up. */
bool tb_sweep_block_layers(const tb_cell_order *order, tb_block_layers *layers, tb_tilings *total);

#endif
