/* Where a packing has something to gain. */
#ifndef TB_ENGINES_PACK_GAPS_H
#define TB_ENGINES_PACK_GAPS_H

#include "engines/pack/prices.h"

/* A random cell of the part. With `prices`, the chance of a cell is in proportion to what the packing loses
 * there, so gaps that no packing avoids draw no effort. Without, it is most likely an uncovered cell. */
int32_t tb_pack_find_gap(pack_board *board, const pack_part *part, const pack_prices *prices);
int32_t tb_pack_count_gaps(pack_board *board, const pack_part *part);
/* The part's empty cells. */
pack_part tb_pack_list_gaps(pack_arena *arena, const pack_part *part);

#endif
