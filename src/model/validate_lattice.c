/* What a puzzle must satisfy of its lattice, its wrapping and its optional cells. */
#include "model/checks.h"
#include "model/error.h"
#include "model/points.h"
#include "runtime/numbers.h"

#include <internal/lattice.h>
#include <internal/puzzle.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tilebench/exact_cover.h>

enum { ALL_AXES = TB_WRAP_LAYERS | TB_WRAP_ROWS | TB_WRAP_COLUMNS };

enum { LARGEST_COMPARED = 4096 }; /* a larger piece is counted in every turn, even where two are alike */

const char *const TB_AXIS_NAMES[TB_AXES] = {"layers", "rows", "columns"};

bool tb_check_sides(const tb_lattice *lattice, tb_point sides, bool is_piece, tb_error *error) {
  int32_t most = is_piece && lattice != tb_lattice_at(TB_SQUARE) ? TB_MAX_PIECE_SIDE : TB_MAX_SIDE;
  if (sides.layer <= most && sides.row <= most && sides.col <= most &&
      (int64_t)sides.layer * sides.row * sides.col <= TB_MAX_BOARD_CELLS)
    return true;
  char layers[16] = "";
  if (lattice->has_layers)
    snprintf(layers, sizeof layers, "%dx", sides.layer);
  return TB_FAIL(error, "the %s spans %s%dx%d%s, past the limits of %d a side and %d cells",
                 is_piece ? "piece" : "board", layers, sides.row, sides.col,
                 lattice->part_count > 1 ? " cells" : "", most, TB_MAX_BOARD_CELLS);
}

bool tb_check_wrap(const tb_instance *instance, tb_error *error) {
  const tb_lattice *lattice = tb_instance_lattice(instance);
  if (instance->wrap & ~(unsigned)ALL_AXES)
    return TB_FAIL(error, "only layers, rows and columns can wrap");
  if (instance->wrap & TB_WRAP_LAYERS && !lattice->has_layers)
    return TB_FAIL(error, "the %s lattice has no layers to wrap, only rows and columns", lattice->name);
  if (instance->wrap && instance->switches & TB_DISTINCT)
    return TB_FAIL(error, "a board that wraps has no distinct count; drop wrap or distinct");
  tb_point sides = tb_grid_sides(&instance->board);
  const int32_t periods[] = {sides.layer, sides.row, sides.col};
  for (int axis = 0; lattice->is_chequered && axis < TB_AXES; axis++)
    if (instance->wrap >> axis & 1 && periods[axis] % 2 != 0)
      return TB_FAIL(error, "the %s lattice wraps only round an even number of %s, and the board has %d",
                     lattice->name, TB_AXIS_NAMES[axis], periods[axis]);
  return true;
}

/* How many places along an axis a piece's corner can have. */
static int64_t places_along(int32_t board, int32_t piece, bool wraps) {
  return wraps ? board : TB_MAX(board - piece + 1, 0);
}

/* An upper bound. `turned` has room for the shape in every turn that is compared. */
static int64_t count_places(const tb_instance *instance, const tb_point *shape, int32_t size, int64_t cells,
                            tb_point *turned) {
  const tb_lattice *lattice = tb_instance_lattice(instance);
  tb_point board = tb_grid_sides(&instance->board), corner, *next = turned;
  int32_t parts = lattice->part_count;
  int64_t places = 0;
  for (int32_t turn = 0; turn < TB_MOST_TURNS; turn++) {
    if (!tb_instance_allows_turn(instance, turn))
      continue;
    tb_turn_points(lattice, turn, shape, size, next);
    const tb_point *same = turned;
    while (memcmp(same, next, (size_t)size * sizeof *next) != 0)
      same += size;
    if (same < next)
      continue;
    tb_point box = tb_points_box(lattice, next, size, &corner);
    int64_t in_box = places_along(board.layer, box.layer, instance->wrap & TB_WRAP_LAYERS) *
                     places_along(board.row, box.row, instance->wrap & TB_WRAP_ROWS) *
                     places_along(board.col / parts, box.col / parts, instance->wrap & TB_WRAP_COLUMNS);
    places += TB_MIN(in_box, cells);
    next += size <= LARGEST_COMPARED ? size : 0;
  }
  return places;
}

typedef struct {
  int64_t placements, cells;
} cover_size;

static bool is_within_limits(cover_size size) {
  return size.placements <= TB_MAX_OPTIONS && size.cells <= TB_MAX_USES;
}

static bool add_places(const tb_instance *instance, const tb_grid *shape, int64_t cells, cover_size *total) {
  int32_t size;
  tb_point *points = tb_grid_points(shape, &size);
  int32_t turns = size <= LARGEST_COMPARED ? TB_MOST_TURNS : 1;
  tb_point *turned = malloc(((size_t)size * turns + 1) * sizeof *turned);
  bool ok = points && turned;
  if (ok && size > 0 && size <= cells) {
    int64_t places = count_places(instance, points, size, cells, turned);
    total->placements += places;
    total->cells += places * size;
  }
  free(points);
  free(turned);
  return ok;
}

bool tb_check_placements(const tb_instance *instance, tb_error *error) {
  if (tb_is_plain_grid(instance))
    return true;
  const tb_grid *board = &instance->board;
  const tb_lattice *lattice = tb_instance_lattice(instance);
  int64_t cells = board->cells ? tb_grid_count(board)
                               : ((int64_t)board->height * board->width + lattice->is_chequered) /
                                     (1 + lattice->is_chequered);
  cover_size rough = {0}, close = {0};
  for (int32_t i = 0; i < instance->piece_count && is_within_limits(rough); i++) {
    rough.placements += cells * TB_MOST_TURNS;
    rough.cells += cells * TB_MOST_TURNS * tb_grid_count(&instance->pieces[i].shape);
  }
  if (is_within_limits(rough))
    return true;
  for (int32_t i = 0; i < instance->piece_count && is_within_limits(close); i++)
    if (instance->pieces[i].copies != 0 && !add_places(instance, &instance->pieces[i].shape, cells, &close))
      return TB_FAIL(error, TB_OUT_OF_MEMORY);
  return is_within_limits(close) ||
         TB_FAIL(error,
                 "the pieces have too many places on this board: with a lattice, wrap or optional cells, the "
                 "limits are %d placements and %d cells in all of them",
                 TB_MAX_OPTIONS, TB_MAX_USES);
}

static bool check_on_lattice(const tb_lattice *lattice, const tb_grid *grid, bool is_piece, tb_error *error) {
  const char *what = is_piece ? "piece" : "board";
  if (grid->layers > 1 && !lattice->has_layers)
    return TB_FAIL(error, "the %s has %d layers, but the %s lattice is flat", what, grid->layers,
                   lattice->name);
  if (grid->width % lattice->part_count != 0)
    return TB_FAIL(error, "the %s is %d cells wide, but on the %s lattice that is a multiple of %d", what,
                   grid->width, lattice->name, lattice->part_count);
  if (!tb_grid_fits_lattice(lattice, grid))
    return TB_FAIL(error, "the %s has a cell off the %s lattice, whose coordinates have an even sum", what,
                   lattice->name);
  return tb_check_sides(lattice, tb_grid_sides(grid), is_piece, error);
}

static bool is_in_reach(int64_t first, int64_t side, int64_t per_unit) {
  return first >= -TB_MAX_COORDINATE * per_unit && first + side <= (TB_MAX_COORDINATE + 1) * per_unit;
}

static bool check_origin(const tb_instance *instance, tb_error *error) {
  const tb_lattice *lattice = tb_instance_lattice(instance);
  tb_point origin = instance->origin, sides = tb_grid_sides(&instance->board), first;
  if (!is_in_reach(origin.layer, sides.layer, 1) || !is_in_reach(origin.row, sides.row, 1) ||
      !is_in_reach(origin.col, sides.col, lattice->part_count))
    return TB_FAIL(error, "the board has a coordinate past the limit of %d either way", TB_MAX_COORDINATE);
  bool has_cell = tb_first_point(&instance->board, &first);
  if ((origin.layer != 0 && !lattice->has_layers) || tb_point_part(lattice, origin) != 0 ||
      (has_cell && !tb_lattice_has_point(lattice, tb_point_plus(origin, first))))
    return TB_FAIL(error, "the board's origin puts its cells off the %s lattice", lattice->name);
  return true;
}

static bool check_optional(const tb_grid *optional, const tb_grid *board, tb_error *error) {
  if (optional->height != board->height || optional->width != board->width ||
      tb_grid_layers(optional) != tb_grid_layers(board))
    return TB_FAIL(error, "the grid of optional cells does not have the board's size");
  for (int32_t i = 0; i < board->height * board->width; i++)
    if (optional->cells[i] > 1)
      return TB_FAIL(error, "the grid of optional cells has a cell that is neither 0 nor 1");
  return true;
}

bool tb_check_lattice(const tb_instance *instance, int32_t *culprit, tb_error *error) {
  const tb_lattice *lattice = tb_instance_lattice(instance);
  for (*culprit = 0; *culprit < instance->piece_count; ++*culprit)
    if (!check_on_lattice(lattice, &instance->pieces[*culprit].shape, true, error))
      return false;
  *culprit = -1;
  return check_on_lattice(lattice, &instance->board, false, error) &&
         (!instance->has_origin || check_origin(instance, error)) &&
         (!instance->optional.cells || check_optional(&instance->optional, &instance->board, error)) &&
         tb_check_wrap(instance, error) && tb_check_placements(instance, error);
}
