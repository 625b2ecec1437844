/* A simple graph whose perfect matchings are tilings. Edge e has the darts 2e and 2e + 1, one from each end.
 */
#ifndef TB_ENGINES_COUNT_PAIRS_GRAPH_H
#define TB_ENGINES_COUNT_PAIRS_GRAPH_H

#include "cover/cover.h"
#include "cover/lists.h"

enum { TB_NO_VERTEX = -1, TB_NO_DART = -1 };

typedef struct tb_edge {
  int32_t ends[2];
  tb_move move;     /* its stencil is negative if the edge lays nothing */
  bool is_reversed; /* in Kasteleyn's orientation, it points to its first end */
} tb_edge;

typedef struct tb_pair_graph {
  tb_run *run;
  int32_t vertex_count, edge_count;
  tb_edge *edges;
  tb_lists darts; /* by vertex: those that leave it */
} tb_pair_graph;

static inline int32_t tb_tail(const tb_pair_graph *graph, int32_t dart) {
  return graph->edges[dart >> 1].ends[dart & 1];
}

static inline int32_t tb_head(const tb_pair_graph *graph, int32_t dart) {
  return tb_tail(graph, dart ^ 1);
}

static inline bool tb_runs_forward(const tb_pair_graph *graph, int32_t dart) {
  return (dart & 1) == graph->edges[dart >> 1].is_reversed;
}

/* For a graph that has its edges. It first numbers the vertices anew, if that narrows the band. */
void tb_pair_graph_finish(tb_pair_graph *graph);
void tb_pair_graph_free(tb_pair_graph *graph);

/* The most that the ends of an edge differ by. */
int32_t tb_band_of(const tb_pair_graph *graph);

/* On those vertices of the range that are not taken. */
tb_pair_graph tb_subgraph(const tb_pair_graph *graph, tb_range vertices, const bool *is_taken);

/* Sets `colours`, which are all 0, to 0 or 1 by vertex, and returns whether no neighbours have the same. */
bool tb_two_colour(const tb_pair_graph *graph, uint8_t *colours);

/* A new array of so many numbers, all -1. */
int32_t *tb_unset_numbers(tb_run *run, int32_t count);

#endif
