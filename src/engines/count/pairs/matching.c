/* Edmonds's algorithm. A tree of alternating paths grows from a lone vertex until it meets another. An odd
 * cycle can be passed either way round, so it shrinks into one even vertex: a blossom. */
#include "engines/count/pairs/matching.h"

#include "cover/regions.h"
#include "runtime/heap.h"
#include "runtime/work.h"

typedef enum { OUTSIDE, EVEN, ODD } tree_label; /* by the length of a path to the root */

typedef struct {
  const tb_pair_graph *graph;
  int32_t *mates;
  uint8_t *labels;
  int32_t *ways_back;    /* where a path goes on, after it came along the vertex's matched edge */
  int32_t *blossoms;     /* a union-find forest, whose roots are their bases */
  int32_t *queue, count; /* the even vertices */
  uint64_t *stamps, stamp;
} matcher;

static void make_even(matcher *self, int32_t vertex) {
  self->labels[vertex] = EVEN;
  self->queue[self->count++] = vertex;
}

static int32_t base_of(const matcher *self, int32_t vertex) {
  return tb_find_root(self->blossoms, vertex);
}

/* The two paths are walked in turns, so that neither goes far past the place where they meet. */
static int32_t common_base(matcher *self, int32_t first, int32_t second) {
  int32_t ends[] = {base_of(self, first), base_of(self, second)};
  self->stamp++;
  for (int turn = 0;; turn = !turn) {
    int32_t base = ends[turn];
    if (base == TB_NO_VERTEX)
      continue;
    if (self->stamps[base] == self->stamp)
      return base;
    self->stamps[base] = self->stamp;
    int32_t mate = self->mates[base];
    ends[turn] = mate == TB_NO_VERTEX ? TB_NO_VERTEX : base_of(self, self->ways_back[mate]);
  }
}

static void join_blossom(matcher *self, int32_t vertex, int32_t base) {
  if (self->blossoms[vertex] == vertex)
    self->blossoms[vertex] = base;
}

/* From `vertex` down to the base, with the way back now leading across to the other half. */
static void shrink_half(matcher *self, int32_t vertex, int32_t across, int32_t base) {
  while (base_of(self, vertex) != base) {
    int32_t mate = self->mates[vertex];
    self->ways_back[vertex] = across;
    if (self->labels[mate] == ODD)
      make_even(self, mate);
    join_blossom(self, vertex, base);
    join_blossom(self, mate, base);
    across = mate;
    vertex = self->ways_back[mate];
  }
}

/* Returns the other lone vertex that the tree reaches, if any. */
static int32_t grow_tree(matcher *self, int32_t root) {
  const tb_pair_graph *graph = self->graph;
  make_even(self, root);
  for (int32_t next = 0; next < self->count; next++) {
    int32_t vertex = self->queue[next];
    tb_checkpoint(graph->run, TB_WORK_CALL * (uint64_t)tb_list_length(&graph->darts, vertex));
    TB_FOR_EACH_IN (dart, &graph->darts, vertex) {
      int32_t other = tb_head(graph, *dart);
      if (self->labels[other] == OUTSIDE) {
        self->ways_back[other] = vertex;
        if (self->mates[other] == TB_NO_VERTEX)
          return other;
        self->labels[other] = ODD;
        make_even(self, self->mates[other]);
      } else if (self->labels[other] == EVEN && base_of(self, vertex) != base_of(self, other)) {
        int32_t base = common_base(self, vertex, other);
        shrink_half(self, vertex, other, base);
        shrink_half(self, other, vertex, base);
      }
    }
  }
  return TB_NO_VERTEX;
}

static void clear_tree(matcher *self) {
  while (self->count > 0) {
    int32_t vertex = self->queue[--self->count];
    self->labels[vertex] = OUTSIDE;
    self->blossoms[vertex] = vertex;
    if (self->mates[vertex] != TB_NO_VERTEX)
      self->labels[self->mates[vertex]] = OUTSIDE;
  }
}

static void flip_path(matcher *self, int32_t vertex) {
  while (vertex != TB_NO_VERTEX) {
    int32_t mate = self->ways_back[vertex], next = self->mates[mate];
    self->mates[vertex] = mate;
    self->mates[mate] = vertex;
    vertex = next;
  }
}

/* If no path leads from a lone vertex to another, no perfect matching exists. */
static bool match_all(matcher *self) {
  for (int32_t root = 0; root < self->graph->vertex_count; root++) {
    if (self->mates[root] != TB_NO_VERTEX)
      continue;
    int32_t end = grow_tree(self, root);
    if (end == TB_NO_VERTEX)
      return false;
    clear_tree(self);
    flip_path(self, end);
  }
  return true;
}

int32_t *tb_perfect_matching(const tb_pair_graph *graph) {
  tb_run *run = graph->run;
  int32_t count = graph->vertex_count;
  matcher self = {.graph = graph, .mates = tb_unset_numbers(run, count)};
  self.labels = TB_NEW(run, uint8_t, count);
  self.ways_back = TB_NEW(run, int32_t, count);
  self.blossoms = TB_NEW(run, int32_t, count);
  self.queue = TB_NEW(run, int32_t, count);
  self.stamps = TB_NEW(run, uint64_t, count);
  for (int32_t vertex = 0; vertex < count; vertex++)
    self.blossoms[vertex] = vertex;
  bool is_perfect = match_all(&self);
  TB_FREE_ALL(run, self.labels, self.ways_back, self.blossoms, self.queue, self.stamps);
  if (is_perfect)
    return self.mates;
  tb_free(run, self.mates);
  return NULL;
}
