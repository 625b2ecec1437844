/* Periodic colourings of a board. Moving a piece only permutes the colours under it. */
#ifndef TB_COVER_COLOURINGS_H
#define TB_COVER_COLOURINGS_H

#include "cover/geometry.h"

typedef struct tb_colouring {
  tb_point across; /* for stripes: how far a step along each axis moves the colour on. For blocks, zero. */
  int32_t period, colours;
} tb_colouring;

/* The first directions are the axes of a grid, in their order. */
int32_t tb_direction_count(const tb_cover *cover);
tb_colouring tb_stripes(int32_t direction, int32_t period);
/* Each cell of a square or a cube of this side has a colour of its own. Their number stops at INT32_MAX. */
tb_colouring tb_blocks(const tb_cover *cover, int32_t side);

/* False if the pattern breaks where the board wraps. */
bool tb_colouring_holds(const tb_cover *cover, tb_colouring colouring);
/* Whether there are two colours, and no neighbours have the same. */
bool tb_is_chessboard(const tb_lattice *lattice, tb_colouring colouring);
/* Of such stripes, or -1 if the lattice has none. */
int32_t tb_chessboard_direction(const tb_cover *cover);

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
