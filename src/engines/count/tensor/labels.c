#include "engines/count/tensor/labels.h"

#include "engines/count/tensor/trees.h"
#include "runtime/work.h"

#include <stdlib.h>
#include <string.h>

/* With more, not even a narrow board would fit in memory. */
enum { MOST_DOWN_LABELS = 8 };

/* The labels of the edges on one side of a cell. */
typedef struct edge_labels {
  tb_basis basis;
  uint16_t branches[TB_MOST_LABELS]; /* by label: the branch behind the edge */
} edge_labels;

typedef struct label_search {
  tb_trees trees;
  int32_t branch_count;
  edge_labels down, right;
  tb_basis corner; /* a row for each pair of those labels */
} label_search;

static bool label_edges(label_search *self, tb_cell_side side, int32_t most, edge_labels *labels) {
  tb_run *run = self->trees.run;
  const tb_rooted_tree *rooted = self->trees.rooted.at;
  tb_index behind = {.key_words = 1};
  tb_index_reset(run, &behind, self->trees.rooted.count + 1);
  tb_index_number(&behind, TB_NO_BRANCH);
  for (size_t i = 0; i < self->trees.rooted.count; i++)
    tb_index_number(&behind, rooted[i].rest[side]);
  labels->basis = tb_basis_new(run, (int32_t)behind.count, self->branch_count);
  for (size_t i = 0; i < self->trees.rooted.count; i++) {
    int32_t row = (int32_t)tb_index_number(&behind, rooted[i].rest[side]);
    tb_basis_row(&labels->basis, row)[rooted[i].sides[side]] += rooted[i].weight;
  }
  labels->basis.matrix[0] = 1; /* no branch meets no branch */
  bool is_labelled = tb_basis_choose(run, &labels->basis, most);
  for (int32_t label = 0; label < labels->basis.rank; label++)
    labels->branches[label] = (uint16_t)behind.records[labels->basis.picks[label]];
  tb_index_free(run, &behind);
  return is_labelled;
}

/* Whether the branches above and before the tree's root are those of a row of the corner's matrix. */
static bool enters_by(const label_search *self, const tb_rooted_tree *tree, int32_t row) {
  int32_t befores = self->right.basis.rank;
  return tree->sides[TB_ABOVE] == self->down.branches[row / befores] &&
         tree->sides[TB_BEFORE] == self->right.branches[row % befores];
}

static bool label_corners(label_search *self, tb_cell_tensor *tensor) {
  int32_t rows = tensor->down_labels * tensor->right_labels;
  self->corner = tb_basis_new(self->trees.run, rows, self->branch_count);
  for (int32_t row = 0; row < rows; row++)
    for (size_t i = 0; i < self->trees.rooted.count; i++)
      if (enters_by(self, &self->trees.rooted.at[i], row))
        tb_basis_row(&self->corner, row)[self->trees.rooted.at[i].ahead] += self->trees.rooted.at[i].weight;
  self->corner.matrix[0] = 1; /* keeps "nothing enters" apart, which is all that a blocked cell takes */
  if (!tb_basis_choose(self->trees.run, &self->corner, TB_MOST_LABELS))
    return false;
  tensor->corner_labels = self->corner.rank;
  for (int32_t row = 0; row < rows; row++) {
    int32_t factors[TB_MOST_LABELS];
    if (!tb_basis_express(&self->corner, tb_basis_row(&self->corner, row), factors))
      return false;
    for (int32_t corner = 0; corner < tensor->corner_labels; corner++)
      tensor->fuse[corner][row / tensor->right_labels][row % tensor->right_labels] = (int8_t)factors[corner];
  }
  return true;
}

/* Writes the weights of the trees with this corner, and this branch below, by their branch after. Returns
 * whether there are any. */
static bool weigh_branches_after(const label_search *self, int32_t corner, int32_t below, int32_t *weights) {
  bool has_trees = false;
  memset(weights, 0, (size_t)self->branch_count * sizeof *weights);
  for (size_t i = 0; i < self->trees.rooted.count; i++) {
    const tb_rooted_tree *tree = &self->trees.rooted.at[i];
    if (tree->sides[TB_BELOW] == below && enters_by(self, tree, self->corner.picks[corner])) {
      weights[tree->sides[TB_AFTER]] += tree->weight;
      has_trees = true;
    }
  }
  tb_checkpoint(self->trees.run, TB_WORK_COPY * self->trees.rooted.count);
  return has_trees;
}

/* Turns the branches after the cell into labels, and then those below it. */
static bool split_corner(label_search *self, int32_t corner, tb_cell_tensor *tensor) {
  size_t length = (size_t)self->branch_count;
  int32_t *weights = TB_NEW(self->trees.run, int32_t, (TB_MOST_LABELS + 1) * length);
  int32_t *by_label_after = weights + length, factors[TB_MOST_LABELS] = {0};
  bool splits = true;
  for (int32_t below = 0; splits && below < self->branch_count; below++) {
    if (!weigh_branches_after(self, corner, below, weights))
      continue;
    splits = tb_basis_express(&self->right.basis, weights, factors);
    for (int32_t after = 0; after < tensor->right_labels; after++)
      by_label_after[(size_t)after * length + (size_t)below] = factors[after];
  }
  for (int32_t after = 0; splits && after < tensor->right_labels; after++) {
    splits = tb_basis_express(&self->down.basis, by_label_after + (size_t)after * length, factors);
    for (int32_t below = 0; below < tensor->down_labels; below++)
      tensor->split[corner][below][after] = (int8_t)factors[below];
  }
  tb_free(self->trees.run, weights);
  return splits;
}

static bool set_pair(int8_t *pair, int32_t weight) {
  *pair = (int8_t)weight;
  return abs(weight) <= TB_MOST_LABELS;
}

/* False if a weight is too large. */
static bool pair_edges(label_search *self, const edge_labels *labels, tb_label_matrix pairs) {
  bool fits = true;
  for (int32_t j = 0; j < labels->basis.rank; j++) {
    uint16_t turned = tb_turned_branch(&self->trees, labels->branches[j]);
    for (int32_t i = 0; i < labels->basis.rank; i++)
      fits &= set_pair(&pairs[i][j], tb_basis_row(&labels->basis, labels->basis.picks[i])[turned]);
  }
  return fits;
}

static bool pair_corners(const label_search *self, tb_cell_tensor *tensor) {
  bool fits = true;
  for (int32_t i = 0; i < tensor->corner_labels; i++)
    for (int32_t j = 0; j < tensor->corner_labels; j++) {
      int32_t above = self->corner.picks[j] / tensor->right_labels;
      int32_t before = self->corner.picks[j] % tensor->right_labels, weight = 0;
      for (int32_t below = 0; below < tensor->down_labels; below++)
        for (int32_t after = 0; after < tensor->right_labels; after++)
          weight += tensor->split[i][below][after] * tensor->down_pairs[below][above] *
                    tensor->right_pairs[after][before];
      fits &= set_pair(&tensor->corner_pairs[i][j], weight);
    }
  return fits;
}

static void measure_labels(const label_search *self, tb_cell_tensor *tensor) {
  for (int32_t label = 0; label < tensor->down_labels; label++)
    tensor->down_sizes[label] = tb_branch_size(&self->trees, self->down.branches[label]);
  for (int32_t corner = 0; corner < tensor->corner_labels; corner++) {
    int32_t above = self->corner.picks[corner] / tensor->right_labels;
    int32_t before = self->corner.picks[corner] % tensor->right_labels;
    tensor->corner_sizes[corner] =
        tensor->down_sizes[above] + tb_branch_size(&self->trees, self->right.branches[before]);
  }
}

static bool label_trees(label_search *self, bool may_turn, int32_t most, tb_cell_tensor *tensor) {
  self->branch_count = (int32_t)self->trees.branches.count;
  if (!label_edges(self, TB_BELOW, most, &self->down) ||
      !label_edges(self, TB_AFTER, TB_MOST_LABELS, &self->right))
    return false;
  *tensor = (tb_cell_tensor){.down_labels = self->down.basis.rank, .right_labels = self->right.basis.rank};
  if (!label_corners(self, tensor))
    return false;
  for (int32_t corner = 0; corner < tensor->corner_labels; corner++)
    if (!split_corner(self, corner, tensor))
      return false;
  measure_labels(self, tensor);
  tensor->is_symmetric = may_turn && !self->trees.has_loops &&
                         pair_edges(self, &self->down, tensor->down_pairs) &&
                         pair_edges(self, &self->right, tensor->right_pairs) && pair_corners(self, tensor);
  return true;
}

bool tb_find_labels(const tb_cover *grid, bool transposed, tb_cell_tensor *tensor) {
  int32_t most = MOST_DOWN_LABELS;
  bool has_choice = true;
  for (tb_tree_choice choice = TB_ONE_TREE_EACH; has_choice && choice <= TB_ALL_TREES; choice++) {
    label_search self = {0};
    tb_cell_tensor found;
    if (tb_trees_grow(&self.trees, grid, transposed, choice) &&
        label_trees(&self, !grid->layout->instance->no_rotate, most, &found)) {
      *tensor = found;
      most = found.down_labels - 1;
    }
    has_choice = self.trees.has_loops;
    tb_basis_free(grid->run, &self.down.basis);
    tb_basis_free(grid->run, &self.right.basis);
    tb_basis_free(grid->run, &self.corner);
    tb_trees_free(&self.trees);
  }
  return most < MOST_DOWN_LABELS;
}
