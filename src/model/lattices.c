/* The table of lattices, and the arithmetic of their points. */
#include "model/error.h"
#include "runtime/numbers.h"

#include <internal/text.h>
#include <string.h>
#include <tilebench/lattice.h>

/* clang-format off */
#define UP {-1, 0, 0}
#define DOWN {1, 0, 0}
#define NORTH {0, -1, 0}
#define SOUTH {0, 1, 0}
#define WEST {0, 0, -1}
#define EAST {0, 0, 1}
/* Where rows are slanted, SOUTH leads down and to the right, and this down and to the left. */
#define SOUTH_WEST {0, 1, -1}
#define NORTH_EAST {0, -1, 1}

#define ROW_HEIGHT 0.8660254037844386 /* of slanted rows: half the root of 3 */
#define THIRD (ROW_HEIGHT / 3)
#define SQUARE_CORNERS {{1, 0}, {1, 1}, {0, 1}, {0, 0}}

/* Each line has the four quarter turns, clockwise, with one face on top. The first line is the square's. */
static const tb_turn QUARTER_TURNS[] = {
    {DOWN, SOUTH, EAST}, {DOWN, WEST, SOUTH}, {DOWN, NORTH, WEST}, {DOWN, EAST, NORTH},
    {UP, SOUTH, WEST}, {UP, WEST, NORTH}, {UP, NORTH, EAST}, {UP, EAST, SOUTH},
    {SOUTH, EAST, DOWN}, {WEST, SOUTH, DOWN}, {NORTH, WEST, DOWN}, {EAST, NORTH, DOWN},
    {SOUTH, WEST, UP}, {WEST, NORTH, UP}, {NORTH, EAST, UP}, {EAST, SOUTH, UP},
    {EAST, DOWN, SOUTH}, {SOUTH, DOWN, WEST}, {WEST, DOWN, NORTH}, {NORTH, DOWN, EAST},
    {WEST, UP, SOUTH}, {NORTH, UP, WEST}, {EAST, UP, NORTH}, {SOUTH, UP, EAST},
};

static const tb_turn SIXTH_TURNS[] = {
    {DOWN, SOUTH, EAST}, {DOWN, SOUTH_WEST, SOUTH}, {DOWN, WEST, SOUTH_WEST},
    {DOWN, NORTH, WEST}, {DOWN, NORTH_EAST, NORTH}, {DOWN, EAST, NORTH_EAST},
};

static const tb_lattice LATTICES[TB_LATTICES] = {
    [TB_SQUARE] = {
        .name = "square", .coordinates = "[row, column]",
        .part_count = 1, .scale = 1, .neighbour_count = 4, .corner_count = 4,
        .parts = {{.neighbours = {EAST, SOUTH, WEST, NORTH}, .corners = SQUARE_CORNERS}},
        .row_step = {0, 1},
        .rotation_count = 4, .rotations = QUARTER_TURNS, .mirror = {DOWN, SOUTH, WEST},
        .polyforms = {"monominoes", "dominoes", "trominoes", "tetrominoes", "pentominoes",
                      "hexominoes", "heptominoes", "octominoes", "nonominoes", "decominoes"}},
    [TB_CUBE] = {
        .name = "cube", .coordinates = "[layer, row, column]", .has_layers = true,
        .part_count = 1, .scale = 1, .neighbour_count = 6, .corner_count = 4,
        .parts = {{.neighbours = {EAST, SOUTH, WEST, NORTH, DOWN, UP}, .corners = SQUARE_CORNERS}},
        .row_step = {0, 1},
        .rotation_count = 24, .rotations = QUARTER_TURNS, .mirror = {DOWN, SOUTH, WEST},
        .plane_count = 1, .planes = {{TB_SQUARE, SOUTH, EAST}},
        .polyforms = {"monocubes", "dicubes", "tricubes", "tetracubes", "pentacubes",
                      "hexacubes", "heptacubes", "octacubes"}},
    [TB_HEX] = {
        .name = "hex", .coordinates = "[row, column]",
        .part_count = 1, .scale = 1, .neighbour_count = 6, .corner_count = 6,
        .parts = {{.neighbours = {EAST, SOUTH, SOUTH_WEST, WEST, NORTH, NORTH_EAST},
                   .corners = {{1, THIRD}, {1, 3 * THIRD}, {0.5, 4 * THIRD},
                               {0, 3 * THIRD}, {0, THIRD}, {0.5, 0}}}},
        .row_step = {0.5, ROW_HEIGHT},
        .rotation_count = 6, .rotations = SIXTH_TURNS, .mirror = {DOWN, SOUTH_WEST, WEST},
        .polyforms = {"monohexes", "dihexes", "trihexes", "tetrahexes", "pentahexes",
                      "hexahexes", "heptahexes", "octahexes", "nonahexes", "decahexes"}},
    [TB_TRIANGLE] = {
        .name = "triangle", .coordinates = "[row, column, 0 or 1]",
        .part_count = 2, .scale = 3, .neighbour_count = 3, .corner_count = 3,
        .parts = {{.centre = 1, .neighbours = {EAST, WEST, {0, -1, 1}},
                   .corners = {{1, 0}, {0.5, ROW_HEIGHT}, {0, 0}}},
                  {.centre = 2, .neighbours = {EAST, {0, 1, -1}, WEST},
                   .corners = {{1, 0}, {1.5, ROW_HEIGHT}, {0.5, ROW_HEIGHT}}}},
        .row_step = {0.5, ROW_HEIGHT},
        .rotation_count = 6, .rotations = SIXTH_TURNS, .mirror = {DOWN, SOUTH_WEST, WEST},
        .polyforms = {"moniamonds", "diamonds", "triamonds", "tetriamonds", "pentiamonds",
                      "hexiamonds", "heptiamonds", "octiamonds", "enneiamonds", "deciamonds"}},
    [TB_SPHERE] = {
        .name = "sphere", .coordinates = "[x, y, z]", .has_layers = true, .is_chequered = true,
        .part_count = 1, .scale = 1, .neighbour_count = 12,
        .parts = {{.neighbours = {{0, 1, 1}, {0, 1, -1}, {0, -1, -1}, {0, -1, 1},
                                  {1, 0, 1}, {1, 1, 0}, {1, 0, -1}, {1, -1, 0},
                                  {-1, 0, 1}, {-1, 1, 0}, {-1, 0, -1}, {-1, -1, 0}}}},
        .row_step = {0, 1},
        .rotation_count = 24, .rotations = QUARTER_TURNS, .mirror = {DOWN, SOUTH, WEST},
        .plane_count = 2, .planes = {{TB_SQUARE, {0, 1, -1}, {0, 1, 1}}, {TB_HEX, {1, 1, 0}, {0, 1, 1}}},
        .polyforms = {"monospheres", "dispheres", "trispheres", "tetraspheres", "pentaspheres",
                      "hexaspheres", "heptaspheres"}},
};
/* clang-format on */

const tb_lattice *tb_lattice_at(size_t id) {
  return id < TB_LATTICES ? &LATTICES[id] : NULL;
}

bool tb_lattice_find(const char *name, tb_lattice_id *id, tb_error *error) {
  const char *names[TB_LATTICES];
  for (size_t i = 0; i < TB_LATTICES; i++) {
    names[i] = LATTICES[i].name;
    if (!strcmp(name, names[i])) {
      *id = (tb_lattice_id)i;
      return true;
    }
  }
  return tb_unknown_name(error, "lattice", name, names, TB_LATTICES);
}

int32_t tb_coordinate_count(const tb_lattice *lattice) {
  return 2 + lattice->has_layers + (lattice->part_count > 1);
}

void tb_point_to_coordinates(const tb_lattice *lattice, tb_point point, int32_t coordinates[3]) {
  int32_t parts = lattice->part_count, part = parts > 1 ? tb_point_part(lattice, point) : 0;
  const int32_t all[] = {point.layer, point.row, (point.col - part) / parts, part};
  memcpy(coordinates, all + !lattice->has_layers, 3 * sizeof *all);
}

bool tb_point_from_coordinates(const tb_lattice *lattice, const int32_t coordinates[3], tb_point *point,
                               tb_error *error) {
  const int32_t *flat = coordinates + lattice->has_layers;
  int32_t part = lattice->part_count > 1 ? flat[2] : 0;
  if (part < 0 || part >= lattice->part_count)
    return TB_FAIL(error, "the cell [%d, %d, %d] is off the %s lattice, whose cells are %s", flat[0], flat[1],
                   part, lattice->name, lattice->coordinates);
  *point =
      (tb_point){lattice->has_layers ? coordinates[0] : 0, flat[0], flat[1] * lattice->part_count + part};
  if (!tb_lattice_has_point(lattice, *point))
    return TB_FAIL(error, "the cell [%d, %d, %d] is off the %s lattice, whose coordinates have an even sum",
                   point->layer, point->row, point->col, lattice->name);
  return true;
}

static tb_point map(const tb_turn *turn, tb_point p) {
  return (tb_point){p.layer * turn->layer.layer + p.row * turn->row.layer + p.col * turn->col.layer,
                    p.layer * turn->layer.row + p.row * turn->row.row + p.col * turn->col.row,
                    p.layer * turn->layer.col + p.row * turn->row.col + p.col * turn->col.col};
}

tb_turn tb_lattice_turn(const tb_lattice *lattice, int32_t turn) {
  const tb_turn *rotation = &lattice->rotations[turn % lattice->rotation_count], *mirror = &lattice->mirror;
  if (turn < lattice->rotation_count)
    return *rotation;
  return (tb_turn){map(rotation, mirror->layer), map(rotation, mirror->row), map(rotation, mirror->col)};
}

/* A turn is linear on the cells' centres, and the centre that it lands on tells the part. */
tb_point tb_turn_point(const tb_lattice *lattice, const tb_turn *turn, tb_point point) {
  if (lattice->part_count == 1)
    return map(turn, point);
  int32_t part = tb_point_part(lattice, point), scale = lattice->scale, centre = lattice->parts[part].centre;
  int32_t unit = (point.col - part) / lattice->part_count;
  tb_point to = map(turn, (tb_point){point.layer, point.row * scale + centre, unit * scale + centre});
  part = 0;
  while ((to.row - lattice->parts[part].centre) % scale != 0)
    part++;
  centre = lattice->parts[part].centre;
  return (tb_point){to.layer, (to.row - centre) / scale,
                    (to.col - centre) / scale * lattice->part_count + part};
}
