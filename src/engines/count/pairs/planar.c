/* Three depth-first searches of one tree: to direct the arcs, to give them sides, and to draw them. */
#include "engines/count/pairs/planar.h"

#include "engines/count/pairs/sides.h"
#include "runtime/heap.h"
#include "runtime/work.h"

#include <string.h>

enum { UNSEEN = 0 };

typedef struct {
  int32_t height; /* 1 at a root */
  int32_t parent; /* the tree arc that leads here */
  tb_range darts; /* in the search's list. After the first search, only those of arcs that leave it. */
  int32_t next;   /* among those */
  int32_t child, leftmost; /* the dart up to the current child, and the last that has landed left of it */
} tree_vertex;

typedef struct {
  const tb_pair_graph *graph;
  tree_vertex *vertices;
  int32_t *darts;
  tb_sides sides;
  bool is_planar;
  int32_t *after, *before; /* by dart, round its tail */
} planar_search;

typedef void dart_step(planar_search *self, int32_t dart);

static tb_arc *arc_of(const planar_search *self, int32_t dart) {
  return &self->sides.arcs[dart >> 1];
}

static tree_vertex *tail_of(const planar_search *self, int32_t dart) {
  return &self->vertices[tb_tail(self->graph, dart)];
}

/* Calls `enter` for each dart, and `leave` for each arc once all above it is searched. */
TB_KERNEL void search_tree(planar_search *self, tree_vertex *at, dart_step *enter, dart_step *leave) {
  at->next = at->darts.first;
  while (self->is_planar && (at->next < at->darts.end || at->parent != TB_NO_ARC)) {
    if (at->next == at->darts.end) {
      int32_t dart = self->sides.arcs[at->parent].dart;
      leave(self, dart);
      at = tail_of(self, dart);
      tb_checkpoint(self->graph->run, TB_WORK_CACHE_MISS);
      continue;
    }
    int32_t dart = self->darts[at->next++];
    enter(self, dart);
    if (arc_of(self, dart)->dart != dart)
      continue;
    if (arc_of(self, dart)->is_in_tree) {
      at = tail_of(self, dart ^ 1);
      at->next = at->darts.first;
    } else {
      leave(self, dart);
    }
  }
}

TB_KERNEL void search_forest(planar_search *self, dart_step *enter, dart_step *leave) {
  for (tree_vertex *root = self->vertices; root < self->vertices + self->graph->vertex_count; root++) {
    if (root->parent != TB_NO_ARC)
      continue;
    root->height = 1;
    search_tree(self, root, enter, leave);
  }
}

static void direct_arc(planar_search *self, int32_t dart) {
  tb_arc *arc = arc_of(self, dart);
  if (arc->low != UNSEEN)
    return;
  tree_vertex *tail = tail_of(self, dart), *head = tail_of(self, dart ^ 1);
  *arc = (tb_arc){.dart = dart,
                  .is_in_tree = head->height == UNSEEN,
                  .low = head->height == UNSEEN ? tail->height : head->height,
                  .second_low = tail->height,
                  .leader = TB_NO_ARC};
  if (arc->is_in_tree) {
    head->height = tail->height + 1;
    head->parent = dart >> 1;
  }
}

static void note_return(tb_arc *arc, int32_t height) {
  if (height == arc->low)
    return;
  arc->second_low = TB_MIN(arc->second_low, TB_MAX(arc->low, height));
  arc->low = TB_MIN(arc->low, height);
}

/* An arc that returns lower goes round the others. In a tie, one that also returns higher goes inside. */
static void measure_arc(planar_search *self, int32_t dart) {
  tb_arc *arc = arc_of(self, dart);
  const tree_vertex *tail = tail_of(self, dart);
  arc->nesting = 2 * arc->low + (arc->second_low < tail->height);
  if (tail->parent == TB_NO_ARC)
    return;
  note_return(&self->sides.arcs[tail->parent], arc->low);
  note_return(&self->sides.arcs[tail->parent], arc->second_low);
}

static int32_t signed_nesting(const planar_search *self, int32_t dart) {
  const tb_arc *arc = arc_of(self, dart);
  return arc->is_opposite ? -arc->nesting : arc->nesting;
}

/* By insertion, since a vertex has few. It drops the darts that run against their arcs. */
static void sort_arcs(planar_search *self) {
  for (tree_vertex *vertex = self->vertices; vertex < self->vertices + self->graph->vertex_count; vertex++) {
    tb_range all = vertex->darts;
    vertex->darts.end = all.first;
    for (int32_t i = all.first; i < all.end; i++) {
      int32_t dart = self->darts[i];
      if (arc_of(self, dart)->dart != dart)
        continue;
      int32_t place = vertex->darts.end++;
      for (; place > all.first && signed_nesting(self, self->darts[place - 1]) > signed_nesting(self, dart);
           place--)
        self->darts[place] = self->darts[place - 1];
      self->darts[place] = dart;
    }
    tb_checkpoint(self->graph->run, TB_WORK_CALL * (uint64_t)(all.end - all.first));
  }
}

static void open_arc(planar_search *self, int32_t dart) {
  tb_sides_open(&self->sides, dart >> 1);
}

static void close_arc(planar_search *self, int32_t dart) {
  const tb_arc *arc = arc_of(self, dart);
  const tree_vertex *tail = tail_of(self, dart);
  if (arc->is_in_tree)
    tb_sides_close(&self->sides, dart >> 1, tail->height);
  if (arc->low >= tail->height)
    return;
  if (dart == self->darts[tail->darts.first])
    self->sides.arcs[tail->parent].lowest_arc = arc->lowest_arc;
  else
    self->is_planar = tb_sides_fit(&self->sides, dart >> 1, tail->parent);
}

static void link_darts(planar_search *self, int32_t first, int32_t second) {
  self->after[first] = second;
  self->before[second] = first;
}

static void insert_after(planar_search *self, int32_t old, int32_t dart) {
  link_darts(self, dart, self->after[old]);
  link_darts(self, old, dart);
}

/* Round each vertex: the arc from its parent, and then those that leave it, from left to right. */
static void ring_leaving_arcs(planar_search *self) {
  for (tree_vertex *vertex = self->vertices; vertex < self->vertices + self->graph->vertex_count; vertex++) {
    int32_t last = TB_NO_DART;
    if (vertex->parent != TB_NO_ARC) {
      last = self->sides.arcs[vertex->parent].dart ^ 1;
      link_darts(self, last, last);
    }
    for (int32_t i = vertex->darts.first; i < vertex->darts.end; last = self->darts[i++])
      if (last == TB_NO_DART)
        link_darts(self, self->darts[i], self->darts[i]);
      else
        insert_after(self, last, self->darts[i]);
  }
}

/* Arcs come from left to right, so a later one lands outside those on the left, and inside those on the
 * right.
 */
static void land_arc(planar_search *self, int32_t dart) {
  const tb_arc *arc = arc_of(self, dart);
  tree_vertex *tail = tail_of(self, dart), *head = tail_of(self, dart ^ 1);
  if (arc->is_in_tree) {
    tail->child = tail->leftmost = dart;
  } else if (arc->is_opposite) {
    insert_after(self, self->before[head->leftmost], dart ^ 1);
    head->leftmost = dart ^ 1;
  } else {
    insert_after(self, head->child, dart ^ 1);
  }
}

static void do_nothing(planar_search *self, int32_t dart) {
  (void)self, (void)dart;
}

static void draw(planar_search *self) {
  const tb_pair_graph *graph = self->graph;
  tb_sides_settle(&self->sides, graph->edge_count);
  sort_arcs(self);
  self->after = TB_NEW(graph->run, int32_t, 2 * graph->edge_count);
  self->before = TB_NEW(graph->run, int32_t, 2 * graph->edge_count);
  ring_leaving_arcs(self);
  search_forest(self, land_arc, do_nothing);
}

int32_t *tb_embed_in_plane(const tb_pair_graph *graph) {
  tb_run *run = graph->run;
  planar_search self = {.graph = graph, .is_planar = true};
  self.vertices = TB_NEW(run, tree_vertex, graph->vertex_count);
  self.darts = TB_NEW(run, int32_t, 2 * graph->edge_count);
  self.sides.arcs = TB_NEW(run, tb_arc, graph->edge_count);
  self.sides.conflicts = TB_NEW(run, tb_conflict, graph->edge_count);
  memcpy(self.darts, graph->darts.items, 2 * (size_t)graph->edge_count * sizeof *self.darts);
  const int32_t *starts = graph->darts.starts;
  for (int32_t vertex = 0; vertex < graph->vertex_count; vertex++)
    self.vertices[vertex] = (tree_vertex){.parent = TB_NO_ARC, .darts = {starts[vertex], starts[vertex + 1]}};

  search_forest(&self, direct_arc, measure_arc);
  sort_arcs(&self);
  search_forest(&self, open_arc, close_arc);
  if (self.is_planar)
    draw(&self);
  TB_FREE_ALL(run, self.vertices, self.darts, self.sides.arcs, self.sides.conflicts, self.before);
  return self.after;
}
