/* A part of a tiling of a board, to be tiled anew: a box, and the pieces that touch it. It is an instance of
 * its own, so that the tiling engines can crop and turn it. */
#ifndef TB_SOLVE_WINDOW_H
#define TB_SOLVE_WINDOW_H

#include "cover/cover.h"

typedef struct tb_window {
  const tb_cover *cover; /* of the whole board, which must not be turned */
  int32_t *stencils;     /* on a grid: by piece and turn */
  tb_instance instance;  /* the whole board with all else blocked, and the copies that the rest leaves */
  tb_move *tiling;       /* has room for any, and starts with the moves of the rest */
  int32_t kept;          /* so many; none until it is opened */
} tb_window;

tb_window tb_window_new(const tb_cover *cover);

/* Opens it on the `count` pieces in its `tiling`, at a random box of this side, or as much of one as fits. */
void tb_window_open(tb_window *window, int32_t count, int32_t side, uint64_t *random);

/* A placement on the window's board, or on the whole, as a move of the cover. */
tb_move tb_window_move(const tb_window *window, tb_placement placement);

#endif
