/* Refuses a puzzle whose listed cover would be too large. Three upper bounds are tried, the cheapest first.
 */
#include "model/error.h"
#include "model/points.h"
#include "runtime/numbers.h"

#include <internal/lattice.h>
#include <internal/puzzle.h>
#include <stdlib.h>
#include <string.h>
#include <tilebench/exact_cover.h>

enum { LARGEST_COMPARED = 4096 }; /* a larger piece is counted in every turn, even where two are alike */
enum { MOST_LOOKS = 200000000 };  /* at cells of the board: about a second, since no time limit runs yet */

typedef struct {
  const tb_instance *instance;
  int32_t free_cells;
  const tb_point *free_points; /* or NULL, and then a piece fits wherever its box does */
  int64_t looks;
  int64_t placements, uses;
} census;

static bool is_within_limits(const census *total) {
  return total->placements <= TB_MAX_OPTIONS && total->uses <= TB_MAX_USES;
}

/* How many places along an axis a piece's corner can have. */
static int64_t places_along(int32_t board, int32_t piece, bool wraps) {
  return wraps ? board : TB_MAX(board - piece + 1, 0);
}

static int64_t places_in_box(const tb_instance *instance, const tb_point *shape, int32_t size) {
  const tb_lattice *lattice = tb_instance_lattice(instance);
  tb_point board = tb_grid_sides(&instance->board), corner,
           box = tb_points_box(lattice, shape, size, &corner);
  int32_t parts = lattice->part_count;
  return places_along(board.layer, box.layer, instance->wrap & TB_WRAP_LAYERS) *
         places_along(board.row, box.row, instance->wrap & TB_WRAP_ROWS) *
         places_along(board.col / parts, box.col / parts, instance->wrap & TB_WRAP_COLUMNS);
}

static bool fits_at(census *total, const tb_point *shape, int32_t size, tb_point corner) {
  const tb_instance *instance = total->instance;
  for (int32_t i = 1; i < size; i++) {
    total->looks++;
    int32_t index = tb_grid_index(&instance->board, instance->wrap, tb_point_plus(corner, shape[i]));
    if (index < 0 || !instance->board.cells[index])
      return false;
  }
  return true;
}

/* Of the shape as it lies, with its first cell on each free cell. Where no look is taken, it counts. */
static int64_t count_places(census *total, const tb_point *shape, int32_t size) {
  const tb_lattice *lattice = tb_instance_lattice(total->instance);
  int64_t in_box = places_in_box(total->instance, shape, size), places = total->free_cells;
  bool looks = total->free_points && in_box > 0;
  for (int32_t i = 0; looks && i < total->free_cells && total->looks < MOST_LOOKS; i++) {
    tb_point corner = tb_point_minus(total->free_points[i], shape[0]);
    if (tb_point_part(lattice, corner) != 0 || !fits_at(total, shape, size, corner))
      places--;
  }
  return TB_MIN(in_box, places);
}

/* `turned` has room for the shape in every turn that is compared. */
static void add_turns(census *total, const tb_point *shape, int32_t size, tb_point *turned) {
  tb_point *next = turned;
  for (int32_t turn = 0; turn < TB_MOST_TURNS && is_within_limits(total); turn++) {
    if (!tb_instance_allows_turn(total->instance, turn))
      continue;
    tb_turn_points(tb_instance_lattice(total->instance), turn, shape, size, next);
    const tb_point *same = turned;
    while (memcmp(same, next, (size_t)size * sizeof *next) != 0)
      same += size;
    if (same < next)
      continue;
    int64_t places = count_places(total, next, size);
    total->placements += places;
    total->uses += places * size;
    next += size <= LARGEST_COMPARED ? size : 0;
  }
}

static bool add_piece(census *total, const tb_piece *piece) {
  int32_t size;
  tb_point *points = tb_grid_points(&piece->shape, &size);
  int32_t turns = size <= LARGEST_COMPARED ? TB_MOST_TURNS : 1;
  tb_point *turned = malloc(((size_t)size * turns + 1) * sizeof *turned);
  bool ok = points && turned;
  if (ok && piece->copies != 0 && size > 0 && size <= total->free_cells)
    add_turns(total, points, size, turned);
  free(points);
  free(turned);
  return ok;
}

/* Counts anew, until a limit is passed. False only when memory runs out. */
static bool take_census(census *total) {
  total->placements = total->uses = 0;
  for (int32_t i = 0; i < total->instance->piece_count && is_within_limits(total); i++)
    if (!add_piece(total, &total->instance->pieces[i]))
      return false;
  return true;
}

static bool take_census_among_holes(census *total) {
  tb_point *points = tb_grid_points(&total->instance->board, &total->free_cells);
  total->free_points = points;
  bool ok = points && take_census(total);
  free(points);
  return ok;
}

bool tb_check_placements(const tb_instance *instance, tb_error *error) {
  if (tb_is_plain_grid(instance))
    return true;
  const tb_grid *board = &instance->board;
  int32_t box = board->height * board->width;
  int32_t open_cells = tb_instance_lattice(instance)->is_chequered ? (box + 1) / 2 : box;
  census total = {.instance = instance, .free_cells = board->cells ? tb_grid_count(board) : open_cells};
  for (int32_t i = 0; i < instance->piece_count && is_within_limits(&total); i++) {
    int64_t places = (int64_t)total.free_cells * TB_MOST_TURNS;
    total.placements += places;
    total.uses += places * tb_grid_count(&instance->pieces[i].shape);
  }
  bool ok = is_within_limits(&total) || take_census(&total);
  if (ok && !is_within_limits(&total) && total.free_cells < open_cells)
    ok = take_census_among_holes(&total);
  if (!ok)
    return TB_FAIL(error, TB_OUT_OF_MEMORY);
  return is_within_limits(&total) ||
         TB_FAIL(error,
                 "the pieces have too many places on this board: with a lattice, wrap or optional cells, the "
                 "limits are %d placements and %d cells in all of them",
                 TB_MAX_OPTIONS, TB_MAX_USES);
}
