/* Every strategy, with the Nth allocation made to fail, for every N. Under ASan each block of a run is an
 * allocation of its own, and what is used after a failure, or leaked, is reported. */
#include "count_engines.h"
#include "runtime/numbers.h"
#include "support/exact_covers.h"
#include "support/lattice_cases.h"

#include <errno.h>
#include <gmp.h>
#include <limits.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <tilebench/strategy.h>

/* The allocations are numbered from 1, and those from `first` to `last` fail. */
static struct {
  atomic_long made;
  long first_thread; /* the number of the first that was a thread */
  long first, last;
} failing;

static bool must_fail(void) {
  long number = ++failing.made;
  return number >= failing.first && number <= failing.last;
}

static bool thread_must_fail(void) {
  if (!failing.first_thread)
    failing.first_thread = failing.made + 1;
  return must_fail();
}

/* The linker sends the library's calls here. */
/* NOLINTBEGIN(bugprone-reserved-identifier) */
#define WRAP(type, name, parameters, arguments, fails, failure)                                              \
  type __real_##name parameters;                                                                             \
  type __wrap_##name parameters;                                                                             \
  type __wrap_##name parameters {                                                                            \
    return fails() ? (failure) : __real_##name arguments;                                                    \
  }

WRAP(void *, malloc, (size_t size), (size), must_fail, NULL)
WRAP(void *, calloc, (size_t count, size_t size), (count, size), must_fail, NULL)
WRAP(void *, realloc, (void *block, size_t size), (block, size), must_fail, NULL)
WRAP(char *, strdup, (const char *text), (text), must_fail, NULL)
WRAP(int, pthread_create,
     (pthread_t * thread, const pthread_attr_t *attributes, void *(*start)(void *), void *argument),
     (thread, attributes, start, argument), thread_must_fail, EAGAIN)
/* NOLINTEND(bugprone-reserved-identifier) */

typedef bool library_call(const tb_instance *instance, const tb_request *request, tb_result *result,
                          tb_error *error);

static bool is_at_most(const char *a, const char *b) {
  return !a || !b || (strlen(a) == strlen(b) ? strcmp(a, b) <= 0 : strlen(a) < strlen(b));
}

static void fail_allocations(long first, long last, library_call *call, const tb_instance *instance,
                             const tb_request *request, const tb_result *whole) {
  tb_result starved;
  tb_error error;
  failing.made = 0;
  failing.first = first;
  failing.last = last;
  bool ok = call(instance, request, &starved, &error);
  failing.last = 0;
  if (!ok) {
    assert_string_equal(error.message, "out of memory");
    return;
  }
  bool has_ended_well = starved.status == TB_MEMORY_LIMIT || starved.status == TB_NODE_LIMIT ||
                        starved.status == TB_SOLVED || starved.status == whole->status;
  if (!has_ended_well || starved.witness_state == TB_WITNESS_INVALID ||
      !is_at_most(starved.lower, whole->upper) || !is_at_most(whole->lower, starved.upper))
    fail_msg("%s, failing at allocation %ld: %s, %s to %s (%s)", request->strategy->name, first,
             tb_status_name(starved.status), starved.lower, starved.upper, starved.note);
  tb_result_free(&starved);
}

/* Each allocation fails alone. With one thread, it also fails with all that follow. Returns whether the call
 * takes the case. */
static bool survives(library_call *call, const tb_instance *instance, const tb_request *request) {
  tb_result whole;
  failing.made = 0;
  assert_true(call(instance, request, &whole, NULL));
  bool is_taken = whole.status != TB_UNSUPPORTED;
  for (long number = is_taken ? failing.made : 0; number > 0; number--) {
    fail_allocations(number, number, call, instance, request, &whole);
    if (request->threads < 2)
      fail_allocations(number, LONG_MAX, call, instance, request, &whole);
  }
  tb_result_free(&whole);
  return is_taken;
}

static tb_instance with_switches(tb_instance instance, unsigned switches) {
  assert_true(tb_instance_set_switches(&instance, switches));
  return instance;
}

static tb_instance with_holes(tb_instance instance) {
  uint64_t seed = 1;
  for (int32_t i = 0; i < instance.board.height * instance.board.width; i++)
    instance.board.cells[i] = random_between(&seed, 1, 5) > 1;
  return instance;
}

static tb_instance asked_as(tb_problem problem, tb_instance instance) {
  instance.problem = problem;
  return instance;
}

/* Bent triples, on a board with an optional cell. */
static tb_instance on_lattice(tb_problem problem, tb_lattice_id lattice, tb_point sides, unsigned wrap) {
  tb_instance instance = box_instance(problem, lattice, sides);
  add_points(&instance, (tb_point[]){{.col = 0}, {.col = 1}, {.row = 1}}, 3, TB_UNLIMITED);
  instance.wrap = wrap;
  assert_true(tb_grid_copy(&instance.board, &instance.optional));
  memset(instance.optional.cells + 1, 0, (size_t)instance.board.height * instance.board.width - 1);
  return instance;
}

static tb_instance two_figures(int32_t side, int32_t percent) {
  uint64_t seed = 1;
  return (tb_instance){
      .problem = TB_FRAME,
      .figures = {random_grid(&seed, side, side, percent), random_grid(&seed, side, side, percent)}};
}

static void assert_each_strategy_survives(int32_t threads) {
  enum { MOST_STRATEGIES = 64 };
  tb_instance cases[] = {rectangle_instance(TB_COUNT, 10, 10, "I2"),
                         with_switches(rectangle_instance(TB_COUNT, 6, 6, "L3 I3 L3"), TB_DISTINCT),
                         with_set(3, 20, "pentominoes", 1),
                         with_switches(with_set(4, 4, "trominoes", 2), TB_GAPS),
                         rectangle_instance(TB_PACK, 12, 12, "W5"),
                         with_holes(rectangle_instance(TB_PACK, 7, 8, "I2")),
                         asked_as(TB_PACK, with_set(4, 5, "tetrominoes", 1)),
                         rectangle_instance(TB_TILE, 12, 12, "T4"),
                         rectangle_instance(TB_TILE, 11, 13, "O4 ###/###/### I5"),
                         with_switches(asked_as(TB_TILE, with_set(3, 7, "tetrominoes", 1)), TB_GAPS),
                         dlx_instance(TB_COUNT, "a b c d\na b\nc d\na c\nb d\nd\n"),
                         dlx_instance(TB_TILE, "a 1:2|b | x\na x:1\nb x:1\nb x:2\n"),
                         with_switches(on_lattice(TB_COUNT, TB_CUBE, (tb_point){2, 2, 3}, 0), TB_DISTINCT),
                         on_lattice(TB_TILE, TB_TRIANGLE, (tb_point){1, 4, 2}, TB_WRAP_ROWS),
                         on_lattice(TB_TILE, TB_CUBE, (tb_point){2, 3, 4}, 0),
                         on_lattice(TB_PACK, TB_HEX, (tb_point){1, 3, 3}, 0),
                         two_figures(40, 10)};
  int taken[MOST_STRATEGIES] = {0};
  for (size_t i = 0; i < TB_COUNT_OF(cases); i++) {
    for (size_t k = 0; k < MOST_STRATEGIES && tb_strategy_at(k); k++) {
      tb_request request = {.strategy = tb_strategy_at(k), .threads = threads, .limits.nodes = 3000};
      taken[k] += survives(tb_solve, &cases[i], &request);
    }
    tb_instance_free(&cases[i]);
  }
  for (size_t k = 0; k < MOST_STRATEGIES && tb_strategy_at(k); k++)
    if (!taken[k])
      fail_msg("no case tests %s", tb_strategy_at(k)->name);
}

static void each_strategy_survives(void **state) {
  (void)state;
  assert_each_strategy_survives(1);
}

static void each_strategy_survives_in_a_team(void **state) {
  (void)state;
  assert_each_strategy_survives(2);
}

static void a_guided_walk_survives(void **state) {
  (void)state;
  tb_instance cases[] = {asked_as(TB_PACK, with_set(3, 4, "tetrominoes", 1)),
                         rectangle_instance(TB_COUNT, 4, 6, "L3 I3"),
                         dlx_instance(TB_TILE, "a 1:2|b | x\na x:1\nb x:1\nb x:2\n")};
  tb_options options = tb_default_options();
  assert_true(tb_options_add_rule(&options, tb_rule_find("probing", NULL), NULL));
  options.order = TB_ORDER_WTD;
  options.restarts = TB_RESTARTS_LUBY;
  options.discrepancies = 1;
  tb_request request = {.strategy = tb_strategy_find("memo", NULL),
                        .options = &options,
                        .limits.nodes = 300,
                        .want_depths = true};
  for (size_t i = 0; i < TB_COUNT_OF(cases); i++) {
    assert_true(survives(tb_solve, &cases[i], &request));
    tb_instance_free(&cases[i]);
  }
}

/* These are just large enough for their work to be shared. What comes before that has been tested above. */
static void shared_work_survives(void **state) {
  (void)state;
  struct {
    const char *strategy;
    uint64_t nodes;
    tb_instance instance;
  } cases[] = {{"count-determinant", 0, rectangle_instance(TB_COUNT, 40, 40, "I2")},
               {"count-frontier", 200000, rectangle_instance(TB_COUNT, 16, 16, "I2")},
               {"count-blocks", 0, rectangle_instance(TB_COUNT, 18, 18, "I2")},
               {"count-meet", 0, rectangle_instance(TB_COUNT, 8, 8, "I2")},
               {"count-tensor", 0, rectangle_instance(TB_COUNT, 16, 16, "I2")},
               {"bitslice", 100000, with_set(6, 10, "pentominoes", 1)},
               {"pack-sweep", 0, rectangle_instance(TB_PACK, 12, 12, "V5")},
               {"stamp-learn", 0, two_figures(300, 2)}};
  cpu_set_t usable;
  if (sched_getaffinity(0, sizeof usable, &usable) || CPU_COUNT(&usable) < 2)
    skip();
  for (size_t i = 0; i < TB_COUNT_OF(cases); i++) {
    tb_request request = {
        .strategy = tb_strategy_find(cases[i].strategy, NULL), .threads = 2, .limits.nodes = cases[i].nodes};
    failing.made = failing.first_thread = 0;
    tb_result whole = solve_request(&cases[i].instance, cases[i].strategy, request);
    long first = failing.first_thread, last = failing.made;
    assert_true(first > 0);
    for (long number = first - 1; number <= last; number++)
      fail_allocations(number, number, tb_solve, &cases[i].instance, &request, &whole);
    tb_result_free(&whole);
    tb_instance_free(&cases[i].instance);
  }
}

/* It is just large enough to be estimated, and to start again from openings. */
static void a_search_with_symmetry_survives(void **state) {
  (void)state;
  tb_instance instance = rectangle_instance(TB_COUNT, 6, 6, "L3 I3 I2");
  assert_true(survives(tb_solve, &instance,
                       &(tb_request){.strategy = tb_strategy_find("bitslice", NULL), .limits.nodes = 12000}));
  tb_instance_free(&instance);
}

static bool take_some(const tb_placement *placements, int32_t count, void *wanted) {
  (void)placements, (void)count;
  return --*(int *)wanted > 0;
}

static bool list_two(const tb_instance *instance, const tb_request *request, tb_result *result,
                     tb_error *error) {
  return tb_list_tilings(instance, request, take_some, &(int){2}, result, error);
}

static bool draw_three(const tb_instance *instance, const tb_request *request, tb_result *result,
                       tb_error *error) {
  return tb_sample_tilings(instance, request, 3, 1, take_some, &(int){4}, result, error);
}

static void lists_and_draws_survive(void **state) {
  (void)state;
  tb_instance cases[] = {
      with_switches(rectangle_instance(TB_COUNT, 4, 6, "L3 I3 L3"), TB_DISTINCT),
      with_set(5, 8, "tetrominoes", 2), on_lattice(TB_COUNT, TB_HEX, (tb_point){1, 4, 4}, TB_WRAP_ROWS),
      with_switches(with_set(6, 6, "trominoes", 2), TB_GAPS), rectangle_instance(TB_COUNT, 11, 12, "L3")};
  cases[2].pieces[0].copies = 5;
  tb_request request = {.strategy = tb_strategy_find("auto", NULL), .limits.nodes = 200000};
  for (size_t i = 0; i < TB_COUNT_OF(cases); i++) {
    assert_true(survives(list_two, &cases[i], &request));
    assert_true(survives(draw_three, &cases[i], &request));
    tb_instance_free(&cases[i]);
  }
}

static void *forbid_allocation(size_t size) {
  fail_msg("GMP was asked for %zu bytes", size);
  return NULL;
}

/* It ends the process when it cannot. */
static void gmp_never_allocates(void **state) {
  (void)state;
  mp_set_memory_functions(forbid_allocation, NULL, NULL);
  tb_instance cases[] = {rectangle_instance(TB_COUNT, 40, 40, "I2"),
                         rectangle_instance(TB_COUNT, 4096, 6, "I1 I2"),
                         with_switches(rectangle_instance(TB_COUNT, 300, 4, "I2 L3"), TB_DISTINCT)};
  for (size_t i = 0; i < TB_COUNT_OF(cases); i++) {
    tb_result result = solve_with(&cases[i], "auto");
    assert_true(strlen(result.lower) > 150);
    tb_result_free(&result);
    if (i > 0) {
      assert_true(draw_three(&cases[i], &(tb_request){0}, &result, NULL));
      assert_int_equal(result.status, TB_SOLVED);
      tb_result_free(&result);
    }
    tb_instance_free(&cases[i]);
  }
  mp_set_memory_functions(NULL, NULL, NULL);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_strategy_survives),
      cmocka_unit_test(each_strategy_survives_in_a_team),
      cmocka_unit_test(shared_work_survives),
      cmocka_unit_test(lists_and_draws_survive),
      cmocka_unit_test(a_guided_walk_survives),
      cmocka_unit_test(gmp_never_allocates),
      cmocka_unit_test(a_search_with_symmetry_survives),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
