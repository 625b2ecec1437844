/* The fastest way to solve a tile instance, and its engines by name. See docs/engines-tile.md. */
#include "solve/auto_tile.h"

#include "cover/grid.h"
#include "cover/report.h"
#include "engines/tile/refute.h"
#include "runtime/heap.h"
#include "solve/auto.h"
#include "solve/tile_guests.h"

enum { MICROSECOND = 1000, MILLISECOND = 1000 * MICROSECOND }; /* of work, roughly */

/* First fit has the first turn, which settles a tiny task before any table is built. The beam finds most
 * tilings at once. Past that, a long search is as likely to end in a no, which backtracking reaches sooner.
 */
static const tile_entry FOR_A_BAG[] = {
    {.engine = &tb_tile_first_fit, .weight = 256},
    {.engine = &tb_tile_beam, .weight = 3},
    {.engine = &tb_tile_second_beam, .delay = 3 * MILLISECOND, .weight = 3},
    {.engine = &tb_tile_backtracking, .delay = 10 * MILLISECOND, .weight = 5},
    {.engine = &tb_tile_largest_first, .delay = 20 * MILLISECOND, .weight = 8},
    {.engine = &tb_tile_by_packing, .delay = 20 * MILLISECOND, .weight = 2},
    {.engine = &tb_tile_dlx, .delay = 200 * MILLISECOND, .weight = 32},
    {0},
};

/* No one method wins here, so more of them share the work. */
static const tile_entry FOR_UNLIMITED_PIECES[] = {
    {.engine = &tb_tile_first_fit, .weight = 256},
    {.engine = &tb_tile_guillotine, .weight = 12},
    {.engine = &tb_tile_beam, .delay = 500 * MICROSECOND, .weight = 3},
    {.engine = &tb_tile_half_turn, .delay = MILLISECOND, .weight = 3},
    {.engine = &tb_tile_backtracking, .delay = MILLISECOND, .weight = 3},
    {.engine = &tb_tile_by_packing, .delay = 15 * MILLISECOND, .weight = 4},
    {.engine = &tb_tile_dlx, .delay = 200 * MILLISECOND, .weight = 64},
    {0},
};

/* No search of a large board as a whole would end. It is put together, or mended where it fails. */
static const tile_entry FOR_A_LARGE_BOARD[] = {
    {.engine = &tb_tile_first_fit, .weight = 256},
    {.engine = &tb_tile_guillotine, .weight = 1},
    {.engine = &tb_tile_repair, .delay = MILLISECOND, .weight = 1},
    {.engine = &tb_tile_by_packing, .delay = 20 * MILLISECOND, .weight = 2},
    {.engine = &tb_tile_beam, .delay = MILLISECOND, .weight = 4},
    {.engine = &tb_tile_backtracking, .delay = MILLISECOND, .weight = 16},
    {0},
};

static const tile_entry *entries_for(const tile_task *task) {
  enum { LARGE_BOARD = 2500 }; /* cells */
  if (!task->is_unlimited)
    return FOR_A_BAG;
  return task->cover->cell_count < LARGE_BOARD ? FOR_UNLIMITED_PIECES : FOR_A_LARGE_BOARD;
}

static tile_verdict run_to_the_end(tile_task *task, const tile_entry *entries) {
  tile_schedule schedule = {.task = task, .entries = entries};
  tile_verdict verdict = TILE_UNFINISHED;
  while (verdict == TILE_UNFINISHED)
    verdict = tb_tile_take_turn(&schedule);
  if (verdict == TILE_FOUND)
    tb_report_moves(task->cover, task->moves, task->move_count);
  return verdict;
}

void tb_tile_cover(const tb_cover *cover, uint64_t salt) {
  if (tb_refute_tiling(cover))
    return;
  tile_task task = tb_tile_task(cover);
  task.salt = salt;
  run_to_the_end(&task, entries_for(&task));
  tb_explain_no_tiling(cover);
}

bool tb_tile_cover_by(const tb_cover *cover, const tile_engine *engine) {
  tile_task task = tb_tile_task(cover);
  return run_to_the_end(&task, (tile_entry[]){{.engine = engine, .weight = 1}, {0}}) != TILE_GAVE_UP;
}

static const tb_cover *cover_of(tb_run *run, const tb_instance *instance) {
  return tb_grid_cover(run, instance, TB_UPRIGHT, true);
}

void tb_tile_auto(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  tb_tile_cover(cover_of(run, instance), 0);
}

static void run_alone(tb_run *run, const tb_instance *instance, const tile_engine *engine,
                      const char *refusal) {
  if (!tb_tile_cover_by(cover_of(run, instance), engine))
    tb_give_up(run, refusal);
}

static void run_first_fit(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  tb_tile_cover_by(cover_of(run, instance), &tb_tile_first_fit);
}

static void run_largest_first(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  run_alone(run, instance, &tb_tile_largest_first, "it takes only pieces that leave gaps");
}

static void run_beam(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  run_alone(run, instance, &tb_tile_beam, "its tables, or a wider beam, would be too large");
}

static void run_backtracking(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  run_alone(run, instance, &tb_tile_backtracking, "its tables would be too large");
}

static void run_half_turn(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  run_alone(
      run, instance, &tb_tile_half_turn,
      "it finds only tilings by unlimited pieces that a half turn keeps, on boards of up to about 60x60");
}

static void run_guillotine(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  run_alone(run, instance, &tb_tile_guillotine,
            "it finds only tilings by unlimited pieces that split into rectangles of up to 32x32");
}

static void run_repair(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  run_alone(run, instance, &tb_tile_repair,
            "it finds only tilings by unlimited pieces, while repairs get further");
}

static void run_packing(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  run_alone(run, instance, &tb_tile_by_packing,
            "it takes unlimited pieces, or one kind with gaps, while sweeps or windows get further");
}

#define TILE_ENGINE(its_name, solver, its_summary)                                                           \
  {                                                                                                          \
    .abi_version = TB_ABI_VERSION, .name = (its_name), .summary = (its_summary),                             \
    .solve = {[TB_TILE] = (solver)}, .features = TB_RANGES | TB_GAPS                                         \
  }

const tb_strategy tb_tile_engines[] = {
    TILE_ENGINE("tile-first-fit", run_first_fit, "depth-first search on the first open cell, with no tables"),
    TILE_ENGINE("tile-largest-first", run_largest_first,
                "depth-first search on the largest piece, where gaps may stay"),
    TILE_ENGINE("tile-beam", run_beam, "ever wider beams on the tightest corner, with awkward pieces first"),
    TILE_ENGINE("tile-backtracking", run_backtracking,
                "depth-first search on the tightest corner, with a memo and symmetry breaking"),
    TILE_ENGINE("tile-half-turn", run_half_turn, "a beam for tilings that a half turn keeps"),
    TILE_ENGINE("tile-guillotine", run_guillotine, "a large rectangle from tilings of small ones"),
    TILE_ENGINE("tile-repair", run_repair, "local search, which lifts the pieces round each dead corner"),
    TILE_ENGINE("tile-packing", run_packing,
                "the packing engines, until they cover all or prove that none does"),
    {0},
};
