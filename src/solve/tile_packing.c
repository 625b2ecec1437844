/* The packing engines at `tile`. Their prices and their parity refute what no search could. */
#include "cover/geometry.h"
#include "engines/pack/engines.h"
#include "engines/tile/reason.h"
#include "engines/tile/task.h"
#include "runtime/heap.h"
#include "solve/auto.h"
#include "solve/packing_question.h"

#include <inttypes.h>

/* A sweep lists every placement, and stops the run if it cannot. So it is asked only where it surely can. */
enum {
  MOST_ENTRIES = 1 << 23, /* cells of all moves */
  PACK_BYTES_AN_ENTRY = 64,
  PACK_BYTES_A_CELL = 64,
  PACK_LEAST_BYTES = 16 << 20,
};

/* The board's floor and ceiling are both the cells that must be covered. */
typedef struct {
  tb_task *task;
  packing_question question;
  pack_solver solver;
  bool has_begun;
} pack_guest;

enum {
  FIRST_WORK_A_CELL = 1 << 15, /* a round starts afresh, and with less it would end before its first sweeps */
  ROUND_GROWTH = 3,
  WINDOW_WORK_A_CELL = 1 << 7, /* in one turn */
};

/* Caps leave a sweep little to merge. So limited pieces are worth its turns only if they are of few kinds,
 * and leave cells to a filler, where the other engines are weak. */
static bool is_promising(const tb_task *task) {
  enum { MOST_KINDS = 4 }; /* with the filler */
  if (tb_tile_is_unlimited(task))
    return true;
  int32_t kinds = 0;
  for (int32_t k = 0; k < task->cover->kind_count; k++)
    kinds += task->cover->kinds[k].copies != 0;
  return kinds <= MOST_KINDS && tb_filler_of(task) != TB_NO_FILLER;
}

static void *start_packing(tb_task *task) {
  const tb_cover *cover = task->cover;
  if (!task->is_alone && !is_promising(task))
    return NULL;
  if (!tb_tile_may_join(task) ||
      !tb_task_has_room(task, PACK_LEAST_BYTES + PACK_BYTES_A_CELL * (uint64_t)cover->end))
    return NULL;
  pack_guest *guest = TB_NEW(cover->run, pack_guest, 1);
  guest->task = task;
  guest->solver.work_a_cell = FIRST_WORK_A_CELL;
  tb_pose_as_packing(&guest->question, task);
  pack_board *board = &guest->solver.board;
  tb_pack_open(board, &guest->solver.whole, &guest->question.cover);
  board->floor = board->ceiling = guest->question.least_cells;
  return guest;
}

static void finish_if_tiling(const pack_guest *guest) {
  const pack_board *board = &guest->solver.board;
  tb_move *moves = TB_NEW(board->run, tb_move, board->cover->cell_count);
  int32_t count = 0;
  for (int32_t cell = 0; cell < board->cover->end; cell++)
    if (board->contents[cell] >= 0)
      moves[count++] = tb_pack_move_over(board, cell);
  if (tb_packing_to_tiling(&guest->question, moves, &count))
    tb_tile_finish(guest->task, moves, count);
  tb_free(board->run, moves);
}

static tb_outcome conclude(const pack_guest *guest) {
  static const char *const ARGUMENTS[] = {[PACK_BY_AREA] = "areas show",
                                          [PACK_BY_MATCHING] = "a largest matching shows",
                                          [PACK_BY_PRICES] = "prices on the cells show",
                                          [PACK_BY_PARITY] = "a parity argument shows",
                                          [PACK_BY_SEARCH] = NULL};
  const pack_board *board = &guest->solver.board;
  tb_task *task = guest->task;
  if (board->bound < board->floor) {
    if (ARGUMENTS[board->refutation] && tb_puzzle_of(task->cover))
      tb_give_reason(task->cover, "the pieces cannot cover %" PRId64 " cells of the board, as %s",
                     board->floor, ARGUMENTS[board->refutation]);
    return TB_FINISHED;
  }
  if (board->worth < board->floor)
    return TB_UNFINISHED;
  finish_if_tiling(guest);
  return TB_GAVE_UP;
}

static tb_outcome pack_on(pack_guest *guest) {
  enum { MOST_SWEPT_CELLS = 1 << 13 }; /* on more, one round would keep the other engines waiting for long */
  pack_solver *solver = &guest->solver;
  pack_board *board = &solver->board;
  pack_part *whole = &solver->whole;
  if (!guest->has_begun) {
    guest->has_begun = true;
    tb_pack_greedy(board, whole);
    if (tb_pack_is_matching(board))
      tb_pack_match(board, whole);
    return conclude(guest);
  }
  uint64_t entries = tb_most_entries(board->cover);
  bool fits = entries <= MOST_ENTRIES &&
              tb_task_has_room(guest->task, PACK_LEAST_BYTES + PACK_BYTES_AN_ENTRY * entries);
  if (fits && whole->count <= MOST_SWEPT_CELLS) {
    tb_outcome outcome = tb_pack_sweep_regions(solver, false);
    solver->work_a_cell *= ROUND_GROWTH;
    return outcome == TB_FINISHED ? conclude(guest) : outcome;
  }
  if (solver->regions || !tb_puzzle_of(board->cover) || !tb_task_has_room(guest->task, PACK_LEAST_BYTES))
    return TB_GAVE_UP;
  uint64_t windows = board->windows;
  tb_pack_repack(board, whole, NULL, WINDOW_WORK_A_CELL * (uint64_t)whole->count);
  return board->windows > windows ? conclude(guest) : TB_GAVE_UP;
}

static tb_outcome resume_packing(tb_task *task, void *state, uint64_t until) {
  (void)until;
  pack_guest *guest = state;
  uint64_t before = guest->solver.board.work;
  tb_outcome outcome = pack_on(guest);
  task->work += (guest->solver.board.work - before) / PACK_WORK_A_NANOSECOND;
  return outcome;
}

const tb_engine tb_tile_packing_engine = {
    .name = "tile-packing",
    .summary = "the packing engines, until they cover all or prove that none does",
    .problems = 1 << TB_TILE,
    .needs = TB_NEEDS_NO_SIDE_ITEMS,
    .limits = "its sweeps and windows get no further, or its packing has too few copies of some piece",
    .start = start_packing,
    .resume = resume_packing,
};
