/* Tilings numbered in the order that a search finds them: `dlx` or `bitslice`. Unlike a sweep this takes
 * little memory. But it passes every tiling, once to count them and again for each batch of numbers. */
#ifndef TB_ENGINES_COUNT_SEARCH_NUMBERS_H
#define TB_ENGINES_COUNT_SEARCH_NUMBERS_H

#include "engines/count/slots/slot_count.h"
#include "engines/count/unrank.h"

typedef struct tb_search_numbers {
  const tb_cover *cover;
  bool is_sliced; /* or else they are those of `dlx` */
  uint64_t total;
} tb_search_numbers;

/* Counts the tilings, unless the sweep turns out to find some sooner. No limit sways the outcome. */
bool tb_search_counts_first(const tb_cover *cover, tb_slot_count *sweep, tb_search_numbers *numbers);

/* As tb_unrank. */
void tb_unrank_by_search(const tb_search_numbers *numbers, uint64_t count, tb_number_source *next,
                         tb_moves_receiver *receiver, void *context);

#endif
