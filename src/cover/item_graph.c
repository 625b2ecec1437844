#include "cover/item_graph.h"

#include "runtime/heap.h"
#include "runtime/work.h"

/* An item is joined to about so many cells of an option at most, which keeps the graph linear in size. */
enum { MOST_CELLS_JOINED = 16 };

/* By item: how many colours it gets, if that is under 64. */
static uint64_t *colour_sets(tb_run *run, const tb_matrix *matrix) {
  uint64_t *sets = TB_NEW(run, uint64_t, matrix->over.count);
  for (int32_t i = 0; matrix->colours && i < tb_lists_total(&matrix->options); i++)
    if (matrix->colours[i] != 0)
      sets[matrix->options.items[i]] |= UINT64_C(1) << matrix->colours[i] % 64;
  return sets;
}

tb_item_load *tb_item_loads(const tb_cover *cover, const tb_matrix *matrix) {
  tb_item_load *loads = TB_NEW(cover->run, tb_item_load, matrix->over.count);
  uint64_t *colours = colour_sets(cover->run, matrix);
  for (int32_t item = 0; item < matrix->over.count; item++) {
    tb_item range = matrix->ranges[item];
    int32_t values = range.most < tb_list_length(&matrix->over, item) ? range.most : range.least;
    values = TB_MAX(values, __builtin_popcountll(colours[item]) - 1);
    loads[item] = (tb_item_load){(float)tb_bit_length((uint64_t)values), range.least == range.most};
  }
  tb_free(cover->run, colours);
  tb_checkpoint(cover->run, TB_WORK_COPY * (uint64_t)tb_lists_total(&matrix->options));
  return loads;
}

static int32_t cells_of(const tb_cover *cover, const tb_matrix *matrix, int32_t option) {
  return cover->stencils[matrix->moves[option].stencil].size;
}

uint64_t tb_most_edges(const tb_cover *cover, const tb_matrix *matrix) {
  uint64_t edges = 0, items = (uint64_t)matrix->over.count;
  for (int32_t option = 0; option < matrix->options.count; option++) {
    uint64_t cells = (uint64_t)cells_of(cover, matrix, option);
    edges += 2 * TB_MIN(cells, MOST_CELLS_JOINED + 1) * (uint64_t)tb_list_length(&matrix->options, option);
  }
  return TB_MIN(edges, items * items);
}

typedef struct {
  const tb_cover *cover;
  const tb_matrix *matrix;
  tb_item_graph *graph;
  int32_t *shared; /* by item: the options that it shares with the one at hand */
} graph_builder;

static void join_item(const graph_builder *self, int32_t item) {
  tb_item_graph *graph = self->graph;
  int32_t first = tb_lists_total(&graph->neighbours), end = first, *found = graph->neighbours.items;
  uint64_t looks = 0;
  TB_FOR_EACH_IN (option, &self->matrix->over, item) {
    const int32_t *others = tb_list(&self->matrix->options, *option);
    int32_t cells = cells_of(self->cover, self->matrix, *option), stride = 1 + cells / MOST_CELLS_JOINED;
    int32_t count = item < graph->cell_count ? tb_list_length(&self->matrix->options, *option) : cells;
    for (int32_t i = stride > 1 ? item % stride : 0; i < count; i += stride, looks++) {
      found[end] = others[i];
      end += self->shared[others[i]]++ == 0;
    }
  }
  int32_t kept = first;
  for (int32_t i = first; i < end; i++) {
    int32_t other = found[i];
    if (other != item && graph->loads[other].bits > 0) {
      graph->weights[kept] = (float)self->shared[other];
      graph->scales[other] += item < graph->cell_count ? graph->weights[kept] : 0;
      found[kept++] = other;
    }
    self->shared[other] = 0;
  }
  graph->neighbours.starts[++graph->neighbours.count] = kept;
  tb_graph_spend(graph, 2 * looks);
}

tb_item_graph tb_item_graph_new(const tb_cover *cover, const tb_matrix *matrix, const tb_item_load *loads) {
  tb_run *run = cover->run;
  int32_t items = matrix->over.count;
  uint64_t edges = tb_most_edges(cover, matrix) + 1;
  tb_item_graph graph = {.run = run, .cell_count = cover->cell_count, .loads = loads};
  graph.weights = TB_NEW(run, float, edges <= INT32_MAX ? edges : SIZE_MAX);
  graph.neighbours = tb_lists_new(run, items, (int32_t)edges);
  graph.scales = TB_NEW(run, float, items);
  graph_builder builder = {cover, matrix, &graph, TB_NEW(run, int32_t, items)};
  for (int32_t item = 0; item < items; item++)
    join_item(&builder, item);
  for (int32_t item = 0; item < items; item++)
    graph.scales[item] = 1 / TB_MAX(graph.scales[item], 1);
  tb_free(run, builder.shared);
  return graph;
}

void tb_item_graph_free(tb_item_graph *graph) {
  if (graph->run)
    TB_FREE_ALL(graph->run, graph->neighbours.starts, graph->neighbours.items, graph->weights, graph->scales);
}
