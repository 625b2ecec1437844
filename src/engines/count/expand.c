#include "engines/count/expand.h"

#include "runtime/work.h"

#include <gmp.h>
#include <string.h>

enum {
  WORK_BETWEEN_POLLS = 1 << 17, /* less stops sooner at a limit, and reads the clock more often */
  ROOM_A_RECORD = 2,            /* a larger index collides less, but takes more of the cache */
  LONG_RECORD = 8,              /* words; spare room for these would take too much memory */
};

/* The words in a key and in a count: constants in the builds of the kernels that matter most. */
typedef struct record_widths {
  int32_t key, limbs;
} record_widths;

/* As tb_keep_going, but reads the clock only after enough work. */
TB_KERNEL bool keep_going(tb_run *run, tb_expander *expander, uint64_t amount) {
  expander->unpolled += amount;
  if (__builtin_expect(expander->unpolled < WORK_BETWEEN_POLLS, 1))
    return true;
  expander->unpolled = 0;
  return tb_keep_going(run);
}

/* The engine keeps room in the highest limb, so nothing carries out of it. */
TB_KERNEL void add_count(uint64_t *sum, const uint64_t *term, int32_t limbs) {
  if (limbs == 1) {
    sum[0] += term[0];
  } else if (limbs == 2) {
    sum[0] += term[0];
    sum[1] += term[1] + (sum[0] < term[0]);
  } else {
    mpn_add_n((mp_ptr)sum, (mp_srcptr)sum, (mp_srcptr)term, limbs);
  }
}

TB_KERNEL void weigh_count(uint64_t *to, const uint64_t *from, uint64_t weight, int32_t limbs) {
  if (limbs == 1)
    to[0] = from[0] * weight;
  else if (limbs == 2 && weight == 1)
    tb_copy_words(to, from, 2);
  else
    mpn_mul_1((mp_ptr)to, (mp_srcptr)from, limbs, weight);
}

TB_KERNEL void merge_record(tb_index *merged, const uint64_t *record, record_widths size) {
  size_t known = merged->count;
  bool is_short = size.limbs <= 2;
  if (is_short) /* adding to 0 is quicker than a branch that cannot be predicted */
    memset(tb_index_record(merged, known) + size.key, 0, (size_t)size.limbs * sizeof *record);
  uint64_t *sum = tb_index_record(merged, tb_index_add(merged, record)) + size.key;
  if (is_short || merged->count == known)
    add_count(sum, record + size.key, size.limbs);
  else
    tb_copy_words(sum, record + size.key, size.limbs);
}

/* Sums the counts of equal keys into the expander's index. Returns false if the run is stopped. */
TB_KERNEL bool merge_part(const tb_level *level, tb_expander *expander, tb_queue_set *set, int32_t part,
                          record_widths size) {
  const tb_buckets *buckets = level->buckets;
  tb_index merged = expander->merged;
  merged.key_words = size.key;
  merged.value_words = size.limbs;
  for (int32_t writer = 0; writer < buckets->set_count; writer++) {
    tb_queue *queue = tb_queue_at(buckets, &buckets->sets[writer], level->rank, part);
    for (; queue->newest; tb_queue_shorten(buckets, set, queue)) {
      const uint64_t *end = queue->cursor;
      const tb_page *later = queue->newest->next ? queue->newest->next : queue->newest;
      for (const uint64_t *record = queue->newest->words; record < end; record += size.key + size.limbs) {
        __builtin_prefetch(later->words + (record - queue->newest->words));
        merge_record(&merged, record, size);
      }
      if (!keep_going(buckets->run, expander, buckets->page_words))
        return false;
    }
  }
  expander->merged.count = merged.count;
  return true;
}

/* Moves the window of a long key on to its first open cell, and returns how far that is. */
TB_KERNEL int32_t advance_long_key(const tb_key_moves *moves, uint64_t *key) {
  int32_t last = moves->window_words - 1, full = 0;
  uint64_t counters = key[last] & ~moves->window_mask;
  key[last] &= moves->window_mask;
  while (key[full] == UINT64_MAX)
    full++;
  int32_t bits = tb_lowest_bit(~key[full]);
  for (int32_t i = 0; i <= last; i++) {
    uint64_t low = i + full <= last ? key[i + full] : 0, high = i + full < last ? key[i + full + 1] : 0;
    key[i] = low >> bits | high << 1 << (63 - bits);
  }
  key[last] |= counters;
  return 64 * full + bits;
}

/* Makes a move whose first word is known not to clash. Returns the ranks to the next open cell, or 0. */
TB_KERNEL int32_t move_long_key(const tb_key_moves *moves, const tb_key_move *move, const uint64_t *key,
                                uint64_t *next) {
  for (int32_t i = 0; i < move->update_count; i++)
    if (key[move->updates[i].word] & move->updates[i].clash)
      return 0;
  tb_copy_words(next, key, moves->key_words);
  next[0] += move->add;
  for (int32_t i = 0; i < move->update_count; i++)
    next[move->updates[i].word] += move->updates[i].add;
  return advance_long_key(moves, next);
}

/* Files the frontier that a move leads to. `room` is for a long key. Returns false at the memory limit. */
TB_KERNEL bool make_move(const tb_level *level, tb_queue_set *set, const uint64_t *record,
                         const tb_key_move *move, uint64_t *room, record_widths size) {
  uint64_t word = record[0] + move->add, *key = size.key == 1 ? &word : room;
  int32_t ahead;
  if (size.key == 1) {
    ahead = tb_lowest_bit(~(word & level->moves->window_mask));
    word = tb_key_advance(word, level->moves->window_mask, ahead);
  } else {
    ahead = move_long_key(level->moves, move, record, key);
    if (ahead == 0)
      return true;
  }
  const tb_buckets *buckets = level->buckets;
  int32_t part = tb_part_of(buckets, tb_key_hash(key, size.key));
  tb_queue *queue = tb_queue_at(buckets, set, level->rank + ahead, part);
  uint64_t *next = tb_queue_push(buckets, set, queue, size.key + size.limbs);
  if (!next)
    return false;
  tb_copy_words(next, key, size.key);
  weigh_count(next + size.key, record + size.key, move->weight, size.limbs);
  return true;
}

TB_KERNEL void expand_part(const tb_level *shared, tb_expander *expander, tb_queue_set *set, int32_t part,
                           record_widths size) {
  const tb_level level = *shared; /* a copy, which no store to a record can touch */
  const int32_t words = size.key + size.limbs, move_count = level.moves->count;
  const tb_key_move *list = level.moves->list;
  if (!merge_part(&level, expander, set, part, size))
    return;
  uint32_t count = (uint32_t)expander->merged.count;
  if (level.buckets->layers)
    count = tb_layers_keep(level.buckets->layers, part, expander->merged.records, count, words);
  uint64_t *end = expander->merged.records + (size_t)count * (size_t)words, top_limbs = 0, prunes = 0;
  for (const uint64_t *record = expander->merged.records; record < end; record += words) {
    top_limbs |= record[words - 1];
    for (int32_t first = 0; first < move_count; first += TB_TABLE_PATTERNS) {
      uint64_t open = tb_open_moves(level.moves, level.tables, first, record[0]);
      if (!keep_going(level.buckets->run, expander, TB_WORK_LOOK_UP + (uint64_t)(tb_popcount(open) * words)))
        return;
      for (; open; open &= open - 1) {
        const tb_key_move *move = &list[first + tb_lowest_bit(open)];
        if (level.tables && tb_match_patterns(&level.tables->dead_ends, record[0] + move->add)) {
          prunes++;
          continue;
        }
        bool is_filed = make_move(&level, set, record, move, end, size);
        if (!is_filed)
          return;
      }
    }
  }
  expander->nodes += count;
  expander->prunes += prunes;
  expander->top_limbs |= top_limbs;
}

TB_KERNEL void expand_any_kernel(const tb_level *level, tb_expander *expander, tb_queue_set *set,
                                 int32_t part) {
  record_widths size = {level->buckets->key_words, level->buckets->limbs};
  if (size.key == 1 && size.limbs == 1)
    expand_part(level, expander, set, part, (record_widths){1, 1});
  else if (size.key == 1 && size.limbs == 2)
    expand_part(level, expander, set, part, (record_widths){1, 2});
  else if (size.key == 1)
    expand_part(level, expander, set, part, (record_widths){1, size.limbs});
  else if (size.key == 2 && size.limbs == 1)
    expand_part(level, expander, set, part, (record_widths){2, 1});
  else
    expand_part(level, expander, set, part, size);
}

TB_DISPATCH_VOID(expand_any, (const tb_level *level, tb_expander *expander, tb_queue_set *set, int32_t part),
                 (level, expander, set, part))

void tb_expand_part(const tb_level *level, tb_expander *expander, tb_queue_set *set, int32_t part) {
  const tb_buckets *buckets = level->buckets;
  tb_run *run = buckets->run;
  size_t count = tb_buckets_size(buckets, level->rank, part);
  if (count == 0 || tb_stopped(run))
    return;
  expander->merged.key_words = buckets->key_words;
  expander->merged.value_words = buckets->limbs;
  size_t room = buckets->key_words + buckets->limbs < LONG_RECORD ? ROOM_A_RECORD * count : count;
  if (!tb_index_reset_over(run, buckets->layers, &expander->merged, room)) {
    tb_stop(run, TB_MEMORY_LIMIT);
    return;
  }
  uint64_t nodes_before = expander->nodes;
  expand_any(level, expander, set, part);
  if (expander->nodes > nodes_before)
    expander->merges += count - (expander->nodes - nodes_before);
}
