/* Tile, and all that puzzle.h adds, against brute force. */
#include "runtime/numbers.h"
#include "support/brute_force.h"
#include "support/cases.h"

#include <string.h>
#include <tilebench/rule.h>

static const char *const LADDER[] = {"plain",
                                     "bitmask",
                                     "bound",
                                     "memo",
                                     "memo:order=constrained",
                                     "memo:rules=prices+parity",
                                     "bound:rules=dead-cells+parity"};

/* Returns whether it answered. */
static bool assert_right(const tb_instance *instance, const char *spec, const char *answer, bool may_refuse) {
  tb_result result = solve_request(instance, spec, (tb_request){0});
  bool has_answered = !may_refuse || result.status != TB_UNSUPPORTED;
  if (has_answered) {
    if (result.status != TB_SOLVED || strcmp(result.lower, answer) != 0)
      fail_msg("%s gave %s (%s: %s), not %s", spec, result.lower, tb_status_name(result.status), result.note,
               answer);
    if (instance->problem == TB_TILE)
      assert_int_equal(result.witness_state, *answer == '1' ? TB_WITNESS_VALID : TB_WITNESS_NONE);
  }
  tb_result_free(&result);
  return has_answered;
}

/* In percent of the cases that have no feature but its own. Engines that are not listed answer them all. */
static int least_answers(const char *strategy) {
  static const struct {
    const char *name;
    int percent;
  } PARTIAL[] = {{"count-determinant", 4},   {"count-meet", 50},    {"count-tensor", 40},
                 {"tile-largest-first", 12}, {"tile-half-turn", 6}, {"tile-guillotine", 6},
                 {"tile-repair", 8},         {"tile-packing", 18},  {"pack-matching", 14},
                 {"pack-sweep", 90},         {"pack-pincer", 90},   {"tile-bricks", 0},
                 {"tile-rectangles", 4},     {"count-pieces", 40}};
  for (size_t i = 0; i < TB_COUNT_OF(PARTIAL); i++)
    if (!strcmp(strategy, PARTIAL[i].name))
      return PARTIAL[i].percent;
  return 100;
}

typedef enum { EACH_SHAPE_ONCE, REPEATED_SHAPES } piece_list;

/* The ladder must answer unless the count is a distinct one. Any other strategy must answer its share. */
static void agree_on(tb_problem problem, unsigned features, piece_list shapes, int cases) {
  enum { MOST_STRATEGIES = 64 };
  uint64_t seed = 13 + features + 16 * problem;
  int positive = 0, asked[MOST_STRATEGIES] = {0}, answers[MOST_STRATEGIES] = {0};
  for (int i = 0; i < cases; i++) {
    tb_instance instance = random_puzzle(&seed, problem, 3, 4, features);
    if (shapes == REPEATED_SHAPES)
      repeat_random_pieces(&seed, &instance, features);
    brute_answer answer = brute_force(&instance);
    unsigned used = tb_instance_features(&instance);
    for (size_t k = 0; k < TB_COUNT_OF(LADDER); k++)
      assert_right(&instance, LADDER[k], answer.digits, used & TB_DISTINCT);
    for (size_t k = 0; k < MOST_STRATEGIES && tb_strategy_at(k); k++) {
      const tb_strategy *strategy = tb_strategy_at(k);
      asked[k] += strategy->solve[problem] && !(used & ~strategy->features);
      answers[k] += assert_right(&instance, strategy->name, answer.digits, true);
    }
    positive += strcmp(answer.digits, "0") != 0;
    tb_instance_free(&instance);
  }
  assert_in_range(positive, cases / 10, cases - 1);
  for (size_t k = 0; k < MOST_STRATEGIES && tb_strategy_at(k); k++)
    if (100 * answers[k] < least_answers(tb_strategy_at(k)->name) * asked[k])
      fail_msg("%s answered only %d cases of %d", tb_strategy_at(k)->name, answers[k], asked[k]);
}

static void counts_with_ranges_and_gaps_are_right(void **state) {
  (void)state;
  agree_on(TB_COUNT, TB_RANGES | TB_GAPS, EACH_SHAPE_ONCE, 1500);
}

static void distinct_counts_are_right(void **state) {
  (void)state;
  agree_on(TB_COUNT, TB_RANGES | TB_GAPS | TB_DISTINCT, EACH_SHAPE_ONCE, 1000);
}

static void classes_under_rotations_are_right(void **state) {
  (void)state;
  agree_on(TB_COUNT, TB_RANGES | TB_GAPS | TB_DISTINCT | TB_ROTATIONS, EACH_SHAPE_ONCE, 1000);
}

static void tile_is_right(void **state) {
  (void)state;
  agree_on(TB_TILE, TB_RANGES | TB_GAPS, EACH_SHAPE_ONCE, 1500);
}

static void packings_with_worths_are_right(void **state) {
  (void)state;
  agree_on(TB_PACK, TB_WORTHS, EACH_SHAPE_ONCE, 1000);
}

static void a_shape_listed_twice_is_one_kind_unless_the_worths_differ(void **state) {
  (void)state;
  agree_on(TB_COUNT, TB_RANGES | TB_GAPS | TB_DISTINCT, REPEATED_SHAPES, 600);
  agree_on(TB_TILE, TB_RANGES | TB_GAPS, REPEATED_SHAPES, 600);
  agree_on(TB_PACK, 0, REPEATED_SHAPES, 300);
  agree_on(TB_PACK, TB_WORTHS, REPEATED_SHAPES, 600);
}

static bool find_first_solution(const tb_node *node, void *nodes) {
  ++*(uint64_t *)nodes;
  return node->fate != TB_NODE_SOLUTION;
}

static void tile_walks_the_tree_of_count_up_to_the_first_tiling(void **state) {
  (void)state;
  tb_instance instance = rectangle_instance(TB_COUNT, 6, 6, "L3");
  for (size_t k = 0; k < 4; k++) {
    uint64_t nodes = 0;
    instance.problem = TB_COUNT;
    tb_result counted = solve_request(
        &instance, LADDER[k], (tb_request){.observer = find_first_solution, .observer_context = &nodes});
    instance.problem = TB_TILE;
    tb_result tiled = solve_with(&instance, LADDER[k]);
    assert_int_equal(tiled.nodes, nodes);
    tb_result_free(&counted);
    tb_result_free(&tiled);
  }
  tb_instance_free(&instance);
}

static void tile_at_a_limit_lies_between_no_and_yes(void **state) {
  (void)state;
  tb_instance instance = rectangle_instance(TB_TILE, 10, 10, "T4");
  tb_result result = solve_request(&instance, "plain", (tb_request){.limits = {.nodes = 5}});
  assert_int_equal(result.status, TB_NODE_LIMIT);
  assert_string_equal(result.lower, "0");
  assert_string_equal(result.upper, "1");
  tb_result_free(&result);
  tb_instance_free(&instance);
}

static void claim_a_tiling(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)instance, (void)options;
  tb_report_count(run, &(uint64_t){1}, 1);
}

static int64_t no_bound(tb_state *state, void *data) {
  (void)state, (void)data;
  return TB_NO_BOUND;
}

static void assert_result(const tb_instance *instance, tb_request request, tb_status status,
                          const char *note) {
  tb_result result;
  assert_true(tb_solve(instance, &request, &result, NULL));
  assert_int_equal(result.status, status);
  assert_string_equal(result.note, note);
  tb_result_free(&result);
}

static void what_cannot_see_a_feature_is_not_asked(void **state) {
  (void)state;
  const tb_strategy claimer = {
      .abi_version = TB_ABI_VERSION, .name = "claimer", .solve = TB_SOLVES(TB_TILE, claim_a_tiling)};
  const tb_rule idle = {.abi_version = TB_ABI_VERSION, .name = "idle", .bound = no_bound};
  tb_options options = tb_default_options();
  assert_true(tb_options_add_rule(&options, &idle, NULL));
  tb_request by_strategy = {.strategy = &claimer},
             by_rule = {.strategy = tb_strategy_find("bound", NULL), .options = &options};
  tb_instance instance = rectangle_instance(TB_TILE, 2, 2, "I2");
  assert_true(tb_piece_set_label(&instance, 0, "domino"));
  assert_result(&instance, by_strategy, TB_SOLVED,
                "invalid witness: it says that there is a tiling, and shows none");
  assert_result(&instance, by_rule, TB_SOLVED, "");
  assert_true(tb_instance_set_gaps(&instance, true));
  assert_result(&instance, by_strategy, TB_UNSUPPORTED, "it does not take gaps");
  assert_result(&instance, by_rule, TB_UNSUPPORTED, "the rule 'idle' does not take gaps");
  tb_instance_free(&instance);
}

static void assert_refused(const tb_instance *instance, const char *message) {
  tb_error error;
  assert_false(tb_instance_check(instance, NULL, &error));
  assert_string_equal(error.message, message);
}

static void what_makes_no_sense_is_refused(void **state) {
  (void)state;
  tb_instance instance = rectangle_instance(TB_TILE, 2, 2, "I2");
  assert_true(tb_piece_set_range(&instance, 0, 3, 2));
  assert_refused(&instance, "the range of copies 3..2 is empty");
  assert_true(tb_piece_set_range(&instance, 0, -1, 2));
  assert_refused(&instance, "-1 copies are outside the limits of 0 to 1048576");
  instance.problem = TB_PACK;
  assert_refused(&instance, "ranges of copies mean nothing for pack");
  assert_true(tb_piece_set_range(&instance, 0, 2, 2));
  assert_true(tb_piece_set_worth(&instance, 0, 0));
  assert_refused(&instance, "a worth of 0 is outside the limits of 1 to 1000000000");
  tb_instance_free(&instance);
}

static void a_placed_piece_takes_its_cells_and_a_copy(void **state) {
  (void)state;
  tb_instance instance = rectangle_instance(TB_COUNT, 2, 4, "I2 L4"), copy;
  tb_error error;
  assert_true(tb_piece_set_range(&instance, 0, 1, 4));
  assert_true(tb_piece_set_label(&instance, 1, "hook"));
  instance.pieces[1].copies = 0;
  assert_false(tb_instance_place(&instance, 'a', (tb_cell[]){{0, 0}}, 1, &error));
  assert_string_equal(error.message, "no piece has the shape of the 1 cell marked 'a'");
  assert_true(tb_instance_place(&instance, 'a', (tb_cell[]){{0, 3}, {1, 3}}, 2, &error));
  assert_true(tb_instance_copy(&instance, &copy));
  tb_instance_free(&instance);
  assert_int_equal(tb_piece_least(&copy, 0), 0);
  assert_int_equal(copy.pieces[0].copies, 3);
  assert_string_equal(tb_piece_label(&copy, 1), "hook");
  assert_int_equal(tb_placed_at(&copy, 0)->placement.col, 3);
  assert_null(tb_placed_at(&copy, 1));
  assert_answer(&copy, "plain", "3");
  tb_instance_free(&copy);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(counts_with_ranges_and_gaps_are_right),
      cmocka_unit_test(distinct_counts_are_right),
      cmocka_unit_test(classes_under_rotations_are_right),
      cmocka_unit_test(a_shape_listed_twice_is_one_kind_unless_the_worths_differ),
      cmocka_unit_test(tile_is_right),
      cmocka_unit_test(packings_with_worths_are_right),
      cmocka_unit_test(tile_walks_the_tree_of_count_up_to_the_first_tiling),
      cmocka_unit_test(tile_at_a_limit_lies_between_no_and_yes),
      cmocka_unit_test(what_cannot_see_a_feature_is_not_asked),
      cmocka_unit_test(what_makes_no_sense_is_refused),
      cmocka_unit_test(a_placed_piece_takes_its_cells_and_a_copy),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
