/* A cell is a vertex, and an option of two cells an edge. Where a domino lies across the axis of a mirror,
 * the quotient has an option of one cell. Those are edges too, to a chain of triangles beside the axis. */
#include "engines/count/pairs/of_cover.h"

#include "cover/supply.h"
#include "engines/count/pairs/kasteleyn.h"
#include "engines/engine.h"

enum { MOST_DEGREE = 64, MOST_OPTIONS = 1 << 27 };

static const tb_move NO_MOVE = {.stencil = -1};

typedef struct {
  const tb_cover *cover;
  bool has_sole_kind;  /* whose copies must fill the board, so that no other can be used */
  int32_t *vertices;   /* by cell */
  int32_t chain_end;   /* the last corner of the last triangle */
  tb_pair_graph graph; /* without `edges`, they are only counted */
} pair_graph_builder;

static bool is_usable(const pair_graph_builder *self, const tb_cover *cover, int32_t stencil) {
  return !self->has_sole_kind || tb_least_copies(cover, cover->stencils[stencil].kind) > 0;
}

static void add_edge(pair_graph_builder *self, int32_t from, int32_t to, tb_move move) {
  tb_pair_graph *graph = &self->graph;
  if (graph->edges)
    graph->edges[graph->edge_count] = (tb_edge){.ends = {from, to}, .move = move};
  graph->edge_count++;
}

/* Returns the vertex at its other end. */
static int32_t add_stalk(pair_graph_builder *self, int32_t from, tb_move move) {
  add_edge(self, from, self->graph.vertex_count, move);
  return self->graph.vertex_count++;
}

/* A triangle can be matched, and in one way, just if an odd number of the edges that leave it are taken. So
 * any choice of single cells with the right parity fixes the whole chain. */
static void add_single(pair_graph_builder *self, tb_move move) {
  int32_t tip = add_stalk(self, self->vertices[move.anchor], move);
  int32_t first = add_stalk(self, tip, NO_MOVE), last = add_stalk(self, tip, NO_MOVE);
  add_edge(self, first, last, NO_MOVE);
  if (self->chain_end != TB_NO_VERTEX)
    add_edge(self, self->chain_end, first, NO_MOVE);
  self->chain_end = last;
}

static bool repeats_a_pair(const pair_graph_builder *self, tb_move move) {
  const tb_cover *cover = self->cover;
  int32_t offset = cover->stencils[move.stencil].offsets[1];
  for (int32_t other = tb_stencils_at(cover, move.anchor).first; other < move.stencil; other++)
    if (is_usable(self, cover, other) && tb_has_offset(&cover->stencils[other], offset))
      return true;
  return false;
}

/* A second edge between two cells becomes a path of three, which is matched either at its ends or between. */
static void add_pair(pair_graph_builder *self, tb_move move) {
  int32_t from = self->vertices[move.anchor];
  int32_t to = self->vertices[move.anchor + self->cover->stencils[move.stencil].offsets[1]];
  if (repeats_a_pair(self, move))
    from = add_stalk(self, add_stalk(self, from, NO_MOVE), NO_MOVE);
  add_edge(self, from, to, move);
}

static void add_options(pair_graph_builder *self) {
  const tb_cover *cover = self->cover;
  self->graph.vertex_count = cover->cell_count;
  self->graph.edge_count = 0;
  self->chain_end = TB_NO_VERTEX;
  for (int32_t cell = 0; cell < cover->end; cell++) {
    if (!cover->is_cell[cell])
      continue;
    TB_FOR_EACH_MOVE (move, cover, cell) {
      if (!is_usable(self, cover, move.stencil) || !tb_move_lies_on(cover, move, cover->is_cell))
        continue;
      if (cover->stencils[move.stencil].size == 1)
        add_single(self, move);
      else
        add_pair(self, move);
    }
    tb_checkpoint(cover->run, (uint64_t)cover->most_stencils * MOST_DEGREE);
  }
  if (self->chain_end != TB_NO_VERTEX && self->graph.vertex_count % 2 == 1)
    add_stalk(self, self->chain_end, NO_MOVE); /* it puts the parity right */
}

static bool has_low_degrees(const tb_pair_graph *graph) {
  for (int32_t vertex = 0; vertex < graph->vertex_count; vertex++)
    if (tb_list_length(&graph->darts, vertex) > MOST_DEGREE)
      return false;
  return true;
}

static bool has_sole_kind(const tb_cover *whole) {
  for (int32_t kind = 0; kind < whole->kind_count; kind++)
    if ((int64_t)tb_least_copies(whole, kind) * whole->kinds[kind].size == whole->cell_count)
      return tb_owed_cells(whole) == whole->cell_count;
  return false;
}

/* On a grid a single cell fits anywhere, and so not just along one face. */
static bool has_unlimited_pairs(const pair_graph_builder *self, const tb_cover *whole) {
  int32_t least_size = whole->layout ? 2 : 1;
  for (int32_t i = 0; i < whole->stencil_count; i++)
    if (is_usable(self, whole, i) && (whole->stencils[i].size < least_size || whole->stencils[i].size > 2))
      return false;
  tb_task task = tb_task_new(whole->run, whole);
  return whole->side_item_count == 0 && (self->has_sole_kind || tb_task_meets(&task, TB_NEEDS_UNLIMITED));
}

bool tb_graph_of_cover(const tb_cover *cover, int32_t least_band, tb_pair_graph *graph) {
  tb_run *run = cover->run;
  const tb_cover *whole = cover->whole ? cover->whole : cover;
  if (2 * (int64_t)cover->cell_count < (int64_t)least_band * least_band || cover->most_stencils > MOST_DEGREE)
    return false;
  pair_graph_builder self = {.cover = cover, .has_sole_kind = has_sole_kind(whole), .graph.run = run};
  if (!has_unlimited_pairs(&self, whole) || tb_most_entries(cover) > MOST_OPTIONS)
    return false;
  self.vertices = tb_rank_cells(cover);
  add_options(&self);
  if (least_band > 0 && self.graph.vertex_count > 2 * cover->cell_count) { /* its width is not the cover's */
    tb_free(run, self.vertices);
    return false;
  }
  self.graph.edges = TB_NEW(run, tb_edge, self.graph.edge_count);
  add_options(&self);
  tb_free(run, self.vertices);
  *graph = self.graph;
  tb_pair_graph_finish(graph);
  if (tb_band_of(graph) >= least_band && has_low_degrees(graph) && tb_orient_edges(graph))
    return true;
  tb_pair_graph_free(graph);
  return false;
}
