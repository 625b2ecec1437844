/* The inner loops on an array of keys. A move is one addition. Only a frontier that is new gets a closer
 * look, for its first open cell and for dead ends. */
#include "engines/count/slots/key_array.h"
#include "runtime/work.h"

enum {
  RING = TB_LONGEST_JUMP + 1,
  BATCH = 256, /* frontiers; their counts stay in the first-level cache */
};

typedef struct {
  tb_key_array *array;
  uint64_t *counts;
  int32_t rank, first_move, move_count; /* without the pass */
  uint32_t flips;
  uint64_t ones, guards; /* of the outlook's hopes, as in rank_table.h */
} array_level;

static void tabulate_outlook(array_level *level, const tb_watch *watch) {
  const tb_key_array *array = level->array;
  tb_patterns all = {0};
  tb_add_pattern(&all, 1, 1);
  for (int32_t ahead = 1; ahead < array->jumps.longest; ahead++)
    tb_add_pattern(&all, tb_field_guard(tb_cell_ahead(array->moves, level->rank, ahead)), 0);
  tb_add_pattern(&all, 0, 0);
  for (const tb_watched_item *item = watch->items.at; item < watch->items.at + watch->items.count; item++) {
    if (all.count + item->hope_count + 2 > TB_TABLE_PATTERNS)
      continue;
    level->ones |= ((UINT64_C(2) << item->hope_count) - 1) << all.count;
    for (int32_t i = 0; i < item->hope_count; i++)
      tb_add_pattern(&all, watch->hopes.at[item->first_hope + i], 0);
    tb_add_pattern(&all, 0, tb_field_guard(item->field));
    level->guards |= UINT64_C(1) << all.count;
    tb_add_pattern(&all, 1, 1); /* which nothing matches */
  }
  tb_tabulate_patterns(array->outlook, &all, array->moves->fields.key_bits);
}

static void tabulate_moves(const array_level *level) {
  tb_key_array *array = level->array;
  TB_RESERVE(array->moves->run, array->allowed, (size_t)tb_words_for(level->move_count) - 1);
  for (int32_t first = 0; first < level->move_count; first += TB_TABLE_PATTERNS) {
    tb_patterns all = {0};
    for (int32_t i = first; i < level->move_count && all.count < TB_TABLE_PATTERNS; i++) {
      const uint64_t *masks = tb_mask_of(array->moves, level->first_move + i, TB_SET);
      tb_add_pattern(&all, masks[TB_TESTED] & ~masks[TB_WANTED], masks[TB_WANTED]);
    }
    tb_tabulate_patterns(&array->allowed.at[first / TB_TABLE_PATTERNS], &all, array->moves->fields.key_bits);
    tb_checkpoint(array->moves->run, sizeof(tb_pattern_table));
  }
}

/* The keys that the moves of a batch have reached for the first time. */
typedef struct {
  uint32_t *end;
  uint64_t moves, top_limbs;
} arrival_list;

TB_KERNEL uint64_t *count_of(const array_level *level, uint32_t key, int32_t limbs) {
  return level->counts + (size_t)(key ^ level->flips) * (size_t)limbs;
}

TB_KERNEL void arrive(const array_level *level, arrival_list *arrivals, uint32_t key, const uint64_t *count,
                      int32_t limbs) {
  uint64_t *sum = count_of(level, key, limbs);
  *arrivals->end = key;
  arrivals->end += tb_count_is_zero(sum, limbs);
  tb_add_count(sum, count, limbs);
  arrivals->top_limbs |= sum[limbs - 1];
}

TB_KERNEL void make_moves(const array_level *level, arrival_list *arrivals, const uint32_t *keys,
                          size_t count, int32_t limbs) {
  const tb_pattern_table *table = level->array->allowed.at;
  for (int32_t first = 0; first < level->move_count; first += TB_TABLE_PATTERNS, table++) {
    const uint64_t *masks = tb_mask_of(level->array->moves, level->first_move + first, TB_SET);
    for (size_t i = 0; i < count; i++) {
      uint64_t key = keys[i], open = tb_match_short_patterns(table, keys[i]), short_count[2];
      const uint64_t *ways = count_of(level, keys[i], limbs);
      if (limbs <= 2) { /* a copy, which no store to a count can touch */
        tb_copy_words(short_count, ways, limbs);
        ways = short_count;
      }
      arrivals->moves += (uint64_t)tb_popcount(open);
      for (; open; open &= open - 1) {
        const uint64_t *move = masks + (size_t)tb_lowest_bit(open) * TB_MOVE_MASKS;
        arrive(level, arrivals, (uint32_t)((key | move[TB_SET]) + move[TB_ADD]), ways, limbs);
      }
    }
  }
}

TB_KERNEL void wipe(uint64_t *count, int32_t limbs) {
  for (int32_t i = 0; i < limbs; i++)
    count[i] = 0;
}

/* Puts each on the list of its first open cell, or else on that of this rank: the dead ends. */
TB_KERNEL uint64_t list_arrivals(const array_level *level, const uint32_t *keys, size_t count, bool has_dues,
                                 int32_t limbs) {
  tb_key_array *array = level->array;
  const tb_pattern_table *outlook = array->outlook;
  const uint64_t *jumps = array->jumps.masks;
  uint32_t *ends[RING] = {array->arrivals.at}; /* behind those that are read */
  for (int32_t ahead = 1; ahead <= array->jumps.longest; ahead++) {
    tb_numbers *waiting = &array->waiting[(level->rank + ahead) % RING];
    TB_RESERVE(array->moves->run, *waiting, waiting->count + count);
    ends[ahead] = waiting->at + waiting->count;
  }
  for (size_t i = 0; i < count; i++) {
    uint32_t key = keys[i];
    uint64_t row = tb_match_short_patterns(outlook, key), missing = level->guards & ~(row + level->ones);
    size_t ahead = (size_t)tb_lowest_bit(row);
    if (has_dues)
      missing |= jumps[ahead * TB_JUMP_MASKS + TB_DUE] & ~(key + jumps[ahead * TB_JUMP_MASKS + TB_SLACK]);
    *ends[ahead & -(size_t)(missing == 0)]++ = key ^ level->flips;
  }
  for (int32_t ahead = 1; ahead <= array->jumps.longest; ahead++) {
    tb_numbers *waiting = &array->waiting[(level->rank + ahead) % RING];
    waiting->count = (size_t)(ends[ahead] - waiting->at);
  }
  for (const uint32_t *index = array->arrivals.at; index < ends[0]; index++)
    wipe(level->counts + (size_t)*index * (size_t)limbs, limbs);
  return (uint64_t)(ends[0] - array->arrivals.at);
}

/* A frontier whose cell is covered keeps its count, and arrives anew. No move leads to any of the others. */
TB_KERNEL void advance_batch(const array_level *level, const uint32_t *indices, size_t count,
                             tb_rank_tally *tally, int32_t limbs) {
  tb_key_array *array = level->array;
  uint32_t keys[BATCH], covered = (uint32_t)tb_field_guard(tb_cell_ahead(array->moves, level->rank, 0));
  arrival_list arrivals = {.end = array->arrivals.at};
  size_t open = 0;
  for (size_t i = 0; i < count; i++) {
    uint32_t key = indices[i] ^ level->flips;
    __builtin_prefetch(count_of(level, key, limbs), 1);
    keys[open] = *arrivals.end = key;
    open += !(key & covered);
    arrivals.end += (key & covered) != 0;
  }
  make_moves(level, &arrivals, keys, open, limbs);
  for (size_t i = 0; i < open; i++)
    wipe(count_of(level, keys[i], limbs), limbs);
  size_t arrived = (size_t)(arrivals.end - array->arrivals.at);
  if (array->jumps.masks[array->jumps.longest * TB_JUMP_MASKS + TB_DUE])
    tally->dead_ends += list_arrivals(level, array->arrivals.at, arrived, true, limbs);
  else
    tally->dead_ends += list_arrivals(level, array->arrivals.at, arrived, false, limbs);
  tally->moves += arrivals.moves + count - open;
  tally->top_limbs |= arrivals.top_limbs;
}

TB_KERNEL void advance_any_kernel(const array_level *shared, const uint32_t *indices, size_t count,
                                  tb_rank_tally *tally) {
  const array_level level = *shared; /* a copy, which no store to a count can touch */
  if (level.array->limbs == 1)
    advance_batch(&level, indices, count, tally, 1);
  else if (level.array->limbs == 2)
    advance_batch(&level, indices, count, tally, 2);
  else
    advance_batch(&level, indices, count, tally, level.array->limbs);
}

TB_DISPATCH_VOID(advance_any,
                 (const array_level *level, const uint32_t *indices, size_t count, tb_rank_tally *tally),
                 (level, indices, count, tally))

tb_rank_tally tb_key_array_advance(tb_key_array *array, const tb_watch *watch, int32_t rank) {
  enum { WORK_A_TABLE = 700, WORK_A_FRONTIER = 3 };
  const tb_slot_moves *moves = array->moves;
  array_level level = {array, array->counts, rank, .first_move = moves->first_move[rank] + 1,
                       .flips = array->flips[rank]};
  level.move_count = moves->first_move[rank + 1] - level.first_move;
  tb_numbers *waiting = &array->waiting[rank % RING];
  tb_rank_tally tally = {.frontiers = waiting->count};
  tally.table_work = WORK_A_TABLE * (uint64_t)(1 + tb_words_for(level.move_count));
  tb_jumps_at(&array->jumps, moves, rank);
  tabulate_outlook(&level, watch);
  tabulate_moves(&level);
  size_t most_arrivals = TB_MIN(waiting->count, BATCH) * (size_t)level.move_count;
  TB_RESERVE(moves->run, array->arrivals, TB_MIN(most_arrivals, (size_t)1 << moves->fields.key_bits));
  for (size_t first = 0; first < waiting->count; first += BATCH) {
    advance_any(&level, waiting->at + first, TB_MIN(waiting->count - first, BATCH), &tally);
    tb_checkpoint(moves->run, TB_WORK_COPY * most_arrivals * (uint64_t)array->limbs);
  }
  waiting->count = 0;
  tally.work = WORK_A_FRONTIER * tally.frontiers + tally.moves * (uint64_t)(2 + array->limbs) / 2;
  return tally;
}
