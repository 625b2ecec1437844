/* Which moves a frontier allows, and which lead to dead ends, is as good as random. So frontiers go through
 * in batches, by short loops that hardly branch: look up their rows, list their moves, drop the dead ends,
 * and file the rest. */
#include "engines/count/slots/advance.h"

#include "runtime/heap.h"

enum {
  BATCH_FRONTIERS = 128,
  BATCH_PAIRS = 1024,
  PAIRS_AT_ONCE = 4, /* are written whether or not there are so many */
};

/* A frontier of the batch, and a move of the rank. */
TB_KERNEL uint64_t pair_of(size_t frontier, size_t move) {
  return (uint64_t)frontier << 32 | move;
}

TB_KERNEL void look_up(const tb_rank_table *table, const uint64_t *key, uint64_t *row, size_t first,
                       size_t vectors, tb_record_widths size) {
  enum { MOST_VECTORS = 4 };
  size_t row_words = (size_t)table->row_words, chunk_words = row_words << table->chunk_bits;
  uint64_t chunk_mask = (UINT64_C(1) << table->chunk_bits) - 1;
  tb_row_vector matches[MOST_VECTORS];
  for (size_t i = 0; i < vectors; i++)
    matches[i] = ~(tb_row_vector){0};
  const uint64_t *rows = table->rows.at + first;
  const tb_key_chunk *end = table->chunks.at + table->chunks.count;
  for (const tb_key_chunk *chunk = table->chunks.at; chunk < end; chunk++, rows += chunk_words) {
    uint64_t value = key[size.key == 1 ? 0 : chunk->word] >> chunk->shift & chunk_mask;
    for (size_t i = 0; i < vectors; i++)
      matches[i] &= ((const tb_row_vector *)(rows + value * row_words))[i];
  }
  for (size_t i = 0; i < vectors; i++)
    ((tb_row_vector *)(row + first))[i] = matches[i];
}

/* So many vectors of the rows of a batch. */
TB_KERNEL void look_up_all(const tb_rank_table *table, const uint64_t *records, size_t count, uint64_t *rows,
                           size_t first, size_t vectors, tb_record_widths size) {
  for (size_t i = 0; i < count; i++)
    look_up(table, records + i * (size_t)(size.key + size.limbs), rows + i * (size_t)table->row_words, first,
            vectors, size);
}

TB_KERNEL void find_rows(const tb_rank_table *table, const uint64_t *records, size_t count, uint64_t *rows,
                         tb_record_widths size) {
  for (size_t first = 0; first < (size_t)table->row_words; first += 4 * (size_t)TB_VECTOR_WORDS) {
    size_t vectors = ((size_t)table->row_words - first) / TB_VECTOR_WORDS;
    if (vectors == 1)
      look_up_all(table, records, count, rows, first, 1, size);
    else if (vectors == 2)
      look_up_all(table, records, count, rows, first, 2, size);
    else if (vectors == 3)
      look_up_all(table, records, count, rows, first, 3, size);
    else
      look_up_all(table, records, count, rows, first, 4, size);
  }
}

TB_KERNEL uint64_t *list_bits(uint64_t *pairs, uint64_t first_pair, uint64_t bits) {
  uint64_t *end = pairs + tb_popcount(bits);
  do {
    for (int i = 0; i < PAIRS_AT_ONCE; i++, bits &= bits - 1)
      *pairs++ = first_pair + (uint64_t)tb_lowest_bit(bits | UINT64_C(1) << 63);
  } while (bits);
  return end;
}

TB_KERNEL uint64_t *list_pairs(const tb_rank_table *table, const uint64_t *rows, size_t frontier,
                               uint64_t *pairs) {
  const uint64_t *row = rows + frontier * (size_t)table->row_words;
  pairs = list_bits(pairs, pair_of(frontier, 0), row[0] >> TB_FIRST_MOVE_BIT);
  for (size_t word = 1; word < (size_t)table->move_words; word++)
    pairs = list_bits(pairs, pair_of(frontier, 64 * word - TB_FIRST_MOVE_BIT), row[word]);
  return pairs;
}

/* Whether the move leaves each watched item an option. */
TB_KERNEL bool has_hope(const tb_rank_table *table, const uint64_t *row, size_t move, size_t vectors) {
  const tb_row_vector *guards = (const tb_row_vector *)table->guards.at;
  const tb_row_vector *left = (const tb_row_vector *)(row + table->row_words) - vectors;
  const tb_row_vector *check = (const tb_row_vector *)table->move_checks.at + 2 * vectors * move;
  tb_row_vector hopeless = {0};
  for (size_t i = 0; i < vectors; i++)
    hopeless |= guards[i] & ~((left[i] & check[i]) + check[vectors + i]);
  return (hopeless[0] | hopeless[1] | hopeless[2] | hopeless[3]) == 0;
}

TB_KERNEL uint64_t *keep_hopeful(const tb_rank_table *table, const uint64_t *rows, uint64_t *pairs,
                                 const uint64_t *end, size_t vectors) {
  uint64_t *kept = pairs;
  for (; pairs < end; pairs++) {
    uint64_t pair = *pairs;
    *kept = pair;
    kept += has_hope(table, rows + (pair >> 32) * (size_t)table->row_words, (uint32_t)pair, vectors);
  }
  return kept;
}

TB_KERNEL uint64_t *drop_dead_ends(const tb_rank_table *table, const uint64_t *rows, uint64_t *pairs,
                                   uint64_t *end) {
  size_t vectors = (size_t)table->watch_words / TB_VECTOR_WORDS;
  if (vectors == 0)
    return end;
  if (vectors == 1)
    return keep_hopeful(table, rows, pairs, end, 1);
  if (vectors == 2)
    return keep_hopeful(table, rows, pairs, end, 2);
  return keep_hopeful(table, rows, pairs, end, vectors);
}

/* Lists the pairs of the frontiers from `*next` on, until there are enough. Returns where they end. */
TB_KERNEL uint64_t *list_some_pairs(const tb_rank_table *table, const uint64_t *rows, size_t *next,
                                    size_t count, uint64_t *pairs) {
  uint64_t *end = pairs;
  size_t frontier = *next;
  for (; frontier < count && end < pairs + BATCH_PAIRS; frontier++)
    end = list_pairs(table, rows, frontier, end);
  *next = frontier;
  return end;
}

/* The ranks to the first cell that is open after the move. */
TB_KERNEL int32_t jump_length(const tb_rank_table *table, const uint64_t *row, const tb_slot_move *move) {
  return tb_lowest_bit((row[0] & move->leaves_open) | UINT64_C(1) << table->jumps.longest);
}

void tb_advancer_make_room(tb_advancer *advancer, const tb_slot_level *level, size_t records) {
  const tb_rank_table *table = level->table;
  size_t frontiers = TB_MIN(records, BATCH_FRONTIERS), moves = (size_t)table->move_count;
  TB_RESERVE(level->moves->run, advancer->rows, frontiers * (size_t)table->row_words);
  TB_RESERVE(level->moves->run, advancer->pairs,
             TB_MIN(frontiers * moves, BATCH_PAIRS) + moves + PAIRS_AT_ONCE);
}

void tb_advancer_free(tb_run *run, tb_advancer *advancer) {
  tb_index_free(run, &advancer->expander.merged);
  TB_FREE_ALL(run, advancer->rows.at, advancer->pairs.at);
}

/* A batch of merged records, with their rows. */
typedef struct {
  const uint64_t *records, *rows;
  uint64_t *room; /* for a long key */
} merged_batch;

/* Returns how many it filed, or -1 for lack of memory. */
TB_KERNEL int64_t file_pairs(const tb_slot_level *level, tb_queue_set *set, merged_batch batch,
                             const uint64_t *pairs, const uint64_t *end, tb_record_widths size) {
  const tb_buckets buckets = *level->buckets; /* copies, which no store to a record can touch */
  const tb_rank_table table = *level->table;
  const tb_slot_move *moves = level->moves->list + level->table->first_move;
  const uint64_t *masks = tb_mask_of(level->moves, level->table->first_move, TB_SET);
  const uint64_t *jumps = level->table->jumps.masks;
  const size_t row_words = (size_t)level->table->row_words, key_words = (size_t)size.key;
  const int32_t rank = level->rank, words = size.key + size.limbs;
  uint64_t short_key[2] = {0}, *key = size.key <= 2 ? short_key : batch.room;
  int64_t filed = end - pairs;
  for (; pairs < end; pairs++) {
    size_t frontier = *pairs >> 32, move = (uint32_t)*pairs;
    const uint64_t *record = batch.records + frontier * (size_t)words;
    int32_t ahead = jump_length(&table, batch.rows + frontier * row_words, &moves[move]);
    if (!tb_land(record, masks + move * TB_MOVE_MASKS * key_words,
                 jumps + (size_t)ahead * TB_JUMP_MASKS * key_words, size.key, key)) {
      filed--;
      continue;
    }
    tb_queue *queue =
        tb_queue_at(&buckets, set, rank + ahead, tb_part_of(&buckets, tb_key_hash(key, size.key)));
    uint64_t *next = tb_queue_push(level->buckets, set, queue, words);
    if (!next)
      return -1;
    tb_copy_words(next, key, size.key);
    tb_weigh_count(next + size.key, record + size.key, moves[move].weight, size.limbs);
  }
  return filed;
}

TB_KERNEL bool advance_batch(const tb_slot_level *level, tb_advancer *advancer, tb_queue_set *set,
                             merged_batch batch, size_t count, tb_record_widths size) {
  const tb_rank_table table = *level->table;
  uint64_t *pairs = advancer->pairs.at;
  find_rows(&table, batch.records, count, advancer->rows.at, size);
  for (size_t frontier = 0; frontier < count;) {
    uint64_t *end = list_some_pairs(&table, batch.rows, &frontier, count, pairs);
    uint64_t tried = (uint64_t)(end - pairs);
    int64_t filed =
        file_pairs(level, set, batch, pairs, drop_dead_ends(&table, batch.rows, pairs, end), size);
    uint64_t work =
        tried * (uint64_t)(size.key + size.limbs + table.watch_words) + (uint64_t)table.row_words * count;
    if (filed < 0 || !tb_expander_goes_on(level->moves->run, &advancer->expander, work))
      return false;
    advancer->moves_tried += tried;
    advancer->expander.prunes += tried - (uint64_t)filed;
  }
  return true;
}

TB_KERNEL void advance_part(const tb_slot_level *level, tb_advancer *advancer, tb_queue_set *set,
                            int32_t part, tb_record_widths size) {
  tb_expander *expander = &advancer->expander;
  size_t count = tb_merge_part(level->buckets, level->rank, part, expander, set, size);
  size_t words = (size_t)size.key + (size_t)size.limbs;
  uint64_t *records = expander->merged.records, top_limbs = 0;
  for (size_t i = 1; i <= count; i++)
    top_limbs |= records[i * words - 1];
  for (size_t first = 0; level->table && first < count; first += BATCH_FRONTIERS) {
    merged_batch batch = {records + first * words, advancer->rows.at, records + count * words};
    if (!advance_batch(level, advancer, set, batch, TB_MIN(count - first, BATCH_FRONTIERS), size))
      return;
  }
  expander->nodes += count;
  expander->top_limbs |= top_limbs;
}

TB_KERNEL void advance_any_kernel(const tb_slot_level *level, tb_advancer *advancer, tb_queue_set *set,
                                  int32_t part) {
  TB_BY_RECORD_WIDTHS(level->buckets, advance_part, level, advancer, set, part);
}

TB_DISPATCH_VOID(advance_any,
                 (const tb_slot_level *level, tb_advancer *advancer, tb_queue_set *set, int32_t part),
                 (level, advancer, set, part))

void tb_advance_part(const tb_slot_level *level, tb_advancer *advancer, tb_queue_set *set, int32_t part) {
  if (tb_expander_prepare(&advancer->expander, level->buckets, level->rank, part) > 0)
    advance_any(level, advancer, set, part);
}
