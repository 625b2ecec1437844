#include "cover/growth.h"

#include "runtime/heap.h"

#include <stdlib.h>
#include <string.h>

enum {
  /* A step of growth looks at the cells that have waited longest. Each costs a pass over the edges in all. */
  MOST_CANDIDATES = 96,
  FEWEST_CANDIDATES = 8,
  EDGES_A_GROWTH = 1 << 24,
  /* A cell with this many times the mean number of neighbours is a hub, and is not worth a look. */
  HUB_FACTOR = 16,
  WORK_AN_EDGE = 3,
};

static const float TIE = 1e-3f; /* bits; rounding must not decide between equal cells */

/* The border between the cells that are swept and the rest. */
typedef struct {
  tb_item_graph *graph;
  float *passed;  /* by item: the share of its edges' weight that comes from swept cells */
  float *doubts;  /* by item: from that */
  bool *is_swept; /* by item */
} graph_cut;

static graph_cut new_cut(tb_item_graph *graph) {
  int32_t items = graph->neighbours.count;
  return (graph_cut){graph, TB_NEW(graph->run, float, items), TB_NEW(graph->run, float, items),
                     TB_NEW(graph->run, bool, items)};
}

static void free_cut(graph_cut *cut) {
  TB_FREE_ALL(cut->graph->run, cut->passed, cut->doubts, cut->is_swept);
}

static float doubt_at(const graph_cut *cut, int32_t item, float passed) {
  return tb_doubt(cut->graph->loads[item], TB_MAX(passed, 0));
}

/* How the doubt would change if the cell crossed the cut. With `is_done`, it does cross. */
static inline float cross(graph_cut *cut, int32_t cell, bool is_done) {
  tb_item_graph *graph = cut->graph;
  float sign = cut->is_swept[cell] ? -1 : 1, change = -sign * cut->doubts[cell];
  int32_t first = graph->neighbours.starts[cell], end = graph->neighbours.starts[cell + 1];
  for (int32_t edge = first; edge < end; edge++) {
    int32_t other = graph->neighbours.items[edge];
    if (!is_done && cut->is_swept[other])
      continue;
    float passed = cut->passed[other] + sign * graph->weights[edge] * graph->scales[other];
    float doubt = doubt_at(cut, other, passed);
    change += cut->is_swept[other] ? 0 : doubt - cut->doubts[other];
    if (is_done) {
      cut->passed[other] = passed;
      cut->doubts[other] = doubt;
    }
  }
  cut->is_swept[cell] ^= is_done;
  graph->work += WORK_AN_EDGE * (uint64_t)(end - first + 1);
  return change;
}

typedef struct {
  graph_cut cut;
  int32_t *waiting, first_waiting, waiting_end; /* cells next to the swept part, the oldest first */
  bool *is_seen;                                /* by item */
  int32_t *guide_ranks;                         /* by cell */
  int32_t most_neighbours, most_candidates;
} order_growth;

static void see_cell(order_growth *self, int32_t cell) {
  if (!self->is_seen[cell] && tb_list_length(&self->cut.graph->neighbours, cell) <= self->most_neighbours)
    self->waiting[self->waiting_end++] = cell;
  self->is_seen[cell] = true;
}

/* Cells that share only a side item are next to each other too. */
static void see_neighbours(order_growth *self, int32_t cell) {
  const tb_item_graph *graph = self->cut.graph;
  TB_FOR_EACH_IN (other, &graph->neighbours, cell) {
    if (*other < graph->cell_count) {
      see_cell(self, *other);
    } else if (!self->is_seen[*other] &&
               tb_list_length(&graph->neighbours, *other) <= self->most_neighbours) {
      self->is_seen[*other] = true;
      TB_FOR_EACH_IN (beyond, &graph->neighbours, *other)
        see_cell(self, *beyond);
    }
  }
}

static int32_t take_best(order_growth *self, int32_t rank, float pull) {
  int32_t *waiting = self->waiting + self->first_waiting, best = 0;
  int32_t count = TB_MIN(self->waiting_end - self->first_waiting, self->most_candidates);
  float least = INFINITY;
  for (int32_t i = 0; i < count; i++) {
    int32_t early = self->guide_ranks[waiting[i]] - rank;
    float cost = cross(&self->cut, waiting[i], false) + pull * (float)TB_MAX(early, 0);
    if (cost < least - TIE) {
      least = cost;
      best = i;
    }
  }
  int32_t cell = waiting[best];
  memmove(waiting + 1, waiting, (size_t)best * sizeof *waiting);
  self->first_waiting++;
  return cell;
}

void tb_grow_order(tb_item_graph *graph, int32_t start, const int32_t *guide, float pull, int32_t *cells) {
  tb_run *run = graph->run;
  int32_t count = graph->cell_count, rank = 0;
  order_growth self = {.cut = new_cut(graph),
                       .waiting = TB_NEW(run, int32_t, count),
                       .is_seen = TB_NEW(run, bool, graph->neighbours.count),
                       .guide_ranks = TB_NEW(run, int32_t, count),
                       .most_neighbours = HUB_FACTOR * (graph->neighbours.starts[count] / count + 1)};
  int32_t affordable = EDGES_A_GROWTH / (graph->neighbours.starts[count] + 1);
  self.most_candidates = TB_MAX(TB_MIN(affordable, MOST_CANDIDATES), FEWEST_CANDIDATES);
  for (int32_t i = 0; guide && i < count; i++)
    self.guide_ranks[guide[i]] = i;
  for (int32_t next = -1; next < count; next++) { /* each part of the graph in turn */
    see_cell(&self, next < 0 ? start : guide ? guide[next] : next);
    for (; self.first_waiting < self.waiting_end; rank++) {
      uint64_t before = graph->work;
      cells[rank] = take_best(&self, rank, pull);
      cross(&self.cut, cells[rank], true);
      see_neighbours(&self, cells[rank]);
      tb_checkpoint(run, graph->work - before);
    }
  }
  for (int32_t cell = 0; cell < count; cell++)
    if (!self.cut.is_swept[cell])
      cells[rank++] = cell;
  free_cut(&self.cut);
  TB_FREE_ALL(run, self.waiting, self.is_seen, self.guide_ranks);
}

static float mean_of_neighbours(const tb_item_graph *graph, const float *places, int32_t item) {
  float sum = 0, total = 0;
  for (int32_t edge = graph->neighbours.starts[item]; edge < graph->neighbours.starts[item + 1]; edge++) {
    sum += graph->weights[edge] * places[graph->neighbours.items[edge]];
    total += graph->weights[edge];
  }
  return total > 0 ? sum / total : places[item];
}

/* Means draw together, and would soon be lost in rounding. */
static void spread_out(float *places, int32_t count) {
  float least = places[0], most = places[0];
  for (int32_t i = 1; i < count; i++) {
    least = TB_MIN(least, places[i]);
    most = TB_MAX(most, places[i]);
  }
  for (int32_t i = 0; most > least && i < count; i++)
    places[i] = (places[i] - least) / (most - least);
}

static int by_place(const void *left, const void *right, void *context) {
  int32_t a = *(const int32_t *)left, b = *(const int32_t *)right;
  const float *places = context;
  return places[a] != places[b] ? (places[a] < places[b] ? -1 : 1) : a - b;
}

void tb_smooth_order(tb_item_graph *graph, int32_t rounds, int32_t *cells) {
  int32_t items = graph->neighbours.count, count = graph->cell_count;
  float *places = TB_NEW(graph->run, float, items);
  for (int32_t rank = 0; rank < count; rank++)
    places[cells[rank]] = (float)rank;
  for (int32_t round = 0; round < rounds; round++) {
    for (int32_t item = items - 1; item >= 0; item--) /* side items first, which have no place yet */
      places[item] = mean_of_neighbours(graph, places, item);
    spread_out(places, count);
    tb_graph_spend(graph, (uint64_t)tb_lists_total(&graph->neighbours) + 4 * (uint64_t)items);
  }
  qsort_r(cells, (size_t)count, sizeof *cells, by_place, places);
  tb_graph_spend(graph, 8 * (uint64_t)count * (uint64_t)tb_bit_length((uint64_t)count));
  tb_free(graph->run, places);
}

typedef struct {
  graph_cut cut;
  int32_t *cells, cut_rank; /* the cut lies before this rank */
  float *bits;              /* by rank: the doubt of the cut before it */
} order_sifter;

static void move_cut(order_sifter *self, int32_t rank) {
  for (; self->cut_rank < rank; self->cut_rank++)
    self->bits[self->cut_rank + 1] =
        self->bits[self->cut_rank] + cross(&self->cut, self->cells[self->cut_rank], true);
  while (self->cut_rank > rank)
    cross(&self->cut, self->cells[--self->cut_rank], true);
}

/* A cell that moves to `to` changes only the cuts that it passes. Each becomes its neighbour on the far side,
 * with that cell across it. */
static int32_t best_place(order_sifter *self, int32_t from, int32_t reach) {
  int32_t cell = self->cells[from], best = from, last = self->cut.graph->cell_count - 1;
  move_cut(self, from);
  float base = self->bits[from] - (float)reach; /* keeps the powers finite */
  double best_gain = 0;
  for (int32_t step = -1; step <= 1; step += 2) {
    double gain = 0, cost = 0;
    for (int32_t to = from + step; to >= 0 && to <= last && abs(to - from) <= reach; to += step) {
      int32_t source = step < 0 ? to : to + 1;
      move_cut(self, source);
      double old_cost = tb_doublings(self->bits[source - step] - base);
      gain += old_cost - tb_doublings(self->bits[source] + cross(&self->cut, cell, false) - base);
      cost += old_cost;
      if (gain > best_gain + TIE * cost) {
        best_gain = gain;
        best = to;
      }
      if (gain < -cost) /* it has lost too much to make up */
        break;
    }
  }
  return best;
}

void tb_sift_order(tb_item_graph *graph, int32_t reach, int32_t *cells) {
  order_sifter self = {new_cut(graph), cells, .bits = TB_NEW(graph->run, float, graph->cell_count + 1)};
  for (int32_t from = 0; from < graph->cell_count; from++) {
    uint64_t before = graph->work;
    int32_t to = best_place(&self, from, reach), cell = cells[from];
    move_cut(&self, TB_MIN(from, to));
    if (to < from)
      memmove(cells + to + 1, cells + to, (size_t)(from - to) * sizeof *cells);
    else
      memmove(cells + from, cells + from + 1, (size_t)(to - from) * sizeof *cells);
    cells[to] = cell;
    tb_checkpoint(graph->run, graph->work - before);
  }
  free_cut(&self.cut);
  tb_free(graph->run, self.bits);
}
