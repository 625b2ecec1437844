#include "engines/elimination/tables.h"

#include "runtime/heap.h"

#include <gmp.h>
#include <string.h>

enum { WORK_A_TABLE = 150, WORK_A_LEFT_ROW = 10, WORK_A_PAIR = 3, WORK_A_MERGE = 12, CACHED_ROWS = 1 << 16 };

bool tb_start_tables(tb_tree_tables *self, const tb_elimination_order *order, tb_table_values kind,
                     bool keeps_values) {
  const tb_cover *cover = order->task->cover;
  *self = (tb_tree_tables){.order = order, .kind = kind, .keeps_values = keeps_values};
  self->tree = tb_tree_new(order);
  self->tables = TB_NEW(cover->run, tb_node_table, self->tree.node_count);
  self->pairing.keys = &self->keys;
  return tb_lay_out_keys(&self->keys, cover, order->matrix, &self->tree);
}

void tb_free_tables(tb_tree_tables *self) {
  tb_run *run = self->order->task->run;
  for (int32_t node = 0; node < self->tree.node_count; node++)
    TB_FREE_ALL(run, self->tables[node].keys, self->tables[node].values);
  tb_pairing_free(run, &self->pairing);
  tb_index_free(run, &self->rows);
  tb_tree_free(run, &self->tree);
  TB_FREE_ALL(run, self->tables, self->keys.places);
}

static bool may_take(const tb_tree_tables *self, uint64_t bytes) {
  tb_task *task = self->order->task;
  return task->is_alone ||
         tb_fits_share(task->run, self->bytes + self->rows.bytes + bytes, tb_task_bytes(task));
}

/* The next table, zeroed, or NULL if there is no memory. */
static tb_node_table *new_table(tb_tree_tables *self, size_t rows, int32_t value_bits) {
  tb_task *task = self->order->task;
  tb_node_table *table = &self->tables[self->done];
  *table = (tb_node_table){
      .rows = (uint32_t)rows, .value_words = tb_words_for(value_bits), .value_bits = value_bits};
  uint64_t bytes = rows * (uint64_t)(self->keys.words + table->value_words) * sizeof(uint64_t);
  if (!may_take(self, bytes))
    return NULL;
  self->bytes += bytes;
  table->keys = tb_try_alloc(task->run, rows * (size_t)self->keys.words, sizeof(uint64_t));
  table->values = tb_try_alloc(task->run, rows * (size_t)table->value_words, sizeof(uint64_t));
  tb_task_spend(task, WORK_A_TABLE + bytes / 2);
  return table->keys && table->values ? table : NULL;
}

static bool fill_leaf(tb_tree_tables *self, tb_range options) {
  static const int32_t VALUE_BITS[] = {[TB_NO_VALUES] = 0, [TB_COUNTS] = 1, [TB_BEST_WORTHS] = 64};
  const tb_matrix *matrix = self->order->matrix;
  int32_t words = self->keys.words;
  tb_node_table *table = new_table(self, (size_t)(options.end - options.first) + 1, VALUE_BITS[self->kind]);
  for (uint32_t row = 0; table && row < table->rows; row++) {
    if (self->kind == TB_COUNTS)
      table->values[row] = 1;
    if (row == 0)
      continue;
    int32_t option = self->tree.leaf_options[options.first + (int32_t)row - 1];
    tb_tree_key key = tb_key_of_option(&self->keys, self->order->task->cover, matrix, option);
    tb_copy_words(table->keys + (size_t)row * words, key.words, words);
    if (self->kind == TB_BEST_WORTHS)
      table->values[row] = (uint64_t)matrix->worths[option];
  }
  return table != NULL;
}

void tb_add_pair_count(uint64_t *sum, int32_t limbs, const tb_pairing *pairing, uint32_t left,
                       uint32_t right) {
  bool is_left_longer = pairing->left->value_words >= pairing->right->value_words;
  const uint64_t *counts[] = {tb_value_in(pairing->left, left), tb_value_in(pairing->right, right)};
  const uint64_t *longer = counts[!is_left_longer], *shorter = counts[is_left_longer];
  int32_t length = TB_MAX(pairing->left->value_words, pairing->right->value_words);
  for (int32_t i = 0; i < TB_MIN(pairing->left->value_words, pairing->right->value_words); i++) {
    uint64_t carry = mpn_addmul_1((mp_ptr)sum + i, (mp_srcptr)longer, length, shorter[i]);
    for (int32_t at = i + length; carry != 0 && at < limbs; at++)
      carry = __builtin_add_overflow(sum[at], carry, &sum[at]);
  }
}

TB_KERNEL void merge_pair(const tb_tree_tables *self, uint64_t *value, uint32_t left, uint32_t right) {
  const tb_pairing *pairing = &self->pairing;
  if (self->kind == TB_BEST_WORTHS)
    *value = TB_MAX(*value, pairing->left->values[left] + pairing->right->values[right]);
  else if (self->rows.value_words == 1)
    *value += pairing->left->values[left] * pairing->right->values[right];
  else if (self->kind == TB_COUNTS)
    tb_add_pair_count(value, self->rows.value_words, pairing, left, right);
}

static bool make_room_for_a_row(tb_tree_tables *self) {
  return self->rows.count < self->rows.room ||
         (may_take(self, 2 * self->rows.bytes) && tb_index_try_grow(self->order->task->run, &self->rows, 1));
}

/* Merges the pairs of the next left row. False if there is no memory. */
TB_KERNEL bool join_row(tb_tree_tables *self, int words) {
  const tb_pairing *pairing = &self->pairing;
  uint32_t left = self->left_row++;
  const uint64_t *key = pairing->left->keys + (size_t)left * words;
  uint64_t pairs = 0, merges = 0;
  for (uint32_t next = tb_first_partner(pairing, key, words); next != 0;
       next = pairing->next_rows[next - 1]) {
    tb_tree_key joined;
    pairs++;
    if (!tb_join_keys(pairing, key, pairing->right->keys + (size_t)(next - 1) * words, joined.words, words))
      continue;
    if (!make_room_for_a_row(self))
      return false;
    tb_index rows = self->rows;
    rows.key_words = words;
    uint64_t *value = tb_index_record(&rows, tb_index_add(&rows, joined.words)) + words;
    if (rows.count > self->rows.count)
      memset(value, 0, (size_t)rows.value_words * sizeof *value);
    self->rows.count = rows.count;
    merge_pair(self, value, left, next - 1);
    merges++;
  }
  uint64_t products = (uint64_t)pairing->left->value_words * (uint64_t)pairing->right->value_words;
  uint64_t merge_work = (self->rows.count > CACHED_ROWS ? 3 : 1) * WORK_A_MERGE + products;
  tb_visit_many(self->order->task->run, merges);
  tb_task_spend(self->order->task, WORK_A_LEFT_ROW + WORK_A_PAIR * pairs + merge_work * merges);
  return true;
}

/* No row sums more pairs than there are. */
static int32_t most_value_bits(const tb_tree_tables *self) {
  const tb_node_table *left = self->pairing.left, *right = self->pairing.right;
  if (self->kind != TB_COUNTS)
    return left->value_bits;
  return left->value_bits + right->value_bits + tb_bit_length((uint64_t)left->rows * right->rows);
}

static bool begin_join(tb_tree_tables *self) {
  if (!tb_pair_up(&self->pairing, self->order, &self->tree, self->tables, self->done, &(tb_tree_key){0}))
    return false;
  self->is_joining = true;
  self->left_row = 0;
  self->rows.key_words = self->keys.words;
  self->rows.value_words = tb_words_for(most_value_bits(self));
  size_t room = (size_t)self->pairing.left->rows + self->pairing.right->rows;
  return tb_index_try_reset(self->order->task->run, &self->rows, room);
}

static int32_t bits_of_longest_count(const tb_index *rows) {
  for (int32_t limb = rows->value_words - 1; limb >= 0; limb--) {
    uint64_t all = 0;
    for (size_t row = 0; row < rows->count; row++)
      all |= tb_index_record(rows, row)[rows->key_words + limb];
    if (all != 0)
      return 64 * limb + tb_bit_length(all);
  }
  return 0;
}

static void drop_values(tb_tree_tables *self, int32_t node) {
  tb_node_table *table = &self->tables[node];
  if (self->keeps_values || node == TB_UNIT_NODE)
    return;
  self->bytes -= table->rows * (uint64_t)table->value_words * sizeof(uint64_t);
  tb_free(self->order->task->run, table->values);
  table->values = NULL;
}

static bool end_join(tb_tree_tables *self) {
  const tb_index *rows = &self->rows;
  int32_t value_bits = self->kind == TB_COUNTS ? bits_of_longest_count(rows) : most_value_bits(self);
  drop_values(self, self->tree.nodes[self->done].left);
  drop_values(self, self->tree.nodes[self->done].right);
  self->is_joining = false;
  tb_node_table *table = new_table(self, rows->count, value_bits);
  for (size_t row = 0; table && row < rows->count; row++) {
    const uint64_t *record = tb_index_record(rows, row);
    tb_checkpoint(self->order->task->run, WORK_A_LEFT_ROW);
    tb_copy_words(table->keys + row * rows->key_words, record, rows->key_words);
    tb_copy_words(table->values + row * table->value_words, record + rows->key_words, table->value_words);
  }
  return table != NULL;
}

static tb_outcome fill_join(tb_tree_tables *self, uint64_t until) {
  int32_t words = self->keys.words;
  if (!self->is_joining && !begin_join(self))
    return TB_GAVE_UP;
  while (self->left_row < self->pairing.left->rows) {
    if (self->order->task->work >= until)
      return TB_UNFINISHED;
    if (!(words == 1   ? join_row(self, 1)
          : words == 2 ? join_row(self, 2)
                       : join_row(self, TB_MOST_TREE_KEY_WORDS)))
      return TB_GAVE_UP;
  }
  return end_join(self) ? TB_FINISHED : TB_GAVE_UP;
}

tb_outcome tb_fill_tables(tb_tree_tables *self, uint64_t until) {
  while (self->done < self->tree.node_count && (self->done == 0 || tb_last_table(self)->rows > 0)) {
    const tb_tree_node *node = &self->tree.nodes[self->done];
    if (node->left == TB_NO_NODE && !fill_leaf(self, node->options))
      return TB_GAVE_UP;
    tb_outcome outcome = node->left == TB_NO_NODE ? TB_FINISHED : fill_join(self, until);
    if (outcome != TB_FINISHED)
      return outcome;
    self->done++;
  }
  return TB_FINISHED;
}
