/* A depth-first search for tilings, which gives up where it makes no headway. It takes no quotient. */
#ifndef TB_ENGINES_COUNT_SEARCH_H
#define TB_ENGINES_COUNT_SEARCH_H

#include "cover/cell_order.h"

/* A placement, by where it starts. A path is the choices of a tiling, by rising rank. */
typedef struct tb_choice {
  int32_t rank, alignment;
} tb_choice;

static inline tb_move tb_chosen_move(const tb_cell_order *order, tb_choice choice) {
  return tb_aligned_move(order, choice.rank, choice.alignment);
}

/* No path is longer. */
static inline int32_t tb_longest_path(const tb_cell_order *order) {
  return order->cover->smallest_size ? order->cell_count / order->cover->smallest_size : 0;
}

/* Looks for one tiling for as long as it makes headway, and `spare_steps` more. Returns the length of its
 * path, or -1 if it found none. */
int32_t tb_search_for_tiling(const tb_cell_order *order, uint64_t spare_steps, tb_choice *path);

typedef void tb_path_visitor(const tb_choice *path, int32_t length, void *context);

/* Visits tilings, in the dictionary order of their alignments and leaving none out, for as long as they come
 * quickly, and `spare_steps` more. Returns whether it visited them all. */
bool tb_search_all_tilings(const tb_cell_order *order, uint64_t spare_steps, tb_path_visitor *visit,
                           void *context);

#endif
