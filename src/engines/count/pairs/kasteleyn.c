#include "engines/count/pairs/kasteleyn.h"

#include "engines/count/pairs/planar.h"
#include "runtime/heap.h"
#include "runtime/work.h"

#include <math.h>

typedef struct {
  tb_pair_graph *graph;
  const int32_t *next_round_tail;
  bool *is_seen;         /* by dart */
  int32_t *doors, count; /* by face, as they are found: its dart on the edge that it was entered by */
} face_tree;

static int32_t next_in_face(const face_tree *self, int32_t dart) {
  return self->next_round_tail[dart ^ 1];
}

static void enter_face(face_tree *self, int32_t door) {
  if (self->is_seen[door])
    return;
  self->doors[self->count++] = door;
  for (int32_t dart = door; !self->is_seen[dart]; dart = next_in_face(self, dart))
    self->is_seen[dart] = true;
}

static void make_face_odd(face_tree *self, int32_t door) {
  bool is_odd = tb_runs_forward(self->graph, door);
  for (int32_t dart = next_in_face(self, door); dart != door; dart = next_in_face(self, dart))
    is_odd ^= tb_runs_forward(self->graph, dart);
  self->graph->edges[door >> 1].is_reversed ^= !is_odd;
}

/* Each face but the outer must have an odd number of edges that run its way. Turning a face's door puts it
 * right, and upsets only one that was found earlier. */
static void orient_component(face_tree *self, int32_t outer) {
  enter_face(self, outer);
  for (int32_t face = 0; face < self->count; face++) {
    int32_t dart = self->doors[face];
    do {
      enter_face(self, dart ^ 1);
      dart = next_in_face(self, dart);
    } while (dart != self->doors[face]);
    tb_checkpoint(self->graph->run, TB_WORK_CACHE_MISS);
  }
  while (--self->count > 0)
    make_face_odd(self, self->doors[self->count]);
}

bool tb_orient_edges(tb_pair_graph *graph) {
  int32_t *next_round_tail = tb_embed_in_plane(graph);
  if (!next_round_tail)
    return false;
  face_tree faces = {.graph = graph, .next_round_tail = next_round_tail};
  faces.is_seen = TB_NEW(graph->run, bool, 2 * graph->edge_count);
  faces.doors = TB_NEW(graph->run, int32_t, graph->edge_count);
  for (int32_t dart = 0; dart < 2 * graph->edge_count; dart++)
    if (!faces.is_seen[dart])
      orient_component(&faces, dart);
  TB_FREE_ALL(graph->run, next_round_tail, faces.is_seen, faces.doors);
  return true;
}

typedef struct {
  const tb_pair_graph *graph;
  tb_kasteleyn matrix;
  uint8_t *is_white;
  int32_t *columns;        /* by vertex */
  int32_t *border_columns; /* by dart, or -1 */
  int32_t *border_darts;
  int32_t row_count, entry_count;
} matrix_builder;

static bool has_row(const matrix_builder *self, int32_t vertex) {
  return self->matrix.is_skew || !self->is_white[vertex];
}

static void pick_out(matrix_builder *self, int32_t edge) {
  tb_kasteleyn *matrix = &self->matrix;
  for (int32_t dart = 2 * edge; dart < 2 * edge + 2; dart++)
    if (has_row(self, tb_tail(self->graph, dart))) {
      self->border_columns[dart] = matrix->size + matrix->border;
      self->border_darts[matrix->border++] = dart;
    }
}

static void add_entry(matrix_builder *self, int32_t column, bool is_negative) {
  tb_signed_entry *entries = self->matrix.entries, entry = {column, is_negative};
  int32_t first = self->matrix.row_starts[self->row_count], last = self->entry_count++;
  entries[last] = entry;
  if (column < entries[first].column) {
    entries[last] = entries[first];
    entries[first] = entry;
  }
}

static void end_row(matrix_builder *self) {
  self->matrix.row_starts[++self->row_count] = self->entry_count;
}

static void add_row(matrix_builder *self, int32_t vertex) {
  const tb_pair_graph *graph = self->graph;
  tb_kasteleyn *matrix = &self->matrix;
  int32_t highest = 0;
  TB_FOR_EACH_IN (dart, &graph->darts, vertex) {
    int32_t column = self->columns[tb_head(graph, *dart)];
    highest = TB_MAX(highest, column);
    add_entry(self, column, !tb_runs_forward(graph, *dart));
    if (self->border_columns[*dart] >= 0)
      add_entry(self, self->border_columns[*dart], tb_runs_forward(graph, *dart));
  }
  int32_t lowest = matrix->entries[matrix->row_starts[self->row_count]].column;
  matrix->bandwidth = TB_MAX(matrix->bandwidth, highest - lowest + 1);
  end_row(self);
  tb_checkpoint(graph->run, TB_WORK_CALL * (uint64_t)tb_list_length(&graph->darts, vertex));
}

/* Hadamard's bound is the product of the rows' lengths. */
static int64_t bits_of_determinant(const matrix_builder *self) {
  double squares = 1;
  int64_t bits = 0;
  for (int32_t vertex = 0; vertex < self->graph->vertex_count; vertex++) {
    if (!has_row(self, vertex))
      continue;
    int exponent;
    squares = frexp(squares * tb_list_length(&self->graph->darts, vertex), &exponent);
    bits += exponent;
  }
  return bits / 2 + 2; /* with room for rounding */
}

static void list_rows_by_start(tb_kasteleyn *matrix) {
  int32_t rows = matrix->size + matrix->border;
  tb_lists firsts = tb_lists_new(matrix->run, rows, rows);
  for (int32_t row = 0; row < rows; row++)
    tb_lists_append(&firsts, &matrix->entries[matrix->row_starts[row]].column, 1);
  matrix->starting = tb_lists_new(matrix->run, matrix->size, rows);
  tb_lists_invert(matrix->run, &firsts, matrix->size, &matrix->starting);
  tb_checkpoint(matrix->run, 0);
  TB_FREE_ALL(matrix->run, firsts.starts, firsts.items);
}

tb_kasteleyn tb_kasteleyn_new(const tb_pair_graph *graph, const int32_t *edges, int32_t edge_count) {
  tb_run *run = graph->run;
  matrix_builder self = {.graph = graph, .matrix = {.run = run, .bandwidth = 1}};
  tb_kasteleyn *matrix = &self.matrix;
  self.is_white = TB_NEW(run, uint8_t, graph->vertex_count);
  self.columns = TB_NEW(run, int32_t, graph->vertex_count);
  self.border_columns = tb_unset_numbers(run, 2 * graph->edge_count);
  self.border_darts = TB_NEW(run, int32_t, 2 * edge_count);
  matrix->is_skew = !tb_two_colour(graph, self.is_white);
  for (int32_t vertex = 0; vertex < graph->vertex_count; vertex++)
    if (matrix->is_skew || self.is_white[vertex])
      self.columns[vertex] = matrix->size++;
  for (int32_t i = 0; i < edge_count; i++)
    pick_out(&self, edges[i]);

  matrix->row_starts = TB_NEW(run, int32_t, matrix->size + matrix->border + 1);
  matrix->entries =
      TB_NEW(run, tb_signed_entry, (1 + matrix->is_skew) * graph->edge_count + 2 * matrix->border);
  for (int32_t vertex = 0; vertex < graph->vertex_count; vertex++)
    if (has_row(&self, vertex))
      add_row(&self, vertex);
  for (int32_t i = 0; i < matrix->border; i++) {
    add_entry(&self, self.columns[tb_head(graph, self.border_darts[i])], false);
    end_row(&self);
  }
  list_rows_by_start(matrix);
  matrix->bits = bits_of_determinant(&self);
  TB_FREE_ALL(run, self.is_white, self.columns, self.border_columns, self.border_darts);
  return self.matrix;
}

void tb_kasteleyn_free(tb_kasteleyn *matrix) {
  TB_FREE_ALL(matrix->run, matrix->row_starts, matrix->entries, matrix->starting.starts,
              matrix->starting.items);
}
