/* What rules and orders see and can do, and how a run tells of its progress. */
#include "runtime/numbers.h"
#include "support/brute_force.h"
#include "support/cases.h"

#include <internal/options.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <tilebench/order.h>
#include <tilebench/rule.h>
#include <time.h>

static tb_result solve_under(const tb_instance *instance, const char *strategy, const tb_options *options,
                             tb_request request) {
  tb_result result;
  request.strategy = tb_strategy_find(strategy, NULL);
  request.options = options;
  assert_true(tb_solve(instance, &request, &result, NULL));
  return result;
}

static tb_options with_rule(const tb_rule *rule) {
  tb_options options = tb_default_options();
  options.rule_count = 0;
  assert_true(tb_options_add_rule(&options, rule, NULL));
  return options;
}

/* It rebuilds the node from the hooks alone, on boards of up to 64 cells, and checks the state against that.
 */
typedef struct {
  const tb_placements *placements;
  uint64_t open;
  int32_t depth;
  int64_t worth;
  uint64_t *nodes;
} shadow;

static uint64_t mask_of(tb_ids cells) {
  uint64_t mask = 0;
  TB_FOR_EACH_ID (cell, cells)
    mask |= (uint64_t)1 << cell;
  return mask;
}

static void *start_shadow(tb_run *run, const tb_space *space) {
  shadow *self = TB_NEW(run, shadow, 1);
  *self = (shadow){.placements = tb_placements_of(space),
                   .open = ((uint64_t)1 << space->cell_count) - 1,
                   .nodes = tb_counter(run, "nodes")};
  return self;
}

static void follow(shadow *self, const tb_state *state, tb_step step, int sign) {
  self->open ^= mask_of(step.cells);
  self->depth += sign;
  self->worth += step.placement == TB_LEFT_EMPTY ? 0 : sign * self->placements->worth[step.placement];
  assert_int_equal(state->open[0], self->open);
  assert_int_equal(state->depth, self->depth);
  assert_int_equal(state->worth, self->worth);
}

static void follow_laid(const tb_state *state, tb_step step, void *data) {
  follow(data, state, step, +1);
}

static void follow_lifted(const tb_state *state, tb_step step, void *data) {
  follow(data, state, step, -1);
}

static int64_t check_shadow(tb_state *state, void *data) {
  const shadow *self = data;
  int32_t live[1024], count = tb_list_live(state, 0, state->space->placement_count, live), seen = 0;
  for (int32_t placement = 0; placement < state->space->placement_count; placement++) {
    bool is_live = !(mask_of(self->placements->cells[placement]) & ~self->open) &&
                   state->copies_left[self->placements->piece[placement]] > 0;
    assert_int_equal(tb_is_live(state, placement), is_live);
    if (is_live)
      assert_int_equal(live[seen++], placement);
  }
  assert_int_equal(seen, count);
  assert_int_equal(state->first_open, __builtin_ctzll(self->open));
  assert_true(state->problem == TB_PACK ? state->needed >= 1 : state->needed == state->open_count);
  *self->nodes += 1;
  return TB_NO_BOUND;
}

static const tb_rule SHADOW = {.abi_version = TB_ABI_VERSION,
                               .name = "shadow",
                               .prepare = start_shadow,
                               .bound = check_shadow,
                               .laid = follow_laid,
                               .lifted = follow_lifted};

/* It depends on the path, so `memo` meets one state under many orders. */
static int32_t whimsical_cell(const tb_state *state, void *data) {
  (void)data;
  int32_t cell =
      (int32_t)(tb_mix(state->open[0] + (uint64_t)state->depth) % (uint64_t)state->space->cell_count);
  while (!tb_has_cell(state->open, cell))
    cell = (cell + 1) % state->space->cell_count;
  return cell;
}

static double whimsical_cost(const tb_state *state, int32_t placement, void *data) {
  (void)data;
  return (double)(tb_mix((uint64_t)placement + (uint64_t)state->depth) % 5);
}

static void hooks_and_orders_keep_the_search_exact(void **state) {
  (void)state;
  static const tb_branching ORDERS[] = {
      {.abi_version = TB_ABI_VERSION, .name = "both", .cell = whimsical_cell, .cost = whimsical_cost},
      {.abi_version = TB_ABI_VERSION, .name = "moves", .cost = whimsical_cost},
      {.abi_version = TB_ABI_VERSION,
       .name = "hooks",
       .prepare = start_shadow,
       .laid = follow_laid,
       .lifted = follow_lifted}};
  uint64_t seed = 12;
  for (int i = 0; i < 800; i++) {
    tb_instance instance = random_instance(&seed, i % 2 ? TB_PACK : TB_COUNT, 3, 4);
    brute_answer answer = brute_force(&instance);
    tb_options options = with_rule(&SHADOW);
    for (int32_t k = 0; i % 3 == 0 && k < 4; k++)
      assert_true(tb_options_add_rule(&options, tb_rule_at(k), NULL));
    for (size_t order = 0; order <= TB_COUNT_OF(ORDERS); order++) {
      options.branching = order < TB_COUNT_OF(ORDERS) ? &ORDERS[order] : NULL;
      tb_result result = solve_under(&instance, i / 2 % 2 ? "memo" : "bound", &options, (tb_request){0});
      assert_string_equal(result.lower, answer.digits);
      assert_string_equal(result.counters[0].owner, "shadow");
      assert_int_equal(result.counters[0].value, result.rules[0].tried);
      assert_int_equal(result.counter_count, order == 2 ? 2 : 1);
      tb_result_free(&result);
    }
    tb_instance_free(&instance);
  }
}

static double last_first(const tb_state *state, int32_t placement, void *data) {
  (void)state, (void)data;
  return -placement;
}

static int32_t always_cell_0(const tb_state *state, void *data) {
  (void)state, (void)data;
  return 0;
}

static double no_cost(const tb_state *state, int32_t placement, void *data) {
  (void)state, (void)placement, (void)data;
  return NAN;
}

static tb_result tile_square_by(tb_branching order) {
  tb_instance instance = rectangle_instance(TB_TILE, 2, 2, "I2");
  tb_options options = tb_default_options();
  order.abi_version = TB_ABI_VERSION;
  order.name = "mine";
  options.branching = &order;
  tb_result result = solve_under(&instance, "bound", &options, (tb_request){0});
  tb_instance_free(&instance);
  return result;
}

static void an_order_is_followed_or_refused(void **state) {
  (void)state;
  tb_result results[] = {
      tile_square_by((tb_branching){0}), tile_square_by((tb_branching){.cost = last_first}),
      tile_square_by((tb_branching){.cell = always_cell_0}), tile_square_by((tb_branching){.cost = no_cost})};
  assert_int_equal(results[0].witness[0].turn, 0);
  assert_int_equal(results[1].witness[0].turn, 1);
  assert_int_equal(results[2].status, TB_UNSUPPORTED);
  assert_string_equal(results[2].note, "the order 'mine' chose a cell that is not open");
  assert_string_equal(results[3].note, "the order 'mine' gave a cost that is not a number");
  for (size_t i = 0; i < TB_COUNT_OF(results); i++)
    tb_result_free(&results[i]);
}

static void parameters_are_typed_and_have_ranges(void **state) {
  (void)state;
  const tb_param params[] = {
      {.name = "depth", .type = TB_PARAM_INTEGER, .initial = 2, .least = 1, .most = 9},
      {.name = "step", .type = TB_PARAM_REAL, .initial = 0.5, .most = 1},
      {.name = "eager", .type = TB_PARAM_FLAG},
      {.name = "side", .type = TB_PARAM_CHOICE, .choices = (const char *const[]){"left", "right", NULL}},
      {0}};
  static const char *const GOOD[] = {"9", "2.5e-1", "true", "right"};
  static const double VALUES[] = {9, 0.25, 1, 1};
  static const char *const BAD[][3] = {{"depth", "10", "'depth' is a whole number from 1 to 9, not '10'"},
                                       {"depth", "2.5", "'depth' is a whole number from 1 to 9, not '2.5'"},
                                       {"step", "nan", "'step' is a number from 0 to 1, not 'nan'"},
                                       {"step", "0,5", "'step' is a number from 0 to 1, not '0,5'"},
                                       {"eager", "2", "'2' is neither true nor false"},
                                       {"side", "rihgt", "unknown side 'rihgt'; did you mean 'right'?"},
                                       {"dpeth", "1", "unknown parameter 'dpeth'; did you mean 'depth'?"}};
  tb_options options = tb_default_options();
  tb_error error;
  assert_true(tb_params_check(params, NULL));
  for (size_t i = 0; i < TB_COUNT_OF(BAD); i++) {
    assert_false(tb_options_set_param(&options, params, BAD[i][0], BAD[i][1], &error));
    assert_string_equal(error.message, BAD[i][2]);
  }
  for (size_t i = 0; i < TB_COUNT_OF(GOOD); i++) {
    assert_true(tb_options_param(&options, &params[i]) == params[i].initial);
    assert_true(tb_options_set_param(&options, params, params[i].name, GOOD[i], NULL));
    assert_true(tb_options_param(&options, &params[i]) == VALUES[i]);
  }
  assert_false(tb_params_check((tb_param[]){{.name = "n", .initial = 3, .most = 2}, {0}}, NULL));
  assert_false(tb_params_check((tb_param[]){{.name = "a,b"}, {0}}, NULL));
  assert_false(tb_params_check((tb_param[]){{.name = "n"}, {.name = "n"}, {0}}, NULL));
}

static uint64_t nodes_with_prices(const tb_instance *instance, const char *iterations) {
  const tb_rule *prices = tb_rule_find("prices", NULL);
  tb_options options = with_rule(prices);
  assert_true(tb_options_set_param(&options, prices->params, "iterations", iterations, NULL));
  tb_result result = solve_under(instance, "bound", &options, (tb_request){0});
  assert_string_equal(result.lower, "8");
  uint64_t nodes = result.nodes;
  tb_result_free(&result);
  return nodes;
}

static void more_iterations_of_prices_cut_more(void **state) {
  (void)state;
  tb_instance instance = rectangle_instance(TB_PACK, 7, 7, "V5");
  assert_true(2 * nodes_with_prices(&instance, "32") < nodes_with_prices(&instance, "0"));
  tb_instance_free(&instance);
}

/* Boards of over 128 cells, where the other rules see only a window. */
static void prices_and_parity_agree_with_auto_on_larger_boards(void **state) {
  (void)state;
  uint64_t seed = 7;
  for (int i = 0; i < 12; i++) {
    tb_instance instance = rectangle_instance(TB_PACK, 1, 1, i % 2 ? "L4" : "T4 I3");
    tb_grid_free(&instance.board);
    instance.board = random_grid(&seed, 45, 4, 80);
    tb_result best = solve_with(&instance, "auto");
    assert_answer(&instance, "memo:rules=dead-cells+parity", best.lower);
    assert_answer(&instance, "memo:rules=dead-cells+prices+parity", best.lower);
    tb_result_free(&best);
    tb_instance_free(&instance);
  }
}

static void parity_refutes_an_odd_number_of_l_tetrominoes_at_the_root(void **state) {
  (void)state;
  tb_instance instance = rectangle_instance(TB_PACK, 10, 10, "L4");
  instance.reflect = true;
  tb_result result = solve_request(&instance, "bound:rules=parity", (tb_request){.limits = {.nodes = 1}});
  assert_string_equal(result.upper, "24");
  tb_result_free(&result);
  tb_instance_free(&instance);
}

static int64_t dawdle(tb_state *state, void *data) {
  (void)data;
  nanosleep(&(struct timespec){.tv_nsec = 200000}, NULL);
  return tb_capacity(state, state->open_count);
}

/* Each call sleeps for 200 us, so these are limits on calls, which hold on any machine. */
static void a_slow_rule_stops_at_the_limit_with_its_bounds(void **state) {
  (void)state;
  const tb_rule slow = {.abi_version = TB_ABI_VERSION, .name = "slow", .bound = dawdle};
  tb_instance instance = rectangle_instance(TB_PACK, 14, 14, "T4");
  tb_options options = with_rule(&slow);
  tb_result result = solve_under(&instance, "bound", &options,
                                 (tb_request){.limits = {.time_ns = 300000000}, .want_estimate = true});
  assert_int_equal(result.status, TB_TIMEOUT);
  assert_string_equal(result.upper, "49");
  assert_true(result.witness_count > 0);
  assert_true(result.rules[0].tried < 1600);
  tb_result_free(&result);
  tb_instance_free(&instance);
}

typedef struct {
  int improvements;
  long long lower, upper;
  uint64_t wall_ns, nodes;
} heard;

static void listen(const tb_progress *progress, void *context) {
  heard *last = context;
  long long lower = progress->lower ? atoll(progress->lower) : -1,
            upper = progress->upper ? atoll(progress->upper) : INT64_MAX;
  assert_true(lower >= last->lower && upper <= last->upper && lower <= upper);
  assert_true(progress->wall_ns >= last->wall_ns && progress->nodes >= last->nodes);
  assert_int_equal(progress->has_improved, lower > last->lower || upper < last->upper);
  *last =
      (heard){last->improvements + progress->has_improved, lower, upper, progress->wall_ns, progress->nodes};
}

static int count_improvements(const tb_instance *instance, const char *strategy, uint64_t node_limit) {
  heard last = {.lower = -1, .upper = INT64_MAX};
  tb_request request = {.limits = {.nodes = node_limit},
                        .listener = listen,
                        .listener_context = &last,
                        .listener_period_ns = 1000};
  tb_result result = solve_request(instance, strategy, request);
  if (result.status != TB_UNSUPPORTED) {
    assert_int_equal(last.lower, atoll(result.lower));
    assert_int_equal(last.upper, result.upper ? atoll(result.upper) : INT64_MAX);
  }
  tb_result_free(&result);
  return last.improvements;
}

static void bounds_only_improve_and_end_as_the_result(void **state) {
  (void)state;
  uint64_t seed = 3;
  for (int i = 0; i < 400; i++) {
    tb_instance instance = random_instance(&seed, (tb_problem)(i % 4), 7, 7);
    for (size_t k = 0; tb_strategy_at(k); k++)
      count_improvements(&instance, tb_strategy_at(k)->name, i % 3 ? 2000 : 5);
    tb_instance_free(&instance);
  }
  tb_instance instance = rectangle_instance(TB_PACK, 14, 14, "V5");
  assert_true(count_improvements(&instance, "auto", 20000) > 3);
  assert_true(count_improvements(&instance, "bound", 20000) > 3);
  tb_instance_free(&instance);
}

static void a_replay_alone_gives_the_depths_of_the_run(void **state) {
  (void)state;
  tb_instance instance = rectangle_instance(TB_PACK, 6, 6, "T4");
  tb_result run =
      solve_request(&instance, "memo", (tb_request){.limits = {.nodes = 300}, .want_depths = true});
  tb_result replay = solve_request(&instance, "memo", (tb_request){.replay_nodes = run.nodes});
  assert_true(run.depth_count > 5);
  assert_int_equal(replay.depth_count, run.depth_count);
  assert_memory_equal(replay.depth_nodes, run.depth_nodes, (size_t)run.depth_count * sizeof(uint64_t));
  tb_result_free(&run);
  tb_result_free(&replay);
  tb_instance_free(&instance);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(hooks_and_orders_keep_the_search_exact),
      cmocka_unit_test(an_order_is_followed_or_refused),
      cmocka_unit_test(parameters_are_typed_and_have_ranges),
      cmocka_unit_test(more_iterations_of_prices_cut_more),
      cmocka_unit_test(prices_and_parity_agree_with_auto_on_larger_boards),
      cmocka_unit_test(parity_refutes_an_odd_number_of_l_tetrominoes_at_the_root),
      cmocka_unit_test(a_slow_rule_stops_at_the_limit_with_its_bounds),
      cmocka_unit_test(bounds_only_improve_and_end_as_the_result),
      cmocka_unit_test(a_replay_alone_gives_the_depths_of_the_run),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
