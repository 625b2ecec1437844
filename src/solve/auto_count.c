/* The fastest way to solve a count instance. See docs/engines-count.md. */
#include "solve/auto_count.h"

#include "cover/grid.h"
#include "cover/supply.h"
#include "engines/count/presolved.h"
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

static tb_tilings count_cover(const tb_cover *cover, int32_t class_size) {
  tb_tilings tilings;
  if (tb_try_determinant(cover, class_size, &tilings))
    return tilings;
  const tb_cover *whole = cover->whole ? cover->whole : cover;
  if (!whole->layout)
    return tb_count_any_cover(cover, class_size);
  return tb_try_presolved(cover, class_size, &tilings) ? tilings : tb_count_by_regions(cover, class_size);
}

void tb_count_auto(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  const tb_cover *cover = tb_cover_to_count(run, instance);
  if (!cover)
    tb_visit(run); /* the root */
  else
    tb_count_classes(cover, count_cover);
}
