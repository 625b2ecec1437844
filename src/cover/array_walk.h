/* The textbook walk of the search tree, on an array with a byte for each cell.
 *
 * A node's children are the placements that fit with their anchor on its first open cell. If cells may stay
 * empty, passing that cell by is one more child, the last. */
#ifndef TB_COVER_ARRAY_WALK_H
#define TB_COVER_ARRAY_WALK_H

#include "cover/stock.h"

#include <string.h>

typedef struct {
  tb_cover cover;     /* a copy, so that the walk can stay in registers */
  uint8_t *open;      /* by cell: not covered */
  int32_t first_open; /* or TB_NO_CELL. Any open cell before it was left empty. */
  tb_stock stock;
  int64_t worth;
  tb_move *path; /* the pieces laid */
  int32_t depth;
} tb_array_walk;

TB_KERNEL int32_t tb_array_next_open(const tb_array_walk *walk, int32_t cell) {
  do
    cell++;
  while (cell < walk->cover.end && !walk->open[cell]);
  return cell < walk->cover.end ? cell : TB_NO_CELL;
}

/* At the root, with room for a path of so many moves. */
static inline tb_array_walk tb_array_walk_over(const tb_cover *cover, int32_t most_moves) {
  tb_array_walk walk = {.cover = *cover,
                        .open = TB_NEW(cover->run, uint8_t, cover->room),
                        .stock = tb_stock_new(cover),
                        .path = TB_NEW(cover->run, tb_move, most_moves)};
  memcpy(walk.open, cover->is_cell, (size_t)cover->room);
  walk.first_open = tb_array_next_open(&walk, -1);
  return walk;
}

/* `sign` is +1 to lay the piece, and -1 to lift it. */
TB_KERNEL void tb_array_apply(tb_array_walk *walk, tb_move move, int sign) {
  const tb_stencil stencil = walk->cover.stencils[move.stencil];
  for (int32_t i = 0; i < stencil.size; i++)
    walk->open[move.anchor + stencil.offsets[i]] = sign < 0;
  tb_stock_change(&walk->stock, stencil.kind, -sign);
  tb_stock_use_sides(&walk->stock, move.stencil, sign);
  walk->worth += sign * stencil.worth;
}

TB_KERNEL bool tb_array_fits(const tb_array_walk *walk, tb_move move) {
  return tb_move_lies_on(&walk->cover, move, walk->open) &&
         tb_stock_has(&walk->stock, walk->cover.stencils[move.stencil].kind) &&
         tb_stock_admits(&walk->stock, move.stencil);
}

/* Goes to the first child that lays this move or a later one, or that leaves the anchor empty. */
TB_KERNEL bool tb_array_enter_child(tb_array_walk *walk, tb_move move, bool may_leave_empty) {
  int32_t end = tb_stencils_at(&walk->cover, move.anchor).end;
  while (move.stencil < end && !tb_array_fits(walk, move))
    move.stencil++;
  if (move.stencil < end) {
    tb_array_apply(walk, move, +1);
    walk->path[walk->depth++] = move;
  } else if (!may_leave_empty) {
    return false;
  }
  walk->first_open = tb_array_next_open(walk, move.anchor);
  return true;
}

/* Goes to the node's first child. False if it has none. */
TB_KERNEL bool tb_array_descend(tb_array_walk *walk, bool may_leave_empty) {
  if (walk->first_open == TB_NO_CELL)
    return false;
  tb_move first = {walk->first_open, tb_stencils_at(&walk->cover, walk->first_open).first};
  return tb_array_enter_child(walk, first, may_leave_empty);
}

/* Lifts pieces until there is another child to go to. False once the tree is done. */
TB_KERNEL bool tb_array_backtrack(tb_array_walk *walk, bool may_leave_empty) {
  while (walk->depth > 0) {
    tb_move last = walk->path[--walk->depth];
    tb_array_apply(walk, last, -1);
    if (tb_array_enter_child(walk, (tb_move){last.anchor, last.stencil + 1}, may_leave_empty))
      return true;
  }
  return false;
}

TB_KERNEL bool tb_array_is_tiling(const tb_array_walk *walk) {
  return walk->first_open == TB_NO_CELL && tb_stock_is_met(&walk->stock);
}

#endif
