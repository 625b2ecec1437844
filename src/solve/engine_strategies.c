/* Every engine, and the strategy that is derived from its row. */
#include "solve/engine_strategies.h"

#include "engines/schedule.h"
#include "runtime/numbers.h"
#include "solve/auto.h"
#include "solve/auto_count.h"
#include "solve/bags/search.h"

#include <pthread.h>

/* For each problem from the simplest to the strongest, which is how `verify` tries them. */
/* clang-format off */
#define EACH_ENGINE(X) \
  X(dlx) X(bitslice) X(elimination) \
  X(count_pieces) X(count_frontier) X(count_blocks) X(count_meet) X(count_tensor) X(count_determinant) \
  X(pack_dive) X(pack_matching) X(pack_bags) X(pack_sweep) X(pack_pincer) \
  X(stamp_learn) X(stamp_sweep) \
  X(tile_first_fit) X(tile_largest_first) X(tile_beam) X(tile_backtracking) \
  X(tile_half_turn) X(tile_guillotine) X(tile_bricks) X(tile_repair) X(tile_packing) \
  X(tile_rectangles) X(tile_learning)
/* clang-format on */

static void solve_with(const tb_engine *engine, tb_run *run, const tb_instance *instance) {
  if (instance->problem == TB_COUNT && (engine->by_regions || engine->by_covers)) {
    tb_count_with(run, instance, engine);
    return;
  }
  bool has_cover = !tb_problem_at(instance->problem)->has_figures;
  tb_task task = tb_task_new(run, has_cover ? tb_cover_new(run, instance, TB_UPRIGHT, true) : NULL);
  tb_run_alone(&task, engine);
}

/* Each has a function of its own, since a plug-in may call the solver of any strategy that it finds. */
#define DEFINE_SOLVER(id)                                                                                    \
  static void solve_with_##id(tb_run *run, const tb_instance *instance, const tb_options *options) {         \
    (void)options;                                                                                           \
    solve_with(&tb_##id##_engine, run, instance);                                                            \
  }
EACH_ENGINE(DEFINE_SOLVER)

#define ENGINE_AND_SOLVER(id) {&tb_##id##_engine, solve_with_##id},
static const struct {
  const tb_engine *engine;
  tb_solver *solver;
} ENGINES[] = {EACH_ENGINE(ENGINE_AND_SOLVER)};

static tb_strategy strategies[TB_COUNT_OF(ENGINES)];

static tb_strategy strategy_of(const tb_engine *engine, tb_solver *solver) {
  tb_strategy strategy = {.name = engine->name,
                          .summary = engine->summary,
                          .features = TB_RANGES | TB_GAPS | TB_WORTHS | TB_ANY_COVER};
  if (!(engine->needs & TB_NEEDS_NO_CLASSES))
    strategy.features |= TB_DISTINCT | TB_ROTATIONS;
  for (int problem = 0; problem < TB_PROBLEMS; problem++)
    if (engine->problems >> problem & 1)
      strategy.solve[problem] = solver;
  return strategy;
}

static void derive_strategies(void) {
  for (size_t i = 0; i < TB_COUNT_OF(ENGINES); i++)
    strategies[i] = strategy_of(ENGINES[i].engine, ENGINES[i].solver);
}

const tb_strategy *tb_engine_strategy_at(size_t index) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, derive_strategies);
  return index < TB_COUNT_OF(strategies) ? &strategies[index] : NULL;
}
