/* Solving again by another route. */
#include "support/cases.h"

#include <tilebench/strategy.h>

static void assert_verdict(const tb_instance *instance, tb_request request, const tb_result *result,
                           tb_verdict verdict, const char *route) {
  tb_verification *checked = tb_verify(instance, &request, result, NULL);
  assert_non_null(checked);
  assert_int_equal(checked->verdict, verdict);
  if (route)
    assert_string_equal(checked->route, route);
  tb_verification_free(checked);
}

static void right_answers_are_verified_and_wrong_ones_contradicted(void **state) {
  (void)state;
  static const unsigned FEATURES[] = {
      [TB_COUNT] = TB_RANGES | TB_GAPS, [TB_PACK] = TB_WORTHS, [TB_TILE] = TB_RANGES | TB_GAPS};
  uint64_t seed = 5;
  for (int i = 0; i < 600; i++) {
    tb_instance instance = random_puzzle(&seed, (tb_problem)(i % 4), 4, 4, FEATURES[i % 4]);
    tb_request request = {.strategy = tb_strategy_find(i % 3 ? "auto" : "plain", NULL)};
    tb_result result = solve_with(&instance, request.strategy->name);
    assert_verdict(&instance, request, &result, TB_VERIFIED, NULL);
    result.lower[0] = result.lower[0] == '1' ? '0' : '1';
    result.witness_state = TB_WITNESS_NONE;
    assert_verdict(&instance, request, &result, TB_CONTRADICTED, NULL);
    tb_result_free(&result);
    tb_instance_free(&instance);
  }
}

static void the_route_is_named(void **state) {
  (void)state;
  tb_instance instance = drawn_instance(TB_COUNT, "##../..../....", "I2");
  tb_result result = solve_with(&instance, "auto");
  assert_verdict(&instance, (tb_request){0}, &result, TB_VERIFIED, "memo on the turned board");
  tb_result_free(&result);
  instance.problem = TB_TILE;
  result = solve_with(&instance, "auto");
  assert_verdict(&instance, (tb_request){0}, &result, TB_VERIFIED, "the check of its witness");
  tb_result_free(&result);
  tb_instance_free(&instance);
}

/* No other engine can count it, and none has room to try for long. */
static void other_primes_are_the_last_resort_and_a_limit_is_no_verdict(void **state) {
  (void)state;
  tb_instance instance = rectangle_instance(TB_COUNT, 60, 60, "I2");
  tb_request request = {.strategy = tb_strategy_find("count-determinant", NULL),
                        .limits = {.memory_bytes = 1 << 20}};
  tb_result result = solve_request(&instance, "count-determinant", request);
  assert_verdict(&instance, request, &result, TB_VERIFIED, "count-determinant with other primes");
  request.limits.memory_bytes = 1000;
  assert_verdict(&instance, request, &result, TB_NOT_VERIFIED, "count-determinant: memory_limit");
  tb_result_free(&result);
  tb_instance_free(&instance);
}

static void assert_engines(tb_instance instance, const char *engines) {
  tb_result result = solve_with(&instance, "auto");
  assert_string_equal(result.engines, engines);
  tb_result_free(&result);
  tb_instance_free(&instance);
}

static void auto_names_the_engines_that_took_part(void **state) {
  (void)state;
  assert_engines(rectangle_instance(TB_PACK, 10, 10, "O4"), "pack-pincer"); /* its greedy start fills it */
  assert_engines(drawn_instance(TB_PACK, "#.#/.../#.#", "I2"), "pack-matching");
  assert_engines(rectangle_instance(TB_PACK, 5, 5, "T4"), "pack-dive");
  assert_engines(rectangle_instance(TB_PACK, 12, 12, "V5"), "pack-pincer");
  assert_engines(rectangle_instance(TB_TILE, 4, 4, "O4"), "tile-first-fit");
  assert_engines(rectangle_instance(TB_TILE, 100, 100, "T4"), "tile-first-fit+tile-guillotine");
}

static void an_engine_that_took_part_is_no_other_route(void **state) {
  (void)state;
  tb_instance instance = rectangle_instance(TB_PACK, 5, 5, "T4");
  tb_result result = solve_with(&instance, "auto");
  tb_request request = {.strategy = tb_strategy_find("plain", NULL)}; /* so that `memo` is none either */
  assert_verdict(&instance, request, &result, TB_VERIFIED, "elimination");
  tb_result_free(&result);
  tb_instance_free(&instance);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(right_answers_are_verified_and_wrong_ones_contradicted),
      cmocka_unit_test(the_route_is_named),
      cmocka_unit_test(auto_names_the_engines_that_took_part),
      cmocka_unit_test(an_engine_that_took_part_is_no_other_route),
      cmocka_unit_test(other_primes_are_the_last_resort_and_a_limit_is_no_verdict),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
