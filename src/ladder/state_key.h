/* The key of a node: its first open cell, the copies left, the side items used, and the frontier window after
 * that cell. Nothing before the window is open and everything after it is, so equal keys mean equal futures.
 */
#ifndef TB_LADDER_STATE_KEY_H
#define TB_LADDER_STATE_KEY_H

#include "ladder/walk.h"

typedef struct {
  uint64_t *words;
  int32_t word_count;
  int32_t cell_bits, window_bits;
  int32_t *limited; /* the pieces that have copies to count */
  int32_t limited_count;
  uint64_t cost; /* to make one, and to look it up in memory that is not cached */
} tb_state_key;

tb_state_key tb_state_key_new(const tb_walk *walk);
/* The key of the walk's current node, which must have an open cell. Its first word is never 0. */
const uint64_t *tb_state_key_of(tb_state_key *key, const tb_walk *walk);

#endif
