/* Dynamic programming over the tree, from the leaves up. What the options below a node leave for the others
 * depends only on their key, so sets with the same key are merged into one row. */
#ifndef TB_ENGINES_ELIMINATION_TABLES_H
#define TB_ENGINES_ELIMINATION_TABLES_H

#include "engines/elimination/pairs.h"

typedef enum tb_table_values { TB_NO_VALUES, TB_COUNTS, TB_BEST_WORTHS } tb_table_values;

/* It must not move. */
typedef struct tb_tree_tables {
  const tb_elimination_order *order;
  tb_tree tree;
  tb_tree_keys keys;
  tb_table_values kind;
  bool keeps_values;     /* of nodes that are joined, for the way down */
  tb_node_table *tables; /* by node */
  int32_t done;          /* nodes */
  uint64_t bytes;        /* of their tables */
  /* The join that is being made, if `is_joining`. */
  bool is_joining;
  tb_pairing pairing;
  uint32_t left_row;
  tb_index rows;
} tb_tree_tables;

/* False if the keys would be too long. It is to be freed either way. */
bool tb_start_tables(tb_tree_tables *self, const tb_elimination_order *order, tb_table_values kind,
                     bool keeps_values);
/* It has finished at the root, or at the first table without rows. It gives up if memory is short. */
tb_outcome tb_fill_tables(tb_tree_tables *self, uint64_t until);
void tb_free_tables(tb_tree_tables *self);

/* Once it has finished: it has no rows if there is no tiling, and else one. */
static inline const tb_node_table *tb_last_table(const tb_tree_tables *self) {
  return &self->tables[self->done - 1];
}

static inline const uint64_t *tb_value_in(const tb_node_table *table, uint32_t row) {
  return table->values + (size_t)row * (size_t)table->value_words;
}

/* Adds the product of a pair's counts to a sum, which must have the limbs for it. */
void tb_add_pair_count(uint64_t *sum, int32_t limbs, const tb_pairing *pairing, uint32_t left,
                       uint32_t right);

#endif
