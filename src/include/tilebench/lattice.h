/* Lattices, which are data: a point group, neighbours and outlines. Adding one is a row of
 * src/model/lattices.c. */
#ifndef TILEBENCH_LATTICE_H
#define TILEBENCH_LATTICE_H

#include "base.h"

typedef enum tb_lattice_id { TB_SQUARE, TB_CUBE, TB_HEX, TB_TRIANGLE, TB_SPHERE, TB_LATTICES } tb_lattice_id;

enum { TB_MOST_TURNS = 48, TB_MOST_PARTS = 2, TB_MOST_TOUCHING = 12, TB_MOST_CORNERS = 6 };
enum { TB_MOST_PLANES = 2, TB_LARGEST_POLYFORM = 10 };

/* A cell of any lattice. A flat one has only layer 0. `col` counts cells, so the triangle [r, c, half] has
 * the column 2c + half. */
typedef struct tb_point {
  int32_t layer, row, col;
} tb_point;

/* A linear map: what it takes the unit steps of layer, row and column to. */
typedef struct tb_turn {
  tb_point layer, row, col;
} tb_turn;

/* A place in the picture of one layer: x to the right and y down. A step along a row is 1 long. */
typedef struct tb_spot {
  double x, y;
} tb_spot;

/* One of the cells that repeat along a row: most lattices have one, and `triangle` has two. */
typedef struct tb_lattice_part {
  int32_t centre; /* from its unit's corner along both axes, in 1 / `scale` of a step */
  tb_point neighbours[TB_MOST_TOUCHING]; /* steps; neighbour i lies past the side from corner i to the next */
  tb_spot corners[TB_MOST_CORNERS];      /* clockwise, from the spot of its unit */
} tb_lattice_part;

/* How the pieces of a flat lattice lie in one that has layers: where its steps lead. */
typedef struct tb_plane {
  tb_lattice_id lattice;
  tb_point row, col;
} tb_plane;

typedef struct tb_lattice {
  const char *name;
  const char *coordinates; /* as users write a cell: "[row, column]" */
  bool has_layers;
  bool is_chequered; /* only points whose coordinates have an even sum are cells */
  int32_t part_count, scale;
  int32_t neighbour_count, corner_count; /* a ball has no corners, and touches its neighbours */
  tb_lattice_part parts[TB_MOST_PARTS];
  tb_spot row_step; /* from a unit to the one in the next row */
  /* Turns below this are rotations. As many more first mirror left and right, and then rotate likewise. */
  int32_t rotation_count;
  const tb_turn *rotations;
  tb_turn mirror;
  int32_t plane_count;
  tb_plane planes[TB_MOST_PLANES];
  const char *polyforms[TB_LARGEST_POLYFORM]; /* the sets of all its shapes of 1, 2, ... cells; then NULL */
} tb_lattice;

/* NULL past the last. */
TB_API const tb_lattice *tb_lattice_at(size_t id);
TB_API bool tb_lattice_find(const char *name, tb_lattice_id *id, tb_error *error);

/* Which of the lattice's `parts` the point is. */
static inline int32_t tb_point_part(const tb_lattice *lattice, tb_point point) {
  return (point.col % lattice->part_count + lattice->part_count) % lattice->part_count;
}

static inline bool tb_lattice_has_point(const tb_lattice *lattice, tb_point point) {
  return !lattice->is_chequered || ((point.layer ^ point.row ^ point.col) & 1) == 0;
}

static inline tb_point tb_point_plus(tb_point a, tb_point b) {
  tb_point sum = {a.layer + b.layer, a.row + b.row, a.col + b.col};
  return sum;
}

static inline tb_point tb_point_minus(tb_point a, tb_point b) {
  tb_point step = {a.layer - b.layer, a.row - b.row, a.col - b.col};
  return step;
}

/* A cell as users write it has this many coordinates: 2 or 3. */
TB_API int32_t tb_coordinate_count(const tb_lattice *lattice);
TB_API void tb_point_to_coordinates(const tb_lattice *lattice, tb_point point, int32_t coordinates[3]);
/* Fails for a cell that is off the lattice. No coordinate may be past a billion either way. */
TB_API bool tb_point_from_coordinates(const tb_lattice *lattice, const int32_t coordinates[3],
                                      tb_point *point, tb_error *error);

/* `turn` is below twice the lattice's `rotation_count`, and 0 moves nothing. */
TB_API tb_turn tb_lattice_turn(const tb_lattice *lattice, int32_t turn);
/* About the origin. The point's coordinates must be under 2^28 either way. */
TB_API tb_point tb_turn_point(const tb_lattice *lattice, const tb_turn *turn, tb_point point);

#endif
