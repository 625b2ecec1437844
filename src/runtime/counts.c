#include "runtime/counts.h"

#include "runtime/numbers.h"

#include <gmp.h>
#include <string.h>

_Static_assert(sizeof(mp_limb_t) == sizeof(uint64_t) && GMP_NAIL_BITS == 0,
               "tilebench needs a 64-bit system");

/* In a slot, marks a position in the pool rather than a count. */
static const uint64_t IN_POOL = (uint64_t)1 << 63;

static bool make_room(tb_run *run, tb_limb_pool *pool, size_t needed, size_t most) {
  if (needed <= pool->room)
    return true;
  size_t room = TB_MIN(2 * needed + 32, most);
  uint64_t *limbs = room >= needed ? tb_try_alloc(run, room, sizeof *limbs) : NULL;
  if (!limbs)
    return false;
  for (size_t done = 0, step = 1 << 16; done < pool->used; done += step) {
    memcpy(limbs + done, pool->limbs + done, TB_MIN(step, pool->used - done) * sizeof *limbs);
    if (pool->used > step && !tb_keep_going(run))
      return false;
  }
  tb_free(run, pool->limbs);
  pool->limbs = limbs;
  pool->room = room;
  return true;
}

tb_sums tb_sums_new(tb_run *run, int32_t most_pushes) {
  enum { FIRST_LIMBS = 64 };
  return (tb_sums){run, .pool = {TB_NEW(run, uint64_t, FIRST_LIMBS), 0, FIRST_LIMBS},
                   .scratch = {TB_NEW(run, uint64_t, FIRST_LIMBS), 0, FIRST_LIMBS},
                   .starts = TB_NEW(run, size_t, most_pushes + 1)};
}

void tb_sums_clear(tb_sums *sums) {
  sums->depth = 0;
  sums->pool.used = 0;
}

void tb_sums_push(tb_sums *sums) {
  sums->starts[++sums->depth] = sums->pool.used;
}

tb_count tb_sums_top(const tb_sums *sums) {
  size_t start = sums->starts[sums->depth];
  return (tb_count){sums->pool.limbs + start, sums->pool.used - start};
}

void tb_sums_add(tb_sums *sums, tb_count count) {
  if (count.size == 0)
    return;
  size_t start = sums->starts[sums->depth], old_size = sums->pool.used - start;
  size_t size = TB_MAX(old_size, count.size);
  if (!make_room(sums->run, &sums->pool, start + size + 1, SIZE_MAX)) {
    tb_stop(sums->run, TB_MEMORY_LIMIT);
    return;
  }
  mp_limb_t *sum = (mp_limb_t *)sums->pool.limbs + start;
  memset(sum + old_size, 0, (size - old_size) * sizeof *sum);
  sum[size] = mpn_add(sum, sum, (mp_size_t)size, (const mp_limb_t *)count.limbs, (mp_size_t)count.size);
  sums->pool.used = start + size + sum[size];
}

void tb_sums_fold(tb_sums *sums) {
  tb_count top = tb_sums_top(sums);
  size_t start = sums->starts[sums->depth--];
  if (top.size == 0 || start == sums->starts[sums->depth])
    return; /* one of the two is 0, so the other already lies where their sum belongs */
  sums->pool.used = start;
  if (!make_room(sums->run, &sums->scratch, top.size, SIZE_MAX)) {
    tb_stop(sums->run, TB_MEMORY_LIMIT);
    return;
  }
  memcpy(sums->scratch.limbs, top.limbs, top.size * sizeof *top.limbs);
  tb_sums_add(sums, (tb_count){sums->scratch.limbs, top.size});
}

tb_count_table tb_count_table_new(tb_run *run, int32_t key_words, uint64_t most_bytes) {
  return (tb_count_table){tb_table_new(run, key_words, 1, most_bytes / 2),
                          .most_limbs = most_bytes / 2 / sizeof(uint64_t)};
}

bool tb_count_table_find(const tb_count_table *counts, const uint64_t *key, tb_count *count) {
  const uint64_t *value = tb_table_find(&counts->table, key);
  if (!value)
    return false;
  if (!(*value & IN_POOL)) {
    *count = (tb_count){value, *value != 0};
    return true;
  }
  const tb_limb_pool *pool = &counts->pool;
  uint64_t position = *value ^ IN_POOL;
  if (position + pool->room < counts->lap_start + pool->used)
    return false;
  const uint64_t *stored =
      pool->limbs + (position + (position < counts->lap_start ? pool->room : 0) - counts->lap_start);
  *count = (tb_count){stored + 1, stored[0]};
  return true;
}

void tb_count_table_put(tb_count_table *counts, const uint64_t *key, tb_count count) {
  if (count.size == 0 || (count.size == 1 && count.limbs[0] < IN_POOL)) {
    *tb_table_put(&counts->table, key) = count.size ? count.limbs[0] : 0;
    return;
  }
  tb_limb_pool *pool = &counts->pool;
  if (!make_room(counts->table.run, pool, pool->used + count.size + 1, counts->most_limbs)) {
    counts->most_limbs = pool->room;
    if (count.size >= pool->room)
      return;
    counts->lap_start += pool->room;
    pool->used = 0;
  }
  *tb_table_put(&counts->table, key) = IN_POOL | (counts->lap_start + pool->used);
  pool->limbs[pool->used++] = count.size;
  memcpy(pool->limbs + pool->used, count.limbs, count.size * sizeof *count.limbs);
  pool->used += count.size;
}
