#include "cover/cell_order.h"

#include "cover/grid.h"
#include "cover/lines.h"
#include "runtime/numbers.h"

enum { WORK_A_CELL = 8 }; /* to find its rank or position; this only sets how often the clock is read */

static void share_alignment(tb_cell_order *order, int32_t stencil, int32_t offset) {
  order->alignments[order->most_alignments++] = (tb_alignment){stencil, offset};
  order->most_aligned_cells += order->cover->stencils[stencil].size;
}

/* Along an axis of a grid, the same cell of a stencil always comes first. Returns the longest step from a
 * first cell to a last. */
static tb_position align_first_cells(tb_cell_order *order) {
  const tb_cover *cover = order->cover;
  order->alignments = TB_NEW(cover->run, tb_alignment, cover->stencil_count);
  tb_position longest = {0, 0};
  for (int32_t stencil = 0; stencil < cover->stencil_count; stencil++) {
    tb_stencil_reach reach = tb_grid_reach(cover, order->axis, stencil);
    share_alignment(order, stencil, reach.first_offset);
    if (tb_comes_before(longest, reach.step))
      longest = reach.step;
  }
  return longest;
}

/* In other orders, any cell of a shared stencil may come first. */
static void align_every_cell(tb_cell_order *order) {
  const tb_cover *cover = order->cover;
  order->any_cell_first = true;
  order->alignments =
      TB_NEW(cover->run, tb_alignment, (size_t)cover->stencil_count * (size_t)cover->largest_size);
  for (int32_t stencil = 0; stencil < cover->stencil_count; stencil++)
    for (int32_t i = 0; i < cover->stencils[stencil].size; i++)
      share_alignment(order, stencil, cover->stencils[stencil].offsets[i]);
}

/* The rank at which a move starts, or TB_NO_CELL if it is no placement. `found` is scratch space. */
static int32_t start_of(const tb_cell_order *order, tb_move move, int32_t *found) {
  int32_t size = order->cover->stencils[move.stencil].size;
  tb_checkpoint(order->cover->run, WORK_A_CELL * (uint64_t)size);
  if (!tb_move_ranks(order->cover, move, order->ranks, found))
    return TB_NO_CELL;
  int32_t start = found[0];
  for (int32_t i = 1; i < size; i++)
    start = TB_MIN(start, found[i]);
  return start;
}

/* Adds 1 to next[rank] for each placement that starts at the rank. If there are `alignments`, it first lists
 * the placement at that index. */
static void file_placements(const tb_cell_order *order, int32_t *next, tb_alignment *alignments) {
  const tb_cover *cover = order->cover;
  int32_t *found = TB_NEW(cover->run, int32_t, cover->largest_size);
  for (const int32_t *anchor = order->cells; anchor < order->cells + order->cell_count; anchor++) {
    tb_range range = tb_stencils_at(cover, *anchor);
    for (tb_move move = {*anchor, range.first}; move.stencil < range.end; move.stencil++) {
      int32_t start = start_of(order, move, found);
      if (start == TB_NO_CELL)
        continue;
      if (alignments)
        alignments[next[start]] = (tb_alignment){move.stencil, order->cells[start] - move.anchor};
      next[start]++;
    }
  }
  tb_free(cover->run, found);
}

/* Where each cell has stencils of its own, each rank gets alignments of its own, by a counting sort. */
static void align_each_placement(tb_cell_order *order) {
  tb_run *run = order->cover->run;
  int32_t *first = TB_NEW(run, int32_t, order->cell_count + 1), *next = first + 1, total = 0;
  file_placements(order, next, NULL);
  for (int32_t rank = 0; rank < order->cell_count; rank++) {
    int32_t count = next[rank];
    order->most_alignments = TB_MAX(order->most_alignments, count);
    next[rank] = total;
    total += count;
  }
  order->alignments = TB_NEW(run, tb_alignment, total);
  file_placements(order, next, order->alignments);
  order->first_alignment = first;
  for (int32_t rank = 0; rank < order->cell_count; rank++) {
    int64_t cells = 0;
    for (int32_t i = first[rank]; i < first[rank + 1]; i++)
      cells += order->cover->stencils[order->alignments[i].stencil].size;
    order->most_aligned_cells = TB_MAX(order->most_aligned_cells, cells);
  }
}

/* By a look at every placement. */
static int32_t measure_window(const tb_cell_order *order) {
  const tb_cover *cover = order->cover;
  int32_t *found = TB_NEW(cover->run, int32_t, cover->largest_size), window = 1;
  for (int32_t rank = 0; rank < order->cell_count; rank++) {
    tb_range range = tb_alignments_at(order, rank);
    for (int32_t alignment = range.first; alignment < range.end; alignment++) {
      tb_move move = tb_aligned_move(order, rank, alignment);
      if (tb_move_starts_at(order, rank, move, found))
        for (int32_t i = 0; i < cover->stencils[move.stencil].size; i++)
          window = TB_MAX(window, found[i] - rank + 1);
    }
    tb_checkpoint(cover->run, WORK_A_CELL * (uint64_t)order->most_aligned_cells);
  }
  tb_free(cover->run, found);
  return window;
}

/* The most ranks from any cell to the end of this step from it. It needs no look at the placements. */
static int32_t bound_window(const tb_cell_order *order, tb_position step) {
  int32_t window = 1;
  for (int32_t rank = 0; rank + window < order->cell_count; rank++) {
    tb_position from = tb_rank_position(order, rank);
    tb_position furthest = {from.line + step.line, from.place + step.place};
    while (rank + window < order->cell_count &&
           !tb_comes_before(furthest, tb_rank_position(order, rank + window)))
      window++;
  }
  return window;
}

static void describe_lines(tb_cell_order *order) {
  int64_t places = 0;
  int32_t line = 0, length = 0;
  for (int32_t rank = 0; rank < order->cell_count; rank++) {
    tb_position at = tb_rank_position(order, rank);
    length = at.line == line ? length + 1 : 1;
    line = at.line;
    order->longest_line = TB_MAX(order->longest_line, length);
    places += at.place;
  }
  order->middle = (int32_t)(places / TB_MAX(order->cell_count, 1));

  tb_checkpoint(order->cover->run, WORK_A_CELL * (uint64_t)order->cell_count);
}

/* Where there is one axis, the partition has listed the cells along it. */
static void sort_region(tb_partition *partition, tb_region_cells region, int32_t axis) {
  if (axis != TB_BREADTH_FIRST && partition->cover->builder->axis_count > 1)
    tb_sort_cells(partition->cover, axis, partition->cells + region.first, region.count);
}

static tb_cell_order order_cells(tb_partition *partition, tb_region_cells region, int32_t axis) {
  const tb_cover *cover = partition->cover;
  int32_t *cells = partition->cells + region.first;
  tb_cell_order order = {.cover = cover,
                         .pieces_connected = partition->pieces_connected,
                         .axis = axis,
                         .cell_count = region.count,
                         .cells = cells,
                         .ranks = partition->ranks};
  sort_region(partition, region, axis);
  if (axis != TB_BREADTH_FIRST)
    describe_lines(&order);
  for (int32_t rank = 0; rank < order.cell_count; rank++)
    order.ranks[cells[rank]] = rank;

  if (cover->layout && axis != TB_BREADTH_FIRST) {
    tb_position longest_step = align_first_cells(&order);
    order.depth = longest_step.line;
    order.window = bound_window(&order, longest_step);
    return order;
  }
  if (axis != TB_BREADTH_FIRST)
    order.depth = tb_measure_depth(cover, axis, cells, order.cell_count);
  if (cover->first_stencil)
    align_each_placement(&order);
  else
    align_every_cell(&order);
  order.window = measure_window(&order);
  return order;
}

tb_cell_order tb_cell_order_new(tb_partition *partition, int32_t region, int32_t axis) {
  return order_cells(partition, partition->regions[region], axis);
}

tb_cell_order tb_order_all_regions(tb_partition *partition) {
  if (partition->region_count == 1)
    return tb_cell_order_new(partition, 0, tb_choose_axis(partition, 0));
  for (int32_t i = 0; i < partition->region_count; i++)
    sort_region(partition, partition->regions[i], tb_choose_axis(partition, i));
  return order_cells(partition, (tb_region_cells){.count = partition->cover->cell_count}, TB_BREADTH_FIRST);
}

void tb_cell_order_free(tb_cell_order *order) {
  for (int32_t rank = 0; rank < order->cell_count; rank++)
    order->ranks[order->cells[rank]] = TB_NO_CELL;
  tb_free(order->cover->run, order->alignments);
  tb_free(order->cover->run, order->first_alignment);
}
