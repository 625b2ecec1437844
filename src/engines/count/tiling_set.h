/* The tilings of a cover that were seen so far, or their classes under a group. */
#ifndef TB_ENGINES_COUNT_TILING_SET_H
#define TB_ENGINES_COUNT_TILING_SET_H

#include "cover/group.h"
#include "runtime/table.h"

typedef struct tb_tiling_set {
  tb_group group;
  /* A tiling's key has a field for each cell: which of its stencils it anchors, from 1, or else 0. That of a
   * class is the least of its tilings'. */
  tb_index classes;
  int32_t field_bits; /* a power of two */
  uint64_t most_bytes;
  bool is_full;
  uint64_t *key, *scratch;
} tb_tiling_set;

tb_tiling_set tb_tiling_set_new(tb_group group, uint64_t most_bytes);

/* These never leave the solver. */

/* Whether the next new tiling will be kept. Once it is false, it stays so. */
bool tb_tiling_set_make_room(tb_tiling_set *set);
/* Returns whether the tiling is not in the set, and then keeps it if there is room. */
bool tb_tiling_set_add(tb_tiling_set *set, const tb_move *moves, int32_t count);
/* Writes a tiling of the class that was kept last, without its gaps, and returns its length. */
int32_t tb_tiling_set_newest(const tb_tiling_set *set, tb_move *moves);

#endif
