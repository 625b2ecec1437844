#include "engines/elimination/pairs.h"

#include "runtime/heap.h"

enum { WORK_A_ROW = 8 };

static void find_masks(tb_pairing *pairing, const tb_matrix *matrix, const tb_tree_node *join) {
  tb_tree_key closing = {0};
  pairing->required = closing;
  for (int32_t i = join->open_count; i < join->item_count; i++) {
    int32_t item = join->items[i].item;
    tb_add_at(&closing, pairing->keys->places[item], 1);
    tb_add_at(&pairing->required, pairing->keys->places[item], (uint64_t)matrix->ranges[item].least);
  }
  for (int32_t w = 0; w < TB_MOST_TREE_KEY_WORDS; w++)
    pairing->kept.words[w] = pairing->is_root ? 0 : ~closing.words[w];
}

static bool make_room(tb_run *run, tb_pairing *pairing) {
  size_t rows = pairing->right->rows;
  if (rows > pairing->room) {
    tb_free(run, pairing->next_rows);
    pairing->next_rows = tb_try_alloc(run, 2 * rows, sizeof *pairing->next_rows);
    pairing->room = pairing->next_rows ? 2 * rows : 0;
  }
  pairing->groups.key_words = pairing->keys->words;
  pairing->groups.value_words = 1;
  return rows <= pairing->room && tb_index_try_reset(run, &pairing->groups, rows + 1);
}

bool tb_pair_up(tb_pairing *pairing, const tb_elimination_order *order, const tb_tree *tree,
                const tb_node_table *tables, int32_t join, const tb_tree_key *barred) {
  const tb_tree_node *node = &tree->nodes[join];
  int32_t words = pairing->keys->words;
  pairing->left = &tables[node->left];
  pairing->right = &tables[node->right];
  pairing->is_root = join == tree->node_count - 1;
  find_masks(pairing, order->matrix, node);
  if (!make_room(order->task->run, pairing))
    return false;
  for (uint32_t row = pairing->right->rows; row-- > 0;) {
    const uint64_t *key = pairing->right->keys + (size_t)row * words;
    tb_task_spend(order->task, WORK_A_ROW);
    if (tb_shares_bits(key, barred, words))
      continue;
    tb_tree_key has = {0};
    for (int32_t w = 0; w < words; w++)
      has.words[w] = key[w] & pairing->required.words[w];
    tb_index_record(&pairing->groups, pairing->groups.count)[words] = 0;
    uint64_t *first = tb_index_record(&pairing->groups, tb_index_add(&pairing->groups, has.words)) + words;
    pairing->next_rows[row] = (uint32_t)*first;
    *first = row + 1;
  }
  return true;
}

void tb_pairing_free(tb_run *run, tb_pairing *pairing) {
  tb_index_free(run, &pairing->groups);
  tb_free(run, pairing->next_rows);
}
