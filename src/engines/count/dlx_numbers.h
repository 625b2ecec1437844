/* Tilings numbered in the order that `dlx` finds them. Unlike a sweep this takes next to no
 * memory. But it passes every tiling, once to count them and again for each batch of numbers. */
#ifndef TB_ENGINES_COUNT_DLX_NUMBERS_H
#define TB_ENGINES_COUNT_DLX_NUMBERS_H

#include "engines/count/slots/slot_count.h"
#include "engines/count/unrank.h"

/* Counts the tilings, unless the sweep turns out to find some sooner. No limit sways the outcome. */
bool tb_dlx_counts_first(const tb_cover *cover, tb_slot_count *sweep, uint64_t *total);

typedef struct tb_wanted_tiling {
  uint64_t number;
  tb_move *moves;
  int32_t count;
} tb_wanted_tiling;

typedef struct tb_tiling_picker {
  tb_wanted_tiling **next, **end; /* by number */
  uint64_t number;                /* of the tiling that comes next */
} tb_tiling_picker;

/* Its context is a picker. It reads the moves only if they are wanted. */
tb_moves_receiver tb_pick_tiling;

/* Another numbering, which can pass over many tilings at once. */
typedef struct tb_tiling_finder {
  uint64_t total;
  void (*find)(struct tb_tiling_finder *finder, tb_tiling_picker wanted);
} tb_tiling_finder;

/* As tb_unrank. Without a finder, `dlx` goes through them all. */
void tb_dlx_unrank(const tb_cover *cover, tb_tiling_finder *finder, uint64_t count, tb_number_source *next,
                   tb_moves_receiver *receiver, void *context);

#endif
