/* Which items of a cover occur together, and how much of a frontier each is. */
#ifndef TB_COVER_ITEM_GRAPH_H
#define TB_COVER_ITEM_GRAPH_H

#include "cover/lists.h"

#include <math.h>

typedef struct tb_item_load {
  float bits;    /* that it adds to a frontier at most; 0 if its range rules nothing out */
  bool is_exact; /* its least is its most, so its last options leave as little doubt as its first */
} tb_item_load;

/* A guess at the bits that an item adds to a frontier, once this share of its options is passed. It is close
 * to the entropy of whether the item is used. */
static inline float tb_doubt(tb_item_load load, float passed) {
  if (passed > 0.9999f)
    return 0;
  if (!load.is_exact && passed > 0.5f)
    return load.bits;
  float spread = 4 * passed * (1 - passed);
  return load.bits * sqrtf(spread);
}

/* A new array, by item of the cover's matrix. */
tb_item_load *tb_item_loads(const tb_cover *cover, const tb_matrix *matrix);

/* An edge joins two items of one option, of which at least one is a cell. */
typedef struct tb_item_graph {
  tb_run *run;
  int32_t cell_count; /* the first items */
  const tb_item_load *loads;
  tb_lists neighbours; /* by item */
  float *weights;      /* beside `neighbours.items`: the options that the two have in common */
  float *scales;       /* by item: 1 over the weight of its edges from cells */
  uint64_t work;       /* on it so far, in units of about a nanosecond */
} tb_item_graph;

/* No fewer than its edges, counted from both ends. */
uint64_t tb_most_edges(const tb_cover *cover, const tb_matrix *matrix);
tb_item_graph tb_item_graph_new(const tb_cover *cover, const tb_matrix *matrix, const tb_item_load *loads);
void tb_item_graph_free(tb_item_graph *graph);

static inline void tb_graph_spend(tb_item_graph *graph, uint64_t work) {
  graph->work += work;
  tb_checkpoint(graph->run, work);
}

#endif
