/* Kasteleyn's matrix of a planar graph: 1 or -1 where two vertices share an edge, by its direction. All
 * perfect matchings then count alike in its Pfaffian, whose square is the determinant. For a bipartite graph
 * one block of it will do, with black rows and white columns, and that determinant is the count itself. */
#ifndef TB_ENGINES_COUNT_PAIRS_KASTELEYN_H
#define TB_ENGINES_COUNT_PAIRS_KASTELEYN_H

#include "engines/count/pairs/graph.h"

/* Gives the edges their directions, unless the graph is not planar. They also serve for what is left once a
 * part of a perfect matching is taken away. */
bool tb_orient_edges(tb_pair_graph *graph);

typedef struct tb_signed_entry {
  int32_t column;
  bool is_negative;
} tb_signed_entry;

typedef struct tb_kasteleyn {
  tb_run *run;
  int32_t size;
  bool is_skew; /* it is the whole matrix, and not one block */
  /* So many more rows and columns lie past `size`. Each pair picks out one entry: the column has its negative
   * in its row, and the row has 1 in its column. */
  int32_t border;
  int32_t *row_starts;
  tb_signed_entry *entries; /* the first of a row has its lowest column */
  tb_lists starting;        /* by column: the rows that start there, with those of the border last */
  int32_t bandwidth;        /* but for the border, no row spans more columns than this */
  int64_t bits;             /* the determinant's magnitude is below 2 to this power */
} tb_kasteleyn;

/* The graph must have a perfect matching. The border picks out the entries of these edges, in their order:
 * one for each, or two if the matrix is skew. */
tb_kasteleyn tb_kasteleyn_new(const tb_pair_graph *graph, const int32_t *edges, int32_t edge_count);
void tb_kasteleyn_free(tb_kasteleyn *matrix);

#endif
