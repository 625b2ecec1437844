/* The fastest way to solve a tile instance. See docs/engines-tile.md. */
#include "solve/auto_tile.h"

#include "engines/schedule.h"
#include "engines/tile/refute.h"
#include "engines/tile/task.h"
#include "solve/auto.h"

enum { MICROSECOND = 1000, MILLISECOND = 1000 * MICROSECOND }; /* of work, roughly */

/* First fit has the first turn, which settles a tiny task before any table is built. The beam finds most
 * tilings at once. Past that, a long search is as likely to end in a no, which backtracking reaches sooner.
 */
static void tile_with_a_bag(tb_task *task) {
  tb_runner runners[] = {
      {.engine = &tb_tile_first_fit_engine, .weight = 256},
      {.engine = &tb_tile_beam_engine, .weight = 3},
      {.engine = &tb_tile_backtracking_engine, .delay = 10 * MILLISECOND, .weight = 5},
      {.engine = &tb_tile_rectangles_engine, .delay = 20 * MILLISECOND, .weight = 5},
      {.engine = &tb_tile_largest_first_engine, .delay = 20 * MILLISECOND, .weight = 8},
      {.engine = &tb_tile_packing_engine, .delay = 20 * MILLISECOND, .weight = 2},
      {.engine = &tb_dlx_engine, .delay = 200 * MILLISECOND, .weight = 32},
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

/* No one method wins here, so more of them share the work. */
static void tile_with_unlimited_pieces(tb_task *task) {
  tb_runner runners[] = {
      {.engine = &tb_tile_first_fit_engine, .weight = 256},
      {.engine = &tb_tile_guillotine_engine, .weight = 12},
      {.engine = &tb_tile_beam_engine, .delay = 500 * MICROSECOND, .weight = 3},
      {.engine = &tb_tile_half_turn_engine, .delay = MILLISECOND, .weight = 3},
      {.engine = &tb_tile_backtracking_engine, .delay = MILLISECOND, .weight = 3},
      {.engine = &tb_tile_packing_engine, .delay = 15 * MILLISECOND, .weight = 4},
      {.engine = &tb_dlx_engine, .delay = 200 * MILLISECOND, .weight = 64},
  };
  tb_run_to_the_end(&TB_SCHEDULE(task, runners));
}

/* No search of a large board as a whole would end. It is put together, or mended where it fails. */
static void tile_a_large_board(tb_task *task) {
  tb_runner runners[] = {
      {.engine = &tb_tile_first_fit_engine, .weight = 256},
      {.engine = &tb_tile_guillotine_engine, .weight = 1},
      {.engine = &tb_tile_repair_engine, .delay = MILLISECOND, .weight = 1},
      {.engine = &tb_tile_packing_engine, .delay = 20 * MILLISECOND, .weight = 2},
      {.engine = &tb_tile_beam_engine, .delay = MILLISECOND, .weight = 4},
      {.engine = &tb_tile_backtracking_engine, .delay = MILLISECOND, .weight = 16},
  };
  tb_run_to_the_end(&TB_SCHEDULE(task, runners));
}

/* Without a grid there are no corners. `dlx` is the first to reach a leaf, and `bitslice` visits far more. */
static void tile_a_small_cover(tb_task *task) {
  tb_runner runners[] = {
      {.engine = &tb_dlx_engine, .weight = 8},
      {.engine = &tb_bitslice_engine, .delay = 4 * MILLISECOND, .weight = 1},
      {.engine = &tb_tile_bricks_engine, .delay = 4 * MILLISECOND, .weight = 8},
      {.engine = &tb_tile_first_fit_engine, .delay = MILLISECOND, .weight = 64},
      {.engine = &tb_tile_largest_first_engine, .delay = 20 * MILLISECOND, .weight = 16},
      {.engine = &tb_tile_packing_engine, .delay = 20 * MILLISECOND, .weight = 16},
  };
  tb_run_to_the_end(&TB_SCHEDULE(task, runners));
}

/* A search of the whole ends only if most moves are forced, or nearly any will do. Each engine waits about as
 * long as it takes to start. */
static void tile_a_large_cover(tb_task *task) {
  uint64_t entries = tb_most_entries(task->cover);
  tb_runner runners[] = {
      {.engine = &tb_tile_first_fit_engine, .weight = 64},
      {.engine = &tb_tile_bricks_engine, .weight = 1},
      {.engine = &tb_dlx_engine, .delay = 40 * entries, .weight = 3},
      {.engine = &tb_tile_packing_engine, .delay = 600 * entries, .weight = 2},
      {.engine = &tb_bitslice_engine, .delay = 600 * entries, .weight = 4},
      {.engine = &tb_tile_largest_first_engine, .delay = 1000 * entries, .weight = 16},
  };
  tb_run_to_the_end(&TB_SCHEDULE(task, runners));
}

void tb_tile_cover(const tb_cover *cover, uint64_t salt) {
  enum { LARGE_COVER = 300, LARGE_BOARD = 2500 }; /* cells */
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
  else if (cover->cell_count < LARGE_BOARD)
    tile_with_unlimited_pieces(&task);
  else
    tile_a_large_board(&task);
  tb_explain_no_tiling(cover);
}

void tb_tile_auto(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  tb_tile_cover(tb_cover_new(run, instance, TB_UPRIGHT, true), 0);
}
