/* The nodes of one depth that a search holds at a time. Any thread may work on a level of its own. */
#ifndef TB_ENGINES_BITSLICE_LEVELS_H
#define TB_ENGINES_BITSLICE_LEVELS_H

#include "engines/bitslice/keys.h"

enum { TB_BLOCK = 512 }; /* nodes */

typedef struct tb_node_level {
  uint64_t *records;
  /* By block: a bit for each option that was live in a parent of its nodes. No other can be live in them. */
  uint64_t *candidates;
  size_t count, room;
  size_t next;    /* the first that is not expanded yet */
  size_t fan_out; /* about how many of its nodes came from one parent, and at least 1; or 0 at first */
  bool is_merged;
} tb_node_level;

static inline uint64_t *tb_node_at(const tb_keys *keys, const tb_node_level *level, size_t node) {
  return level->records + node * (size_t)keys->record_words;
}

static inline uint64_t *tb_candidates_at(const tb_keys *keys, const tb_node_level *level, size_t node) {
  return level->candidates + node / TB_BLOCK * (size_t)keys->option_words;
}

static inline void tb_level_clear(tb_node_level *level) {
  level->count = level->next = 0;
  level->is_merged = false;
}

/* Adds so many nodes, for the caller to write. New blocks have no candidates. False at the memory limit. */
bool tb_level_extend(const tb_keys *keys, tb_node_level *level, size_t more);
bool tb_level_copy(const tb_keys *keys, const tb_node_level *from, tb_node_level *to);
void tb_level_free(const tb_keys *keys, tb_node_level *level);

/* Keeps so many nodes, evenly spread. */
void tb_level_thin(const tb_keys *keys, tb_node_level *level, size_t count);

/* Scratch space for merging, which grows as needed. */
typedef struct tb_merge_table {
  uint32_t *numbers;
  size_t room;
} tb_merge_table;

/* Keeps one node of each key, with the weight of them all. It does nothing if memory is short. */
void tb_level_merge(const tb_keys *keys, tb_node_level *level, bool parents_are_merged,
                    tb_merge_table *table);

#endif
