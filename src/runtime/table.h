/* Hashing, for keys of one word or many. Whole keys are compared, so a hit is never false.
 *
 * A tb_index keeps all that it is given. A tb_table has a cap on its memory, and forgets to stay within it.
 */
#ifndef TB_RUNTIME_TABLE_H
#define TB_RUNTIME_TABLE_H

#include "runtime/cpu.h"
#include "runtime/numbers.h"

#include <tilebench/strategy.h>

/* Adds a word to a hash, which starts as 0. Only the high bits depend on all of the key. */
TB_KERNEL uint64_t tb_hash_step(uint64_t hash, uint64_t word) {
  return (hash ^ hash >> 32 ^ word) * UINT64_C(0x9e3779b97f4a7c15);
}

TB_KERNEL uint64_t tb_key_hash(const uint64_t *key, int32_t words) {
  uint64_t hash = tb_hash_step(0, key[0]);
  for (int32_t i = 1; i < words; i++)
    hash = tb_hash_step(hash, key[i]);
  return hash;
}

TB_KERNEL bool tb_same_words(const uint64_t *a, const uint64_t *b, int32_t count) {
  for (int32_t i = 0; i < count; i++)
    if (a[i] != b[i])
      return false;
  return true;
}

/* For a word or two, where a call of memcpy would cost more than the copy. */
TB_KERNEL void tb_copy_words(uint64_t *to, const uint64_t *from, int32_t count) {
  for (int32_t i = 0; i < count; i++)
    to[i] = from[i];
}

/* Numbers different keys from 0, in the order that they are added. It starts as {.key_words = ...}, with
 * `value_words` if wanted. A hot loop works on a local copy, and may set the widths of that to constants. */
typedef struct tb_index {
  int32_t key_words, value_words;
  uint64_t *records; /* by number: a key, and then its value. One more is scratch space. */
  size_t count, room;
  uint32_t *slots; /* twice `room`, each a number or TB_NO_NUMBER */
  size_t bytes;    /* of the one block that holds the records and the slots */
} tb_index;

#define TB_NO_NUMBER UINT32_MAX

/* Any thread. Empties the index, and gives it room for so many keys. False at the memory limit. */
bool tb_index_try_reset(tb_run *run, tb_index *index, size_t room);
/* Any thread. Makes room for so many more keys. At a limit it changes nothing, and returns false. */
bool tb_index_try_grow(tb_run *run, tb_index *index, size_t more);
/* The same, but they leave the solver at a limit. */
void tb_index_reset(tb_run *run, tb_index *index, size_t room);
void tb_index_grow(tb_run *run, tb_index *index, size_t more);
void tb_index_free(tb_run *run, tb_index *index);

static inline void tb_index_reserve(tb_run *run, tb_index *index, size_t more) {
  if (index->count + more > index->room)
    tb_index_grow(run, index, more);
}

TB_KERNEL uint64_t *tb_index_record(const tb_index *index, size_t number) {
  return index->records + number * (size_t)(index->key_words + index->value_words);
}

TB_KERNEL size_t tb_home_slot(const tb_index *index, const uint64_t *key) {
  return (size_t)((unsigned __int128)tb_key_hash(key, index->key_words) * (2 * index->room) >> 64);
}

TB_KERNEL size_t tb_next_slot(const tb_index *index, size_t slot) {
  return slot + 1 < 2 * index->room ? slot + 1 : 0;
}

/* The slot that has the key's number, or else the empty one that would. `room` must not be 0.
 *
 * Whether a key is new is as good as random, so only a collision branches: the key is first copied to the
 * scratch record, and an empty slot leads there. */
TB_KERNEL uint32_t *tb_index_slot(tb_index *index, const uint64_t *key) {
  tb_copy_words(tb_index_record(index, index->count), key, index->key_words);
  for (size_t slot = tb_home_slot(index, key);; slot = tb_next_slot(index, slot)) {
    uint32_t number = TB_MIN(index->slots[slot], (uint32_t)index->count);
    if (__builtin_expect(tb_same_words(tb_index_record(index, number), key, index->key_words), 1))
      return &index->slots[slot];
  }
}

/* As tb_index_slot, for long keys: it copies nothing, so tb_index_fill needs the key in the scratch record.
 */
TB_KERNEL uint32_t *tb_index_probe(const tb_index *index, const uint64_t *key) {
  size_t slot = tb_home_slot(index, key);
  while (index->slots[slot] != TB_NO_NUMBER &&
         !tb_same_words(tb_index_record(index, index->slots[slot]), key, index->key_words))
    slot = tb_next_slot(index, slot);
  return &index->slots[slot];
}

/* Returns the number of the key that was just looked for, and adds the key if it is new. */
TB_KERNEL uint32_t tb_index_fill(tb_index *index, uint32_t *slot) {
  uint32_t number = TB_MIN(*slot, (uint32_t)index->count);
  *slot = number;
  index->count += number == (uint32_t)index->count;
  return number;
}

/* The number of a key, for which there must be room. A new key gets the old `count`, and the value that the
 * scratch record holds. */
TB_KERNEL uint32_t tb_index_add(tb_index *index, const uint64_t *key) {
  return tb_index_fill(index, tb_index_slot(index, key));
}

/* The same, where a record is one word. */
TB_KERNEL uint32_t tb_index_number(tb_index *index, uint64_t key) {
  tb_index words = *index;
  words.key_words = 1;
  words.value_words = 0;
  uint32_t number = tb_index_add(&words, &key);
  index->count = words.count;
  return number;
}

/* Adds whole records, for which there must be room. */
void tb_index_add_all(tb_index *index, const uint64_t *records, size_t count);

/* The value under a key, or NULL. */
TB_KERNEL uint64_t *tb_index_find(const tb_index *index, const uint64_t *key) {
  if (index->count == 0)
    return NULL;
  uint32_t number = *tb_index_probe(index, key);
  return number == TB_NO_NUMBER ? NULL : tb_index_record(index, number) + index->key_words;
}

/* It starts small, and grows to its cap. The first word of a key is never 0. */
typedef struct {
  tb_run *run;
  uint64_t *slots; /* each a key and then a value */
  size_t capacity, most_capacity, used;
  int32_t key_words, slot_words;
} tb_table;

tb_table tb_table_new(tb_run *run, int32_t key_words, int32_t value_words, uint64_t most_bytes);
/* The value under a key, or NULL. It is valid until the next tb_table_put. */
uint64_t *tb_table_find(const tb_table *table, const uint64_t *key);
/* Where to write the value for a key. */
uint64_t *tb_table_put(tb_table *table, const uint64_t *key);

#endif
