#include "engines/count/slots/rank_table.h"

#include "runtime/heap.h"

#include <string.h>

enum {
  MOST_CHUNK_BITS = 8,
  MOST_TABLE_BYTES = 256 << 10, /* stays in the second-level cache, beside the keys */
};

typedef struct {
  tb_rank_table *table;
  const tb_slot_moves *moves;
  const tb_watch *watch;
  int32_t rank;
  size_t row_words;
} table_builder;

static uint64_t *zeroed(tb_run *run, tb_words *list, size_t count) {
  TB_RESERVE(run, *list, count);
  return memset(list->at, 0, count * sizeof *list->at);
}

static const uint64_t *hope_of(const table_builder *self, const tb_watched_item *item, int32_t hope) {
  return self->watch->hopes.at + (size_t)(item->first_hope + hope) * (size_t)self->moves->key_words;
}

/* No item straddles two words. */
static void lay_out_row(table_builder *self) {
  tb_rank_table *table = self->table;
  size_t items = self->watch->items.count;
  table->move_words = tb_words_for(TB_FIRST_MOVE_BIT + table->move_count);
  int32_t bit = 64 * table->move_words;
  TB_RESERVE(self->moves->run, table->item_bits, items);
  for (size_t i = 0; i < items; i++) {
    int32_t bits = self->watch->items.at[i].hope_count + 2;
    if (bit % 64 + bits > 64)
      bit += 64 - bit % 64;
    table->item_bits.at[i] = (uint32_t)bit;
    bit += bits;
  }
  table->row_words = (tb_words_for(bit) + TB_VECTOR_WORDS - 1) / TB_VECTOR_WORDS * TB_VECTOR_WORDS;
  table->watch_words = items ? table->row_words - table->move_words / TB_VECTOR_WORDS * TB_VECTOR_WORDS : 0;
  self->row_words = (size_t)table->row_words;
}

/* The patterns that ask this value of a bit of the key. */
static uint64_t *column(const table_builder *self, int32_t word, int32_t bit, bool value) {
  return self->table->columns.at +
         (2 * (size_t)self->table->column_of.at[64 * word + bit] + value) * self->row_words;
}

/* Before there are chunks, it only notes which bits are tested. */
TB_KERNEL void ask(const table_builder *self, size_t pattern, int32_t word, uint64_t tested,
                   uint64_t wanted) {
  self->table->tested.at[word] |= tested;
  if (self->table->chunks.count == 0)
    return;
  for (uint64_t rest = tested; rest; rest &= rest - 1) {
    int32_t bit = tb_lowest_bit(rest);
    column(self, word, bit, wanted >> bit & 1)[pattern / 64] |= UINT64_C(1) << pattern % 64;
  }
}

static void ask_all(const table_builder *self) {
  const tb_rank_table *table = self->table;
  const tb_slot_moves *moves = self->moves;
  for (int32_t ahead = 1; ahead < table->jumps.longest; ahead++) {
    const tb_field *cell = tb_cell_ahead(moves, self->rank, ahead);
    ask(self, (size_t)ahead, cell->word, tb_field_guard(cell), 0);
  }
  for (int32_t i = 0; i < table->move_count; i++)
    for (int32_t word = 0; word < moves->key_words; word++)
      ask(self, (size_t)(TB_FIRST_MOVE_BIT + i), word,
          tb_mask_of(moves, table->first_move + i, TB_TESTED)[word],
          tb_mask_of(moves, table->first_move + i, TB_WANTED)[word]);
  for (size_t i = 0; i < self->watch->items.count; i++) {
    const tb_watched_item *item = &self->watch->items.at[i];
    size_t pattern = table->item_bits.at[i];
    for (int32_t hope = 0; hope < item->hope_count; hope++, pattern++)
      for (int32_t word = 0; word < moves->key_words; word++)
        ask(self, pattern, word, hope_of(self, item, hope)[word], 0);
    ask(self, pattern, item->field->word, tb_field_guard(item->field), tb_field_guard(item->field));
  }
}

static void cut_chunks(const table_builder *self, int32_t bits) {
  tb_rank_table *table = self->table;
  table->chunk_bits = bits;
  table->chunks.count = 0;
  for (int32_t word = 0; word < self->moves->key_words; word++)
    for (uint64_t rest = table->tested.at[word]; rest;) {
      int32_t shift = tb_lowest_bit(rest);
      for (int32_t i = 0; i < bits && shift + i < 64; i++)
        table->column_of.at[64 * word + shift + i] =
            (uint32_t)table->chunks.count * (uint32_t)bits + (uint32_t)i;
      TB_APPEND(self->moves->run, table->chunks, ((tb_key_chunk){word, shift}));
      rest &= ~(((UINT64_C(1) << bits) - 1) << shift);
    }
}

static size_t table_words(const table_builder *self) {
  return self->table->chunks.count * self->row_words << self->table->chunk_bits;
}

/* A row costs about as much to make as to look up. */
static void choose_chunks(const table_builder *self, size_t keys) {
  int32_t bits = TB_MAX(TB_MIN(tb_bit_length(keys) - 3, MOST_CHUNK_BITS), 2);
  TB_RESERVE(self->moves->run, self->table->column_of, 64 * (size_t)self->moves->key_words);
  cut_chunks(self, bits);
  while (bits > 2 && table_words(self) * sizeof(uint64_t) > MOST_TABLE_BYTES)
    cut_chunks(self, --bits);
}

static void set_bits(uint64_t *row, size_t first, size_t end) {
  for (size_t bit = first; bit < end; bit++)
    row[bit / 64] |= UINT64_C(1) << bit % 64;
}

/* All but the guards of an item. */
static uint64_t hope_bits(const table_builder *self, size_t item) {
  uint64_t ones = (UINT64_C(2) << self->watch->items.at[item].hope_count) - 1;
  return ones << self->table->item_bits.at[item] % 64;
}

TB_KERNEL void fill_rows_kernel(const table_builder *self) {
  const tb_rank_table *table = self->table;
  size_t words = self->row_words, chunk_words = words << table->chunk_bits;
  uint64_t *all = memset(table->rows.at, 0, words * sizeof *all);
  set_bits(all, 1, TB_FIRST_MOVE_BIT + (size_t)table->move_count);
  for (size_t i = 0; i < self->watch->items.count; i++)
    all[table->item_bits.at[i] / 64] |= hope_bits(self, i);
  const uint64_t *if_set = table->columns.at;
  for (size_t chunk = 1; chunk < table->chunks.count; chunk++)
    memcpy(all + chunk * chunk_words, all, words * sizeof *all);
  for (size_t chunk = 0; chunk < table->chunks.count; chunk++)
    for (int32_t bit = 0; bit < table->chunk_bits; bit++, if_set += 2 * words) {
      uint64_t *rows = all + chunk * chunk_words, *end = rows + (words << bit);
      for (uint64_t *row = rows; row < end; row += words)
        for (size_t i = 0; i < words; i += TB_VECTOR_WORDS) {
          tb_row_vector so_far = *(tb_row_vector *)(row + i);
          *(tb_row_vector *)(row + (words << bit) + i) = so_far & ~*(const tb_row_vector *)(if_set + i);
          *(tb_row_vector *)(row + i) = so_far & ~*(const tb_row_vector *)(if_set + words + i);
        }
    }
}

TB_DISPATCH_VOID(fill_rows, (const table_builder *self), (self))

/* A move that uses a watched item itself may have met its need, so it sets that guard outright. */
static void write_check(const table_builder *self, int32_t move, uint64_t *mask) {
  const tb_rank_table *table = self->table;
  size_t words = (size_t)table->watch_words, first = self->row_words - words;
  const uint64_t *set = tb_mask_of(self->moves, move, TB_SET), *add = tb_mask_of(self->moves, move, TB_ADD);
  uint64_t *ones = mask + words;
  for (int32_t word = 0; word < self->moves->key_words; word++)
    for (uint64_t rest = set[word] & table->tested.at[word]; rest; rest &= rest - 1) {
      const uint64_t *ended = column(self, word, tb_lowest_bit(rest), false) + first;
      for (size_t i = 0; i < words; i++)
        mask[i] |= ended[i];
    }
  for (size_t i = 0; i < self->watch->items.count; i++) {
    const tb_field *field = self->watch->items.at[i].field;
    size_t word = table->item_bits.at[i] / 64 - first;
    uint64_t bits = hope_bits(self, i);
    bool is_used = (set[field->word] | add[field->word]) & tb_field_mask(field);
    mask[word] |= is_used ? bits : 0;
    ones[word] |= is_used ? bits + (bits & -bits) : bits;
  }
  for (size_t i = 0; i < words; i++)
    mask[i] = ~mask[i];
}

static void write_checks(const table_builder *self) {
  tb_rank_table *table = self->table;
  size_t words = (size_t)table->watch_words;
  uint64_t *guards = zeroed(self->moves->run, &table->guards, words);
  for (size_t i = 0; i < self->watch->items.count; i++) {
    uint64_t bits = hope_bits(self, i);
    guards[table->item_bits.at[i] / 64 + words - self->row_words] |= bits + (bits & -bits);
  }
  uint64_t *checks = zeroed(self->moves->run, &table->move_checks, 2 * words * (size_t)table->move_count);
  for (int32_t i = 0; i < table->move_count; i++)
    write_check(self, table->first_move + i, checks + 2 * words * (size_t)i);
}

uint64_t tb_tabulate_slots(tb_rank_table *table, const tb_slot_moves *moves, const tb_watch *watch,
                           int32_t rank, size_t keys) {
  enum { WORK_A_TABLE = 400, WORK_A_PATTERN = 12 };
  table_builder self = {table, moves, watch, rank};
  table->first_move = moves->first_move[rank];
  table->move_count = moves->first_move[rank + 1] - table->first_move;
  if (!table->jumps.masks)
    table->jumps = tb_jumps_new(moves);
  tb_jumps_at(&table->jumps, moves, rank);
  lay_out_row(&self);
  zeroed(moves->run, &table->tested, (size_t)moves->key_words);
  table->chunks.count = 0;
  ask_all(&self);
  choose_chunks(&self, keys);
  zeroed(moves->run, &table->columns, 2 * table->chunks.count * (size_t)table->chunk_bits * self.row_words);
  ask_all(&self);
  TB_RESERVE(moves->run, table->rows, table_words(&self));
  fill_rows(&self);
  if (table->watch_words > 0)
    write_checks(&self);
  uint64_t move_work =
      WORK_A_PATTERN + (uint64_t)(moves->key_words + 2 * table->watch_words) + 2 * watch->items.count;
  uint64_t work = WORK_A_TABLE + table_words(&self) / 4 + move_work * (uint64_t)table->move_count +
                  WORK_A_PATTERN * watch->hopes.count;
  tb_checkpoint(moves->run, work);
  return work;
}

void tb_rank_table_free(tb_run *run, tb_rank_table *table) {
  TB_FREE_ALL(run, table->jumps.masks, table->chunks.at, table->rows.at, table->guards.at,
              table->move_checks.at, table->tested.at, table->columns.at, table->column_of.at,
              table->item_bits.at);
}
