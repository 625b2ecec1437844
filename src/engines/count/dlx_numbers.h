/* Tilings numbered in the order that `dlx` finds them. Unlike a sweep this takes next to no
 * memory. But it passes every tiling, once to count them and again for each batch of numbers. */
#ifndef TB_ENGINES_COUNT_DLX_NUMBERS_H
#define TB_ENGINES_COUNT_DLX_NUMBERS_H

#include "engines/count/slots/slot_count.h"
#include "engines/count/unrank.h"

/* Counts the tilings, unless the sweep turns out to find some sooner. No limit sways the outcome. */
bool tb_dlx_counts_first(const tb_cover *cover, tb_slot_count *sweep, uint64_t *total);

/* As tb_unrank. */
void tb_dlx_unrank(const tb_cover *cover, uint64_t count, tb_number_source *next, tb_moves_receiver *receiver,
                   void *context);

#endif
