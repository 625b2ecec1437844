/* A key says what a set of options below a node uses of the items that are open there.
 *
 * An item that is used at most once has a bit, which it shares with items that are never at the same node.
 * Any other has a counter for good. So the key of two sets together is the sum of their keys. */
#ifndef TB_ENGINES_ELIMINATION_KEYS_H
#define TB_ENGINES_ELIMINATION_KEYS_H

#include "engines/elimination/tree.h"

enum { TB_MOST_TREE_KEY_WORDS = 4 };

typedef struct tb_tree_key {
  uint64_t words[TB_MOST_TREE_KEY_WORDS];
} tb_tree_key;

typedef struct tb_tree_keys {
  int32_t words;
  int32_t *places;     /* by item: its bit, or the lowest of its counter */
  tb_tree_key singles; /* the bits that are no counter's */
  /* Each counter has a guard bit above it, which is set if it is over its most once `over_most` is added, and
   * if it is at its least once `at_least` is. */
  tb_tree_key guards, over_most, at_least;
} tb_tree_keys;

/* False, with nothing to free, if they would be too long. */
bool tb_lay_out_keys(tb_tree_keys *keys, const tb_cover *cover, const tb_matrix *matrix, const tb_tree *tree);
tb_tree_key tb_key_of_option(const tb_tree_keys *keys, const tb_cover *cover, const tb_matrix *matrix,
                             int32_t option);

static inline void tb_add_at(tb_tree_key *key, int32_t place, uint64_t value) {
  key->words[place / 64] += value << place % 64;
}

#endif
