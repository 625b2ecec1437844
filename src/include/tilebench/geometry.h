/* The board behind a cover, in the same terms on a plain square grid and on any lattice. Points and steps are
 * on the board as the cover has laid it out, which on a grid may be turned. */
#ifndef TILEBENCH_GEOMETRY_H
#define TILEBENCH_GEOMETRY_H

#include "cover.h"

/* NULL for a cover without a board, of which nothing below may be asked. */
static inline const tb_instance *tb_puzzle_of(const tb_cover *cover) {
  return cover->layout ? cover->layout->instance : cover->puzzle;
}

/* `which` is below the lattice's `neighbour_count`. */
static inline tb_point tb_neighbour(const tb_lattice *lattice, tb_point point, int32_t which) {
  return tb_point_plus(point, lattice->parts[tb_point_part(lattice, point)].neighbours[which]);
}

static inline int32_t tb_dot(tb_point a, tb_point b) {
  return a.layer * b.layer + a.row * b.row + a.col * b.col;
}

/* One orientation of a piece, a gap or a blank. Those of a kind come together, and some may fit nowhere. */
typedef struct tb_shape {
  int32_t kind, size;
  const tb_cell *cells;  /* on a grid, */
  const tb_point *steps; /* and elsewhere */
} tb_shape;

TB_API int32_t tb_shape_count(const tb_cover *cover);
TB_API tb_shape tb_shape_at(const tb_cover *cover, int32_t index);

/* From the shape's first cell to this one. */
static inline tb_point tb_shape_step(const tb_shape *shape, int32_t cell) {
  if (!shape->cells)
    return shape->steps[cell];
  tb_point step = {0, shape->cells[cell].row, shape->cells[cell].col};
  return step;
}

/* A periodic colouring. Moving a piece only permutes the colours under it. */
typedef struct tb_colouring {
  tb_point across; /* for stripes: how far a step along each axis moves the colour on. For blocks, zero. */
  int32_t period, colours;
} tb_colouring;

/* Of stripes: rows, columns and both diagonals, and then in a solid the planes through its layers. */
TB_API int32_t tb_direction_count(const tb_cover *cover);
TB_API tb_colouring tb_stripes(int32_t direction, int32_t period);
/* Each cell of a square or a cube of this side has a colour of its own. Their number stops at INT32_MAX. */
TB_API tb_colouring tb_blocks(const tb_cover *cover, int32_t side);

/* False if the pattern breaks where the board wraps. */
TB_API bool tb_colouring_holds(const tb_cover *cover, tb_colouring colouring);

/* With two colours, a step back is a step on. */
static inline bool tb_repeats_earlier_stripes(tb_colouring stripes) {
  return stripes.period == 2 && (stripes.across.row < 0 || stripes.across.col < 0);
}

static inline int32_t tb_residue(int32_t number, int32_t period) {
  int32_t rest = number % period;
  return rest < 0 ? rest + period : rest;
}

static inline int32_t tb_colour_of(tb_colouring colouring, tb_point point) {
  int32_t period = colouring.period;
  if (colouring.colours == period)
    return tb_residue(tb_dot(colouring.across, point), period);
  int32_t row = tb_residue(point.layer, period) * period + tb_residue(point.row, period);
  return row * period + tb_residue(point.col, period);
}

#endif
