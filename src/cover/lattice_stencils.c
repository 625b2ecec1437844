/* Each orientation is laid on every cell twice: once to count the stencils of each anchor, and once to write
 * them. Its points are in the order of the cells, so only a placement that wraps needs sorting. */
#include "cover/lattice_stencils.h"

#include "cover/geometry.h"
#include "model/points.h"
#include "runtime/context.h"
#include "runtime/heap.h"
#include "runtime/numbers.h"
#include "runtime/work.h"

#include <stdlib.h>
#include <string.h>

enum { OFFSETS_A_BLOCK = 1 << 10, CELLS_A_POLL = 1 << 8 };

typedef struct tb_stencil_origin {
  int32_t orientation, cell; /* under its first point */
} stencil_origin;

typedef struct {
  int64_t key;
  tb_point point;
} keyed_point;

typedef struct {
  tb_cover *cover;
  const tb_lattice *lattice;
  const tb_cell_numbering *numbering;
  tb_point sides;
  tb_stencil_origins origins;
  bool may_coincide; /* whether two placements of a piece can have the same cells, or one a cell twice */

  tb_stencil *stencils; /* NULL while they are counted */
  int32_t *first;       /* by anchor */
  int32_t *counts;      /* by anchor: its stencils so far */
  int64_t total;
  int32_t *laid; /* the cells of the placement at hand */
  int32_t *free_offsets, free_offset_count;
} stencil_cutter;

tb_placement tb_stencil_placement(const tb_cover *cover, const tb_stencil_origins *origins, int32_t stencil) {
  const tb_instance *puzzle = cover->puzzle;
  stencil_origin origin = origins->by_stencil[stencil];
  const tb_turned_piece *shape = &origins->orientations[origin.orientation];
  tb_point corner = cover->points[origin.cell];
  if (shape->kind < puzzle->piece_count)
    corner = tb_point_minus(corner, shape->first);
  int32_t index = tb_grid_index(&puzzle->board, puzzle->wrap, corner), width = puzzle->board.width;
  int32_t piece = shape->kind == tb_blank_kind(cover) ? -1 : shape->kind;
  return (tb_placement){piece, shape->turn, index / width, index % width};
}

/* Orientations. */

static int by_key(const void *left, const void *right) {
  const keyed_point *a = left, *b = right;
  return (a->key > b->key) - (a->key < b->key);
}

/* For a point within a piece's box. */
static int64_t order_key(const stencil_cutter *self, tb_point point) {
  int32_t parts = self->lattice->part_count;
  const int32_t unit[] = {point.layer, point.row, point.col / parts};
  int64_t key = 0;
  for (int32_t rank = 0; rank < TB_AXES; rank++)
    key = key * TB_MAX_SIDE + unit[self->numbering->axes[rank]];
  return key * parts + point.col % parts;
}

static void turn_piece(const stencil_cutter *self, const tb_point *given, keyed_point *sorted,
                       tb_turned_piece *shape) {
  tb_turn turn = tb_lattice_turn(self->lattice, shape->turn);
  tb_point corner, *points = shape->steps;
  for (int32_t i = 0; i < shape->size; i++)
    points[i] = tb_turn_point(self->lattice, &turn, given[i]);
  shape->sides = tb_points_box(self->lattice, points, shape->size, &corner);
  for (int32_t i = 0; i < shape->size; i++) {
    tb_point point = tb_point_minus(points[i], corner);
    sorted[i] = (keyed_point){order_key(self, point), point};
  }
  qsort(sorted, (size_t)shape->size, sizeof *sorted, by_key);
  shape->first = sorted[0].point;
  for (int32_t i = 0; i < shape->size; i++)
    shape->steps[i] = tb_point_minus(sorted[i].point, shape->first);
  tb_checkpoint(self->cover->run, TB_WORK_ALLOCATE * (uint64_t)shape->size);
}

static bool repeats(const stencil_cutter *self, const tb_turned_piece *shape) {
  for (int32_t i = self->origins.orientation_count - 1; i >= 0; i--) {
    const tb_turned_piece *other = &self->origins.orientations[i];
    if (other->kind != shape->kind)
      break;
    if (other->first.col == shape->first.col &&
        !memcmp(other->steps, shape->steps, (size_t)shape->size * sizeof *shape->steps))
      return true;
  }
  return false;
}

static bool is_half_way_round(const stencil_cutter *self, tb_point sides) {
  unsigned wrap = self->cover->puzzle->wrap;
  return (wrap & TB_WRAP_LAYERS && 2 * sides.layer > self->sides.layer) ||
         (wrap & TB_WRAP_ROWS && 2 * sides.row > self->sides.row) ||
         (wrap & TB_WRAP_COLUMNS && 2 * sides.col > self->sides.col);
}

static void orient_piece(stencil_cutter *self, int32_t kind, bool dedupe) {
  const tb_cover *cover = self->cover;
  tb_turned_piece shape = {.kind = kind, .size = cover->kinds[kind].size};
  tb_point *given = TB_NEW(cover->run, tb_point, shape.size);
  keyed_point *sorted = TB_NEW(cover->run, keyed_point, shape.size);
  tb_list_points(&cover->puzzle->pieces[kind].shape, given);
  for (; shape.turn < 2 * self->lattice->rotation_count; shape.turn++) {
    if (!tb_instance_allows_turn(cover->puzzle, shape.turn))
      continue;
    if (!shape.steps)
      shape.steps = TB_NEW(cover->run, tb_point, shape.size);
    turn_piece(self, given, sorted, &shape);
    if (dedupe && repeats(self, &shape))
      continue;
    self->may_coincide |= is_half_way_round(self, shape.sides);
    self->origins.orientations[self->origins.orientation_count++] = shape;
    shape.steps = NULL;
  }
  TB_FREE_ALL(cover->run, shape.steps, given, sorted);
}

/* A gap or a blank is the last kind, and has one orientation for each part. */
static void list_orientations(stencil_cutter *self, bool dedupe) {
  const tb_cover *cover = self->cover;
  int32_t pieces = cover->puzzle->piece_count, parts = self->lattice->part_count;
  self->origins.orientations =
      TB_NEW(cover->run, tb_turned_piece, 2 * self->lattice->rotation_count * pieces + parts);
  for (int32_t kind = 0; kind < pieces; kind++)
    if (cover->kinds[kind].copies != 0 && cover->kinds[kind].size <= cover->cell_count)
      orient_piece(self, kind, dedupe);
  for (int32_t part = 0; cover->kind_count > pieces && part < parts; part++)
    self->origins.orientations[self->origins.orientation_count++] =
        (tb_turned_piece){.kind = pieces,
                          .size = 1,
                          .first = {.col = part},
                          .sides = {1, 1, parts},
                          .steps = TB_NEW(cover->run, tb_point, 1)};
}

/* Stencils. */

/* Where the first point may lie along one axis. Along one that wraps, that is anywhere. */
static tb_range room_along(const stencil_cutter *self, unsigned axis, int32_t side, int32_t first,
                           int32_t length) {
  return self->cover->puzzle->wrap & axis ? (tb_range){0, side}
                                          : (tb_range){first, side - length + first + 1};
}

static int32_t wrapped(int32_t coordinate, int32_t side) {
  return (uint32_t)coordinate < (uint32_t)side ? coordinate : (coordinate % side + side) % side;
}

/* Writes the cells under the orientation to `laid`. Returns the lowest, or TB_NO_CELL if one is blocked. */
static int32_t lay(const stencil_cutter *self, const tb_turned_piece *shape, tb_point at) {
  const tb_point sides = self->sides;
  const int32_t *cells = self->numbering->cells;
  int32_t anchor = INT32_MAX;
  for (int32_t i = 0, size = shape->size; i < size && anchor != TB_NO_CELL; i++) {
    tb_point point = tb_point_plus(at, shape->steps[i]);
    int32_t row = wrapped(point.layer, sides.layer) * sides.row + wrapped(point.row, sides.row);
    int32_t cell = cells[row * sides.col + wrapped(point.col, sides.col)];
    self->laid[i] = cell;
    anchor = TB_MIN(anchor, cell);
  }
  return anchor;
}

static void cut_offsets(tb_stencil *stencil, int32_t *cells, int32_t count) {
  for (int32_t i = 1; i < count; i++)
    if (cells[i] <= cells[i - 1]) {
      tb_cut_stencil(stencil, cells, count);
      return;
    }
  for (int32_t i = count - 1; i >= 0; i--)
    cells[i] -= cells[0];
  stencil->offsets = cells;
  stencil->size = count;
}

static bool same_offsets(const tb_stencil *a, const tb_stencil *b) {
  return a->size == b->size && !memcmp(a->offsets, b->offsets, (size_t)a->size * sizeof *a->offsets);
}

static bool is_cut_already(const stencil_cutter *self, int32_t anchor, const tb_stencil *stencil) {
  const tb_stencil *others = self->stencils + self->first[anchor];
  for (int32_t i = self->counts[anchor] - 1; i >= 0 && others[i].kind == stencil->kind; i--)
    if (same_offsets(&others[i], stencil))
      return true;
  return false;
}

static const int32_t *keep_offsets(stencil_cutter *self, const tb_stencil *stencil) {
  if (self->free_offset_count < stencil->size) {
    self->free_offset_count = TB_MAX(stencil->size, OFFSETS_A_BLOCK);
    self->free_offsets = TB_NEW(self->cover->run, int32_t, self->free_offset_count);
  }
  int32_t *kept = self->free_offsets;
  self->free_offsets += stencil->size;
  self->free_offset_count -= stencil->size;
  return memcpy(kept, stencil->offsets, (size_t)stencil->size * sizeof *kept);
}

/* It shares the offsets of the `latest` of its orientation if it can, as all do in a full box. */
static void write_stencil(stencil_cutter *self, int32_t anchor, stencil_origin origin, tb_stencil *latest) {
  const tb_turned_piece *shape = &self->origins.orientations[origin.orientation];
  tb_stencil stencil = {.kind = shape->kind, .worth = self->cover->kinds[shape->kind].worth};
  cut_offsets(&stencil, self->laid, shape->size);
  if (self->may_coincide && (stencil.size < shape->size || is_cut_already(self, anchor, &stencil)))
    return;
  bool is_shared = latest->offsets && same_offsets(&stencil, latest);
  stencil.offsets = is_shared ? latest->offsets : keep_offsets(self, &stencil);
  int32_t number = self->first[anchor] + self->counts[anchor]++;
  self->stencils[number] = *latest = stencil;
  self->origins.by_stencil[number] = origin;
}

static void lay_everywhere(stencil_cutter *self, int32_t orientation) {
  const tb_cover *cover = self->cover;
  const tb_turned_piece shape = self->origins.orientations[orientation];
  tb_range layers = room_along(self, TB_WRAP_LAYERS, self->sides.layer, shape.first.layer, shape.sides.layer);
  tb_range rows = room_along(self, TB_WRAP_ROWS, self->sides.row, shape.first.row, shape.sides.row);
  tb_range cols = room_along(self, TB_WRAP_COLUMNS, self->sides.col, shape.first.col, shape.sides.col);
  bool is_blank = shape.kind == tb_blank_kind(cover), has_parts = self->lattice->part_count > 1;
  tb_stencil latest = {0};
  for (int32_t cell = 0; cell < cover->cell_count; cell++) {
    if (cell % CELLS_A_POLL == 0)
      tb_checkpoint(cover->run,
                    (uint64_t)shape.size * TB_WORK_CALL * TB_MIN(CELLS_A_POLL, cover->cell_count));
    tb_point at = cover->points[cell];
    if (!tb_is_within(layers, at.layer) || !tb_is_within(rows, at.row) || !tb_is_within(cols, at.col))
      continue;
    if (has_parts && tb_point_part(self->lattice, tb_point_minus(at, shape.first)) != 0)
      continue;
    int32_t anchor = is_blank && !tb_is_optional(cover, cell) ? TB_NO_CELL : lay(self, &shape, at);
    if (anchor == TB_NO_CELL)
      continue;
    if (self->stencils) {
      write_stencil(self, anchor, (stencil_origin){orientation, cell}, &latest);
    } else {
      self->counts[anchor]++;
      self->total++;
    }
  }
}

/* It counts those that coincide too. A cover that is too large stops the run before it takes the memory. */
static void count_stencils(stencil_cutter *self) {
  tb_run *run = self->cover->run;
  for (int32_t i = 0; i < self->origins.orientation_count; i++) {
    lay_everywhere(self, i);
    uint64_t bytes = (uint64_t)self->total * (sizeof(tb_stencil) + sizeof(stencil_origin));
    if (self->total > INT32_MAX / 2 || !tb_would_fit(run, bytes)) {
      tb_stop(run, TB_MEMORY_LIMIT);
      tb_escape(run);
    }
  }
  for (int32_t anchor = 0; anchor < self->cover->cell_count; anchor++) {
    self->first[anchor + 1] = self->first[anchor] + self->counts[anchor];
    self->counts[anchor] = 0;
  }
}

/* Closes up the room that was counted for placements that coincide. */
static void close_up(stencil_cutter *self) {
  int32_t kept = 0;
  for (int32_t anchor = 0; anchor < self->cover->cell_count; anchor++) {
    int32_t from = self->first[anchor];
    self->first[anchor] = kept;
    for (int32_t i = from; i < from + self->counts[anchor]; i++, kept++) {
      self->stencils[kept] = self->stencils[i];
      self->origins.by_stencil[kept] = self->origins.by_stencil[i];
    }
    tb_checkpoint(self->cover->run, TB_WORK_LOOK_UP * (uint64_t)self->counts[anchor]);
  }
  self->first[self->cover->cell_count] = kept;
}

tb_stencil_origins tb_cut_lattice_stencils(tb_cover *cover, const tb_cell_numbering *numbering, bool dedupe) {
  tb_run *run = cover->run;
  stencil_cutter self = {.cover = cover,
                         .lattice = tb_instance_lattice(cover->puzzle),
                         .numbering = numbering,
                         .sides = tb_grid_sides(&cover->puzzle->board),
                         .first = TB_NEW(run, int32_t, cover->cell_count + 1),
                         .counts = TB_NEW(run, int32_t, cover->cell_count),
                         .laid = TB_NEW(run, int32_t, cover->cell_count)};
  list_orientations(&self, dedupe || cover->puzzle->wrap);
  count_stencils(&self);
  self.origins.by_stencil = TB_NEW(run, stencil_origin, self.total);
  self.stencils = TB_NEW(run, tb_stencil, self.total);
  for (int32_t i = 0; i < self.origins.orientation_count; i++)
    lay_everywhere(&self, i);
  if (self.may_coincide)
    close_up(&self);
  TB_FREE_ALL(run, self.counts, self.laid);
  cover->first_stencil = self.first;
  cover->stencils = self.stencils;
  cover->stencil_count = self.first[cover->cell_count];
  tb_measure_stencils(cover);
  return self.origins;
}
