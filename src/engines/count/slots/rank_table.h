/* All that a sweep asks of a key at one rank, answered by one table look-up for each chunk of its bits.
 *
 * The answer is a row of bits, each of which says that the key matches some pattern:
 *   bit i, for a jump of i      the cell i ranks on is open
 *   from TB_FIRST_MOVE_BIT      the moves that the key allows
 *   from the next word          for each watched item: its hopes, whether it needs none, and a guard of 0
 *
 * A move masks out the hopes that it ends. Adding ones then carries into the guard of each item with any. */
#ifndef TB_ENGINES_COUNT_SLOTS_RANK_TABLE_H
#define TB_ENGINES_COUNT_SLOTS_RANK_TABLE_H

#include "engines/count/slots/watch.h"

enum { TB_FIRST_MOVE_BIT = TB_LONGEST_JUMP + 1, TB_VECTOR_WORDS = 4 };

typedef uint64_t tb_row_vector __attribute__((vector_size(8 * TB_VECTOR_WORDS), aligned(8), may_alias));

typedef struct tb_key_chunk {
  int32_t word, shift;
} tb_key_chunk;

typedef struct tb_rank_table {
  int32_t first_move, move_count; /* among all the moves */
  tb_jumps jumps;
  int32_t move_words, row_words; /* the second is a whole number of vectors */
  int32_t chunk_bits;
  TB_LIST(tb_key_chunk) chunks;
  tb_words rows; /* by chunk and its value: the patterns that it agrees with */
  /* The end of a row that has the hopes, in whole vectors. It is empty if nothing is watched. */
  int32_t watch_words;
  tb_words guards;
  tb_words move_checks; /* by move: the mask, and then the ones */
  /* Scratch space. */
  tb_words tested, columns;
  tb_numbers column_of, item_bits;
} tb_rank_table;

/* Makes it the table of this rank, of a size that so many keys repay. Returns its work. */
uint64_t tb_tabulate_slots(tb_rank_table *table, const tb_slot_moves *moves, const tb_watch *watch,
                           int32_t rank, size_t keys);
void tb_rank_table_free(tb_run *run, tb_rank_table *table);

#endif
