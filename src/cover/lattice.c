#include "cover/lattice.h"

#include "cover/kind_images.h"
#include "model/kinds.h"
#include "model/points.h"
#include "runtime/numbers.h"
#include "runtime/work.h"

#include <stdlib.h>
#include <string.h>

/* A turned piece: its points from the corner of their box, and which of them has the lowest cell. */
typedef struct {
  int32_t kind, turn, size, lowest;
  const tb_point *points;
} orientation;

/* Which point of which orientation lies on a stencil's anchor. */
typedef struct {
  int32_t orientation, point;
} stencil_origin;

/* A turn about the origin, and then the shift that brings the board back onto itself. */
typedef struct {
  tb_turn turn;
  tb_point shift;
} motion;

typedef struct {
  tb_builder builder;
  const tb_lattice *lattice;
  int32_t *cells;   /* by index in the board's grid */
  tb_point strides; /* of the order in which cells are numbered */
  orientation *orientations;
  int32_t orientation_count;
  stencil_origin *origins; /* by stencil */
  motion *motions;         /* by turn, for the symmetries that were found */
} lattice_builder;

static const lattice_builder *builder_of(const tb_cover *cover) {
  return (const lattice_builder *)cover->builder;
}

int32_t tb_cell_at_point(const tb_cover *cover, tb_point point) {
  int32_t index = tb_grid_index(&cover->puzzle->board, cover->puzzle->wrap, point);
  return index < 0 ? TB_NO_CELL : builder_of(cover)->cells[index];
}

static bool is_optional(const tb_cover *cover, int32_t cell) {
  const tb_grid *optional = &cover->puzzle->optional;
  return optional->cells && optional->cells[tb_grid_index(&cover->puzzle->board, 0, cover->points[cell])];
}

static tb_placement placement(const tb_cover *cover, tb_move move) {
  const tb_instance *puzzle = cover->puzzle;
  stencil_origin origin = builder_of(cover)->origins[move.stencil];
  const orientation *shape = &builder_of(cover)->orientations[origin.orientation];
  tb_point corner = tb_point_minus(cover->points[move.anchor], shape->points[origin.point]);
  int32_t index = tb_grid_index(&puzzle->board, puzzle->wrap, corner), width = puzzle->board.width;
  bool is_blank = shape->kind == puzzle->piece_count && shape->kind != cover->gap_kind;
  return (tb_placement){is_blank ? -1 : shape->kind, shape->turn, index / width, index % width};
}

static tb_position position(const tb_cover *cover, int32_t axis, int32_t cell) {
  (void)cover, (void)axis;
  return (tb_position){.line = cell};
}

static int32_t image(const tb_cover *cover, int32_t turn, int32_t cell) {
  const motion *by = &builder_of(cover)->motions[turn];
  tb_point turned = tb_turn_point(builder_of(cover)->lattice, &by->turn, cover->points[cell]);
  return tb_cell_at_point(cover, tb_point_plus(turned, by->shift));
}

static tb_point first_turned_point(const tb_cover *cover, int32_t turn) {
  const tb_lattice *lattice = builder_of(cover)->lattice;
  tb_turn map = tb_lattice_turn(lattice, turn);
  tb_point first = {0};
  for (int32_t cell = 0; cell < cover->cell_count; cell++) {
    tb_point point = tb_turn_point(lattice, &map, cover->points[cell]);
    if (cell == 0 || tb_compare_points(&point, &first) < 0)
      first = point;
  }
  return first;
}

static bool keeps_the_board(const tb_cover *cover, int32_t turn) {
  const lattice_builder *self = builder_of(cover);
  tb_checkpoint(cover->run, 3 * (uint64_t)TB_WORK_CALL * (uint64_t)cover->cell_count);
  tb_point shift = tb_point_minus(first_turned_point(cover, 0), first_turned_point(cover, turn));
  self->motions[turn] = (motion){tb_lattice_turn(self->lattice, turn), shift};
  if (tb_point_part(self->lattice, shift) != 0)
    return false;
  for (int32_t cell = 0; cell < cover->cell_count; cell++) {
    int32_t other = image(cover, turn, cell);
    if (other == TB_NO_CELL || is_optional(cover, other) != is_optional(cover, cell))
      return false;
  }
  return true;
}

static void find_symmetries(tb_group *group, unsigned only) {
  if (!group->cover->puzzle->wrap)
    tb_find_turns(group, only, group->cover->puzzle, 0, keeps_the_board);
}

static int32_t place_in_order(const lattice_builder *self, tb_point point) {
  return point.layer * self->strides.layer + point.row * self->strides.row + point.col * self->strides.col;
}

/* With `upright`, the shortest axis runs fastest. The parts of a unit stay together. */
static tb_point choose_strides(const tb_lattice *lattice, tb_point sides, bool upright) {
  const int32_t lengths[] = {sides.layer, sides.row, sides.col / lattice->part_count};
  int32_t strides[] = {1, 1, 1};
  for (int32_t axis = 0; axis < 3; axis++)
    for (int32_t other = 0; other < 3; other++) {
      int32_t longer = upright ? lengths[axis] - lengths[other] : 0;
      if (longer > 0 || (longer == 0 && axis < other))
        strides[axis] *= lengths[other];
    }
  return (tb_point){strides[0], strides[1], strides[2]};
}

static int32_t order_key(const lattice_builder *self, tb_point point) {
  int32_t parts = self->lattice->part_count, part = tb_point_part(self->lattice, point);
  point.col /= parts;
  return place_in_order(self, point) * parts + part;
}

static void number_cells(tb_cover *cover, lattice_builder *self, bool upright) {
  const tb_grid *board = &cover->puzzle->board;
  int32_t size = board->height * board->width, *index_by_key = TB_NEW(cover->run, int32_t, size);
  self->strides = choose_strides(self->lattice, tb_grid_sides(board), upright);
  for (int32_t i = 0; i < size; i++)
    index_by_key[order_key(self, tb_grid_point(board, (tb_cell){i / board->width, i % board->width}))] = i;
  tb_checkpoint(cover->run, TB_WORK_CALL * (uint64_t)size);
  tb_point *points = TB_NEW(cover->run, tb_point, tb_grid_count(board));
  self->cells = TB_NEW(cover->run, int32_t, size);
  for (int32_t key = 0; key < size; key++) {
    int32_t i = index_by_key[key];
    self->cells[i] = board->cells[i] ? cover->cell_count : TB_NO_CELL;
    if (board->cells[i])
      points[cover->cell_count++] = tb_grid_point(board, (tb_cell){i / board->width, i % board->width});
  }
  tb_free(cover->run, index_by_key);
  cover->points = points;
  tb_number_cells_densely(cover);
}

static bool repeats(const lattice_builder *self, const orientation *shape) {
  for (const orientation *other = shape - 1; other >= self->orientations && other->kind == shape->kind;
       other--)
    if (!memcmp(other->points, shape->points, (size_t)shape->size * sizeof *shape->points))
      return true;
  return false;
}

static void orient_piece(const tb_cover *cover, lattice_builder *self, int32_t kind, bool dedupe) {
  int32_t size = cover->kinds[kind].size, turns = 2 * self->lattice->rotation_count;
  tb_point *given = TB_NEW(cover->run, tb_point, size), *turned = NULL;
  tb_list_points(&cover->puzzle->pieces[kind].shape, given);
  for (int32_t turn = 0; turn < turns; turn++) {
    if (!tb_instance_allows_turn(cover->puzzle, turn))
      continue;
    turned = turned ? turned : TB_NEW(cover->run, tb_point, size);
    tb_turn_points(self->lattice, turn, given, size, turned);
    tb_checkpoint(cover->run, TB_WORK_ALLOCATE * (uint64_t)size);
    orientation *shape = &self->orientations[self->orientation_count];
    *shape = (orientation){.kind = kind, .turn = turn, .size = size, .points = turned};
    if (dedupe && repeats(self, shape))
      continue;
    for (int32_t i = 1; i < size; i++)
      if (order_key(self, turned[i]) < order_key(self, turned[shape->lowest]))
        shape->lowest = i;
    self->orientation_count++;
    turned = NULL;
  }
  tb_free(cover->run, turned);
  tb_free(cover->run, given);
}

/* A gap or a blank is the last kind, and has one orientation for each part. */
static void list_orientations(const tb_cover *cover, lattice_builder *self, bool dedupe) {
  static const tb_point PARTS[TB_MOST_PARTS] = {{.col = 0}, {.col = 1}};
  int32_t pieces = cover->puzzle->piece_count;
  self->orientations = TB_NEW(cover->run, orientation, 2 * self->lattice->rotation_count * (pieces + 1));
  for (int32_t kind = 0; kind < pieces; kind++)
    if (cover->kinds[kind].copies != 0 && cover->kinds[kind].size <= cover->cell_count)
      orient_piece(cover, self, kind, dedupe);
  for (int32_t part = 0; cover->kind_count > pieces && part < self->lattice->part_count; part++)
    self->orientations[self->orientation_count++] =
        (orientation){.kind = pieces, .size = 1, .points = &PARTS[part]};
}

/* Without `stencils` it only counts, and may count some twice. */
typedef struct {
  tb_cover *cover;
  lattice_builder *builder;
  tb_stencil *stencils;
  int32_t *offsets; /* the next that are free */
  int64_t stencil_count, offset_count;
} stencil_cutter;

/* Writes the cells under the orientation. False unless they are all free, and none comes before the anchor.
 */
static bool lay(const tb_cover *cover, int32_t anchor, const orientation *shape, int32_t point,
                int32_t *cells) {
  tb_point corner = tb_point_minus(cover->points[anchor], shape->points[point]);
  if (tb_point_part(builder_of(cover)->lattice, corner) != 0)
    return false;
  for (int32_t i = 0; i < shape->size; i++) {
    cells[i] = tb_cell_at_point(cover, tb_point_plus(corner, shape->points[i]));
    if (cells[i] < anchor)
      return false;
  }
  return true;
}

/* Round a board that wraps, two placements of a piece can have the same cells. */
static bool is_cut_already(const stencil_cutter *cutter, int32_t anchor, const tb_stencil *stencil) {
  for (int64_t i = cutter->stencil_count - 1; i >= cutter->cover->first_stencil[anchor]; i--) {
    const tb_stencil *other = &cutter->stencils[i];
    if (other->kind != stencil->kind)
      break;
    if (!memcmp(other->offsets, stencil->offsets, (size_t)stencil->size * sizeof *stencil->offsets))
      return true;
  }
  return false;
}

static void cut_stencil(stencil_cutter *cutter, int32_t anchor, stencil_origin origin) {
  const tb_cover *cover = cutter->cover;
  const orientation *shape = &cutter->builder->orientations[origin.orientation];
  tb_checkpoint(cover->run, TB_WORK_CALL * (uint64_t)shape->size);
  if (!lay(cover, anchor, shape, origin.point, cutter->offsets))
    return;
  if (cutter->stencils) {
    tb_stencil stencil = {.kind = shape->kind, .worth = cover->kinds[shape->kind].worth};
    tb_cut_stencil(&stencil, cutter->offsets, shape->size);
    bool overlaps_itself = stencil.size < shape->size;
    if (overlaps_itself || (cover->puzzle->wrap && is_cut_already(cutter, anchor, &stencil)))
      return;
    cutter->stencils[cutter->stencil_count] = stencil;
    cutter->builder->origins[cutter->stencil_count] = origin;
    cutter->offsets += shape->size;
  }
  cutter->stencil_count++;
  cutter->offset_count += shape->size;
}

/* Round a board that wraps, any point of a piece can be its lowest cell. */
static void cut_stencils_at(stencil_cutter *cutter, int32_t anchor) {
  const tb_cover *cover = cutter->cover;
  bool may_stay_empty = cover->gap_kind >= 0 || is_optional(cover, anchor), wraps = cover->puzzle->wrap;
  for (int32_t i = 0; i < cutter->builder->orientation_count; i++) {
    const orientation *shape = &cutter->builder->orientations[i];
    if (shape->kind == cover->puzzle->piece_count && !may_stay_empty)
      return;
    for (int32_t point = wraps ? 0 : shape->lowest; point < (wraps ? shape->size : shape->lowest + 1);
         point++)
      cut_stencil(cutter, anchor, (stencil_origin){i, point});
  }
}

static void cut_stencils(tb_cover *cover, lattice_builder *self) {
  tb_run *run = cover->run;
  int32_t *scratch = TB_NEW(run, int32_t, cover->cell_count);
  stencil_cutter counter = {.cover = cover, .builder = self, .offsets = scratch};
  for (int32_t anchor = 0; anchor < cover->cell_count; anchor++)
    cut_stencils_at(&counter, anchor);
  tb_free(run, scratch);
  size_t most = counter.stencil_count <= INT32_MAX ? (size_t)counter.stencil_count : SIZE_MAX;
  self->origins = TB_NEW(run, stencil_origin, most);
  stencil_cutter cutter = {.cover = cover,
                           .builder = self,
                           .stencils = TB_NEW(run, tb_stencil, most),
                           .offsets = TB_NEW(run, int32_t, counter.offset_count + cover->cell_count)};
  int32_t *first = TB_NEW(run, int32_t, cover->cell_count + 1);
  cover->first_stencil = first;
  for (int32_t anchor = 0; anchor < cover->cell_count; anchor++) {
    cut_stencils_at(&cutter, anchor);
    first[anchor + 1] = (int32_t)cutter.stencil_count;
  }
  cover->stencils = cutter.stencils;
  cover->stencil_count = (int32_t)cutter.stencil_count;
  tb_measure_stencils(cover);
}

const tb_cover *tb_lattice_cover(tb_run *run, const tb_instance *instance, int32_t turn, bool dedupe) {
  lattice_builder *self = TB_NEW(run, lattice_builder, 1);
  *self = (lattice_builder){.builder = {.placement = placement,
                                        .axis_count = 1,
                                        .position = position,
                                        .find_symmetries = find_symmetries,
                                        .image = image},
                            .lattice = tb_instance_lattice(instance),
                            .motions = TB_NEW(run, motion, TB_MOST_TURNS)};
  tb_cover *cover = TB_NEW(run, tb_cover, 1);
  *cover = (tb_cover){.run = run, .builder = &self->builder, .puzzle = instance};
  number_cells(cover, self, turn != 0);
  tb_kind_list kinds = tb_list_kinds(run, instance, cover->cell_count);
  bool has_blanks = instance->optional.cells && tb_problem_at(instance->problem)->is_exact_cover;
  cover->kinds = kinds.kinds;
  cover->kind_count = has_blanks ? instance->piece_count + 1 : kinds.count;
  cover->has_copies = kinds.has_copies;
  cover->optional_copies = kinds.optional_copies;
  cover->gap_kind = kinds.gap_kind;
  list_orientations(cover, self, dedupe);
  cut_stencils(cover, self);
  return cover;
}
