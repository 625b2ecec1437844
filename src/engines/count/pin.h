/* Pinning a piece that has one copy, on a board with symmetry.
 *
 * A symmetry of the board maps the tilings that put the piece here one to one onto those that put it at the
 * image. So one placement of each orbit is enough, weighted by the size of its orbit. Tilings that
 * do without an optional piece keep the weight 1. */
#ifndef TB_ENGINES_COUNT_PIN_H
#define TB_ENGINES_COUNT_PIN_H

#include "engines/count/key_moves.h"

typedef struct tb_pin {
  int32_t kind;      /* or -1 for none */
  int32_t last_rank; /* a frontier that passes this without the piece leads to no tiling */
  tb_group group;    /* the caller's to free */
} tb_pin;

/* A limited piece keeps the cover in one region, so the cover's symmetries are the region's. */
tb_pin tb_pin_choose(tb_key_moves *moves);
/* Keeps and weighs the listed moves of the pinned piece that come first in their orbit. */
void tb_pin_apply(const tb_pin *pin, tb_key_moves *moves, int32_t rank);

#endif
