#include "engines/elimination/descent.h"

#include "engines/count/unrank.h"
#include "runtime/context.h"
#include "runtime/heap.h"

#include <gmp.h>
#include <string.h>

enum { WORK_A_ROW = 4, WORK_A_PAIR = 4 };

typedef struct {
  tb_tree_tables *tables;
  uint64_t *random;
  uint32_t *rows;        /* by node: the one that is chosen, */
  uint64_t *numbers;     /* and which of its sets of options */
  uint64_t *drawn, *sum; /* for a draw: a number below the row's count, and the counts of the pairs so far */
} tree_descent;

static void draw_below(tree_descent *self, const tb_node_table *table, uint32_t row) {
  tb_tilings count = {.limbs = (uint64_t *)tb_value_in(table, row), .limb_count = table->value_words};
  memset(self->drawn, 0, (size_t)count.limb_count * sizeof *self->drawn);
  memset(self->sum, 0, (size_t)count.limb_count * sizeof *self->sum);
  tb_trim(&count);
  tb_random_number_below(count, self->random, self->drawn);
}

/* A count that is too long for one word is above every number. */
static uint64_t count_in_a_word(const tb_node_table *table, uint32_t row) {
  tb_tilings count = {.limbs = (uint64_t *)tb_value_in(table, row), .limb_count = table->value_words};
  tb_trim(&count);
  return count.limb_count > 1 ? UINT64_MAX : count.limbs[0];
}

/* The pairs share out the numbers of their row. Within a pair's share, a number has a digit for each side. */
static bool has_the_number(tree_descent *self, int32_t join, uint32_t left, uint32_t right) {
  const tb_pairing *pairing = &self->tables->pairing;
  uint64_t number = self->numbers[join], rights = count_in_a_word(pairing->right, right);
  uint64_t lefts = count_in_a_word(pairing->left, left);
  if (number / rights >= lefts) {
    self->numbers[join] -= lefts * rights;
    return false;
  }
  self->numbers[self->tables->tree.nodes[join].left] = number / rights;
  self->numbers[self->tables->tree.nodes[join].right] = number % rights;
  return true;
}

static bool is_chosen(tree_descent *self, int32_t join, uint32_t left, uint32_t right) {
  const tb_pairing *pairing = &self->tables->pairing;
  const tb_node_table *table = &self->tables->tables[join];
  if (self->tables->kind == TB_BEST_WORTHS)
    return pairing->left->values[left] + pairing->right->values[right] == table->values[self->rows[join]];
  if (!self->random)
    return self->numbers[join] == 0 || has_the_number(self, join, left, right);
  tb_add_pair_count(self->sum, table->value_words, pairing, left, right);
  return mpn_cmp((mp_srcptr)self->sum, (mp_srcptr)self->drawn, table->value_words) > 0;
}

/* The bits that stay open, and that the row does not have. */
static tb_tree_key barred_bits(const tb_tree_tables *tables, int32_t join, const uint64_t *key) {
  const tb_tree_node *node = &tables->tree.nodes[join];
  tb_tree_key barred = {0};
  for (int32_t i = 0; i < node->open_count; i++)
    tb_add_at(&barred, tables->keys.places[node->items[i].item], 1);
  for (int32_t w = 0; w < tables->keys.words; w++)
    barred.words[w] &= ~key[w];
  return barred;
}

static void choose_pair(tree_descent *self, int32_t join) {
  tb_tree_tables *tables = self->tables;
  tb_task *task = tables->order->task;
  tb_pairing *pairing = &tables->pairing;
  const tb_node_table *table = &tables->tables[join];
  int32_t words = tables->keys.words;
  const uint64_t *wanted = table->keys + (size_t)self->rows[join] * words;
  tb_tree_key barred = barred_bits(tables, join, wanted), joined = {0};
  if (!tb_pair_up(pairing, tables->order, &tables->tree, tables->tables, join, &barred)) {
    tb_stop(task->run, TB_MEMORY_LIMIT);
    tb_escape(task->run);
  }
  if (self->random)
    draw_below(self, table, self->rows[join]);
  for (uint32_t left = 0;; left++) {
    const uint64_t *key = pairing->left->keys + (size_t)left * words;
    uint32_t next = tb_shares_bits(key, &barred, words) ? 0 : tb_first_partner(pairing, key, words);
    uint64_t pairs = 0;
    for (; next != 0; next = pairing->next_rows[next - 1], pairs++)
      if (tb_join_keys(pairing, key, pairing->right->keys + (size_t)(next - 1) * words, joined.words,
                       words) &&
          tb_same_words(joined.words, wanted, words) && is_chosen(self, join, left, next - 1)) {
        self->rows[tables->tree.nodes[join].left] = left;
        self->rows[tables->tree.nodes[join].right] = next - 1;
        return;
      }
    tb_task_spend(task, WORK_A_ROW + WORK_A_PAIR * pairs);
  }
}

int32_t tb_descend(tb_tree_tables *tables, uint64_t *random, uint64_t number, tb_move *moves) {
  tb_run *run = tables->order->task->run;
  const tb_tree *tree = &tables->tree;
  int32_t limbs = 0, count = 0;
  for (int32_t node = 0; random && node < tree->node_count; node++)
    limbs = TB_MAX(limbs, tables->tables[node].value_words);
  tree_descent self = {.tables = tables, .random = random, .rows = TB_NEW(run, uint32_t, tree->node_count)};
  self.numbers = TB_NEW(run, uint64_t, tree->node_count);
  self.numbers[tree->node_count - 1] = number;
  self.drawn = TB_NEW(run, uint64_t, limbs);
  self.sum = TB_NEW(run, uint64_t, limbs);
  for (int32_t at = tree->node_count - 1; at > TB_UNIT_NODE; at--) {
    const tb_tree_node *node = &tree->nodes[at];
    int32_t row = (int32_t)self.rows[at];
    if (node->left != TB_NO_NODE)
      choose_pair(&self, at);
    else if (row > 0)
      moves[count++] = tables->order->matrix->moves[tree->leaf_options[node->options.first + row - 1]];
  }
  TB_FREE_ALL(run, self.rows, self.numbers, self.drawn, self.sum);
  return count;
}
