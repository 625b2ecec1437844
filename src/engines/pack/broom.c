/* The broom: windows that pass over a vast part in order, and push its gaps ahead of them toward a corner.
 * Gaps that drift at random seldom meet on such a part. Those that are swept up soon make room for a piece.
 */
#include "cover/grid.h"
#include "engines/pack/engines.h"
#include "engines/pack/gaps.h"
#include "engines/pack/waste.h"
#include "engines/pack/windows.h"

/* Early passes are quick, as they meet many gaps. Later ones meet few, and try harder. */
enum {
  FIRST_HERDING_PASS = 2,
  CELLS_A_HERDED_GAP = 100, /* with more gaps, a pass brings them together as soon */
  LEVELS_A_PASS = 3,        /* of herding, whose windows only reach the top level where a gap is stuck */
  PASSES_A_WASTE = 4,       /* waste is sought once in N passes */
  WASTE_PARTS = 8,          /* each time, it may take 1/N of the work so far */
  WASTE_BEAM_A_PASS = 256,
  WIDEST_WASTE_BEAM = 1 << 16,
};

/* The start of a side that has `through` so far in, or else lies against an edge. */
static int32_t start_of(int32_t through, int32_t depth, int32_t length, int32_t limit) {
  return TB_MAX(TB_MIN(through - depth, limit - length), 0);
}

/* It reaches just far enough behind the gap for the pieces that could cover it. */
static pack_window window_ahead(pack_board *board, int32_t gap, int32_t pass) {
  const tb_grid *grid = &board->cover->layout->board;
  bool upward = pass % 2;
  pack_window_size size = tb_pack_window_size(board, pass);
  int32_t reach = tb_pack_longest_side(board);
  int32_t height = TB_MIN(size.narrow, grid->height), width = TB_MIN(size.wide, grid->width);
  int32_t behind = reach - 1 + tb_pack_random_below(board, 2 + size.margin / 3);
  int32_t beside = reach + tb_pack_random_below(board, 2 + size.margin / 2);
  tb_cell at = tb_cell_coordinates(board->cover, gap);
  int32_t top = start_of(at.row, upward ? height - 1 - behind : behind, height, grid->height);
  int32_t left = start_of(at.col, upward ? width - 1 - beside : beside, width, grid->width);
  return (pack_window){.top = top, .left = left, .bottom = top + height, .right = left + width};
}

/* Where pieces leave gaps everywhere, each would get much the same window as its neighbours. So the gaps
 * round one that stays are passed over. */
static void pass_over_neighbours(pack_board *board, int32_t gap) {
  int32_t reach = tb_pack_longest_side(board);
  tb_cell at = tb_cell_coordinates(board->cover, gap);
  for (int32_t row = at.row - reach; row <= at.row + reach; row++)
    for (int32_t col = at.col - reach; col <= at.col + reach; col++) {
      int32_t cell = tb_cell_at(board->cover, row, col);
      if (cell != TB_NO_CELL)
        board->passed_over[cell] = true;
    }
}

static void push_gap(pack_board *board, pack_part *part, int32_t gap) {
  int32_t pass = part->broom.pass;
  board->goal = part->cells[pass % 2 ? 0 : part->count - 1];
  tb_pack_sweep_window(board, part, window_ahead(board, gap, pass), tb_pack_effort(pass));
  if (!tb_pack_is_covered(board, gap))
    pass_over_neighbours(board, gap);
}

static void sweep_next_cell(pack_board *board, pack_part *part) {
  pack_broom *broom = &part->broom;
  int32_t cell = part->cells[broom->pass % 2 ? part->count - 1 - broom->done : broom->done];
  if (!tb_pack_is_covered(board, cell) && !board->passed_over[cell])
    push_gap(board, part, cell);
  broom->done++;
}

static void bound_by_waste(pack_board *board, pack_part *part) {
  int32_t pass = TB_MIN(part->broom.pass, WIDEST_WASTE_BEAM / WASTE_BEAM_A_PASS);
  pack_waste_request request = {.radius = tb_pack_longest_side(board) + tb_bit_length((uint32_t)pass) - 1,
                                .most_beam = WASTE_BEAM_A_PASS * pass,
                                .is_waste = board->passed_over,
                                .work = board->work / WASTE_PARTS};
  tb_pack_bound_by_waste(board, part, request);
}

static void start_pass(pack_board *board, pack_part *part) {
  pack_broom *broom = &part->broom;
  int32_t pass = broom->pass, gaps = tb_pack_count_gaps(board, part);
  broom->herds = gaps < part->count / CELLS_A_HERDED_GAP && pass >= FIRST_HERDING_PASS;
  broom->length = broom->herds ? gaps : part->count;
  bool seeks_waste = broom->herds && pass % PASSES_A_WASTE == 0;
  /* Herds leave waste alone until it is sought again. */
  bool keeps_waste = broom->herds && !seeks_waste && pass > PASSES_A_WASTE;
  for (int32_t i = 0; i < part->count && !keeps_waste; i++)
    board->passed_over[part->cells[i]] = false;
  tb_pack_spend(board, WORK_BROOM_CELL * (uint64_t)part->count);
  if (seeks_waste)
    bound_by_waste(board, part);
  if (!tb_pack_is_solved(board, part))
    tb_pack_solve_room(board, part, pass);
}

void tb_pack_broom(pack_board *board, pack_part *part, uint64_t work) {
  if (!board->passed_over)
    board->passed_over = tb_pack_alloc(board, (size_t)board->cover->end, sizeof *board->passed_over);
  pack_broom *broom = &part->broom;
  for (uint64_t start = board->work; board->work - start < work && !tb_pack_is_solved(board, part);) {
    if (broom->done == 0)
      start_pass(board, part);
    if (tb_pack_is_solved(board, part))
      return;
    if (broom->herds)
      broom->done += tb_pack_herd(board, part, LEVELS_A_PASS * broom->pass);
    else
      sweep_next_cell(board, part);
    if (broom->done >= broom->length)
      *broom = (pack_broom){.pass = broom->pass + 1};
  }
}
