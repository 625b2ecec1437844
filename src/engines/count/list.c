#include "engines/count/list.h"

#include "runtime/work.h"

#include <string.h>

void *tb_list_grow(tb_run *run, void *items, size_t *capacity, size_t needed, size_t size) {
  enum { LEAST_BYTES = 512 };
  size_t wanted = needed + needed / 2 + LEAST_BYTES / size + 1;
  void *larger = tb_alloc(run, wanted, size);
  if (items)
    memcpy(larger, items, *capacity * size);
  tb_free(run, items);
  *capacity = wanted;
  return larger;
}

enum { DIGITS = 64 };

static void sort_by_digit(const uint64_t *keys, size_t count, int32_t shift, const uint32_t *from,
                          uint32_t *to) {
  uint32_t next[DIGITS] = {0};
  for (size_t i = 0; i < count; i++)
    next[keys[i] >> shift & (DIGITS - 1)]++;
  for (uint32_t digit = 0, place = 0; digit < DIGITS; digit++) {
    place += next[digit];
    next[digit] = place - next[digit];
  }
  for (size_t i = 0; i < count; i++)
    to[next[keys[from[i]] >> shift & (DIGITS - 1)]++] = from[i];
}

/* A radix sort, on the bits in which the keys differ. */
const uint32_t *tb_index_sort(tb_run *run, tb_index *index) {
  size_t count = index->count;
  uint32_t *from = index->slots, *to = from + count;
  uint64_t unsorted = 0;
  for (size_t i = 0; i < count; i++) {
    from[i] = (uint32_t)i;
    unsorted |= index->records[i] ^ index->records[0];
  }
  while (unsorted) {
    int32_t shift = __builtin_ctzll(unsorted);
    unsorted &= ~((uint64_t)(DIGITS - 1) << shift);
    sort_by_digit(index->records, count, shift, from, to);
    uint32_t *sorted = to;
    to = from;
    from = sorted;
    tb_checkpoint(run, TB_WORK_LOOK_UP * count);
  }
  return from;
}
