/* The pairs of rows, one from each child's table, that make a row of a join: they use no item too often, and
 * each item that closes there often enough. */
#ifndef TB_ENGINES_ELIMINATION_PAIRS_H
#define TB_ENGINES_ELIMINATION_PAIRS_H

#include "engines/elimination/keys.h"
#include "runtime/table.h"

/* A row for each key that the options below a node can have. A leaf has one for none of its options, and then
 * one for each. */
typedef struct tb_node_table {
  uint64_t *keys;
  uint64_t *values; /* for count the number of such sets, lowest limb first; for pack the best worth */
  uint32_t rows;
  int32_t value_words, value_bits; /* enough for every value */
} tb_node_table;

/* The right rows are grouped by their `required` bits, so a left row meets only those with all that it lacks.
 */
typedef struct tb_pairing {
  const tb_tree_keys *keys;
  const tb_node_table *left, *right;
  tb_tree_key required, kept; /* the bits that a pair must have, and those that stay open */
  bool is_root;               /* where the counters must be at their least */
  tb_index groups;            /* each with the number of its first row, plus 1 */
  uint32_t *next_rows;        /* by right row: the next of its group, plus 1 */
  size_t room;
} tb_pairing;

/* Sets a pairing, which starts zeroed but for its keys, to a join. Right rows with a `barred` bit are left
 * out. False if there is no memory. */
bool tb_pair_up(tb_pairing *pairing, const tb_elimination_order *order, const tb_tree *tree,
                const tb_node_table *tables, int32_t join, const tb_tree_key *barred);
void tb_pairing_free(tb_run *run, tb_pairing *pairing);

TB_KERNEL bool tb_shares_bits(const uint64_t *key, const tb_tree_key *bits, int32_t words) {
  uint64_t shared = 0;
  for (int32_t w = 0; w < words; w++)
    shared |= key[w] & bits->words[w];
  return shared != 0;
}

/* 1 more than the first right row that may suit a left key, or 0. */
TB_KERNEL uint32_t tb_first_partner(const tb_pairing *pairing, const uint64_t *left, int32_t words) {
  tb_index groups = pairing->groups;
  groups.key_words = words;
  groups.value_words = 1;
  tb_tree_key lacking = {0};
  for (int32_t w = 0; w < words; w++)
    lacking.words[w] = pairing->required.words[w] & ~left[w];
  const uint64_t *first = tb_index_find(&groups, lacking.words);
  return first ? (uint32_t)*first : 0;
}

/* Whether the two go together. If so, `joined` is their key at the join. */
TB_KERNEL bool tb_join_keys(const tb_pairing *pairing, const uint64_t *left, const uint64_t *right,
                            uint64_t *joined, int32_t words) {
  const tb_tree_keys *keys = pairing->keys;
  uint64_t faults = 0;
  for (int32_t w = 0; w < words; w++) {
    uint64_t sum = left[w] + right[w];
    faults |= left[w] & right[w] & keys->singles.words[w];
    faults |= (sum + keys->over_most.words[w]) & keys->guards.words[w];
    if (pairing->is_root)
      faults |= ~(sum + keys->at_least.words[w]) & keys->guards.words[w];
    joined[w] = sum & pairing->kept.words[w];
  }
  return faults == 0;
}

#endif
