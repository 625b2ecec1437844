/* What the tests of the count engines share. */
#ifndef TESTS_CORE_COUNT_ENGINES_H
#define TESTS_CORE_COUNT_ENGINES_H

#include "support/cases.h"

#include <string.h>

static const char *const ENGINES[] = {"count-frontier", "count-blocks", "auto"};
enum { ENGINE_COUNT = 3 };

/* Of these, only count-blocks may refuse. Returns whether it did not. */
static inline bool engines_give(const tb_instance *instance, const char *answer, int32_t threads) {
  bool all_solved = true;
  for (int i = 0; i < ENGINE_COUNT; i++) {
    tb_result result = solve_request(instance, ENGINES[i], (tb_request){.threads = threads});
    if (result.status == TB_UNSUPPORTED && !strcmp(ENGINES[i], "count-blocks"))
      all_solved = false;
    else if (result.status != TB_SOLVED || strcmp(result.lower, answer) != 0)
      fail_msg("%s gave %s (%s), not %s", ENGINES[i], result.lower, tb_status_name(result.status), answer);
    else
      assert_int_equal(result.witness_state, strcmp(answer, "0") ? TB_WITNESS_VALID : TB_WITNESS_NONE);
    tb_result_free(&result);
  }
  return all_solved;
}

/* A limited piece keeps the board in one region, and one with no copies changes no count. */
static inline tb_instance in_one_region(tb_instance instance) {
  assert_true(tb_instance_add_set(&instance, "tetrominoes", 0, NULL));
  return instance;
}

static inline tb_instance with_set(int32_t height, int32_t width, const char *set, int32_t copies) {
  tb_instance instance = {.problem = TB_COUNT, .reflect = true};
  assert_true(tb_grid_init(&instance.board, height, width, 1));
  assert_true(tb_instance_add_set(&instance, set, copies, NULL));
  return instance;
}

typedef struct agreements {
  int compared, with_tilings;
} agreements;

/* The helpers from here on free their instance. This one passes over a case that is too hard, or refused. */
static inline void compare_engine(const char *engine, tb_instance instance, const char *reference,
                                  int32_t threads, agreements *seen) {
  tb_result expected = solve_request(&instance, reference, (tb_request){.limits.nodes = 300000});
  tb_request request = {.threads = threads, .limits.nodes = 100000000};
  tb_result found = solve_request(&instance, engine, request);
  if (expected.status == TB_SOLVED && found.status == TB_SOLVED) {
    bool has_tilings = strcmp(expected.lower, "0") != 0;
    assert_string_equal(found.lower, expected.lower);
    assert_int_equal(found.witness_state, has_tilings ? TB_WITNESS_VALID : TB_WITNESS_NONE);
    seen->compared++;
    seen->with_tilings += has_tilings;
  }
  tb_result_free(&expected);
  tb_result_free(&found);
  tb_instance_free(&instance);
}

/* Three threads and other primes change neither the answer nor the nodes. Returns one thread's result. */
static inline tb_result count_twice(tb_instance instance, const char *strategy, tb_limits limits,
                                    const char *answer) {
  tb_result one = solve_request(&instance, strategy, (tb_request){.limits = limits});
  assert_int_equal(one.status, TB_SOLVED);
  assert_string_equal(one.lower, answer);
  tb_result many = solve_request(&instance, strategy, (tb_request){.threads = 3, .prime_set = 1});
  assert_string_equal(many.lower, answer);
  assert_int_equal(many.nodes, one.nodes);
  tb_result_free(&many);
  tb_instance_free(&instance);
  return one;
}

static inline void assert_taken_by(tb_instance instance, const char *engine, const char *answer) {
  tb_result result = count_twice(instance, "auto", (tb_limits){0}, answer);
  const char *plus = strrchr(result.engines, '+'); /* those that gave way come before it */
  assert_string_equal(plus ? plus + 1 : result.engines, engine);
  tb_result_free(&result);
}

static inline void assert_refused(const char *engine, tb_instance instance) {
  tb_result result = solve_request(&instance, engine, (tb_request){0});
  assert_int_equal(result.status, TB_UNSUPPORTED);
  tb_result_free(&result);
  tb_instance_free(&instance);
}

static inline void assert_limits_stop(const char *engine, tb_instance instance) {
  static const tb_limits limits[] = {{.time_ns = 5000000}, {.nodes = 100000}, {.memory_bytes = 1 << 20}};
  static const tb_status statuses[] = {TB_TIMEOUT, TB_NODE_LIMIT, TB_MEMORY_LIMIT};
  for (int i = 0; i < 3 * 2; i++) {
    tb_request request = {.limits = limits[i % 3], .threads = 1 + i / 3};
    tb_result result = solve_request(&instance, engine, request);
    assert_int_equal(result.status, statuses[i % 3]);
    assert_null(result.upper);
    assert_true(!request.limits.nodes || result.nodes == request.limits.nodes);
    assert_true(!request.limits.memory_bytes || result.peak_bytes <= request.limits.memory_bytes);
    tb_result_free(&result);
  }
  tb_instance_free(&instance);
}

/* Running out of memory at any allocation gives the right count, or stops the run. */
static inline void assert_safe_in_any_memory(const char *engine, tb_instance instance, const char *answer) {
  int solved = 0, stopped = 0;
  for (uint64_t bytes = 64; bytes < 1 << 20; bytes += bytes / 16) {
    tb_result result = solve_request(&instance, engine, (tb_request){.limits.memory_bytes = bytes});
    if (result.status == TB_SOLVED)
      assert_string_equal(result.lower, answer);
    else
      assert_int_equal(result.status, TB_MEMORY_LIMIT);
    solved += result.status == TB_SOLVED;
    stopped += result.status == TB_MEMORY_LIMIT && !strcmp(result.lower, "0");
    tb_result_free(&result);
  }
  assert_true(solved > 0 && stopped > 0);
  tb_instance_free(&instance);
}

#endif
