/* The fastest way to solve a tile instance. See docs/engines-tile.md. */
#include "solve/auto_tile.h"

#include "engines/schedule.h"
#include "engines/tile/refute.h"
#include "engines/tile/task.h"
#include "runtime/heap.h"
#include "solve/auto.h"

#include <string.h>

enum { MICROSECOND = 1000, MILLISECOND = 1000 * MICROSECOND }; /* of work, roughly */

/* First fit has the first turn, which settles a tiny task before any table is built. The beam finds most
 * tilings at once. Past that, a long search is as likely to end in a no, which backtracking reaches sooner.
 */
static const tb_runner FOR_A_BAG[] = {
    {.engine = &tb_tile_first_fit_engine, .weight = 256},
    {.engine = &tb_tile_beam_engine, .weight = 3},
    {.engine = &tb_tile_second_beam_engine, .delay = 3 * MILLISECOND, .weight = 3},
    {.engine = &tb_tile_backtracking_engine, .delay = 10 * MILLISECOND, .weight = 5},
    {.engine = &tb_tile_largest_first_engine, .delay = 20 * MILLISECOND, .weight = 8},
    {.engine = &tb_tile_packing_engine, .delay = 20 * MILLISECOND, .weight = 2},
    {.engine = &tb_dlx_engine, .delay = 200 * MILLISECOND, .weight = 32},
};

/* No one method wins here, so more of them share the work. */
static const tb_runner FOR_UNLIMITED_PIECES[] = {
    {.engine = &tb_tile_first_fit_engine, .weight = 256},
    {.engine = &tb_tile_guillotine_engine, .weight = 12},
    {.engine = &tb_tile_beam_engine, .delay = 500 * MICROSECOND, .weight = 3},
    {.engine = &tb_tile_half_turn_engine, .delay = MILLISECOND, .weight = 3},
    {.engine = &tb_tile_backtracking_engine, .delay = MILLISECOND, .weight = 3},
    {.engine = &tb_tile_packing_engine, .delay = 15 * MILLISECOND, .weight = 4},
    {.engine = &tb_dlx_engine, .delay = 200 * MILLISECOND, .weight = 64},
};

/* No search of a large board as a whole would end. It is put together, or mended where it fails. */
static const tb_runner FOR_A_LARGE_BOARD[] = {
    {.engine = &tb_tile_first_fit_engine, .weight = 256},
    {.engine = &tb_tile_guillotine_engine, .weight = 1},
    {.engine = &tb_tile_repair_engine, .delay = MILLISECOND, .weight = 1},
    {.engine = &tb_tile_packing_engine, .delay = 20 * MILLISECOND, .weight = 2},
    {.engine = &tb_tile_beam_engine, .delay = MILLISECOND, .weight = 4},
    {.engine = &tb_tile_backtracking_engine, .delay = MILLISECOND, .weight = 16},
};

static void take_turns(tb_task *task, const tb_runner *list, size_t bytes) {
  tb_schedule schedule = {task, memcpy(tb_alloc(task->run, bytes, 1), list, bytes),
                          (int32_t)(bytes / sizeof *list)};
  if (tb_run_schedule(&schedule, TB_ENDLESS) == TB_GAVE_UP)
    tb_give_up(task->run, task->refusal);
}

void tb_tile_cover(const tb_cover *cover, uint64_t salt) {
  enum { LARGE_BOARD = 2500 }; /* cells */
  if (tb_refute_tiling(cover))
    return;
  tb_task task = tb_task_new(cover->run, cover);
  task.salt = salt;
  if (!tb_task_meets(&task, TB_NEEDS_NO_SIDE_ITEMS))
    tb_run_alone(&task, &tb_dlx_engine);
  else if (!tb_tile_is_unlimited(&task))
    take_turns(&task, FOR_A_BAG, sizeof FOR_A_BAG);
  else if (cover->cell_count < LARGE_BOARD)
    take_turns(&task, FOR_UNLIMITED_PIECES, sizeof FOR_UNLIMITED_PIECES);
  else
    take_turns(&task, FOR_A_LARGE_BOARD, sizeof FOR_A_LARGE_BOARD);
  tb_explain_no_tiling(cover);
}

void tb_tile_auto(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  tb_tile_cover(tb_cover_new(run, instance, TB_UPRIGHT, true), 0);
}
