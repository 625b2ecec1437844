#include "solve/bags/fit.h"

#include "cover/geometry.h"
#include "engines/schedule.h"
#include "engines/tile/rectangles/rectangles.h"
#include "engines/tile/refute.h"
#include "engines/tile/task.h"
#include "solve/auto.h"
#include "solve/inner_run.h"

enum { MICROSECOND = 1000, MILLISECOND = 1000 * MICROSECOND }; /* of work, roughly */
enum {
  LEAST_EFFORT = 300 * MICROSECOND,
  EFFORT_A_CELL = 2 * MICROSECOND,
  MOST_FIRST_EFFORT = 8 * MILLISECOND, /* an attempt cannot pause, and other engines wait for it */
  WORK_AN_ATTEMPT = 20 * MICROSECOND,  /* to set it up, */
  WORK_A_CELL = 20,                    /* and for each cell of the board and of the stencils */
  WORK_A_LISTED_CELL = 60,             /* where each anchor has stencils of its own */
};

typedef struct {
  uint64_t effort;
  tb_outcome outcome;
  tb_task task; /* only its work outlasts the attempt */
} bag_attempt;

uint64_t tb_least_effort(const bag_stock *stock) {
  uint64_t effort = LEAST_EFFORT + EFFORT_A_CELL * (uint64_t)stock->task->cover->cell_count;
  return TB_MIN(effort, MOST_FIRST_EFFORT);
}

/* Refutations are needed as often as tilings. The searches for them wait for a few narrow beams. */
static tb_outcome tile_with_a_bag(tb_task *task, uint64_t until) {
  uint64_t late = MILLISECOND + 4 * MICROSECOND * (uint64_t)task->cover->cell_count;
  tb_runner runners[] = {
      {.engine = &tb_tile_first_fit_engine, .weight = 256},
      {.engine = &tb_tile_rectangles_engine, .weight = 1},
      {.engine = &tb_tile_beam_engine, .delay = MILLISECOND, .weight = 4},
      {.engine = &tb_tile_backtracking_engine, .delay = late, .weight = 4},
      {.engine = &tb_tile_largest_first_engine, .delay = late, .weight = 32},
  };
  return tb_run_schedule(&TB_SCHEDULE(task, runners), until);
}

static tb_outcome tile_with_unlimited_pieces(tb_task *task, uint64_t until) {
  tb_runner runners[] = {
      {.engine = &tb_tile_guillotine_engine, .weight = 2},
      {.engine = &tb_tile_half_turn_engine, .weight = 1},
      {.engine = &tb_tile_beam_engine, .weight = 1},
  };
  return tb_run_schedule(&TB_SCHEDULE(task, runners), until);
}

/* With unlimited pieces, the sweeps of `pack` are as strong as these searches. */
static tb_outcome tile_a_lattice(tb_task *task, bool owes_pieces, uint64_t until) {
  tb_runner runners[] = {
      {.engine = &tb_tile_bricks_engine, .weight = 1},
      {.engine = &tb_dlx_engine, .weight = 4},
      {.engine = &tb_bitslice_engine, .delay = 4 * MILLISECOND, .weight = 1},
      {.engine = &tb_tile_largest_first_engine, .delay = MILLISECOND, .weight = 16},
  };
  tb_schedule schedule = TB_SCHEDULE(task, runners);
  if (tb_tile_is_unlimited(task) && !owes_pieces)
    schedule.count = 1;
  return tb_run_schedule(&schedule, until);
}

static uint64_t set_up_work(const tb_cover *cover) {
  if (!cover->layout)
    return WORK_A_LISTED_CELL * tb_most_entries(cover);
  uint64_t stencil_cells = tb_most_entries(cover) / (uint64_t)TB_MAX(cover->cell_count, 1);
  return WORK_A_CELL * ((uint64_t)cover->end + stencil_cells);
}

static void make_attempt(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  bag_attempt *attempt = tb_context_of(run)->solver_state;
  tb_task *task = &attempt->task;
  const tb_cover *cover = tb_cover_new(run, instance, TB_UPRIGHT, true);
  *task = tb_task_new(run, cover->layout ? cover : tb_tighten_supply(cover));
  task->work = set_up_work(cover);
  uint64_t until = task->work + attempt->effort;
  if (tb_explain_no_tiling(cover))
    attempt->outcome = TB_FINISHED;
  else if (!cover->layout)
    attempt->outcome = tile_a_lattice(task, tb_owed_cells(cover) > 0, until);
  else if (tb_tile_is_unlimited(task))
    attempt->outcome = tile_with_unlimited_pieces(task, until);
  else
    attempt->outcome = tile_with_a_bag(task, until);
}

static void report_packing(const tb_cover *cover, const tb_findings *found) {
  int64_t worth = 0;
  for (int32_t i = 0; i < found->witness_count; i++)
    worth += cover->kinds[found->witness[i].piece].worth;
  tb_report_packing(cover->run, worth, found->witness, found->witness_count);
}

static bag_verdict ask(tb_task *task, const tb_instance *instance, uint64_t effort) {
  bag_attempt attempt = {.effort = effort, .outcome = TB_GAVE_UP};
  tb_request request = tb_request_within(task->run, TB_ENDLESS, 0);
  tb_context inner = {.instance = instance, .request = &request, .solver_state = &attempt};
  tb_status status = tb_run_inside(task->run, &inner, make_attempt, 0);
  bool fits = inner.found.has_witness;
  if (fits)
    report_packing(task->cover, &inner.found);
  tb_findings_free(&inner.found);
  if (status == TB_NODE_LIMIT)
    tb_stop(task->run, status);
  tb_task_spend(task, WORK_AN_ATTEMPT + attempt.task.work);
  if (fits)
    return BAG_FITS;
  if (status != TB_SOLVED || attempt.outcome == TB_GAVE_UP)
    return BAG_UNDECIDABLE;
  return attempt.outcome == TB_FINISHED ? BAG_DOES_NOT_FIT : BAG_UNDECIDED;
}

/* The pieces keep their numbers, so a tiling is a packing as it stands. */
static bag_verdict pose_and_ask(const bag_stock *stock, const tb_bag *bag, bool may_leave_pieces) {
  tb_task *task = stock->task;
  const tb_instance *puzzle = tb_puzzle_of(task->cover);
  tb_piece *pieces = tb_try_alloc(task->run, (size_t)puzzle->piece_count, sizeof *pieces);
  if (!pieces)
    return BAG_UNDECIDABLE;
  for (int32_t i = 0; i < puzzle->piece_count; i++)
    pieces[i].shape = puzzle->pieces[i].shape;
  for (int32_t k = 0; k < stock->kind_count; k++) {
    pieces[stock->kinds[k].index].copies = bag->copies[k];
    pieces[stock->kinds[k].index].has_range = may_leave_pieces;
  }
  bool has_gaps = !may_leave_pieces && bag->cells < task->cover->cell_count;
  tb_instance instance = {.problem = TB_TILE,
                          .board = puzzle->board,
                          .pieces = pieces,
                          .piece_count = puzzle->piece_count,
                          .reflect = puzzle->reflect,
                          .no_rotate = puzzle->no_rotate,
                          .switches = has_gaps ? TB_GAPS : 0,
                          .lattice = puzzle->lattice,
                          .wrap = puzzle->wrap};
  bag_verdict verdict = ask(task, &instance, bag->effort);
  tb_free(task->run, pieces);
  return verdict;
}

bag_verdict tb_fit_bag(const bag_stock *stock, const tb_bag *bag) {
  return pose_and_ask(stock, bag, false);
}

bag_verdict tb_fill_from_bag(const bag_stock *stock, const tb_bag *bag) {
  return pose_and_ask(stock, bag, true);
}
