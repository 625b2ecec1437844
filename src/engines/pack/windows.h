/* A window is a rectangle of a grid. The pieces that lie wholly in it can be lifted, and it packed anew. */
#ifndef TB_ENGINES_PACK_WINDOWS_H
#define TB_ENGINES_PACK_WINDOWS_H

#include "engines/pack/arena.h"

/* A part is vast if it has the cells of a square of this side, and is no narrower. Sweeps of the whole seldom
 * find the best packing of such a part. */
enum { PACK_VAST_SIDE = 48 };

enum { PACK_DISTANCE_PARTS = 16 }; /* of a cell, in which distances are measured */

typedef struct pack_window {
  int32_t top, left, bottom, right; /* the last two are just outside */
} pack_window;

typedef struct pack_window_size {
  int32_t margin; /* by which the narrow side exceeds twice a piece's length, or a little less */
  int32_t narrow, wide;
} pack_window_size;

typedef struct pack_effort {
  int32_t beam;
  bool is_priced; /* by the relaxation, and not by area alone */
} pack_effort;

bool tb_pack_is_vast(const pack_board *board, const pack_part *part);
/* Of any piece. */
int32_t tb_pack_longest_side(const pack_board *board);

/* By a margin on each side, as far as the board goes. */
pack_window tb_pack_widen(const tb_cover *cover, pack_window window, int32_t margin);
/* The part's cells in the window. */
pack_part tb_pack_cells_in(pack_arena *arena, const pack_part *part, pack_window window);
/* The same, less those of pieces that reach out of it. */
pack_part tb_pack_cut_out(pack_arena *arena, const pack_part *part, pack_window window);
/* One sweep of the window, for a packing that is better, or as good with its gaps nearer the board's goal. */
void tb_pack_sweep_window(pack_board *board, pack_part *part, pack_window frame, pack_effort effort);

/* The higher a window's level, the larger it is, and the more effort it gets. */
pack_window_size tb_pack_window_size(pack_board *board, int32_t level);
pack_effort tb_pack_effort(int32_t level);
/* Drives a few gaps together, by windows up to this level. Returns how many. */
int32_t tb_pack_herd(pack_board *board, pack_part *part, int32_t top_level);

/* Takes the broom on from where it is, for about so much work. */
void tb_pack_broom(pack_board *board, pack_part *part, uint64_t work);
/* If the part's gaps lie close together, solves what is within a piece's length of them, or so much more. */
void tb_pack_solve_room(pack_board *board, pack_part *part, int32_t more_margin);

#endif
