#include "solve/full_packing.h"

#include "cover/report.h"
#include "engines/tile/refute.h"
#include "engines/tile/schedule.h"
#include "runtime/context.h"

/* Caps leave a sweep little to merge, so there the tiling engines are the stronger, and go first. Without
 * caps they seldom win, and must cost next to nothing. */
enum {
  LEAST_CAPPED_CELLS = 40, /* on fewer, a dive ends before their tables are built */
  CAPPED_HEAD_START = 1 << 21,
  LATE_START = 1 << 23,  /* in the work of `pack` */
  UNCAPPED_PARTS = 64,   /* of that work, to one of theirs */
  MEMORY_PARTS = 16,     /* of what is left, for each engine; */
  FAIR_BYTES = 16 << 20, /* but it gets this much if a task of its own would */
  LEAST_BYTES = 1 << 20,
  BYTES_A_CELL = 256,
};

static const tile_entry FOR_A_BAG[] = {
    {.engine = &tb_tile_beam, .weight = 1},
    {.engine = &tb_tile_backtracking, .delay = 1 << 24, .weight = 2},
    {0},
};

static const tile_entry FOR_UNLIMITED_PIECES[] = {
    {.engine = &tb_tile_guillotine, .weight = 2},
    {.engine = &tb_tile_half_turn, .weight = 1},
    {.engine = &tb_tile_beam, .weight = 1},
    {0},
};

typedef struct {
  int64_t worth; /* of the packing that is sought */
  bool is_refuted;
  tile_task task;
  tile_schedule schedule;
} full_packing;

/* Returns the cells that they leave empty, or -1 unless all the copies together are worth just so much. */
static int32_t ask_for_all_copies(const pack_board *board, int64_t worth, tile_copies *copies) {
  int64_t cells = board->cover->cell_count;
  for (const pack_kind *kind = board->kinds; kind < board->kinds + board->kind_count; kind++) {
    int32_t count = board->cover->kinds[kind->index].copies;
    cells -= (int64_t)count * kind->size;
    if (count == TB_UNLIMITED || cells < 0)
      return -1;
    worth -= (int64_t)count * kind->worth;
    copies[kind->index] = (tile_copies){count, count};
  }
  return worth == 0 ? (int32_t)cells : -1;
}

/* Returns false unless it takes the densest kinds on every cell to be worth so much. */
static bool ask_for_every_cell(const pack_board *board, int64_t worth, tile_copies *copies) {
  const pack_kind *densest = board->kinds;
  int64_t cells = board->cover->cell_count, full = cells * densest->worth;
  for (const pack_kind *kind = board->kinds; kind < board->kinds + board->kind_count; kind++) {
    int32_t count = board->cover->kinds[kind->index].copies;
    bool is_as_dense = (int64_t)kind->worth * densest->size == (int64_t)densest->worth * kind->size;
    int32_t most = count == TB_UNLIMITED ? (int32_t)cells / kind->size : count;
    copies[kind->index] = (tile_copies){.most = is_as_dense ? most : 0};
  }
  return full % densest->size == 0 && full / densest->size == worth;
}

/* The short reasons speak of a cover's own copies, and of no gaps. */
static bool has_short_refutation(const tile_task *task) {
  tb_cover cover = *task->cover;
  tb_kind *kinds = TB_NEW(cover.run, tb_kind, cover.kind_count);
  int32_t *optional = TB_NEW(cover.run, int32_t, cover.kind_count);
  for (int32_t k = 0; k < cover.kind_count; k++) {
    kinds[k] = (tb_kind){.size = cover.kinds[k].size, .copies = task->copies[k].most};
    optional[k] = task->copies[k].most - task->copies[k].least;
  }
  cover.kinds = kinds;
  cover.optional_copies = optional;
  cover.has_copies = true;
  return task->gaps == 0 && (tb_refute_by_area(&cover) || tb_refute_by_colouring(&cover));
}

/* NULL if the bound says that not everything fits. */
static full_packing *pose(const pack_board *board) {
  const tb_cover *cover = board->cover;
  uint64_t bytes_left = tb_memory_left(cover->run);
  if (board->kind_count == 0 || bytes_left < LEAST_BYTES + BYTES_A_CELL * (uint64_t)cover->room)
    return NULL;
  int64_t worth = TB_MIN(board->bound, board->ceiling);
  tile_copies *copies = TB_NEW(cover->run, tile_copies, cover->kind_count);
  int32_t gaps = ask_for_all_copies(board, worth, copies);
  if (gaps < 0 && !ask_for_every_cell(board, worth, copies))
    return NULL;
  full_packing *search = TB_NEW(cover->run, full_packing, 1);
  search->worth = worth;
  search->task = tb_tile_task_with(cover, copies, TB_MAX(gaps, 0));
  search->task.most_bytes = TB_MAX(bytes_left / MEMORY_PARTS, TB_MIN(search->task.most_bytes, FAIR_BYTES));
  search->schedule.task = &search->task;
  search->schedule.entries = search->task.is_unlimited ? FOR_UNLIMITED_PIECES : FOR_A_BAG;
  search->is_refuted = has_short_refutation(&search->task);
  return search;
}

static uint64_t take_turn(pack_board *board) {
  tb_pack_report(board); /* at a limit, the tiling engines leave the solver without a report */
  if (!board->partner.state)
    board->partner.state = pose(board);
  full_packing *search = board->partner.state;
  if (!search || board->bound < search->worth || board->worth >= search->worth)
    return PACK_ENDLESS;

  tile_task *task = &search->task;
  uint64_t parts = PACK_WORK_A_NANOSECOND * (uint64_t)(board->capped ? 1 : UNCAPPED_PARTS);
  uint64_t due = board->work / parts + (board->capped ? CAPPED_HEAD_START : 0);
  tile_verdict verdict = search->is_refuted ? TILE_NONE : TILE_UNFINISHED;
  while (verdict == TILE_UNFINISHED && task->work <= due)
    verdict = tb_tile_take_turn(&search->schedule);
  if (verdict == TILE_FOUND) {
    tb_report_moves(board->cover, task->moves, task->move_count);
    tb_escape(board->run);
  }
  if (verdict == TILE_NONE)
    board->ceiling = search->worth - board->worth_gcd;
  return verdict == TILE_UNFINISHED ? board->work + board->work / 4 + (task->work - due) * parts
                                    : PACK_ENDLESS;
}

void tb_seek_full_packing(pack_board *board) {
  bool goes_first = board->capped && board->cover->cell_count >= LEAST_CAPPED_CELLS;
  board->partner = (pack_partner){.take_turn = take_turn, .next_turn = goes_first ? 0 : LATE_START};
}
