/* The fastest way to solve a tile instance. See docs/engines-tile.md. */
#include "solve/auto_tile.h"

#include "cover/cell_order.h"
#include "engines/deduce/presolve.h"
#include "engines/schedule.h"
#include "engines/tile/refute.h"
#include "engines/tile/task.h"
#include "solve/auto.h"

enum { MICROSECOND = 1000, MILLISECOND = 1000 * MICROSECOND }; /* of work, roughly */

/* An engine that lists every placement waits about as long as that takes. */
static uint64_t listing_work(const tb_task *task) {
  enum { WORK_AN_ENTRY = 12 };
  return WORK_AN_ENTRY * tb_most_entries(task->cover);
}

/* First fit has the first turn, which settles a tiny task before any table is built. The beam finds most
 * tilings at once. Past that, a long search is as likely to end in a no, which backtracking reaches sooner.
 */
static void tile_with_a_bag(tb_task *task) {
  bool is_open = tb_task_meets(task, TB_NEEDS_RECTANGLE);
  uint64_t listing = 2 * MILLISECOND + listing_work(task);
  tb_runner runners[] = {
      {.engine = &tb_tile_first_fit_engine, .weight = 256},
      {.engine = &tb_tile_beam_engine, .weight = 3},
      {.engine = &tb_tile_backtracking_engine, .delay = (is_open ? 10 : 2) * MILLISECOND, .weight = 5},
      {.engine = &tb_tile_rectangles_engine, .delay = 20 * MILLISECOND, .weight = 5},
      {.engine = &tb_tile_largest_first_engine, .delay = 20 * MILLISECOND, .weight = 8},
      {.engine = &tb_tile_packing_engine, .delay = 6 * MILLISECOND, .weight = 2},
      {.engine = &tb_tile_learning_engine, .delay = 2 * listing, .weight = is_open ? 32 : 2},
      {.engine = &tb_dlx_engine, .delay = 3 * listing, .weight = is_open ? 32 : 8},
  };
  tb_run_to_the_end(&TB_SCHEDULE(task, runners));
}

/* The tables of the engines on corners take long to build for such pieces, and seldom pay. */
static void tile_with_large_rectangles(tb_task *task) {
  tb_runner runners[] = {
      {.engine = &tb_tile_first_fit_engine, .weight = 256},
      {.engine = &tb_tile_rectangles_engine, .weight = 1},
      {.engine = &tb_tile_guillotine_engine, .delay = MILLISECOND, .weight = 1},
      {.engine = &tb_tile_beam_engine, .delay = 2 * MILLISECOND, .weight = 6},
      {.engine = &tb_tile_backtracking_engine, .delay = 20 * MILLISECOND, .weight = 32},
  };
  tb_run_to_the_end(&TB_SCHEDULE(task, runners));
}

/* A large rectangle is put together from small ones, or mended where it fails. A small one is searched. */
static void tile_a_rectangle(tb_task *task) {
  enum { LARGE = 2500 }; /* cells */
  bool is_large = task->cover->cell_count >= LARGE;
  tb_runner runners[] = {
      {.engine = &tb_tile_first_fit_engine, .weight = 256},
      {.engine = &tb_tile_guillotine_engine, .weight = is_large ? 1 : 10},
      {.engine = &tb_tile_repair_engine, .delay = MILLISECOND, .weight = is_large ? 1 : 64},
      {.engine = &tb_tile_beam_engine, .delay = 500 * MICROSECOND, .weight = is_large ? 4 : 2},
      {.engine = &tb_tile_half_turn_engine, .delay = MILLISECOND, .weight = is_large ? 16 : 1},
      {.engine = &tb_tile_backtracking_engine, .delay = MILLISECOND, .weight = is_large ? 16 : 10},
      {.engine = &tb_tile_packing_engine, .delay = 15 * MILLISECOND, .weight = is_large ? 2 : 16},
      {.engine = &tb_tile_learning_engine, .delay = 15 * MILLISECOND + 4 * listing_work(task), .weight = 32},
  };
  tb_run_to_the_end(&TB_SCHEDULE(task, runners));
}

/* Holes and a ragged rim force moves and cause conflicts, and there is much to learn from those. On a narrow
 * board the memo of backtracking makes its work grow with the length alone. */
static void tile_a_ragged_board(tb_task *task) {
  enum { NARROW = 32 }; /* cells in a sweep's window */
  bool is_narrow = tb_rough_window(task->cover) <= NARROW;
  uint64_t listing = 500 * MICROSECOND + listing_work(task);
  tb_runner runners[] = {
      {.engine = &tb_tile_first_fit_engine, .weight = 64},
      {.engine = &tb_tile_repair_engine, .delay = 250 * MICROSECOND, .weight = is_narrow ? 6 : 3},
      {.engine = &tb_tile_beam_engine, .delay = 500 * MICROSECOND, .weight = 6},
      {.engine = &tb_tile_backtracking_engine, .delay = 500 * MICROSECOND, .weight = is_narrow ? 1 : 16},
      {.engine = &tb_tile_half_turn_engine, .delay = MILLISECOND, .weight = 6},
      {.engine = &tb_tile_learning_engine, .delay = listing, .weight = 1},
      {.engine = &tb_tile_packing_engine, .delay = 15 * MILLISECOND + listing, .weight = 8},
      {.engine = &tb_elimination_engine, .delay = 8 * listing, .weight = 16},
      {.engine = &tb_dlx_engine, .delay = 8 * listing, .weight = 32},
  };
  tb_run_to_the_end(&TB_SCHEDULE(task, runners));
}

/* Without a grid there are no corners. `dlx` is the first to reach a leaf, and `bitslice` visits far more. */
static void tile_a_small_cover(tb_task *task) {
  tb_runner runners[] = {
      {.engine = &tb_dlx_engine, .weight = 8},
      {.engine = &tb_bitslice_engine, .delay = 4 * MILLISECOND, .weight = 1},
      {.engine = &tb_tile_bricks_engine, .delay = 4 * MILLISECOND, .weight = 8},
      {.engine = &tb_tile_learning_engine, .delay = 2 * MILLISECOND + listing_work(task), .weight = 4},
      {.engine = &tb_tile_first_fit_engine, .delay = MILLISECOND, .weight = 64},
      {.engine = &tb_tile_largest_first_engine, .delay = 20 * MILLISECOND, .weight = 16},
      {.engine = &tb_tile_packing_engine, .delay = 20 * MILLISECOND, .weight = 16},
  };
  tb_run_to_the_end(&TB_SCHEDULE(task, runners));
}

/* A search without learning ends only if most moves are forced, or nearly any will do. */
static void tile_a_large_cover(tb_task *task) {
  uint64_t listing = listing_work(task);
  tb_runner runners[] = {
      {.engine = &tb_tile_first_fit_engine, .weight = 64},
      {.engine = &tb_tile_bricks_engine, .weight = 1},
      {.engine = &tb_tile_learning_engine, .delay = 3 * listing, .weight = 1},
      {.engine = &tb_dlx_engine, .delay = 6 * listing, .weight = 6},
      {.engine = &tb_elimination_engine, .delay = 20 * listing, .weight = 12},
      {.engine = &tb_tile_packing_engine, .delay = 50 * listing, .weight = 4},
      {.engine = &tb_bitslice_engine, .delay = 50 * listing, .weight = 6},
      {.engine = &tb_tile_largest_first_engine, .delay = 80 * listing, .weight = 16},
  };
  tb_run_to_the_end(&TB_SCHEDULE(task, runners));
}

void tb_tile_cover(const tb_cover *cover, uint64_t salt) {
  enum { LARGE_COVER = 300 }; /* cells */
  if (tb_refute_tiling(cover))
    return;
  tb_task task = tb_task_new(cover->run, cover);
  task.salt = salt;
  if (!cover->layout && cover->cell_count < LARGE_COVER)
    tile_a_small_cover(&task);
  else if (!cover->layout)
    tile_a_large_cover(&task);
  else if (tb_has_large_rectangles(&task))
    tile_with_large_rectangles(&task);
  else if (!tb_tile_is_unlimited(&task))
    tile_with_a_bag(&task);
  else if (tb_task_meets(&task, TB_NEEDS_RECTANGLE))
    tile_a_rectangle(&task);
  else
    tile_a_ragged_board(&task);
  if (!tb_stopped(cover->run) && !tb_explain_no_tiling(cover))
    tb_explain_by_presolve(&task);
}

void tb_tile_auto(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  tb_tile_cover(tb_cover_new(run, instance, TB_UPRIGHT, true), 0);
}
