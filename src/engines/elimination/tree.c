#include "engines/elimination/tree.h"

#include "runtime/heap.h"

enum { WORK_AN_ITEM = 6, WORK_A_NODE = 100 };

typedef struct {
  const tb_elimination_order *order;
  tb_tree tree;
  int32_t leaf_option_count;
  bool *is_in_leaf;       /* by option */
  int32_t *first_waiting; /* by turn, and last for the root: the nodes to be joined then. 0 ends the list. */
  int32_t *next_waiting;  /* by node */
  int32_t *options_below; /* by item, for the node being made, */
  int32_t *items, item_count; /* and the items for which that is not 0 */
} planter;

static void add_item(planter *self, int32_t item, int32_t options) {
  if (self->options_below[item] == 0)
    self->items[self->item_count++] = item;
  self->options_below[item] += options;
}

/* Gives the node the items that were added, and returns its number. */
static int32_t add_node(planter *self, tb_tree_node node) {
  tb_task *task = self->order->task;
  node.item_count = self->item_count;
  node.items = TB_NEW(task->run, tb_node_item, node.item_count);
  for (int32_t i = 0, closed = node.item_count; i < node.item_count; i++) {
    tb_node_item each = {self->items[i], self->options_below[self->items[i]]};
    bool closes = node.left != TB_NO_NODE &&
                  each.options_below == tb_list_length(&self->order->matrix->over, each.item);
    node.items[closes ? --closed : node.open_count++] = each;
    self->options_below[each.item] = 0;
  }
  self->item_count = 0;
  self->tree.width = TB_MAX(self->tree.width, node.item_count);
  self->tree.nodes[self->tree.node_count] = node;
  tb_task_spend(task, WORK_A_NODE + WORK_AN_ITEM * (uint64_t)node.item_count);
  return self->tree.node_count++;
}

/* The unit if the cell has no options left. */
static int32_t add_leaf(planter *self, int32_t cell) {
  const tb_matrix *matrix = self->order->matrix;
  tb_tree_node leaf = {.left = TB_NO_NODE, .right = TB_NO_NODE, .options.first = self->leaf_option_count};
  TB_FOR_EACH_IN (option, &matrix->over, cell) {
    if (self->is_in_leaf[*option])
      continue;
    self->is_in_leaf[*option] = true;
    self->tree.leaf_options[self->leaf_option_count++] = *option;
    TB_FOR_EACH_IN (item, &matrix->options, *option)
      if (tb_is_used_once(matrix, *item))
        add_item(self, *item, 1);
  }
  leaf.options.end = self->leaf_option_count;
  return leaf.options.end > leaf.options.first ? add_node(self, leaf) : TB_UNIT_NODE;
}

static int32_t add_join(planter *self, int32_t left, int32_t right) {
  const tb_tree_node *sides[] = {&self->tree.nodes[left], &self->tree.nodes[right]};
  for (size_t side = 0; side < TB_COUNT_OF(sides); side++)
    for (int32_t i = 0; i < sides[side]->open_count; i++)
      add_item(self, sides[side]->items[i].item, sides[side]->items[i].options_below);
  return add_node(self, (tb_tree_node){.left = left, .right = right});
}

static int32_t join_those_waiting(planter *self, int32_t turn) {
  int32_t joined = self->first_waiting[turn];
  for (int32_t node = self->next_waiting[joined]; node != TB_UNIT_NODE; node = self->next_waiting[node])
    joined = add_join(self, joined, node);
  return joined;
}

/* For the first of its open cells to go. */
static void make_wait(planter *self, int32_t number) {
  const tb_tree_node *node = &self->tree.nodes[number];
  int32_t cells = self->order->gone, turn = cells;
  for (int32_t i = 0; i < node->open_count; i++)
    if (node->items[i].item < cells)
      turn = TB_MIN(turn, self->order->turns[node->items[i].item]);
  self->next_waiting[number] = self->first_waiting[turn];
  self->first_waiting[turn] = number;
}

tb_tree tb_tree_new(const tb_elimination_order *order) {
  tb_run *run = order->task->run;
  const tb_matrix *matrix = order->matrix;
  int32_t cells = order->gone, most_nodes = 3 * cells + 2;
  planter self = {.order = order};
  self.tree.nodes = TB_NEW(run, tb_tree_node, most_nodes);
  self.tree.leaf_options = TB_NEW(run, int32_t, matrix->options.count);
  self.is_in_leaf = TB_NEW(run, bool, matrix->options.count);
  self.first_waiting = TB_NEW(run, int32_t, cells + 1);
  self.next_waiting = TB_NEW(run, int32_t, most_nodes);
  self.options_below = TB_NEW(run, int32_t, matrix->over.count);
  self.items = TB_NEW(run, int32_t, matrix->over.count);
  add_node(&self, (tb_tree_node){.left = TB_NO_NODE, .right = TB_NO_NODE});
  for (int32_t turn = 0; turn < cells; turn++) {
    int32_t node = join_those_waiting(&self, turn), leaf = add_leaf(&self, order->cells[turn]);
    if (leaf != TB_UNIT_NODE)
      node = add_join(&self, node, leaf);
    if (node != TB_UNIT_NODE)
      make_wait(&self, node);
  }
  add_join(&self, join_those_waiting(&self, cells), TB_UNIT_NODE);
  TB_FREE_ALL(run, self.is_in_leaf, self.first_waiting, self.next_waiting, self.options_below, self.items);
  return self.tree;
}

void tb_tree_free(tb_run *run, tb_tree *tree) {
  for (int32_t node = 0; node < tree->node_count; node++)
    tb_free(run, tree->nodes[node].items);
  TB_FREE_ALL(run, tree->nodes, tree->leaf_options);
}
