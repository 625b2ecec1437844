/* A room is a window round all the gaps of a vast part, once they lie close together. It is solved as a board
 * of its own would be, which finds what no single sweep does, such as a pinwheel of long bars. */
#include "cover/grid.h"
#include "engines/pack/engines.h"
#include "engines/pack/windows.h"

enum {
  MOST_PARTS = 2,        /* a room has at most 1/N of the cells: more is no easier than all */
  WORK_A_CELL = 1 << 17, /* enough for the opening of a schedule */
};

static pack_window frame_gaps(pack_board *board, const pack_part *part) {
  pack_window frame = {.top = INT32_MAX, .left = INT32_MAX};
  for (int32_t i = 0; i < part->count; i++) {
    if (tb_pack_is_covered(board, part->cells[i]))
      continue;
    tb_cell at = tb_cell_coordinates(board->cover, part->cells[i]);
    frame.top = TB_MIN(frame.top, at.row);
    frame.left = TB_MIN(frame.left, at.col);
    frame.bottom = TB_MAX(frame.bottom, at.row + 1);
    frame.right = TB_MAX(frame.right, at.col + 1);
  }
  return frame;
}

void tb_pack_solve_room(pack_board *board, pack_part *part, int32_t more_margin) {
  pack_window gaps = frame_gaps(board, part);
  if (gaps.bottom == 0)
    return;
  pack_window frame = tb_pack_widen(board->cover, gaps, tb_pack_longest_side(board) + more_margin);
  int32_t area = (frame.bottom - frame.top) * (frame.right - frame.left);
  if (area > part->count / MOST_PARTS)
    return;
  /* Gaps that span many pieces are cheaper to sweep together first. */
  int32_t widest = PACK_VAST_SIDE + 2 * tb_pack_longest_side(board);
  if (area > widest * widest / MOST_PARTS)
    return;
  pack_arena arena = {.board = board};
  pack_part room = tb_pack_cut_out(&arena, part, frame);
  int64_t outside = part->worth - room.worth;
  room.bound = part->bound - outside;
  tb_pack_run_schedule(board, &room, WORK_A_CELL * (uint64_t)room.count);
  part->worth = outside + room.worth;
  tb_pack_release(&arena);
}
