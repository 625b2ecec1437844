/* The order in which a search visits the cells of a region. A cell's rank is its number in that order.
 *
 * The first open cell must be covered by a placement that starts there: one whose other cells all come later.
 * So a search needs only the moves that start at each rank, and meets every tiling once. */
#ifndef TB_COVER_CELL_ORDER_H
#define TB_COVER_CELL_ORDER_H

#include "cover/partition.h"

/* In place of an axis: the order that the partition came with. It follows corridors round their bends. */
enum { TB_BREADTH_FIRST = -1 };

/* A stencil, and the offset of a cell of it that may come first. Laid on a cell, it gives a move. */
typedef struct tb_alignment {
  int32_t stencil, offset;
} tb_alignment;

typedef struct tb_cell_order {
  const tb_cover *cover;
  bool pieces_connected; /* as in the partition */
  int32_t axis;
  int32_t cell_count;
  const int32_t *cells; /* by rank */
  int32_t *ranks;       /* by cell; TB_NO_CELL outside the region */

  tb_alignment *alignments;
  int32_t *first_alignment; /* by rank, up to and including `cell_count`; NULL if all ranks share them all */
  bool any_cell_first;      /* they align each cell of a stencil, whether or not it comes first */
  int32_t most_alignments;  /* of one rank */
  int64_t most_aligned_cells; /* their stencils have no more cells than this in all */
  int32_t window;             /* no placement spans more ranks than this */

  /* These are 0 in breadth-first order. */
  int32_t depth; /* the most lines that a placement reaches ahead */
  int32_t longest_line;
  int32_t middle; /* the place that splits the lines into halves */
} tb_cell_order;

/* No less than the cells that wait for a sweep along the rows or columns, or without a grid by number. */
int32_t tb_rough_window(const tb_cover *cover);

/* The widest window of the orders that the regions would get. It takes a few passes over the cells. */
int32_t tb_widest_window(const tb_cover *cover);

/* The axis, or TB_BREADTH_FIRST, that promises the fewest frontiers. */
int32_t tb_choose_axis(const tb_partition *partition, int32_t region);

/* Sorts the region's cells in the partition, and borrows its `ranks`: so free one order before making the
 * next. */
tb_cell_order tb_cell_order_new(tb_partition *partition, int32_t region, int32_t axis);
/* One order of all the cells: region after region, each in the order that suits it. */
tb_cell_order tb_order_all_regions(tb_partition *partition);
void tb_cell_order_free(tb_cell_order *order);

/* The order must have an axis. */
static inline tb_position tb_rank_position(const tb_cell_order *order, int32_t rank) {
  return tb_cell_position(order->cover, order->axis, order->cells[rank]);
}

/* The alignments that may start at this rank. */
TB_KERNEL tb_range tb_alignments_at(const tb_cell_order *order, int32_t rank) {
  if (!order->first_alignment)
    return (tb_range){0, order->most_alignments};
  return (tb_range){order->first_alignment[rank], order->first_alignment[rank + 1]};
}

TB_KERNEL tb_move tb_aligned_move(const tb_cell_order *order, int32_t rank, int32_t alignment) {
  return (tb_move){order->cells[rank] - order->alignments[alignment].offset,
                   order->alignments[alignment].stencil};
}

/* Whether a move that is aligned with this rank is a placement that starts there. If so, `found` gets the
 * ranks of its cells. */
TB_KERNEL bool tb_move_starts_at(const tb_cell_order *order, int32_t rank, tb_move move, int32_t *found) {
  if (move.anchor < 0)
    return false;
  const int32_t size = order->cover->stencils[move.stencil].size;
  if (!tb_move_ranks(order->cover, move, order->ranks, found))
    return false;
  for (int32_t i = 0; order->any_cell_first && i < size; i++)
    if (found[i] < rank)
      return false;
  return true;
}

#endif
