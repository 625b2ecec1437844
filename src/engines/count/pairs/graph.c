#include "engines/count/pairs/graph.h"

#include "runtime/heap.h"
#include "runtime/work.h"

#include <stdlib.h>
#include <string.h>

int32_t *tb_unset_numbers(tb_run *run, int32_t count) {
  return memset(TB_NEW(run, int32_t, count), 0xff, (size_t)count * sizeof(int32_t));
}

/* Counted two places on, each start moves into its own place as its list is filled. */
static void list_darts(tb_pair_graph *graph) {
  tb_lists *darts = &graph->darts;
  *darts = tb_lists_new(graph->run, graph->vertex_count, 2 * graph->edge_count);
  darts->count = graph->vertex_count;
  for (int32_t dart = 0; dart < 2 * graph->edge_count; dart++)
    darts->starts[tb_tail(graph, dart) + 2]++;
  for (int32_t vertex = 0; vertex < graph->vertex_count; vertex++)
    darts->starts[vertex + 2] += darts->starts[vertex + 1];
  for (int32_t dart = 0; dart < 2 * graph->edge_count; dart++)
    darts->items[darts->starts[tb_tail(graph, dart) + 1]++] = dart;
  tb_checkpoint(graph->run, TB_WORK_CALL * (uint64_t)graph->edge_count);
}

/* A breadth-first search, of one component after another. */
typedef struct {
  const tb_pair_graph *graph;
  int32_t *queue, count;
  int32_t *places; /* by vertex: in the queue, or -1 */
} breadth_first;

static breadth_first search_new(const tb_pair_graph *graph) {
  breadth_first search = {.graph = graph, .queue = TB_NEW(graph->run, int32_t, graph->vertex_count)};
  search.places = tb_unset_numbers(graph->run, graph->vertex_count);
  return search;
}

static void enqueue(breadth_first *search, int32_t vertex) {
  if (search->places[vertex] >= 0)
    return;
  search->places[vertex] = search->count;
  search->queue[search->count++] = vertex;
}

static void add_component(breadth_first *search, int32_t root) {
  const tb_pair_graph *graph = search->graph;
  int32_t next = search->count;
  enqueue(search, root);
  for (; next < search->count; next++) {
    TB_FOR_EACH_IN (dart, &graph->darts, search->queue[next])
      enqueue(search, tb_head(graph, *dart));
    tb_checkpoint(graph->run, TB_WORK_CALL);
  }
}

/* A search ends at a far end of its component, and from there a second one has narrow levels. */
static int32_t *places_from_far_ends(const tb_pair_graph *graph) {
  breadth_first search = search_new(graph);
  for (int32_t root = 0; root < graph->vertex_count; root++) {
    if (search.places[root] >= 0)
      continue;
    int32_t first = search.count;
    add_component(&search, root);
    int32_t far_end = search.queue[search.count - 1];
    while (search.count > first)
      search.places[search.queue[--search.count]] = -1;
    add_component(&search, far_end);
  }
  tb_free(graph->run, search.queue);
  return search.places;
}

int32_t tb_band_of(const tb_pair_graph *graph) {
  int32_t band = 0;
  for (const tb_edge *edge = graph->edges; edge < graph->edges + graph->edge_count; edge++)
    band = TB_MAX(band, abs(edge->ends[0] - edge->ends[1]));
  return band;
}

static int32_t band_with(const tb_pair_graph *graph, const int32_t *places) {
  int32_t band = 0;
  for (const tb_edge *edge = graph->edges; edge < graph->edges + graph->edge_count; edge++)
    band = TB_MAX(band, abs(places[edge->ends[0]] - places[edge->ends[1]]));
  return band;
}

void tb_pair_graph_finish(tb_pair_graph *graph) {
  list_darts(graph);
  int32_t *places = places_from_far_ends(graph);
  if (band_with(graph, places) < tb_band_of(graph)) {
    for (tb_edge *edge = graph->edges; edge < graph->edges + graph->edge_count; edge++)
      for (int end = 0; end < 2; end++)
        edge->ends[end] = places[edge->ends[end]];
    TB_FREE_ALL(graph->run, graph->darts.starts, graph->darts.items);
    list_darts(graph);
  }
  tb_free(graph->run, places);
}

void tb_pair_graph_free(tb_pair_graph *graph) {
  TB_FREE_ALL(graph->run, graph->edges, graph->darts.starts, graph->darts.items);
}

tb_pair_graph tb_subgraph(const tb_pair_graph *graph, tb_range vertices, const bool *is_taken) {
  tb_pair_graph part = {.run = graph->run, .edges = TB_NEW(graph->run, tb_edge, graph->edge_count)};
  int32_t *numbers = tb_unset_numbers(graph->run, graph->vertex_count);
  for (int32_t vertex = vertices.first; vertex < vertices.end; vertex++)
    if (!is_taken[vertex])
      numbers[vertex] = part.vertex_count++;
  for (int32_t i = 0; i < graph->edge_count; i++) {
    tb_edge edge = graph->edges[i];
    edge.ends[0] = numbers[edge.ends[0]];
    edge.ends[1] = numbers[edge.ends[1]];
    if (edge.ends[0] != TB_NO_VERTEX && edge.ends[1] != TB_NO_VERTEX)
      part.edges[part.edge_count++] = edge;
  }
  tb_free(graph->run, numbers);
  tb_pair_graph_finish(&part);
  return part;
}

bool tb_two_colour(const tb_pair_graph *graph, uint8_t *colours) {
  breadth_first search = search_new(graph);
  for (int32_t root = 0; root < graph->vertex_count; root++)
    add_component(&search, root);
  for (int32_t place = 0; place < search.count; place++) {
    int32_t vertex = search.queue[place];
    TB_FOR_EACH_IN (dart, &graph->darts, vertex)
      if (search.places[tb_head(graph, *dart)] > place)
        colours[tb_head(graph, *dart)] = !colours[vertex];
  }
  TB_FREE_ALL(graph->run, search.queue, search.places);
  for (const tb_edge *edge = graph->edges; edge < graph->edges + graph->edge_count; edge++)
    if (colours[edge->ends[0]] == colours[edge->ends[1]])
      return false;
  return true;
}
