/* Orders of cells that keep the edge of the swept part of a graph short. All have one entry for each cell. */
#ifndef TB_COVER_GROWTH_H
#define TB_COVER_GROWTH_H

#include "cover/item_graph.h"

#include <float.h>
#include <string.h>

/* Greedy growth: from `start`, always the cell that adds the least doubt. If there is a `guide`, a cell also
 * pays `pull` bits for each rank by which it would come earlier than there. */
void tb_grow_order(tb_item_graph *graph, int32_t start, const int32_t *guide, float pull, int32_t *cells);

/* Barycentres: so many times, each item moves towards the mean of its neighbours. That straightens the
 * fronts, and turns them across the graph's longest direction. */
void tb_smooth_order(tb_item_graph *graph, int32_t rounds, int32_t *cells);

/* Sifting: each cell in turn moves to its best place within `reach` ranks. */
void tb_sift_order(tb_item_graph *graph, int32_t reach, int32_t *cells);

/* 2 to this power, within 7%, and the same on every machine. It stays finite. */
static inline double tb_doublings(double bits) {
  enum { MOST_BITS = 900 };
  double power = bits < 0 ? 0 : bits > MOST_BITS ? MOST_BITS : bits;
  int whole = (int)power;
  uint64_t exponent = (uint64_t)(DBL_MAX_EXP - 1 + whole) << (DBL_MANT_DIG - 1);
  double scale; /* ldexp would take most of the time */
  memcpy(&scale, &exponent, sizeof scale);
  return (1 + power - whole) * scale;
}

#endif
