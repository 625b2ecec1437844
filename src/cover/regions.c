/* A union-find forest, in which a cell's parent is never a later cell. */
#include "cover/regions.h"

#include "runtime/numbers.h"

#include <string.h>

static int32_t root_or_itself(int32_t *parents, int32_t cell) {
  if (parents[cell] == TB_NO_CELL)
    parents[cell] = cell;
  return tb_find_root(parents, cell);
}

static void join(int32_t *parents, int32_t anchor, const tb_stencil *stencil) {
  int32_t root = root_or_itself(parents, anchor);
  for (int32_t i = 1; i < stencil->size; i++) {
    int32_t cell = anchor + stencil->offsets[i];
    if (parents[cell] == TB_NO_CELL || parents[cell] == root) { /* by far the commonest */
      parents[cell] = root;
      continue;
    }
    int32_t other = root_or_itself(parents, cell);
    parents[TB_MAX(root, other)] = TB_MIN(root, other);
    root = TB_MIN(root, other);
  }
}

static void join_moves_at(const tb_cover *cover, int32_t anchor, int32_t *parents) {
  enum { WORK_A_CELL = 8 }; /* to test it, and to find its root */
  tb_range range = tb_stencils_at(cover, anchor);
  uint64_t cells = 0;
  for (tb_move move = {anchor, range.first}; move.stencil < range.end; move.stencil++) {
    cells += cover->stencils[move.stencil].size;
    if (tb_move_lies_on(cover, move, cover->is_cell))
      join(parents, anchor, &cover->stencils[move.stencil]);
  }
  tb_checkpoint(cover->run, WORK_A_CELL * cells);
}

int32_t tb_label_regions(const tb_cover *cover, int32_t *labels) {
  memset(labels, 0xff, (size_t)cover->end * sizeof *labels);
  for (int32_t cell = 0; cell < cover->end; cell++)
    if (cover->is_cell[cell])
      join_moves_at(cover, cell, labels);

  /* A parent comes before its children, so it has its label by the time that they ask. */
  int32_t count = 0;
  for (int32_t cell = 0; cell < cover->end; cell++)
    if (labels[cell] == cell)
      labels[cell] = count++;
    else if (labels[cell] != TB_NO_CELL)
      labels[cell] = labels[labels[cell]];
  return count;
}
