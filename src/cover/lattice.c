#include "cover/lattice.h"

#include "cover/geometry.h"
#include "cover/kind_images.h"
#include "cover/lattice_stencils.h"
#include "model/kinds.h"
#include "model/points.h"
#include "runtime/numbers.h"
#include "runtime/work.h"

typedef struct {
  tb_builder builder;
  const tb_lattice *lattice;
  tb_cell_numbering numbering;
  tb_stencil_origins origins;
  int32_t **images; /* by turn, for the symmetries that were found, and by cell */
} lattice_builder;

static const lattice_builder *builder_of(const tb_cover *cover) {
  return (const lattice_builder *)cover->builder;
}

int32_t tb_cell_at_point(const tb_cover *cover, tb_point point) {
  int32_t index = tb_grid_index(&cover->puzzle->board, cover->puzzle->wrap, point);
  return index < 0 ? TB_NO_CELL : builder_of(cover)->numbering.cells[index];
}

const tb_turned_piece *tb_lattice_orientations(const tb_cover *cover, int32_t *count) {
  *count = builder_of(cover)->origins.orientation_count;
  return builder_of(cover)->origins.orientations;
}

static int32_t cell_under(const tb_cover *cover, const tb_turned_piece *shape, tb_point corner, int32_t i) {
  return tb_cell_at_point(cover, tb_point_plus(tb_point_plus(corner, shape->first), shape->steps[i]));
}

static bool lies_under(const tb_cover *cover, tb_move move, const tb_turned_piece *shape, tb_point corner) {
  const tb_stencil *stencil = &cover->stencils[move.stencil];
  bool is_same = stencil->kind == shape->kind;
  for (int32_t i = 0; is_same && i < shape->size; i++)
    is_same = tb_has_offset(stencil, cell_under(cover, shape, corner, i) - move.anchor);
  return is_same;
}

tb_move tb_lattice_move(const tb_cover *cover, tb_placement placement) {
  tb_point corner = tb_grid_point(&cover->puzzle->board, (tb_cell){placement.row, placement.col});
  if (placement.piece < 0 || placement.piece == cover->puzzle->piece_count) {
    int32_t cell = tb_cell_at_point(cover, corner);
    return (tb_move){cell, cover->first_stencil[cell + 1] - 1}; /* a gap or a blank is the last kind */
  }
  const tb_turned_piece *shape = builder_of(cover)->origins.orientations;
  while (shape->kind != placement.piece || shape->turn != placement.turn)
    shape++;
  tb_move move = {.anchor = INT32_MAX};
  for (int32_t i = 0; i < shape->size; i++) {
    int32_t cell = cell_under(cover, shape, corner, i);
    move.anchor = TB_MIN(move.anchor, cell);
  }
  move.stencil = cover->first_stencil[move.anchor];
  while (!lies_under(cover, move, shape, corner))
    move.stencil++;
  return move;
}

static tb_placement placement(const tb_cover *cover, tb_move move) {
  return tb_stencil_placement(cover, &builder_of(cover)->origins, move.stencil);
}

static tb_position position(const tb_cover *cover, int32_t axis, int32_t cell) {
  (void)cover, (void)axis;
  return (tb_position){.line = cell};
}

static int32_t image(const tb_cover *cover, int32_t turn, int32_t cell) {
  return builder_of(cover)->images[turn][cell];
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

/* Turns each cell about the origin, and shifts the first back onto the board's first. */
static bool map_cells(const tb_cover *cover, int32_t turn, int32_t *images) {
  const tb_lattice *lattice = builder_of(cover)->lattice;
  tb_turn map = tb_lattice_turn(lattice, turn);
  tb_point shift = tb_point_minus(first_turned_point(cover, 0), first_turned_point(cover, turn));
  if (tb_point_part(lattice, shift) != 0)
    return false;
  for (int32_t cell = 0; cell < cover->cell_count; cell++) {
    images[cell] =
        tb_cell_at_point(cover, tb_point_plus(tb_turn_point(lattice, &map, cover->points[cell]), shift));
    if (images[cell] == TB_NO_CELL || tb_is_optional(cover, images[cell]) != tb_is_optional(cover, cell))
      return false;
  }
  return true;
}

static bool keeps_the_board(const tb_cover *cover, int32_t turn) {
  int32_t **known = &builder_of(cover)->images[turn];
  if (*known)
    return true;
  tb_checkpoint(cover->run, 3 * (uint64_t)TB_WORK_CALL * (uint64_t)cover->cell_count);
  int32_t *images = TB_NEW(cover->run, int32_t, cover->cell_count);
  if (map_cells(cover, turn, images))
    *known = images;
  else
    tb_free(cover->run, images);
  return *known != NULL;
}

static void find_symmetries(tb_group *group, unsigned only) {
  if (!group->cover->puzzle->wrap)
    tb_find_turns(group, only, group->cover->puzzle, 0, keeps_the_board);
}

/* With `upright`, the shortest axis runs fastest. */
static void order_axes(const int32_t lengths[TB_AXES], bool upright, int32_t axes[TB_AXES]) {
  for (int32_t axis = 0; axis < TB_AXES; axis++) {
    int32_t rank = axis;
    for (; upright && rank > 0 && lengths[axes[rank - 1]] < lengths[axis]; rank--)
      axes[rank] = axes[rank - 1];
    axes[rank] = axis;
  }
}

static void step_to_next_unit(const int32_t lengths[TB_AXES], const int32_t axes[TB_AXES],
                              int32_t unit[TB_AXES]) {
  for (int32_t rank = TB_AXES - 1; rank >= 0 && ++unit[axes[rank]] == lengths[axes[rank]]; rank--)
    unit[axes[rank]] = 0;
}

static void number_cells(tb_cover *cover, lattice_builder *self, bool upright) {
  const tb_grid *board = &cover->puzzle->board;
  tb_point sides = tb_grid_sides(board), *points = TB_NEW(cover->run, tb_point, tb_grid_count(board));
  int32_t parts = self->lattice->part_count, size = board->height * board->width;
  int32_t lengths[] = {sides.layer, sides.row, sides.col / parts}, unit[TB_AXES] = {0};
  int32_t *cells = self->numbering.cells = TB_NEW(cover->run, int32_t, size);
  order_axes(lengths, upright, self->numbering.axes);
  for (int32_t done = 0; done < size; done += parts) {
    for (int32_t part = 0; part < parts; part++) {
      tb_point point = {unit[0], unit[1], unit[2] * parts + part};
      int32_t index = (point.layer * sides.row + point.row) * sides.col + point.col;
      cells[index] = board->cells[index] ? cover->cell_count : TB_NO_CELL;
      if (board->cells[index])
        points[cover->cell_count++] = point;
    }
    step_to_next_unit(lengths, self->numbering.axes, unit);
  }
  tb_checkpoint(cover->run, TB_WORK_CALL * (uint64_t)size);
  cover->points = points;
  tb_number_cells_densely(cover);
}

const tb_cover *tb_lattice_cover(tb_run *run, const tb_instance *instance, int32_t turn, bool dedupe) {
  lattice_builder *self = TB_NEW(run, lattice_builder, 1);
  *self = (lattice_builder){.builder = {.placement = placement,
                                        .axis_count = 1,
                                        .position = position,
                                        .find_symmetries = find_symmetries,
                                        .image = image},
                            .lattice = tb_instance_lattice(instance),
                            .images = TB_NEW(run, int32_t *, TB_MOST_TURNS)};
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
  self->origins = tb_cut_lattice_stencils(cover, &self->numbering, dedupe);
  return cover;
}
