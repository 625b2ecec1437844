/* A part of a tiling, to be tiled anew: a box, and the pieces that touch it. */
#ifndef TB_SOLVE_WINDOW_H
#define TB_SOLVE_WINDOW_H

#include "model/turns.h"
#include "solve/tiling_set.h"

typedef struct tb_window {
  tb_instance instance; /* the whole board with all else blocked, and the copies that the rest leaves */
  tb_placement *tiling; /* has room for any, and starts with the placements of the rest */
  int32_t kept;         /* so many */
} tb_window;

/* For a tiling of the set's instance. The window is zeroed but for `tiling`, or was open before. Returns
 * false if memory runs out. */
bool tb_window_open(tb_window *window, const tb_tiling_set *set, const tb_placement *placements,
                    int32_t count, tb_box box);

#endif
