/* Exact counts of any size for `memo`: a stack of running sums, and a table of finished ones. */
#ifndef TB_RUNTIME_COUNTS_H
#define TB_RUNTIME_COUNTS_H

#include "runtime/table.h"

/* Lowest limb first, and with no leading zero limb: 0 has none. */
typedef struct {
  const uint64_t *limbs;
  size_t size;
} tb_count;

typedef struct {
  uint64_t *limbs;
  size_t used, room;
} tb_limb_pool;

/* The sums lie end to end, so that the top one, which alone is added to, is free to grow. */
typedef struct {
  tb_run *run;
  tb_limb_pool pool, scratch;
  size_t *starts;
  int32_t depth;
} tb_sums;

/* It starts with one sum, of 0. If memory runs out later, the run is stopped and the sums are too low. */
tb_sums tb_sums_new(tb_run *run, int32_t most_pushes);
/* Leaves one sum, of 0. */
void tb_sums_clear(tb_sums *sums);
void tb_sums_push(tb_sums *sums);
void tb_sums_add(tb_sums *sums, tb_count count);
tb_count tb_sums_top(const tb_sums *sums);
/* Adds the top sum to the one below it, which becomes the top. */
void tb_sums_fold(tb_sums *sums);

typedef struct {
  tb_table table;
  /* Counts too large for a slot, each after its size. At the cap it becomes a ring, and forgets the oldest.
   */
  tb_limb_pool pool;
  size_t most_limbs;
  uint64_t lap_start; /* positions in the pool never repeat: this is that of its first limb now */
} tb_count_table;

tb_count_table tb_count_table_new(tb_run *run, int32_t key_words, uint64_t most_bytes);
/* The count is valid until the next put. */
bool tb_count_table_find(const tb_count_table *counts, const uint64_t *key, tb_count *count);
void tb_count_table_put(tb_count_table *counts, const uint64_t *key, tb_count count);

#endif
