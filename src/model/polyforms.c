/* By Redelmeier's method ("Counting polyominoes: yet another attack", 1981). */
#include "model/polyforms.h"

#include "model/error.h"
#include "model/points.h"

#include <internal/lattice.h>
#include <stdlib.h>

/* A shape's first cell in reading order is in the unit at the origin, and no step is longer than 1 along an
 * axis. */
enum { LARGEST = TB_LARGEST_POLYFORM, SIDE = 2 * LARGEST + 2, CANVAS = (LARGEST + 1) * SIDE * SIDE };

enum { LARGEST_STRAIGHT = 2 }; /* all shapes up to this size are straight */

typedef struct {
  tb_instance *instance;
  const tb_lattice *lattice; /* on which the shapes grow */
  const tb_plane *plane;
  int32_t size, copies;
  int32_t room; /* in instance->pieces */
  tb_turn turns[TB_MOST_TURNS];
  int32_t turn_count;
  tb_point shape[LARGEST], candidates[TB_MOST_TOUCHING * LARGEST];
  tb_point turned[TB_MOST_TURNS][LARGEST]; /* the shape under each of `turns` */
  bool offered[CANVAS];
} enumeration;

static int32_t canvas_index(tb_point point) {
  return (point.layer * SIDE + point.row) * SIDE + point.col;
}

/* The cells in reading order, from the corner of their box. */
static void number_cells(const tb_point *points, int32_t count, tb_point corner, int32_t *numbers) {
  for (int32_t i = 0; i < count; i++) {
    int32_t number = canvas_index(tb_point_minus(points[i], corner)), at = i;
    for (; at > 0 && numbers[at - 1] > number; at--)
      numbers[at] = numbers[at - 1];
    numbers[at] = number;
  }
}

static void turn_cell(enumeration *search, int32_t turn, int32_t cell) {
  search->turned[turn][cell] = tb_turn_point(search->lattice, &search->turns[turn], search->shape[cell]);
}

/* Of the shapes that the moves make alike, the flattest and then the most top-heavy stands for all. */
static bool is_first_of_its_kind(enumeration *search) {
  int32_t size = search->size, own[LARGEST], other[LARGEST];
  tb_point corner, sides = tb_points_box(search->lattice, search->shape, size, &corner);
  number_cells(search->shape, size, corner, own);
  for (int32_t turn = 0; turn < search->turn_count; turn++) {
    const tb_point *turned = search->turned[turn];
    turn_cell(search, turn, size - 1);
    tb_point turned_sides = tb_points_box(search->lattice, turned, size, &corner);
    int order = tb_compare_points(&turned_sides, &sides);
    if (order == 0)
      number_cells(turned, size, corner, other);
    for (int32_t i = 0; order == 0 && i < size; i++)
      order = other[i] - own[i];
    if (order < 0)
      return false;
  }
  return true;
}

/* tb_instance_add_piece reallocates for each piece, which some allocators make quadratic. */
static bool make_room(enumeration *search) {
  tb_instance *instance = search->instance;
  if (instance->piece_count < search->room)
    return true;
  search->room = 2 * instance->piece_count + 1;
  tb_piece *pieces = realloc(instance->pieces, (size_t)search->room * sizeof *pieces);
  if (pieces)
    instance->pieces = pieces;
  return pieces != NULL;
}

static bool add_shape(enumeration *search) {
  tb_instance *instance = search->instance;
  tb_point points[LARGEST], corner;
  for (int32_t i = 0; i < search->size; i++)
    points[i] = search->plane ? tb_plane_point(search->plane, search->shape[i]) : search->shape[i];
  tb_piece piece = {.copies = search->copies};
  if (!make_room(search) ||
      !tb_grid_of_points(tb_instance_lattice(instance), points, search->size, &piece.shape, &corner))
    return false;
  instance->pieces[instance->piece_count++] = piece;
  return true;
}

/* Adds each candidate from `first` on. One that was passed over is never offered again: no shape comes twice.
 */
static bool grow(enumeration *search, int32_t placed, int32_t first, int32_t end) {
  if (placed == search->size)
    return !is_first_of_its_kind(search) || add_shape(search);
  for (int32_t turn = 0; placed > 0 && turn < search->turn_count; turn++)
    turn_cell(search, turn, placed - 1);
  const tb_lattice *lattice = search->lattice;
  int32_t start = canvas_index(search->candidates[0]);
  int32_t sides = placed + 1 < search->size ? lattice->neighbour_count : 0; /* the last cell needs none */
  bool ok = true;
  for (int32_t i = first; ok && i < end; i++) {
    tb_point cell = search->shape[placed] = search->candidates[i];
    int32_t new_end = end;
    for (int32_t side = 0; side < sides; side++) {
      tb_point next = tb_point_plus(cell, lattice->parts[tb_point_part(lattice, cell)].neighbours[side]);
      if (canvas_index(next) > start && !search->offered[canvas_index(next)]) {
        search->offered[canvas_index(next)] = true;
        search->candidates[new_end++] = next;
      }
    }
    ok = grow(search, placed + 1, i + 1, new_end);
    while (new_end > end)
      search->offered[canvas_index(search->candidates[--new_end])] = false;
  }
  return ok;
}

static bool is_same_point(tb_point a, tb_point b) {
  return tb_compare_points(&a, &b) == 0;
}

/* Whether one of the instance's moves does that to the plane. So a flat piece that can turn over is mirrored.
 */
static bool moves_plane_so(const tb_instance *instance, const tb_plane *plane, const tb_turn *flat) {
  const tb_lattice *lattice = tb_instance_lattice(instance);
  for (int32_t turn = 0; turn < TB_MOST_TURNS; turn++) {
    if (!tb_instance_allows_turn(instance, turn))
      continue;
    tb_turn solid = tb_lattice_turn(lattice, turn);
    if (is_same_point(tb_turn_point(lattice, &solid, plane->row), tb_plane_point(plane, flat->row)) &&
        is_same_point(tb_turn_point(lattice, &solid, plane->col), tb_plane_point(plane, flat->col)))
      return true;
  }
  return false;
}

bool tb_add_polyforms(tb_instance *instance, const tb_plane *plane, int32_t size, int32_t copies,
                      tb_error *error) {
  const tb_lattice *lattice = tb_lattice_at(plane ? plane->lattice : instance->lattice);
  enumeration search = {
      .instance = instance, .lattice = lattice, .plane = plane, .size = size, .copies = copies};
  for (int32_t turn = 1; turn < 2 * lattice->rotation_count; turn++) {
    tb_turn map = tb_lattice_turn(lattice, turn);
    if (plane ? moves_plane_so(instance, plane, &map) : tb_instance_allows_turn(instance, turn))
      search.turns[search.turn_count++] = map;
  }
  bool lacks_turns = plane && !instance->no_rotate && search.turn_count + 1 < 2 * lattice->rotation_count;
  if (lacks_turns && size > LARGEST_STRAIGHT && copies != TB_UNLIMITED)
    return TB_FAIL(
        error,
        "on the %s lattice, %s take all their positions only with --reflect (in YAML, reflect: true); "
        "without it, one shape would count as two pieces",
        tb_instance_lattice(instance)->name, lattice->polyforms[size - 1]);
  for (int32_t part = 0; part < lattice->part_count; part++) {
    search.candidates[0] = (tb_point){.col = part};
    if (!grow(&search, 0, 0, 1))
      return TB_FAIL(error, TB_OUT_OF_MEMORY);
  }
  return true;
}
