/* Short keys need no hashing: the waiting frontiers are one array of counts, with the key as the index.
 *
 * Most fields end with a known value, as a cell ends covered. Such a field need not be cleared: the next
 * owner of its slot reads its bits flipped by that value. So a frontier keeps its index for as long as it
 * waits, and all ranks share the array. Where a field may end with several values, the frontiers go back to
 * buckets. */
#ifndef TB_ENGINES_COUNT_SLOTS_KEY_ARRAY_H
#define TB_ENGINES_COUNT_SLOTS_KEY_ARRAY_H

#include "engines/count/merge.h"
#include "engines/count/pattern_table.h"
#include "engines/count/slots/watch.h"

enum { TB_MOST_INDEX_BITS = 22, TB_ARRAY_HOPES = 48 };

typedef struct tb_key_array {
  const tb_slot_moves *moves;
  uint32_t *flips;    /* by rank: a key's index is the key with these bits flipped */
  int32_t *last_exit; /* by rank: no frontier in the array may jump past this one */
  uint64_t *counts;   /* by index; NULL while the frontiers are in buckets */
  int32_t limbs;
  tb_numbers waiting[TB_LONGEST_JUMP + 1]; /* by rank within a ring: the indices whose counts are not 0 */
  /* For the rank at hand. */
  tb_jumps jumps;
  tb_pattern_table *outlook;         /* of a new key: the open cells ahead, and the watched items' hopes */
  TB_LIST(tb_pattern_table) allowed; /* for each 64 moves */
  tb_numbers arrivals;
} tb_key_array;

/* For keys of at most TB_MOST_INDEX_BITS, and moves without weights. */
tb_key_array tb_key_array_new(const tb_slot_moves *moves);
void tb_key_array_free(tb_key_array *array);

/* For how many ranks from this one it could hold the frontiers. */
int32_t tb_key_array_stay(const tb_key_array *array, int32_t rank);
/* What its counts take. */
uint64_t tb_key_array_bytes(const tb_key_array *array, int32_t limbs);

TB_KERNEL bool tb_count_is_zero(const uint64_t *count, int32_t limbs) {
  uint64_t any = 0;
  for (int32_t i = 0; i < limbs; i++)
    any |= count[i];
  return any == 0;
}

static inline size_t tb_key_array_records(const tb_key_array *array, int32_t rank) {
  return array->waiting[rank % (TB_LONGEST_JUMP + 1)].count;
}

/* Both move all the frontiers from this rank on. The first does nothing if memory is short. It returns every
 * count's highest limb, or-ed. */
uint64_t tb_key_array_take(tb_key_array *array, const tb_buckets *buckets, int32_t rank);
void tb_key_array_give_back(tb_key_array *array, const tb_buckets *buckets, int32_t rank);

typedef struct tb_rank_tally {
  uint64_t frontiers, moves, dead_ends;
  uint64_t top_limbs; /* of the new counts, or-ed */
  uint64_t work, table_work;
} tb_rank_tally;

/* Makes every move from the frontiers of the rank. */
tb_rank_tally tb_key_array_advance(tb_key_array *array, const tb_watch *watch, int32_t rank);

#endif
