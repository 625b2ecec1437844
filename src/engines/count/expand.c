#include "engines/count/expand.h"

#include "runtime/work.h"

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
                         const tb_key_move *move, uint64_t *room, tb_record_widths size) {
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
  tb_weigh_count(next + size.key, record + size.key, move->weight, size.limbs);
  return true;
}

TB_KERNEL void expand_part(const tb_level *shared, tb_expander *expander, tb_queue_set *set, int32_t part,
                           tb_record_widths size) {
  const tb_level level = *shared; /* a copy, which no store to a record can touch */
  const int32_t words = size.key + size.limbs, move_count = level.moves->count;
  const tb_key_move *list = level.moves->list;
  uint32_t count = tb_merge_part(level.buckets, level.rank, part, expander, set, size);
  uint64_t *end = expander->merged.records + (size_t)count * (size_t)words, top_limbs = 0, prunes = 0;
  for (const uint64_t *record = expander->merged.records; record < end; record += words) {
    top_limbs |= record[words - 1];
    for (int32_t first = 0; first < move_count; first += TB_TABLE_PATTERNS) {
      uint64_t open = tb_open_moves(level.moves, level.tables, first, record[0]);
      if (!tb_expander_goes_on(level.buckets->run, expander,
                               TB_WORK_LOOK_UP + (uint64_t)(tb_popcount(open) * words)))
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
  TB_BY_RECORD_WIDTHS(level->buckets, expand_part, level, expander, set, part);
}

TB_DISPATCH_VOID(expand_any, (const tb_level *level, tb_expander *expander, tb_queue_set *set, int32_t part),
                 (level, expander, set, part))

void tb_expand_part(const tb_level *level, tb_expander *expander, tb_queue_set *set, int32_t part) {
  size_t count = tb_expander_prepare(expander, level->buckets, level->rank, part);
  if (count == 0)
    return;
  uint64_t nodes_before = expander->nodes;
  expand_any(level, expander, set, part);
  if (expander->nodes > nodes_before)
    expander->merges += count - (expander->nodes - nodes_before);
}
