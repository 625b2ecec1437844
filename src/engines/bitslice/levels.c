#include "engines/bitslice/levels.h"

#include "engines/bitslice/guards.h"
#include "runtime/heap.h"
#include "runtime/table.h"

#include <string.h>

static size_t blocks_for(size_t nodes) {
  return (nodes + TB_BLOCK - 1) / TB_BLOCK;
}

static size_t record_bytes(const tb_keys *keys) {
  return (size_t)keys->record_words * sizeof(uint64_t);
}

static size_t candidate_bytes(const tb_keys *keys) {
  return (size_t)keys->option_words * sizeof(uint64_t);
}

static void copy_nodes(const tb_keys *keys, const tb_node_level *from, tb_node_level *to) {
  if (from->count == 0)
    return;
  memcpy(to->records, from->records, from->count * record_bytes(keys));
  memcpy(to->candidates, from->candidates, blocks_for(from->count) * candidate_bytes(keys));
}

static bool make_room(const tb_keys *keys, tb_node_level *level, size_t count) {
  if (count <= level->room)
    return true;
  tb_node_level grown = *level;
  grown.room = TB_MAX(count, 2 * level->room);
  size_t bytes = grown.room * record_bytes(keys) + blocks_for(grown.room) * candidate_bytes(keys);
  grown.records = grown.room <= INT32_MAX ? tb_try_alloc(keys->cover->run, bytes, 1) : NULL;
  if (!grown.records)
    return false;
  grown.candidates = tb_node_at(keys, &grown, grown.room);
  copy_nodes(keys, level, &grown);
  tb_level_free(keys, level);
  *level = grown;
  return true;
}

bool tb_level_extend(const tb_keys *keys, tb_node_level *level, size_t more) {
  if (!make_room(keys, level, level->count + more))
    return false;
  size_t old_blocks = blocks_for(level->count);
  level->count += more;
  if (blocks_for(level->count) > old_blocks)
    memset(tb_candidates_at(keys, level, old_blocks * TB_BLOCK), 0,
           (blocks_for(level->count) - old_blocks) * candidate_bytes(keys));
  return true;
}

bool tb_level_copy(const tb_keys *keys, const tb_node_level *from, tb_node_level *to) {
  to->count = 0;
  if (!make_room(keys, to, from->count))
    return false;
  copy_nodes(keys, from, to);
  to->count = from->count;
  to->fan_out = from->fan_out;
  to->is_merged = from->is_merged;
  return true;
}

void tb_level_free(const tb_keys *keys, tb_node_level *level) {
  tb_free(keys->cover->run, level->records);
  *level = (tb_node_level){0};
}

/* Moves a node down, to follow those that are kept. `last` is the one that was moved before it. */
static inline void keep(const tb_keys *keys, tb_node_level *level, size_t node, size_t kept, size_t last) {
  if (node == kept)
    return;
  for (int32_t word = 0; word < keys->record_words; word += TB_RECORD_GRAIN)
    memcpy(tb_node_at(keys, level, kept) + word, tb_node_at(keys, level, node) + word,
           TB_RECORD_GRAIN * sizeof(uint64_t));
  bool starts_block = kept % TB_BLOCK == 0;
  if (!starts_block && last / TB_BLOCK == node / TB_BLOCK)
    return;
  uint64_t *to = tb_candidates_at(keys, level, kept);
  const uint64_t *from = tb_candidates_at(keys, level, node);
  for (int32_t word = 0; word < keys->option_words; word++)
    to[word] = starts_block ? from[word] : to[word] | from[word];
}

void tb_level_thin(const tb_keys *keys, tb_node_level *level, size_t count) {
  for (size_t kept = 0, last = 0; kept < count; kept++) {
    /* A scattered place within each stretch keeps clear of any period in the level. */
    size_t first = kept * level->count / count, end = (kept + 1) * level->count / count;
    size_t node = first + (size_t)((tb_hash_step(0, kept + 1) >> 32) * (end - first) >> 32);
    keep(keys, level, node, kept, last);
    last = node;
  }
  level->count = count;
}

/* Merged parents have been through this, so only the fields of the last option are looked at. */
static void forget(const tb_keys *keys, const tb_node_level *level, bool parents_are_merged) {
  int32_t all = keys->guarded_of.count - 1;
  if (tb_list_length(&keys->guarded_of, all) == 0)
    return;
  for (size_t node = 0; node < level->count; node++) {
    uint64_t *record = tb_node_at(keys, level, node);
    int32_t last_option = (int32_t)*tb_link_of(keys, record);
    tb_forget_fields(keys, parents_are_merged ? last_option : all, record);
  }
}

void tb_level_merge(const tb_keys *keys, tb_node_level *level, bool parents_are_merged,
                    tb_merge_table *table) {
  enum { SLOTS_A_NODE = 8 }; /* so few collide that the branch is foreseen */
  size_t room = SLOTS_A_NODE * level->count;
  if (room > table->room) {
    tb_free(keys->cover->run, table->numbers);
    table->numbers = tb_try_alloc(keys->cover->run, 2 * room, sizeof *table->numbers);
    table->room = table->numbers ? 2 * room : 0;
  }
  if (!table->numbers)
    return;
  tb_index index = {.key_words = keys->key_words,
                    .value_words = keys->record_words - keys->key_words,
                    .records = level->records,
                    .room = room / 2,
                    .slots = table->numbers};
  memset(index.slots, 0xff, room * sizeof *index.slots); /* TB_NO_NUMBER */
  forget(keys, level, parents_are_merged);
  for (size_t node = 0, last = 0; node < level->count; node++) {
    uint64_t *record = tb_node_at(keys, level, node), weight = *tb_weight_of(keys, record);
    uint32_t *slot = tb_index_probe(&index, record);
    uint64_t *sum = *slot == TB_NO_NUMBER ? NULL : tb_weight_of(keys, tb_node_at(keys, level, *slot));
    if (sum && *sum <= UINT64_MAX - weight) {
      *sum += weight;
      continue;
    }
    *slot = (uint32_t)index.count;
    keep(keys, level, node, index.count++, last);
    last = node;
  }
  level->count = index.count;
  level->is_merged = true;
}
