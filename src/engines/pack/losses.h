/* What each choice of a step loses. That depends only on the live placements round the step, on which many
 * states agree, so it is worked out once for them all. */
#ifndef TB_ENGINES_PACK_LOSSES_H
#define TB_ENGINES_PACK_LOSSES_H

#include "engines/pack/worker.h"
#include "runtime/cpu.h"

enum { PACK_MOST_CACHE_BITS = 12 }; /* more slots would be hit more often, and be slower to reach */

typedef int64_t pack_vector __attribute__((vector_size(8 * PACK_LANES)));

typedef struct pack_loss_cache {
  const pack_sweep_order *order;
  const pack_step *step;
  uint64_t *slots; /* each has the live part of the step's `priced`, and then a loss for each choice */
  int32_t slot_words, bits;
} pack_loss_cache;

/* Empty, and in the room that merging the step's states no longer needs. */
TB_KERNEL pack_loss_cache tb_pack_loss_cache(const pack_task *task, pack_worker *worker, int32_t words) {
  const pack_step *step = &task->order->steps[task->step];
  int32_t placements = step[1].first - step->first;
  pack_loss_cache cache = {
      .order = task->order, .step = step, .slots = worker->slots, .slot_words = words + placements / 2 + 1};
  size_t room = PACK_SLOT_WORDS_AN_ENTRY * worker->entry_room / (size_t)cache.slot_words;
  size_t wanted = TB_MIN((size_t)worker->kept, room);
  cache.bits = TB_MIN(tb_bit_length(wanted / 2), PACK_MOST_CACHE_BITS);
  /* No state matches these: it waits at this step for a placement in the first word. */
  for (int32_t i = 0; i < 1 << cache.bits; i++)
    cache.slots[i * cache.slot_words] = 0;
  return cache;
}

/* The prices of the step's cliques that have no live placement. */
TB_KERNEL int32_t tb_pack_exhausted(const pack_step *step, const uint64_t *live, int32_t words) {
  const pack_vector *table = (const pack_vector *)step->table;
  pack_vector sum = {0};
  for (int32_t group = 0; group < step->groups; group++, table += words + 1) {
    pack_vector members = table[0] & (int64_t)live[0];
    for (int32_t w = 1; w < words; w++)
      members |= table[w] & (int64_t)live[w];
    sum += table[words] & (members == 0);
  }
  return (int32_t)(sum[0] + sum[1] + sum[2] + sum[3]);
}

/* What stays live after the placement of a rank, or after PACK_NONE. */
TB_KERNEL void tb_pack_rule_out(const pack_loss_cache *cache, const uint64_t *before, int32_t rank,
                                uint64_t *after, int32_t words) {
  if (rank == PACK_NONE) {
    for (int32_t w = 0; w < words; w++)
      after[w] = before[w] & ~(w == 0 ? cache->step->decided : 0);
    return;
  }
  const uint64_t *conflicts = cache->order->conflicts + (size_t)rank * (size_t)words;
  for (int32_t w = 0; w < words; w++)
    after[w] = before[w] & ~conflicts[w];
}

TB_KERNEL void tb_pack_work_out_losses(const pack_loss_cache *cache, const uint64_t *live, uint64_t *scratch,
                                       int32_t *losses, int32_t words) {
  const pack_step *step = cache->step;
  int32_t before = tb_pack_exhausted(step, live, words);
  for (uint64_t choices = live[0] & step->decided; choices; choices &= choices - 1) {
    int32_t rank = step->first + tb_lowest_bit(choices);
    tb_pack_rule_out(cache, live, rank, scratch, words);
    *losses++ = tb_pack_exhausted(step, scratch, words) - before - cache->order->gains[rank];
  }
  tb_pack_rule_out(cache, live, PACK_NONE, scratch, words);
  *losses = tb_pack_exhausted(step, scratch, words) - before;
}

/* Of each live placement of the step, and last of none. They hold until the next call. */
TB_KERNEL const int32_t *tb_pack_losses(const pack_loss_cache *cache, const uint64_t *live, uint64_t *scratch,
                                        int32_t words) {
  const uint64_t *priced = cache->step->priced;
  uint64_t hash = 0, difference = 0;
  for (int32_t w = 0; w < words; w++)
    hash = tb_hash_step(hash, live[w] & priced[w]);
  uint64_t index = hash >> 32 << cache->bits >> 32; /* its top bits */
  uint64_t *slot = cache->slots + index * cache->slot_words;
  for (int32_t w = 0; w < words; w++)
    difference |= slot[w] ^ (live[w] & priced[w]);
  int32_t *losses = (int32_t *)(slot + words);
  if (difference) {
    for (int32_t w = 0; w < words; w++)
      slot[w] = live[w] & priced[w];
    tb_pack_work_out_losses(cache, live, scratch, losses, words);
  }
  return losses;
}

#endif
