/* The tiling engines and the short refutations, against `plain` and against counts. */
#include "cover/grid.h"
#include "engines/schedule.h"
#include "engines/tile/refute.h"
#include "runtime/numbers.h"
#include "solve/auto.h"
#include "solve/auto_tile.h"
#include "support/cases.h"
#include "support/scrambled.h"

#include <inttypes.h>
#include <string.h>

static const char *const COMPLETE[] = {"auto", "tile-beam", "tile-backtracking"};
static const char *const PARTIAL[] = {"tile-half-turn",     "tile-guillotine", "tile-packing",
                                      "tile-largest-first", "tile-repair",     "tile-rectangles"};

static bool has_tiling(tb_instance *instance, const char *spec, tb_problem asked_as) {
  tb_problem problem = instance->problem;
  instance->problem = asked_as;
  tb_result result = solve_with(instance, spec);
  bool answer = strcmp(result.lower, "0") != 0;
  tb_result_free(&result);
  instance->problem = problem;
  return answer;
}

/* Frees the result, and returns whether it was an answer at all. */
static bool assert_verdict(tb_result result, bool expected, bool may_refuse) {
  bool has_answered = !may_refuse || result.status != TB_UNSUPPORTED;
  if (has_answered) {
    assert_int_equal(result.status, TB_SOLVED);
    assert_string_equal(result.lower, expected ? "1" : "0");
    assert_int_equal(result.witness_state, expected ? TB_WITNESS_VALID : TB_WITNESS_NONE);
  }
  tb_result_free(&result);
  return has_answered;
}

static void assert_complete_engines_say(const tb_instance *instance, bool expected) {
  for (size_t i = 0; i < TB_COUNT_OF(COMPLETE); i++)
    assert_verdict(solve_request(instance, COMPLETE[i], (tb_request){0}), expected, false);
}

static tb_result solve_by(const tb_instance *instance, tb_solver *solver) {
  tb_strategy strategy = {.abi_version = TB_ABI_VERSION,
                          .name = "custom",
                          .solve = {[TB_TILE] = solver},
                          .features = TB_RANGES | TB_GAPS};
  tb_result result;
  assert_true(tb_solve(instance, &(tb_request){.strategy = &strategy}, &result, NULL));
  return result;
}

static const tb_cover *plain_grid(tb_run *run, const tb_instance *instance) {
  return tb_grid_cover(run, instance, TB_UPRIGHT, true);
}

static struct {
  const tb_cover *(*build)(tb_run *run, const tb_instance *instance);
  const tb_engine *engine; /* NULL for `auto` */
  bool (*refute)(const tb_cover *cover);
} custom;

static void solve_custom_cover(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  const tb_cover *cover = custom.build(run, instance);
  tb_task task = tb_task_new(run, cover);
  if (custom.engine)
    tb_run_alone(&task, custom.engine);
  else
    tb_tile_cover(cover, 0);
}

static void refute_custom_cover(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  if (!custom.refute(custom.build(run, instance)))
    tb_refuse(run, "it has no reason");
}

static void each_engine_agrees_with_plain(void **state) {
  (void)state;
  uint64_t seed = 1;
  int tiled = 0, answers[TB_COUNT_OF(PARTIAL)] = {0};
  for (int i = 0; i < 6000; i++) {
    tb_instance instance = random_puzzle(&seed, TB_TILE, 4, 5, i % 2 ? TB_RANGES | TB_GAPS : 0);
    bool expected = has_tiling(&instance, "plain", TB_TILE);
    assert_complete_engines_say(&instance, expected);
    assert_verdict(solve_request(&instance, "tile-first-fit", (tb_request){0}), expected, false);
    for (size_t k = 0; k < TB_COUNT_OF(PARTIAL); k++)
      answers[k] += assert_verdict(solve_request(&instance, PARTIAL[k], (tb_request){0}), expected, true);
    tiled += expected;
    tb_instance_free(&instance);
  }
  assert_in_range(tiled, 1500, 4500);
  for (size_t k = 0; k < TB_COUNT_OF(PARTIAL); k++)
    assert_true(answers[k] > 100);
}

static void covers_that_are_no_grid_get_the_same_answers(void **state) {
  (void)state;
  enum { CASES = 2000 };
  static const struct {
    const tb_engine *engine;
    int least_answers;
  } ENGINES[] = {{NULL, CASES},
                 {&tb_tile_first_fit_engine, CASES},
                 {&tb_dlx_engine, CASES},
                 {&tb_tile_packing_engine, CASES / 5},
                 {&tb_tile_largest_first_engine, CASES / 5}};
  int answers[TB_COUNT_OF(ENGINES)] = {0};
  uint64_t seed = 2;
  for (int i = 0; i < CASES; i++) {
    tb_instance instance = random_puzzle(&seed, TB_TILE, 4, 4, TB_RANGES | TB_GAPS);
    bool expected = has_tiling(&instance, "plain", TB_TILE);
    custom.build = i % 2 ? scrambled_cover : opaque_cover;
    for (size_t k = 0; k < TB_COUNT_OF(ENGINES); k++) {
      custom.engine = ENGINES[k].engine;
      answers[k] += assert_verdict(solve_by(&instance, solve_custom_cover), expected, true);
    }
    custom.engine = &tb_tile_beam_engine; /* which steers by corners, and these covers have none */
    assert_false(assert_verdict(solve_by(&instance, solve_custom_cover), expected, true));
    tb_instance_free(&instance);
  }
  for (size_t k = 0; k < TB_COUNT_OF(ENGINES); k++)
    assert_in_range(answers[k], ENGINES[k].least_answers, CASES);
}

static void no_reason_is_given_against_a_tiling(void **state) {
  (void)state;
  bool (*const reasons[])(const tb_cover *) = {tb_refute_by_area, tb_refute_by_region_areas,
                                               tb_refute_by_dead_cell, tb_refute_by_dead_kind,
                                               tb_refute_by_colouring};
  int given[TB_COUNT_OF(reasons)] = {0};
  uint64_t seed = 3;
  for (int i = 0; i < 8000; i++) {
    tb_instance instance = random_puzzle(&seed, TB_TILE, 4, 5, i % 2 ? TB_RANGES | TB_GAPS : 0);
    bool expected = has_tiling(&instance, "plain", TB_TILE);
    custom.build = i % 5 ? plain_grid : scrambled_cover;
    for (size_t k = 0; k < TB_COUNT_OF(reasons); k++) {
      custom.refute = reasons[k];
      given[k] += assert_verdict(solve_by(&instance, refute_custom_cover), expected, true);
    }
    tb_instance_free(&instance);
  }
  for (size_t k = 0; k < TB_COUNT_OF(reasons); k++)
    assert_true(given[k] > 20);
}

/* The band slides along these, and a pass of the beam starts part of the way down. */
static void long_boards_agree_with_their_counts(void **state) {
  (void)state;
  static const char *const PIECES[] = {"L3", "L3 I3", "L4 T4", "P5 L3", "I2", "L4 O4 I3", "#.# L3"};
  uint64_t seed = 4;
  int tiled = 0;
  for (int i = 0; i < 70; i++) {
    int32_t height = random_between(&seed, 100, 140), width = random_between(&seed, 4, 5);
    tb_instance instance = rectangle_instance(TB_TILE, height, width, PIECES[i % TB_COUNT_OF(PIECES)]);
    instance.reflect = true;
    for (int32_t holes = random_between(&seed, 0, 6); holes > 0; holes--)
      instance.board.cells[random_between(&seed, 0, height * width - 1)] = 0;
    bool expected = has_tiling(&instance, "count-frontier", TB_COUNT);
    assert_complete_engines_say(&instance, expected);
    tiled += expected;
    tb_instance_free(&instance);
  }
  assert_in_range(tiled, 10, 60);
}

/* Corners are looked for only round the first open cell of these. */
static void wide_boards_are_tiled(void **state) {
  (void)state;
  uint64_t seed = 7;
  for (int i = 0; i < 12; i++) {
    int32_t side = random_between(&seed, 97, 140);
    tb_instance instance = rectangle_instance(TB_TILE, side, side, i % 2 ? "I2 L3 T4" : "I2 I3 #...#");
    instance.board.cells[random_between(&seed, 0, side * side - 1)] = 0;
    assert_verdict(
        solve_request(&instance, i % 3 ? "tile-repair" : "tile-beam", (tb_request){.limits.nodes = 1000000}),
        true, false);
    tb_instance_free(&instance);
  }
}

/* Most of these have few tilings or none, and every symmetry of a rectangle. */
static void bags_in_rectangles_agree_with_their_counts(void **state) {
  (void)state;
  uint64_t seed = 5;
  int tiled = 0;
  for (int i = 0; i < 400; i++) {
    int32_t width = random_between(&seed, 4, 7);
    tb_instance instance = {.problem = TB_TILE, .reflect = true};
    assert_true(tb_grid_init(&instance.board, 5, width, 1));
    assert_true(tb_instance_add_set(&instance, "pentominoes", 0, NULL));
    bool has_gaps = i % 4 == 0;
    assert_true(tb_instance_set_gaps(&instance, has_gaps));
    for (int32_t piece = has_gaps; piece < width; piece++)
      instance.pieces[random_between(&seed, 0, 11)].copies++;
    bool expected = has_tiling(&instance, "count-frontier", TB_COUNT);
    assert_complete_engines_say(&instance, expected);
    tiled += expected;
    tb_instance_free(&instance);
  }
  assert_in_range(tiled, 40, 360);
}

static tb_instance bag(tb_problem problem, int32_t height, int32_t width, size_t smallest, size_t largest) {
  static const char *const SETS[] = {"monominoes",  "dominoes",    "trominoes",
                                     "tetrominoes", "pentominoes", "hexominoes"};
  tb_instance instance = {.problem = problem, .reflect = true};
  assert_true(tb_grid_init(&instance.board, height, width, 1));
  for (size_t size = smallest; size <= largest; size++)
    assert_true(tb_instance_add_set(&instance, SETS[size - 1], 1, NULL));
  return instance;
}

static tb_instance mirrored(tb_instance instance) {
  instance.reflect = true;
  return instance;
}

static tb_instance with_copies(tb_instance instance, int32_t copies) {
  for (int32_t i = 0; i < instance.piece_count; i++)
    instance.pieces[i].copies = copies;
  return instance;
}

/* Frees the instance. */
static void assert_reason(tb_instance instance, const char *spec, const char *reason) {
  tb_result result = solve_with(&instance, spec);
  assert_string_equal(result.lower, "0");
  assert_string_equal(result.note, reason);
  tb_result_free(&result);
  tb_instance_free(&instance);
}

static void a_no_comes_with_its_reason(void **state) {
  (void)state;
  assert_reason(bag(TB_TILE, 7, 8, 5, 5), "auto",
                "the pieces that must be used have an area of 60, and the board has only 56 cells");
  assert_reason(bag(TB_TILE, 8, 8, 5, 5), "auto",
                "the pieces have an area of only 60, and the board has 64 cells");
  assert_reason(rectangle_instance(TB_TILE, 5, 5, "I2 T4"), "auto",
                "the board has 25 cells, and the area of every piece is a multiple of 2");
  assert_reason(rectangle_instance(TB_TILE, 1, 7, "I3 I5"), "auto",
                "no choice of pieces has the area of the board, 7 cells");
  assert_reason(
      drawn_instance(TB_TILE, "#######/#..#.../#..#..#", "L3"), "auto",
      "the region round the cell at row 3, column 2 has an area of 4, which no choice of pieces has");
  assert_reason(drawn_instance(TB_TILE, "#######/#....#./#...###", "I2"), "auto",
                "no piece can cover the cell at row 2, column 7");
  assert_reason(with_copies(rectangle_instance(TB_TILE, 2, 5, "P5 X5"), 1), "auto",
                "piece 2 must be used, and fits nowhere");
  assert_reason(
      bag(TB_TILE, 14, 15, 6, 6), "auto",
      "coloured as a chessboard, the board has 105 cells of one colour and 105 of the other, and the "
      "pieces cannot match that balance");
  assert_reason(
      mirrored(rectangle_instance(TB_TILE, 26, 26, "L4")), "auto",
      "with one row in 2 shaded, through the cell at row 1, column 1, the pieces cannot cover exactly "
      "the 338 shaded cells");
  assert_reason(rectangle_instance(TB_TILE, 6, 6, "I4"), "auto",
                "with one rising diagonal in 4 shaded, through the cell at row 1, column 2, the pieces "
                "cannot cover exactly the 10 shaded cells");
  assert_reason(mirrored(rectangle_instance(TB_TILE, 10, 10, "L4")), "tile-packing",
                "the pieces cannot cover 100 cells of the board, as a parity argument shows");
  assert_reason(rectangle_instance(TB_TILE, 10, 10, "I4"), "tile-packing",
                "the pieces cannot cover 100 cells of the board, as prices on the cells show");
  assert_reason(drawn_instance(TB_TILE, "#.../..../..../...#", "I2"), "tile-packing",
                "the pieces cannot cover 14 cells of the board, as a largest matching shows");
}

/* Frees the instance. */
static void assert_packs(tb_instance instance, const char *lower, const char *upper) {
  tb_result result = solve_request(&instance, "auto", (tb_request){.limits.nodes = 20000});
  if (lower)
    assert_string_equal(result.lower, lower);
  assert_string_equal(result.upper, upper);
  tb_result_free(&result);
  tb_instance_free(&instance);
}

static void pack_finds_that_everything_fits(void **state) {
  (void)state;
  assert_packs(bag(TB_PACK, 13, 23, 1, 6), "56", "56");
  assert_packs(bag(TB_PACK, 15, 15, 6, 6), "35", "35");
  assert_packs(bag(TB_PACK, 14, 15, 6, 6), NULL, "34");
  tb_instance with_spares = bag(TB_PACK, 12, 15, 6, 6);
  with_spares.maximize_cells = true;
  assert_packs(with_spares, "180", "180");
}

static void pack_with_caps_agrees_with_a_sweep(void **state) {
  (void)state;
  uint64_t seed = 6;
  for (int i = 0; i < 60; i++) {
    tb_instance instance = rectangle_instance(TB_PACK, 4, 10, i % 2 ? "T4 S4 O4" : "X5 U5 I3");
    instance.maximize_cells = i % 3 == 0;
    for (int32_t k = 0; k < instance.piece_count; k++)
      instance.pieces[k].copies = random_between(&seed, 2, 4);
    tb_result swept = solve_with(&instance, "pack-sweep");
    assert_answer(&instance, "auto", swept.lower);
    tb_result_free(&swept);
    tb_instance_free(&instance);
  }
}

static void the_largest_boards_are_tiled(void **state) {
  (void)state;
  tb_instance instance = mirrored(rectangle_instance(TB_TILE, 1000, 1020, "Y5"));
  tb_request request = {.limits = {.nodes = 200000, .memory_bytes = 64 << 20}};
  assert_verdict(solve_request(&instance, "auto", request), true, false);
  tb_instance_free(&instance);
}

static void a_limit_leaves_the_question_open(void **state) {
  (void)state;
  tb_instance instance = mirrored(rectangle_instance(TB_TILE, 23, 24, "#####/.#..."));
  static const char *const ENGINES[] = {
      "tile-repair",       "auto",           "tile-first-fit",  "tile-beam",
      "tile-backtracking", "tile-half-turn", "tile-guillotine", "tile-packing"};
  for (size_t i = 0; i < TB_COUNT_OF(ENGINES); i++) {
    tb_result result = solve_request(&instance, ENGINES[i], (tb_request){.limits.nodes = 3000});
    assert_int_equal(result.status, TB_NODE_LIMIT);
    assert_int_equal(result.nodes, 3000);
    assert_string_equal(result.lower, "0");
    assert_string_equal(result.upper, "1");
    tb_result_free(&result);
  }
  tb_instance_free(&instance);
}

static void little_memory_slows_auto_and_does_not_stop_it(void **state) {
  (void)state;
  tb_instance instance = mirrored(rectangle_instance(TB_TILE, 20, 24, "#####/.#..."));
  assert_verdict(solve_request(&instance, "auto", (tb_request){.limits.memory_bytes = 1 << 20}), false,
                 false);
  tb_instance_free(&instance);
}

static void an_engine_that_would_not_fit_stays_out(void **state) {
  (void)state;
  tb_instance instance = with_copies(rectangle_instance(TB_TILE, 300, 300, "X5"), 17800);
  assert_true(tb_instance_set_gaps(&instance, true));
  tb_request request = {.limits = {.nodes = 200000, .memory_bytes = 3 << 19}};
  tb_result result = solve_request(&instance, "auto", request);
  assert_int_equal(result.status, TB_NODE_LIMIT);
  tb_result_free(&result);
  tb_instance_free(&instance);
}

static uint64_t nodes_on(tb_instance instance, const char *engine) {
  tb_result result = solve_request(&instance, engine, (tb_request){.limits.nodes = 100000});
  uint64_t nodes = result.status == TB_SOLVED ? result.nodes : 0;
  tb_result_free(&result);
  tb_instance_free(&instance);
  return nodes;
}

/* As in test_signatures.c: the nodes are the same in every build and on every CPU. */
static void node_signatures_hold(void **state) {
  (void)state;
  static const struct {
    const char *engine;
    uint64_t nodes;
  } SIGNATURES[] = {
      {"tile-first-fit", 101704},   {"tile-beam", 27336},       {"tile-backtracking", 21811},
      {"tile-half-turn", 2230},     {"tile-guillotine", 62858}, {"tile-packing", 16537},
      {"tile-largest-first", 3309}, {"tile-repair", 123},       {"auto", 25574},
  };
  int changed = 0;
  for (size_t i = 0; i < TB_COUNT_OF(SIGNATURES); i++) {
    const char *engine = SIGNATURES[i].engine;
    uint64_t nodes =
        nodes_on(bag(TB_TILE, 3, 20, 5, 5), engine) + nodes_on(bag(TB_TILE, 13, 23, 1, 6), engine);
    nodes += nodes_on(mirrored(rectangle_instance(TB_TILE, 10, 16, "Y5")), engine);
    nodes += nodes_on(rectangle_instance(TB_TILE, 12, 16, "T4"), engine);
    nodes += nodes_on(mirrored(rectangle_instance(TB_TILE, 9, 15, "Y5")), engine);
    tb_instance with_gaps = with_copies(rectangle_instance(TB_TILE, 7, 7, "X5"), 7);
    assert_true(tb_instance_set_gaps(&with_gaps, true));
    nodes += nodes_on(with_gaps, engine);
    if (nodes != SIGNATURES[i].nodes) {
      print_error("%s visits %" PRIu64 ", not %" PRIu64 "\n", engine, nodes, SIGNATURES[i].nodes);
      changed++;
    }
  }
  assert_int_equal(changed, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_engine_agrees_with_plain),
      cmocka_unit_test(covers_that_are_no_grid_get_the_same_answers),
      cmocka_unit_test(no_reason_is_given_against_a_tiling),
      cmocka_unit_test(long_boards_agree_with_their_counts),
      cmocka_unit_test(wide_boards_are_tiled),
      cmocka_unit_test(bags_in_rectangles_agree_with_their_counts),
      cmocka_unit_test(a_no_comes_with_its_reason),
      cmocka_unit_test(pack_finds_that_everything_fits),
      cmocka_unit_test(pack_with_caps_agrees_with_a_sweep),
      cmocka_unit_test(the_largest_boards_are_tiled),
      cmocka_unit_test(a_limit_leaves_the_question_open),
      cmocka_unit_test(little_memory_slows_auto_and_does_not_stop_it),
      cmocka_unit_test(an_engine_that_would_not_fit_stays_out),
      cmocka_unit_test(node_signatures_hold),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
