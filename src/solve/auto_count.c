/* The fastest way to solve a count instance. See docs/engines-count.md. */
#include "solve/auto_count.h"

#include "cover/grid.h"
#include "cover/supply.h"
#include "engines/schedule.h"
#include "engines/tile/refute.h"
#include "runtime/context.h"
#include "solve/auto.h"
#include "solve/count_dominoes.h"

/* A grid has axes to choose from. Any other board is first swept as its cells are numbered. */
static const tb_cover *new_cover(tb_run *run, const tb_instance *instance) {
  return tb_cover_new(run, instance, tb_instance_features(instance) & TB_ANY_COVER ? TB_UPRIGHT : 0, true);
}

static const tb_cover *prepare_for_sweeps(const tb_cover *cover) {
  tb_grid_drop_board(cover);
  return tb_tighten_supply(cover);
}

/* A sweep learns of a wrong balance of colours, say, only at its end. */
const tb_cover *tb_cover_to_count(tb_run *run, const tb_instance *instance) {
  const tb_cover *cover = new_cover(run, instance);
  return tb_refute_tiling(cover) ? NULL : prepare_for_sweeps(cover);
}

tb_tilings tb_count_by_regions(const tb_cover *cover, int32_t class_size) {
  return tb_count_regions(cover, tb_count_by_best_engine, class_size);
}

static tb_tilings count_by_named_engine(const tb_cover *cover, int32_t class_size) {
  tb_runner runner = {.engine = tb_context_of(cover->run)->solver_state};
  return tb_count_in_turns(cover, class_size, &runner, 1);
}

void tb_count_with(tb_run *run, const tb_instance *instance, const tb_engine *engine) {
  tb_task task = tb_task_new(run, new_cover(run, instance));
  if (engine == &tb_count_frontier_engine && !task.cover->layout)
    engine = &tb_count_slots_engine;
  if (engine->by_regions && !tb_task_meets(&task, TB_NEEDS_NO_SIDE_ITEMS)) { /* they tie regions together */
    tb_refuse(run, tb_unmet_need(&task, engine));
    return;
  }
  tb_context_of(run)->solver_state = (void *)engine;
  tb_count_classes(prepare_for_sweeps(task.cover),
                   engine->by_regions ? tb_count_by_regions : count_by_named_engine);
}

/* The wider a sweep, the more work may go into looking for a way round it. */
static uint64_t work_before_sweep(const tb_cover *cover) {
  enum { WORK_AN_ENTRY = 200, CELLS_A_DOUBLING = 4, MOST_DOUBLINGS = 24 };
  int32_t doublings = TB_MIN(tb_rough_window(cover) / CELLS_A_DOUBLING, MOST_DOUBLINGS);
  return WORK_AN_ENTRY * tb_most_entries(cover) + ((uint64_t)cover->cell_count << doublings);
}

/* A sweep of a grid cannot pause, so the presolve goes first, and goes on for as long as it has its end in
 * sight. Nothing crosses a rectangle in fewer cells than a sweep does. */
static tb_tilings count_grid(const tb_cover *cover, int32_t class_size) {
  if (cover->cell_count < TB_LEAST_CELLS_TO_PRESOLVE || tb_is_rectangle(cover) ||
      tb_width_that_beats_a_sweep(cover) == 0)
    return tb_count_by_regions(cover, class_size);
  tb_cover_count result = {.class_size = class_size};
  tb_task task = tb_task_new(cover->run, cover);
  task.shared = &result;
  tb_runner runner = {.engine = &tb_count_presolved_engine};
  tb_schedule schedule = {&task, &runner, 1};
  tb_outcome outcome = tb_run_schedule(&schedule, work_before_sweep(cover));
  while (outcome == TB_UNFINISHED && runner.engine->has_end_in_sight(runner.state))
    outcome = tb_run_schedule(&schedule, task.work + 1);
  tb_end_schedule(&schedule);
  return outcome == TB_FINISHED ? result.tilings : tb_count_by_regions(cover, class_size);
}

static tb_tilings count_cover(const tb_cover *cover, int32_t class_size) {
  tb_tilings tilings;
  if (tb_try_determinant(cover, class_size, &tilings))
    return tilings;
  const tb_cover *whole = cover->whole ? cover->whole : cover;
  return whole->layout ? count_grid(cover, class_size) : tb_count_any_cover(cover, class_size);
}

void tb_count_auto(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  const tb_cover *cover = tb_cover_to_count(run, instance);
  if (!cover)
    tb_visit(run); /* the root */
  else
    tb_count_classes(cover, count_cover);
}
