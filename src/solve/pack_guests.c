#include "solve/pack_guests.h"

#include "cover/geometry.h"
#include "engines/elimination/engine.h"
#include "engines/pack/engines.h"
#include "engines/schedule.h"
#include "runtime/context.h"
#include "solve/bags/search.h"

enum {
  FEW_KINDS = 4,
  FEW_PIECES = 64,
  LEAST_CAPPED_CELLS = 40, /* on fewer, a dive ends before the tables of the tile engines are built */
  LATE_START = 1 << 23,    /* in the work of `pack` */
  PATIENCE = 4,            /* the bags get an equal share for N times the work that led to their last gain */
  TURN_PARTS = 4,          /* their next turn comes when the board's work has grown by 1/N */
  MEMORY_PARTS = 16,       /* of what is left, for each of their tables */
  LEAST_BYTES = 1 << 20,
  BYTES_A_CELL = 256,
};

/* The work that the bags get even if they gain nothing. */
typedef struct {
  uint64_t head_start;
  uint64_t parts; /* of the board's work, to one of theirs */
} bag_share;

/* The more kinds have caps, the less a sweep can merge. Without caps the bags seldom win, and must cost next
 * to nothing, unless sweeps are too wide to fill a large box. */
static bag_share share_for(const pack_board *board) {
  if (board->capped && board->kind_count > FEW_KINDS)
    return (bag_share){.head_start = 1 << 21, .parts = 1};
  if (board->capped)
    return (bag_share){.head_start = 1 << 16, .parts = board->cover->layout ? 16 : 4};
  return (bag_share){.parts = board->cover->layout ? 64 : 4};
}

/* Unlimited pieces make countless bags, unless the board holds few. */
static bool has_bags_to_list(const pack_board *board) {
  bool has_limits = board->capped || board->ceiling <= board->bound;
  bool holds_few = tb_most_moves(board->cover) <= FEW_PIECES;
  return has_limits || (holds_few && board->kind_count > 1);
}

typedef struct {
  tb_task task;
  tb_runner runner;
  uint64_t useful_work; /* until the last gain */
} bag_partner;

/* NULL if memory is short, or there is nothing to ask. */
static bag_partner *invite(const pack_board *board) {
  uint64_t bytes_left = tb_memory_left(board->run);
  if (bytes_left < LEAST_BYTES + BYTES_A_CELL * (uint64_t)board->cover->room)
    return NULL;
  bag_partner *partner = TB_NEW(board->run, bag_partner, 1);
  partner->task = tb_task_new(board->run, board->cover);
  partner->task.most_bytes = bytes_left / MEMORY_PARTS;
  partner->runner.engine = &tb_pack_bags_engine;
  partner->runner.state = tb_bag_search_new(&partner->task, has_bags_to_list(board));
  return partner->runner.state ? partner : NULL;
}

static uint64_t work_due(const pack_board *board, const bag_partner *partner) {
  bag_share share = share_for(board);
  uint64_t equal = board->work / PACK_WORK_A_NANOSECOND;
  uint64_t earned = TB_MIN(equal, PATIENCE * partner->useful_work);
  return share.head_start + TB_MAX(equal / share.parts, earned);
}

static tb_outcome catch_up(const pack_board *board, bag_partner *partner) {
  const tb_findings *found = &tb_context_of(board->run)->found;
  tb_schedule schedule = {&partner->task, &partner->runner, 1};
  tb_outcome outcome = TB_UNFINISHED;
  while (outcome == TB_UNFINISHED && partner->task.work < work_due(board, partner)) {
    int64_t gap = found->bound - found->best;
    outcome = tb_run_schedule(&schedule, work_due(board, partner));
    if (found->bound - found->best < gap)
      partner->useful_work = partner->task.work;
  }
  return outcome;
}

/* Returns whether they want more turns. The two sides learn of each other's packings and bounds from the run.
 */
static bool give_bags_a_turn(pack_board *board, bag_partner *partner) {
  tb_outcome outcome = catch_up(board, partner);
  const tb_findings *found = &tb_context_of(board->run)->found;
  board->ceiling = TB_MIN(board->ceiling, found->bound - found->bound % board->worth_gcd);
  board->floor = found->best + 1;
  if (board->ceiling < board->floor)
    tb_escape(board->run);
  return outcome == TB_UNFINISHED;
}

typedef struct {
  bag_partner *bags; /* NULL once they are done */
  tb_task task;
  tb_runner elimination;
} pack_guests;

/* Its share is small until it has found a narrow tree. Returns whether it wants more turns. */
static bool give_elimination_a_turn(pack_board *board, pack_guests *guests) {
  enum { PARTS = 6, DELAY = 3 << 20, LEAD = 2 };
  tb_runner *runner = &guests->elimination;
  uint64_t equal = board->work / PACK_WORK_A_NANOSECOND;
  bool has_tree =
      runner->has_started && !runner->has_retired && runner->engine->has_end_in_sight(runner->state);
  if (equal < DELAY + (runner->has_started ? 0 : PARTS * tb_most_entries(board->cover)))
    return true;
  tb_outcome outcome =
      tb_run_schedule(&(tb_schedule){&guests->task, runner, 1}, has_tree ? LEAD * equal : equal / PARTS);
  if (outcome == TB_FINISHED)
    tb_escape(board->run);
  return outcome == TB_UNFINISHED;
}

static uint64_t take_turn(pack_board *board) {
  tb_pack_report(board);
  pack_guests *guests = board->partner.state;
  if (!guests) {
    guests = board->partner.state = TB_NEW(board->run, pack_guests, 1);
    guests->bags = tb_puzzle_of(board->cover) ? invite(board) : NULL;
    guests->task = tb_task_new(board->run, board->cover);
    guests->elimination.engine = &tb_elimination_engine;
  }
  if (guests->bags && !give_bags_a_turn(board, guests->bags))
    guests->bags = NULL;
  bool wants_more = give_elimination_a_turn(board, guests) || guests->bags;
  return wants_more ? board->work + board->work / TURN_PARTS : TB_ENDLESS;
}

void tb_invite_pack_guests(pack_board *board) {
  if (tb_pack_is_matching(board))
    return;
  uint64_t first_turn = LATE_START;
  if (board->capped)
    first_turn = board->cover->cell_count >= LEAST_CAPPED_CELLS ? 0 : LATE_START / 4;
  board->partner = (pack_partner){.take_turn = take_turn, .next_turn = first_turn};
}
