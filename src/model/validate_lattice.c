/* What a puzzle must satisfy of its lattice, its wrapping and its optional cells. */
#include "model/checks.h"
#include "model/error.h"
#include "model/points.h"

#include <internal/lattice.h>
#include <stdio.h>
#include <tilebench/puzzle.h>

enum { ALL_AXES = TB_WRAP_LAYERS | TB_WRAP_ROWS | TB_WRAP_COLUMNS };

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
