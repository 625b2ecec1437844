#include "engines/count/tensor/trees.h"

#include <string.h>

enum {
  LARGEST_TREE = 16,
  LARGEST_WITH_ONE_LOOP = 5,
  MOST_ROOTED_TREES = 1024, /* more are slow to compare, and need too many labels anyway */
  BRANCH_BITS = 16,
  /* An arch is two cells side by side, joined to each other and to the cells below them. Of the four trees
   * round a square of cells, just one has an arch, and 1 + 1 + 1 - 2 = 1. */
  ARCH_WEIGHT = -2,
  NO_LINK = -1,
};

typedef struct cell_tree {
  int32_t size;
  int8_t links[LARGEST_TREE][TB_CELL_SIDES]; /* by cell: the one that it is joined to, or NO_LINK */
} cell_tree;

static int32_t opposite(int32_t side) {
  return (side + 2) % TB_CELL_SIDES;
}

static cell_tree loose_cells(int32_t size) {
  cell_tree tree = {.size = size};
  memset(tree.links, NO_LINK, sizeof tree.links);
  return tree;
}

static void join_cells(cell_tree *tree, int32_t cell, int32_t side, int32_t other) {
  tree->links[cell][side] = (int8_t)other;
  tree->links[other][opposite(side)] = (int8_t)cell;
}

static uint16_t number_key(tb_trees *trees, uint64_t key) {
  tb_index_reserve(trees->run, &trees->branches, 1);
  return (uint16_t)tb_index_number(&trees->branches, key);
}

static uint16_t number_branch(tb_trees *trees, const uint16_t sides[TB_CELL_SIDES]) {
  uint64_t key = 0;
  for (int32_t side = 0; side < TB_CELL_SIDES; side++)
    key |= (uint64_t)sides[side] << BRANCH_BITS * side;
  return number_key(trees, key);
}

/* What hangs on a cell when one side is cut off. */
static uint16_t branch_at(tb_trees *trees, const cell_tree *tree, int32_t cell, int32_t cut_side) {
  if (cell == NO_LINK)
    return TB_NO_BRANCH;
  uint16_t sides[TB_CELL_SIDES];
  for (int32_t side = 0; side < TB_CELL_SIDES; side++)
    sides[side] =
        side == cut_side ? TB_CUT_EDGE : branch_at(trees, tree, tree->links[cell][side], opposite(side));
  return number_branch(trees, sides);
}

uint16_t tb_turned_branch(tb_trees *trees, uint16_t branch) {
  if (branch <= TB_CUT_EDGE)
    return branch;
  uint64_t key = trees->branches.records[branch];
  uint16_t sides[TB_CELL_SIDES];
  for (int32_t side = 0; side < TB_CELL_SIDES; side++)
    sides[opposite(side)] = tb_turned_branch(trees, (uint16_t)(key >> BRANCH_BITS * side));
  return number_branch(trees, sides);
}

int32_t tb_branch_size(const tb_trees *trees, uint16_t branch) {
  if (branch <= TB_CUT_EDGE)
    return 0;
  int32_t size = 1;
  for (int32_t side = 0; side < TB_CELL_SIDES; side++)
    size += tb_branch_size(trees, (uint16_t)(trees->branches.records[branch] >> BRANCH_BITS * side));
  return size;
}

static void add_tree(tb_trees *trees, const cell_tree *tree, int32_t weight) {
  for (int32_t cell = 0; cell < tree->size; cell++) {
    tb_rooted_tree rooted = {.weight = weight};
    for (int32_t side = 0; side < TB_CELL_SIDES; side++) {
      rooted.sides[side] = branch_at(trees, tree, tree->links[cell][side], opposite(side));
      if (rooted.sides[side] != TB_NO_BRANCH)
        rooted.rest[side] = branch_at(trees, tree, cell, side);
    }
    uint16_t ahead[TB_CELL_SIDES] = {[TB_ABOVE] = TB_CUT_EDGE,
                                     [TB_BEFORE] = TB_CUT_EDGE,
                                     [TB_BELOW] = rooted.sides[TB_BELOW],
                                     [TB_AFTER] = rooted.sides[TB_AFTER]};
    rooted.ahead = number_branch(trees, ahead);
    TB_APPEND(trees->run, trees->rooted, rooted);
  }
}

static int32_t weight_by_arches(const cell_tree *tree) {
  for (int32_t cell = 0; cell < tree->size; cell++) {
    int32_t next = (int32_t)tree->links[cell][TB_AFTER];
    if (next != NO_LINK && tree->links[cell][TB_BELOW] != NO_LINK && tree->links[next][TB_BELOW] != NO_LINK)
      return ARCH_WEIGHT;
  }
  return 1;
}

typedef struct piece_edge {
  int32_t cell, side, other;
} piece_edge;

/* Upright edges come first. Returns how many there are in all. */
static int32_t list_edges(const tb_orientation *shape, bool transposed, piece_edge *edges) {
  int32_t count = 0;
  for (int32_t side = TB_BELOW; side <= TB_AFTER; side++) {
    int32_t rows = (side == TB_BELOW) != transposed, cols = 1 - rows;
    for (int32_t i = 0; i < shape->size; i++)
      for (int32_t j = 0; j < shape->size; j++)
        if (shape->cells[j].row == shape->cells[i].row + rows &&
            shape->cells[j].col == shape->cells[i].col + cols)
          edges[count++] = (piece_edge){i, side, j};
  }
  return count;
}

/* Kruskal's way, without the edge `left_out`. False if the others do not join all cells. */
static bool span_cells(cell_tree *tree, const piece_edge *edges, int32_t count, int32_t left_out) {
  int32_t part[LARGEST_TREE] = {0}, parts = tree->size;
  for (int32_t cell = 0; cell < tree->size; cell++)
    part[cell] = cell;
  for (int32_t i = 0; i < count; i++) {
    int32_t kept = part[edges[i].cell], merged = part[edges[i].other];
    if (i == left_out || kept == merged)
      continue;
    join_cells(tree, edges[i].cell, edges[i].side, edges[i].other);
    for (int32_t cell = 0; cell < tree->size; cell++)
      part[cell] = part[cell] == merged ? kept : part[cell];
    parts--;
  }
  return parts == 1;
}

static void add_piece(tb_trees *trees, const tb_orientation *shape, bool transposed, tb_tree_choice choice) {
  piece_edge edges[2 * LARGEST_TREE];
  int32_t count = list_edges(shape, transposed, edges);
  bool has_loop = count >= shape->size;
  trees->has_loops |= has_loop;
  if (!has_loop || choice == TB_ONE_TREE_EACH) {
    cell_tree tree = loose_cells(shape->size);
    span_cells(&tree, edges, count, NO_LINK);
    add_tree(trees, &tree, 1);
    return;
  }
  for (int32_t left_out = 0; left_out < count; left_out++) {
    cell_tree tree = loose_cells(shape->size);
    if (span_cells(&tree, edges, count, left_out))
      add_tree(trees, &tree, weight_by_arches(&tree));
  }
}

/* A path of five cells round a square ends on its own first cell. So it is in no tiling, and may have any
 * weight: it gets the one that makes its branches like all others of their size. */
static void add_closed_paths(tb_trees *trees) {
  for (int32_t first_side = 0; first_side < TB_CELL_SIDES; first_side++) {
    cell_tree tree = loose_cells(TB_CELL_SIDES + 1);
    for (int32_t cell = 0; cell < TB_CELL_SIDES; cell++)
      join_cells(&tree, cell, (first_side + cell) % TB_CELL_SIDES, cell + 1);
    add_tree(trees, &tree, weight_by_arches(&tree));
  }
}

bool tb_trees_grow(tb_trees *trees, const tb_cover *grid, bool transposed, tb_tree_choice choice) {
  *trees = (tb_trees){.run = grid->run, .branches.key_words = 1};
  if (grid->largest_size > (choice == TB_ALL_TREES ? LARGEST_WITH_ONE_LOOP : LARGEST_TREE))
    return false;
  tb_index_reset(grid->run, &trees->branches, LARGEST_TREE);
  number_key(trees, UINT64_MAX - TB_NO_BRANCH);
  number_key(trees, UINT64_MAX - TB_CUT_EDGE);
  for (int32_t i = 0; i < grid->layout->orientation_count; i++) {
    add_piece(trees, &grid->layout->orientations[i], transposed, choice);
    if (trees->rooted.count > MOST_ROOTED_TREES)
      return false;
  }
  if (choice == TB_ALL_TREES && grid->largest_size == LARGEST_WITH_ONE_LOOP)
    add_closed_paths(trees);
  return true;
}

void tb_trees_free(tb_trees *trees) {
  tb_index_free(trees->run, &trees->branches);
  tb_free(trees->run, trees->rooted.at);
}
