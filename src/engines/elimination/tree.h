/* A tree decomposition of a cover, from an order of elimination.
 *
 * Each leaf has the options that one cell still had when it went. Each other node joins two earlier ones, and
 * stands for all the options below it. An item is open at a node if some but not all of its options are below
 * it, and closes at the first join that has them all. A poor tree costs time, never exactness. */
#ifndef TB_ENGINES_ELIMINATION_TREE_H
#define TB_ENGINES_ELIMINATION_TREE_H

#include "engines/elimination/order.h"

enum { TB_UNIT_NODE = 0 /* the leaf without options */, TB_NO_NODE = -1 };

typedef struct tb_node_item {
  int32_t item, options_below;
} tb_node_item;

typedef struct tb_tree_node {
  int32_t left, right; /* TB_NO_NODE for a leaf */
  tb_range options;    /* of a leaf, among the tree's `leaf_options` */
  tb_node_item *items; /* that are used at most once: the open ones, and then those that close here */
  int32_t open_count, item_count;
} tb_tree_node;

typedef struct tb_tree {
  tb_tree_node *nodes; /* the last is the root */
  int32_t node_count;
  int32_t *leaf_options;
  int32_t width; /* the most items of a node */
} tb_tree;

/* The order must be whole. */
tb_tree tb_tree_new(const tb_elimination_order *order);
void tb_tree_free(tb_run *run, tb_tree *tree);

#endif
