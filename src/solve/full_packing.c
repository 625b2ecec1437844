#include "solve/full_packing.h"

#include "engines/schedule.h"
#include "runtime/context.h"
#include "solve/bag_search.h"

/* Caps leave a sweep little to merge, so there the bags are the stronger, and go first. Without caps they
 * seldom win, and must cost next to nothing. */
enum {
  LEAST_CAPPED_CELLS = 40, /* on fewer, a dive ends before the tables of the tile engines are built */
  CAPPED_HEAD_START = 1 << 21,
  LATE_START = 1 << 23, /* in the work of `pack` */
  UNCAPPED_PARTS = 64,  /* of that work, to one of theirs */
  LATTICE_PARTS = 4,    /* the same, where sweeps are too wide to fill a large box */
  MEMORY_PARTS = 16,    /* of what is left, for each of their tables */
  LEAST_BYTES = 1 << 20,
  BYTES_A_CELL = 256,
};

typedef struct {
  tb_task task;
  tb_runner runner;
  tb_guests guests;
} bag_partner;

/* NULL if memory is short, or there is nothing to ask. */
static bag_partner *invite(const pack_board *board) {
  uint64_t bytes_left = tb_memory_left(board->run);
  if (bytes_left < LEAST_BYTES + BYTES_A_CELL * (uint64_t)board->cover->room)
    return NULL;
  bag_partner *partner = TB_NEW(board->run, bag_partner, 1);
  partner->task = tb_task_new(board->run, board->cover);
  partner->task.most_bytes = bytes_left / MEMORY_PARTS;
  bool has_limits = board->capped || board->ceiling <= board->bound;
  uint64_t parts = board->capped ? 1 : board->cover->layout ? UNCAPPED_PARTS : LATTICE_PARTS;
  partner->runner =
      (tb_runner){.engine = &tb_pack_bags_engine, .state = tb_bag_search_new(&partner->task, has_limits)};
  if (!partner->runner.state)
    return NULL;
  partner->guests = (tb_guests){.schedule = {&partner->task, &partner->runner, 1},
                                .head_start = board->capped ? CAPPED_HEAD_START : 0,
                                .host_parts = PACK_WORK_A_NANOSECOND * parts};
  return partner;
}

/* The two sides learn of each other's packings and bounds from the run. */
static uint64_t take_turn(pack_board *board) {
  tb_pack_report(board);
  if (!board->partner.state)
    board->partner.state = invite(board);
  bag_partner *partner = board->partner.state;
  if (!partner)
    return TB_ENDLESS;
  tb_lend_turns(&partner->guests, board->work);
  const tb_findings *found = &tb_context_of(board->run)->found;
  board->ceiling = TB_MIN(board->ceiling, found->bound - found->bound % board->worth_gcd);
  board->floor = found->best + 1;
  if (board->ceiling < board->floor)
    tb_escape(board->run);
  return partner->guests.due;
}

void tb_seek_full_packing(pack_board *board) {
  if (tb_pack_is_matching(board))
    return;
  bool goes_first = board->capped && board->cover->cell_count >= LEAST_CAPPED_CELLS;
  board->partner = (pack_partner){.take_turn = take_turn, .next_turn = goes_first ? 0 : LATE_START};
}
