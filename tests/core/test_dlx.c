/* `dlx` against `plain`, on grids and on covers that are none. */
#include "cover/partition.h"
#include "engines/count/dlx.h"
#include "support/exact_covers.h"
#include "support/scrambled.h"

#include <string.h>

static void count_scrambled(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  tb_dlx_resume(&(tb_task){.run = run}, tb_dlx_new(scrambled_cover(run, instance), NULL, NULL), TB_ENDLESS);
}

static const tb_strategy SCRAMBLED = {.name = "scrambled", .solve = {[TB_COUNT] = count_scrambled}};

static void assert_counts(const tb_instance *instance, const tb_strategy *strategy, const char *count) {
  tb_result result;
  assert_true(tb_solve(instance, &(tb_request){.strategy = strategy}, &result, NULL));
  assert_int_equal(result.status, TB_SOLVED);
  assert_string_equal(result.lower, count);
  assert_int_equal(result.witness_state, strcmp(count, "0") ? TB_WITNESS_VALID : TB_WITNESS_NONE);
  tb_result_free(&result);
}

static void it_agrees_with_plain(void **state) {
  (void)state;
  uint64_t seed = 11;
  int tiled = 0, tiled_with_copies = 0;
  for (int i = 0; i < 6000; i++) {
    tb_instance instance = random_instance(&seed, TB_COUNT, 4, 4);
    tb_result plain = solve_with(&instance, "plain");
    assert_counts(&instance, tb_strategy_find("dlx", NULL), plain.lower);
    assert_counts(&instance, &SCRAMBLED, plain.lower);
    tiled += plain.witness_count > 0;
    tiled_with_copies += plain.witness_count > 0 && instance.pieces[0].copies > 1;
    tb_result_free(&plain);
    tb_instance_free(&instance);
  }
  assert_true(tiled > 1000 && tiled_with_copies > 50);
}

static void copies_of_a_kind_are_not_told_apart(void **state) {
  (void)state;
  tb_instance instance = rectangle_instance(TB_COUNT, 4, 4, "I2");
  instance.pieces[0].copies = 8;
  assert_answer(&instance, "dlx", "36");
  instance.pieces[0].copies = 9;
  assert_answer(&instance, "dlx", "0");
  tb_instance_free(&instance);
}

static void the_pentominoes_tile_3x20_in_8_ways(void **state) {
  (void)state;
  tb_instance instance = {.problem = TB_COUNT, .reflect = true};
  assert_true(tb_grid_init(&instance.board, 3, 20, 1));
  assert_true(tb_instance_add_set(&instance, "pentominoes", 1, NULL));
  tb_result result = solve_with(&instance, "dlx");
  assert_string_equal(result.lower, "8");
  assert_int_equal(result.nodes, 32576); /* its node signature */
  tb_result_free(&result);
  tb_instance_free(&instance);
}

static void a_limit_leaves_a_lower_bound_and_a_tiling(void **state) {
  (void)state;
  tb_instance instance = rectangle_instance(TB_COUNT, 20, 20, "I2");
  tb_result result = solve_request(&instance, "dlx", (tb_request){.limits = {.nodes = 5000}});
  assert_int_equal(result.status, TB_NODE_LIMIT);
  assert_int_equal(result.nodes, 5000);
  assert_int_equal(result.witness_state, TB_WITNESS_VALID);
  assert_string_not_equal(result.lower, "0");
  assert_null(result.upper);
  tb_result_free(&result);
  result = solve_request(&instance, "dlx", (tb_request){.limits = {.memory_bytes = 20000}});
  assert_int_equal(result.status, TB_MEMORY_LIMIT);
  tb_result_free(&result);
  tb_instance_free(&instance);
}

static void count_regions(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  uint64_t regions = (uint64_t)tb_partition_new(tb_cover_new(run, instance, 0, true)).region_count;
  tb_report_count(run, &regions, 1);
}

static void a_side_item_keeps_a_cover_in_one_region(void **state) {
  (void)state;
  const tb_strategy counter = {
      .name = "regions", .solve = {[TB_COUNT] = count_regions}, .features = TB_ANY_COVER};
  static const char *const CASES[][2] = {{"a b c\na c\nb\n", "2"}, {"a b c | x\na c x\nb x\n", "1"}};
  for (int i = 0; i < 2; i++) {
    tb_instance instance = dlx_instance(TB_COUNT, CASES[i][0]);
    tb_result result;
    assert_true(tb_solve(&instance, &(tb_request){.strategy = &counter}, &result, NULL));
    assert_string_equal(result.lower, CASES[i][1]);
    tb_result_free(&result);
    tb_instance_free(&instance);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(it_agrees_with_plain),
      cmocka_unit_test(copies_of_a_kind_are_not_told_apart),
      cmocka_unit_test(the_pentominoes_tile_3x20_in_8_ways),
      cmocka_unit_test(a_limit_leaves_a_lower_bound_and_a_tiling),
      cmocka_unit_test(a_side_item_keeps_a_cover_in_one_region),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
