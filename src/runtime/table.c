#include "runtime/table.h"

#include "runtime/context.h"
#include "runtime/work.h"

#include <string.h>

enum {
  NEIGHBOURHOOD = 8, /* a key lies in its home slot or in one of those that follow */
  FIRST_BYTES = 4096,
};

static size_t record_bytes(const tb_index *index) {
  return (size_t)(index->key_words + index->value_words) * sizeof(uint64_t);
}

bool tb_index_try_reset(tb_run *run, tb_index *index, size_t room) {
  size_t all_slot_bytes = 2 * room * sizeof *index->slots;
  size_t bytes = (room + 1) * record_bytes(index) + all_slot_bytes;
  if (bytes > index->bytes) {
    bytes = TB_MAX(bytes, index->bytes + index->bytes / 2);
    tb_index_free(run, index);
    index->records = room < TB_NO_NUMBER ? tb_try_alloc(run, bytes, 1) : NULL;
    if (!index->records)
      return false;
    index->bytes = bytes;
  }
  index->count = 0;
  index->room = room;
  index->slots = memset(tb_index_record(index, room + 1), 0xff, all_slot_bytes);
  return true;
}

TB_KERNEL void add_all(tb_index *shared, const uint64_t *records, size_t count, int32_t key_words,
                       int32_t value_words) {
  tb_index index = *shared;
  index.key_words = key_words;
  index.value_words = value_words;
  for (size_t i = 0; i < count; i++, records += key_words + value_words) {
    uint64_t *record = tb_index_record(&index, tb_index_add(&index, records));
    tb_copy_words(record + key_words, records + key_words, value_words);
  }
  shared->count = index.count;
}

void tb_index_add_all(tb_index *index, const uint64_t *records, size_t count) {
  if (index->key_words == 1 && index->value_words == 0)
    add_all(index, records, count, 1, 0);
  else if (index->key_words == 1 && index->value_words == 1)
    add_all(index, records, count, 1, 1);
  else
    add_all(index, records, count, index->key_words, index->value_words);
}

bool tb_index_try_grow(tb_run *run, tb_index *index, size_t more) {
  enum { LEAST_ROOM = 8, GROWTH = 2, RECORDS_A_POLL = 1 << 16 };
  tb_index grown = {.key_words = index->key_words, .value_words = index->value_words};
  if (!tb_index_try_reset(run, &grown, TB_MAX(GROWTH * (index->count + more), LEAST_ROOM)))
    return false;
  for (size_t done = 0; done < index->count; done += RECORDS_A_POLL) {
    if (done > 0 && !tb_keep_going(run)) {
      tb_index_free(run, &grown);
      return false;
    }
    tb_index_add_all(&grown, tb_index_record(index, done), TB_MIN(index->count - done, RECORDS_A_POLL));
  }
  tb_index_free(run, index);
  *index = grown;
  return true;
}

static void insist(tb_run *run, const tb_index *index, bool has_room) {
  if (!has_room) {
    tb_stop(run, TB_MEMORY_LIMIT);
    tb_escape(run);
  }
  tb_checkpoint(run, TB_WORK_COPY * index->room + TB_WORK_SCATTER * index->count);
}

void tb_index_reset(tb_run *run, tb_index *index, size_t room) {
  insist(run, index, tb_index_try_reset(run, index, room));
}

void tb_index_grow(tb_run *run, tb_index *index, size_t more) {
  insist(run, index, tb_index_try_grow(run, index, more));
}

void tb_index_free(tb_run *run, tb_index *index) {
  tb_free(run, index->records);
  *index = (tb_index){.key_words = index->key_words, .value_words = index->value_words};
}

static size_t slot_bytes(const tb_table *table) {
  return (size_t)table->slot_words * sizeof(uint64_t);
}

/* Slower than tb_key_hash, but a table uses the low bits too. What it forgets, and so the nodes of `memo` at
 * a cap, depend on this. */
static uint64_t hash_key(const tb_table *table, const uint64_t *key) {
  uint64_t hash = 0;
  for (int32_t i = 0; i < table->key_words; i++)
    hash = tb_mix(hash + key[i]);
  return hash;
}

/* The slot that has the key, or else an empty one, or else one to give up. */
static uint64_t *slot_for(const tb_table *table, const uint64_t *key) {
  uint64_t hash = hash_key(table, key);
  uint64_t *home = table->slots + (hash & (table->capacity - 1)) * table->slot_words;
  for (uint64_t *slot = home; slot < home + NEIGHBOURHOOD * table->slot_words; slot += table->slot_words)
    if (slot[0] == 0 || tb_same_words(slot, key, table->key_words))
      return slot;
  return home + (hash >> 32) % NEIGHBOURHOOD * table->slot_words;
}

tb_table tb_table_new(tb_run *run, int32_t key_words, int32_t value_words, uint64_t most_bytes) {
  tb_table table = {run, .capacity = 1, .most_capacity = 1, .key_words = key_words,
                    .slot_words = key_words + value_words};
  while (table.most_capacity <= most_bytes / slot_bytes(&table) / 2)
    table.most_capacity *= 2;
  while (table.capacity < table.most_capacity && table.capacity * slot_bytes(&table) < FIRST_BYTES)
    table.capacity *= 2;
  table.slots = tb_alloc(run, table.capacity + NEIGHBOURHOOD, slot_bytes(&table));
  return table;
}

/* At the memory limit the table stays as it is, since it only ever saves work. */
static void grow(tb_table *table) {
  tb_table grown = *table;
  grown.capacity *= 2;
  grown.slots = tb_try_alloc(table->run, grown.capacity + NEIGHBOURHOOD, slot_bytes(table));
  if (!grown.slots) {
    table->most_capacity = table->capacity;
    return;
  }
  for (size_t i = 0; i < table->capacity + NEIGHBOURHOOD; i++) {
    const uint64_t *slot = table->slots + i * table->slot_words;
    if (slot[0] != 0)
      memcpy(slot_for(&grown, slot), slot, slot_bytes(table));
    if (!tb_spend(table->run, TB_WORK_SCATTER * (uint64_t)table->slot_words))
      return; /* freeing now would only make the stop later */
  }
  tb_free(table->run, table->slots);
  *table = grown;
}

uint64_t *tb_table_find(const tb_table *table, const uint64_t *key) {
  uint64_t *slot = slot_for(table, key);
  return tb_same_words(slot, key, table->key_words) ? slot + table->key_words : NULL;
}

uint64_t *tb_table_put(tb_table *table, const uint64_t *key) {
  if (2 * table->used >= table->capacity && table->capacity < table->most_capacity && !tb_stopped(table->run))
    grow(table);
  uint64_t *slot = slot_for(table, key);
  table->used += slot[0] == 0;
  tb_copy_words(slot, key, table->key_words);
  return slot + table->key_words;
}
