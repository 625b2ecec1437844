/* Choosing a region's cell order by a guess at its frontiers. A poor guess costs time, never exactness. */
#include "cover/cell_order.h"
#include "cover/lines.h"
#include "runtime/numbers.h"

#include <math.h>

enum {
  /* Work a cell. Below this, a look at the slanted orders costs about as much as it could save. */
  EASY_WORK = 1 << 8,
  /* Breadth-first order tries each cell of a piece as its first, so its moves cost the square of the size. */
  LARGEST_BREADTH_FIRST_PIECE = 16,
  MOST_DOUBLINGS = 900, /* keeps sums finite */
};

/* A slanted frontier is more ragged than a straight one, except for dominoes, which only ever reach the next
 * diagonal. More would pass over diagonals that are much shorter than the rows; less would take them too
 * soon. */
static const double SLANTED_DOUBLINGS = 1.5;

/* A guess at the work for a cell: each cell within the pieces' reach of its line doubles the frontiers. */
static double guess_cell_work(bool is_slanted, int32_t depth, int32_t line_length) {
  double doublings = (double)line_length * depth;
  if (is_slanted && depth > 1)
    doublings *= SLANTED_DOUBLINGS;
  return ldexp(line_length, (int)TB_MIN(doublings, MOST_DOUBLINGS));
}

static double guess_work(tb_line_lengths lines, bool is_slanted, int32_t depth) {
  double work = 0;
  for (int32_t line = 0; line < lines.count; line++)
    work += lines.lengths[line] * guess_cell_work(is_slanted, depth, lines.lengths[line]);
  return work;
}

int32_t tb_choose_axis(const tb_partition *partition, int32_t region) {
  const tb_cover *cover = partition->cover;
  if (cover->builder->axis_count == 1)
    return 0;
  const int32_t *cells = partition->cells + partition->regions[region].first;
  int32_t count = partition->regions[region].count, best = 0, deepest = 0;
  double least = INFINITY;
  int32_t first_slanted = cover->builder->axis_count - cover->builder->slanted_axes;
  for (int32_t axis = 0; axis < cover->builder->axis_count; axis++) {
    if (axis == first_slanted && least <= (double)EASY_WORK * count)
      return best;
    int32_t depth = tb_measure_depth(cover, axis, cells, count);
    tb_line_lengths lines = tb_measure_lines(cover, axis, cells, count);
    double work = guess_work(lines, axis >= first_slanted, depth);
    tb_free(cover->run, lines.lengths);
    if (work < least) {
      least = work;
      best = axis;
    }
    deepest = TB_MAX(deepest, depth);
  }
  if (!partition->pieces_connected || cover->largest_size > LARGEST_BREADTH_FIRST_PIECE)
    return best;
  double breadth_first_work = count * guess_cell_work(true, deepest, partition->regions[region].breadth);
  return breadth_first_work < least ? TB_BREADTH_FIRST : best;
}

int32_t tb_rough_window(const tb_cover *cover) {
  const tb_layout *layout = cover->layout;
  int32_t reach = 0;
  for (int32_t i = 0; i < cover->stencil_count; i++) {
    const tb_stencil *stencil = &cover->stencils[i];
    reach = TB_MAX(reach, layout ? layout->orientations[i].height - 1 : stencil->offsets[stencil->size - 1]);
  }
  return layout ? reach * TB_MIN(layout->board.height, layout->board.width) : reach;
}

int32_t tb_widest_window(const tb_cover *cover) {
  tb_partition partition = tb_partition_new(cover);
  int32_t widest = 0;
  for (int32_t region = 0; region < partition.region_count; region++) {
    if (partition.regions[region].count <= widest)
      continue;
    tb_cell_order order = tb_cell_order_new(&partition, region, tb_choose_axis(&partition, region));
    widest = TB_MAX(widest, order.window);
    tb_cell_order_free(&order);
  }
  tb_partition_free(&partition);
  return widest;
}
