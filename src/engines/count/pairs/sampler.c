/* A draw settles the edges across a cut, which leaves two smaller graphs to draw from in the same way.
 *
 * The share of the matchings that have an edge is its entry of Kasteleyn's matrix times the opposite entry of
 * the inverse. For the edges of the cut, those are the diagonal of the corner that elimination leaves in the
 * border. One more step of elimination there gives the shares once an edge is settled. It is all done modulo
 * primes, so each choice is between exact counts. */
#include "engines/count/pairs/sampler.h"

#include "engines/count/pairs/determinant.h"
#include "engines/count/pairs/matching.h"
#include "engines/count/pairs/of_cover.h"
#include "engines/count/unrank.h"
#include "runtime/context.h"
#include "runtime/heap.h"
#include "runtime/work.h"

#include <gmp.h>

typedef struct {
  tb_drawer drawer; /* first, so that it leads here */
  tb_pair_graph graph;
  tb_moduli moduli; /* enough for any part of it */
  uint64_t *random;
  tb_move *moves;
  int32_t move_count;
} pair_drawer;

/* The edges of a cut, while they are settled one by one. */
typedef struct {
  tb_kasteleyn matrix;
  tb_moduli moduli;
  uint64_t *corners; /* by prime */
  uint64_t *left,
      *with_edge;   /* by prime: the matchings that agree so far, and those of them with the next edge */
  uint64_t *number; /* of the one to draw, among those that are left */
  int32_t number_limbs;
} open_cut;

static uint64_t *corner_row(const open_cut *cut, int32_t prime, int32_t row) {
  size_t side = (size_t)cut->matrix.border;
  return cut->corners + ((size_t)prime * side + (size_t)row) * side;
}

static open_cut cut_new(const pair_drawer *self, const tb_pair_graph *graph, const int32_t *edges,
                        int32_t count) {
  tb_run *run = graph->run;
  open_cut cut = {.matrix = tb_kasteleyn_new(graph, edges, count), .moduli = self->moduli};
  int64_t primes = cut.matrix.bits / (TB_DETERMINANT_PRIME_BITS - 1) + 1;
  cut.moduli.count = (int32_t)TB_MIN(cut.moduli.count, primes);
  cut.corners = TB_NEW(run, uint64_t, (size_t)cut.moduli.count * cut.matrix.border * cut.matrix.border);
  tb_tilings total = tb_count_matchings(&cut.matrix, cut.moduli, cut.corners);
  cut.left = TB_NEW(run, uint64_t, 2 * cut.moduli.count + total.limb_count + 1);
  cut.with_edge = cut.left + cut.moduli.count;
  cut.number = cut.with_edge + cut.moduli.count;
  cut.number_limbs = total.limb_count + 1;
  for (int32_t i = 0; i < cut.moduli.count; i++)
    cut.left[i] = mpn_mod_1((mp_srcptr)total.limbs, total.limb_count, cut.moduli.primes[i]);
  tb_random_number_below(total, self->random, cut.number);
  tb_free(run, total.limbs);
  return cut;
}

/* The matchings that have the edge get the lowest numbers. */
static bool number_has_edge(open_cut *cut, int32_t row) {
  tb_run *run = cut->matrix.run;
  const uint64_t *primes = cut->moduli.primes;
  for (int32_t i = 0; i < cut->moduli.count; i++) {
    if (cut->left[i] == 0) /* once in some 2^62 times */
      tb_refuse_and_escape(run, "one of the primes of a draw divides a count");
    cut->with_edge[i] = tb_multiply_mod(cut->left[i], corner_row(cut, i, row)[row], primes[i]);
  }
  tb_count share = tb_from_residues(run, primes, cut->with_edge, cut->moduli.count, false);
  bool has_edge =
      share.size > 0 && tb_falls_in(cut->number, cut->number_limbs, share.limbs, (int32_t)share.size);
  tb_free(run, (void *)share.limbs);
  for (int32_t i = 0; i < cut->moduli.count; i++)
    cut->left[i] = has_edge ? cut->with_edge[i] : tb_subtract_mod(cut->left[i], cut->with_edge[i], primes[i]);
  return has_edge;
}

/* To leave the edge out takes its entry off the matrix, which takes 1 off the pivot. */
TB_KERNEL void settle_row_kernel(open_cut *cut, int32_t row, bool has_edge) {
  int32_t side = cut->matrix.border, rest = side - row - 1;
  for (int32_t i = 0; i < cut->moduli.count && rest > 0; i++) {
    const uint64_t prime = cut->moduli.primes[i], *pivots = corner_row(cut, i, row) + row;
    if (cut->left[i] == 0)
      continue;
    uint64_t inverse = tb_inverse_mod(tb_subtract_mod(pivots[0], !has_edge, prime), prime);
    for (int32_t lower = row + 1; lower < side; lower++) {
      uint64_t *entries = corner_row(cut, i, lower) + row;
      if (entries[0] != 0)
        tb_subtract_multiple(entries + 1, pivots + 1, rest, tb_multiply_mod(entries[0], inverse, prime),
                             prime);
    }
    tb_checkpoint(cut->matrix.run, TB_WORK_TEST * (uint64_t)rest * (uint64_t)rest);
  }
}

TB_DISPATCH_VOID(settle_row, (open_cut * cut, int32_t row, bool has_edge), (cut, row, has_edge))

static void take_edge(pair_drawer *self, const tb_edge *edge) {
  if (edge->move.stencil >= 0)
    self->moves[self->move_count++] = edge->move;
}

/* Between the vertices below `middle` and the rest. It marks the ends of the edges that it takes. */
static void settle_cut(pair_drawer *self, const tb_pair_graph *graph, int32_t middle, bool *is_taken) {
  int32_t *edges = TB_NEW(graph->run, int32_t, graph->edge_count), count = 0;
  for (int32_t i = 0; i < graph->edge_count; i++)
    if ((graph->edges[i].ends[0] < middle) != (graph->edges[i].ends[1] < middle))
      edges[count++] = i;
  open_cut cut = cut_new(self, graph, edges, count);
  int32_t rows_an_edge = 1 + cut.matrix.is_skew;
  for (int32_t i = 0; i < count; i++) {
    bool has_edge = number_has_edge(&cut, i * rows_an_edge);
    for (int32_t row = i * rows_an_edge; row < (i + 1) * rows_an_edge; row++)
      settle_row(&cut, row, has_edge);
    if (!has_edge)
      continue;
    const tb_edge *edge = &graph->edges[edges[i]];
    take_edge(self, edge);
    is_taken[edge->ends[0]] = is_taken[edge->ends[1]] = true;
  }
  tb_kasteleyn_free(&cut.matrix);
  TB_FREE_ALL(graph->run, edges, cut.corners, cut.left);
}

/* Each call halves the graph, so they go no deeper than 31. */
static void draw_from(pair_drawer *self, const tb_pair_graph *graph) {
  if (2 * graph->edge_count == graph->vertex_count) { /* no choice is left */
    for (int32_t i = 0; i < graph->edge_count; i++)
      take_edge(self, &graph->edges[i]);
    return;
  }
  int32_t middle = graph->vertex_count / 2;
  bool *is_taken = TB_NEW(graph->run, bool, graph->vertex_count);
  settle_cut(self, graph, middle, is_taken);
  const tb_range halves[] = {{0, middle}, {middle, graph->vertex_count}};
  for (size_t i = 0; i < TB_COUNT_OF(halves); i++) {
    tb_pair_graph half = tb_subgraph(graph, halves[i], is_taken);
    draw_from(self, &half);
    tb_pair_graph_free(&half);
  }
  tb_free(graph->run, is_taken);
}

static int32_t draw(tb_drawer *drawer, uint64_t *random, tb_move *moves) {
  pair_drawer *self = (pair_drawer *)drawer;
  if (self->moduli.count == 0)
    return -1;
  self->random = random;
  self->moves = moves;
  self->move_count = 0;
  draw_from(self, &self->graph);
  return self->move_count;
}

tb_drawer *tb_pair_drawer(const tb_cover *cover, int32_t least_band) {
  tb_pair_graph graph;
  if (!tb_graph_of_cover(cover, least_band, &graph))
    return NULL;
  pair_drawer *self = TB_NEW(cover->run, pair_drawer, 1);
  *self = (pair_drawer){.drawer.draw = draw, .graph = graph};
  int32_t *mates = tb_perfect_matching(&graph);
  if (mates) {
    tb_kasteleyn matrix = tb_kasteleyn_new(&graph, NULL, 0);
    self->moduli = tb_moduli_for(&matrix);
    tb_kasteleyn_free(&matrix);
  }
  tb_free(cover->run, mates);
  return &self->drawer;
}
