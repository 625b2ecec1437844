/* Testing a word against 64 patterns at once, with one table look-up for each of its bytes. */
#ifndef TB_ENGINES_COUNT_PATTERN_TABLE_H
#define TB_ENGINES_COUNT_PATTERN_TABLE_H

#include "engines/count/pin.h"

enum {
  TB_TABLE_PATTERNS = 64,
  TB_KEYS_FOR_TABLES = 128, /* from here on, tables take less time than they save */
};

typedef struct tb_pattern_table {
  int32_t bytes;
  uint64_t allowed[8][256]; /* by byte and its value: the patterns that it agrees with */
} tb_pattern_table;

typedef struct tb_patterns {
  int32_t count;
  uint64_t need_clear[64], need_set[64]; /* by bit of the word: the patterns that ask this of it */
} tb_patterns;

/* The next pattern: these bits of a word are clear, and those set. */
void tb_add_pattern(tb_patterns *all, uint64_t clear, uint64_t set);
/* For words of so many bits. */
void tb_tabulate_patterns(tb_pattern_table *table, const tb_patterns *all, int32_t key_bits);

typedef struct tb_rank_tables {
  tb_pattern_table dead_ends;    /* first words that no tiling extends, once the rank's cell is covered */
  tb_pattern_table open_moves[]; /* one for each 64 moves: the first words that they do not clash with */
} tb_rank_tables;

static inline size_t tb_rank_tables_bytes(const tb_key_moves *moves) {
  return sizeof(tb_rank_tables) + (size_t)tb_words_for(moves->most_moves) * sizeof(tb_pattern_table);
}

/* For the moves that are listed. */
void tb_tabulate_rank(tb_rank_tables *tables, const tb_key_moves *moves, const tb_pin *pin, int32_t rank);

/* For a word of at most 24 bits. */
static inline uint64_t tb_match_short_patterns(const tb_pattern_table *table, uint32_t word) {
  return table->allowed[0][word & 255] & table->allowed[1][word >> 8 & 255] & table->allowed[2][word >> 16];
}

static inline uint64_t tb_match_patterns(const tb_pattern_table *table, uint64_t word) {
  uint64_t matches = table->allowed[0][word & 255] & table->allowed[1][word >> 8 & 255] &
                     table->allowed[2][word >> 16 & 255] & table->allowed[3][word >> 24 & 255];
  if (table->bytes > 4)
    matches &= table->allowed[4][word >> 32 & 255] & table->allowed[5][word >> 40 & 255] &
               table->allowed[6][word >> 48 & 255] & table->allowed[7][word >> 56];
  return matches;
}

/* Of 64 moves from `first`, those that do not clash with the first word of a key. `tables` may be NULL. */
TB_KERNEL uint64_t tb_open_moves(const tb_key_moves *moves, const tb_rank_tables *tables, int32_t first,
                                 uint64_t word) {
  if (tables)
    return tb_match_patterns(&tables->open_moves[first / TB_TABLE_PATTERNS], word);
  int32_t end = TB_MIN(first + TB_TABLE_PATTERNS, moves->count);
  uint64_t open = 0;
  for (int32_t i = end - 1; i >= first; i--)
    open = 2 * open + !(word & moves->list[i].clash);
  return open;
}

#endif
