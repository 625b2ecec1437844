#include "engines/count/merge.h"

enum {
  ROOM_A_RECORD = 2, /* a larger index collides less, but takes more of the cache */
  LONG_RECORD = 8,   /* words; spare room for these would take too much memory */
};

size_t tb_expander_prepare(tb_expander *expander, const tb_buckets *buckets, int32_t rank, int32_t part) {
  size_t count = tb_buckets_size(buckets, rank, part);
  if (count == 0 || tb_stopped(buckets->run))
    return 0;
  expander->merged.key_words = buckets->key_words;
  expander->merged.value_words = buckets->limbs;
  size_t room = buckets->key_words + buckets->limbs < LONG_RECORD ? ROOM_A_RECORD * count : count;
  if (tb_index_reset_over(buckets->run, buckets->layers, &expander->merged, room))
    return count;
  tb_buckets_run_short(buckets);
  return 0;
}
