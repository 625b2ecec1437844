/* Merging the equal frontiers of one part of a bucket, whatever their keys mean. */
#ifndef TB_ENGINES_COUNT_MERGE_H
#define TB_ENGINES_COUNT_MERGE_H

#include "engines/count/buckets.h"

#include <gmp.h>
#include <string.h>

enum { TB_WORK_BETWEEN_POLLS = 1 << 17 }; /* less stops sooner at a limit, and reads the clock more often */

typedef struct tb_expander {
  _Alignas(64) tb_index merged; /* the records of one part */
  uint64_t unpolled;            /* work since it last read the clock */
  /* Totals, which the caller takes and clears. */
  uint64_t nodes, prunes, merges;
  uint64_t top_limbs; /* every merged count's highest limb, or-ed */
} tb_expander;

/* The words in a key and in a count: constants in the builds of the kernels that matter most. */
typedef struct tb_record_widths {
  int32_t key, limbs;
} tb_record_widths;

/* As tb_keep_going, but reads the clock only after enough work. */
TB_KERNEL bool tb_expander_goes_on(tb_run *run, tb_expander *expander, uint64_t amount) {
  expander->unpolled += amount;
  if (__builtin_expect(expander->unpolled < TB_WORK_BETWEEN_POLLS, 1))
    return true;
  expander->unpolled = 0;
  return tb_keep_going(run);
}

/* The engine keeps room in the highest limb, so nothing carries out of it. */
TB_KERNEL void tb_add_count(uint64_t *sum, const uint64_t *term, int32_t limbs) {
  if (limbs == 1) {
    sum[0] += term[0];
  } else if (limbs == 2) {
    sum[0] += term[0];
    sum[1] += term[1] + (sum[0] < term[0]);
  } else {
    mpn_add_n((mp_ptr)sum, (mp_srcptr)sum, (mp_srcptr)term, limbs);
  }
}

TB_KERNEL void tb_weigh_count(uint64_t *to, const uint64_t *from, uint64_t weight, int32_t limbs) {
  if (limbs == 1)
    to[0] = from[0] * weight;
  else if (limbs == 2 && weight == 1)
    tb_copy_words(to, from, 2);
  else
    mpn_mul_1((mp_ptr)to, (mp_srcptr)from, limbs, weight);
}

TB_KERNEL void tb_merge_record(tb_index *merged, const uint64_t *record, tb_record_widths size) {
  size_t known = merged->count;
  bool is_short = size.limbs <= 2;
  if (is_short) /* adding to 0 is quicker than a branch that cannot be predicted */
    memset(tb_index_record(merged, known) + size.key, 0, (size_t)size.limbs * sizeof *record);
  uint64_t *sum = tb_index_record(merged, tb_index_add(merged, record)) + size.key;
  if (is_short || merged->count == known)
    tb_add_count(sum, record + size.key, size.limbs);
  else
    tb_copy_words(sum, record + size.key, size.limbs);
}

/* Any thread. Readies the expander for one part of a bucket. Returns its records, or 0 if it cannot go on. */
size_t tb_expander_prepare(tb_expander *expander, const tb_buckets *buckets, int32_t rank, int32_t part);

/* Sums the counts of equal keys into the expander's index, and gives them to the layers. Returns how many are
 * to be expanded: 0 if the run is stopped. */
TB_KERNEL uint32_t tb_merge_part(const tb_buckets *buckets, int32_t rank, int32_t part, tb_expander *expander,
                                 tb_queue_set *set, tb_record_widths size) {
  tb_index merged = expander->merged;
  merged.key_words = size.key;
  merged.value_words = size.limbs;
  for (int32_t writer = 0; writer < buckets->set_count; writer++) {
    tb_queue *queue = tb_queue_at(buckets, &buckets->sets[writer], rank, part);
    for (; queue->newest; tb_queue_shorten(buckets, set, queue)) {
      const uint64_t *end = queue->cursor;
      const tb_page *later = queue->newest->next ? queue->newest->next : queue->newest;
      for (const uint64_t *record = queue->newest->words; record < end; record += size.key + size.limbs) {
        __builtin_prefetch(later->words + (record - queue->newest->words));
        tb_merge_record(&merged, record, size);
      }
      if (!tb_expander_goes_on(buckets->run, expander, buckets->page_words))
        return 0;
    }
  }
  uint32_t count = (uint32_t)merged.count;
  return buckets->layers ? tb_layers_keep(buckets->layers, part, merged.records, count, size.key + size.limbs)
                         : count;
}

/* Calls the kernel that is compiled for the widths of these buckets' records, which are its last argument. */
#define TB_BY_RECORD_WIDTHS(buckets, kernel, ...)                                                            \
  do {                                                                                                       \
    tb_record_widths size = {(buckets)->key_words, (buckets)->limbs};                                        \
    if (size.key == 1 && size.limbs == 1)                                                                    \
      kernel(__VA_ARGS__, (tb_record_widths){1, 1});                                                         \
    else if (size.key == 1 && size.limbs == 2)                                                               \
      kernel(__VA_ARGS__, (tb_record_widths){1, 2});                                                         \
    else if (size.key == 1)                                                                                  \
      kernel(__VA_ARGS__, (tb_record_widths){1, size.limbs});                                                \
    else if (size.key == 2 && size.limbs == 1)                                                               \
      kernel(__VA_ARGS__, (tb_record_widths){2, 1});                                                         \
    else                                                                                                     \
      kernel(__VA_ARGS__, size);                                                                             \
  } while (0)

#endif
