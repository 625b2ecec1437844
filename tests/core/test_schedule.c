/* The scheduler, the registry of engines, and `auto` on covers that are no grid. */
#include "engines/count/plain.h"
#include "engines/schedule.h"
#include "runtime/context.h"
#include "runtime/numbers.h"
#include "support/exact_covers.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The state of an engine that only works, and ends as it is told after so much. */
typedef struct {
  uint64_t work, end;
  tb_outcome outcome;
} idler;

static tb_outcome idle(tb_task *task, void *state, uint64_t until) {
  idler *self = state;
  self->work += until - task->work;
  task->work = until;
  return self->work >= self->end ? self->outcome : TB_UNFINISHED;
}

static const tb_engine LONG_NAME = {.name = "idle-long", .resume = idle},
                       SHORT_NAME = {.name = "idle", .resume = idle},
                       NEEDY = {.name = "needy", .needs = TB_NEEDS_GAPS, .resume = idle},
                       NAMELESS = {.resume = idle};

static tb_task task_of(tb_run *run, const tb_instance *instance) {
  return tb_task_new(run, tb_cover_new(run, instance, TB_UPRIGHT, true));
}

static void assert_engines_of(tb_solver *solver, const char *engines) {
  tb_instance instance = rectangle_instance(TB_TILE, 3, 3, "I2");
  tb_strategy strategy = {.name = "custom", .solve = {[TB_TILE] = solver}};
  tb_result result;
  assert_true(tb_solve(&instance, &(tb_request){.strategy = &strategy}, &result, NULL));
  assert_string_equal(result.engines, engines);
  tb_result_free(&result);
  tb_instance_free(&instance);
}

static void share_by_weight(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  enum { END = 1 << 30 };
  tb_task task = task_of(run, instance);
  idler first = {.end = END, .outcome = TB_FINISHED}, slow = first, late = first, refused = first;
  tb_runner runners[] = {{.engine = &NEEDY, .weight = 1, .state = &refused},
                         {.engine = &LONG_NAME, .weight = 1, .state = &first},
                         {.engine = &SHORT_NAME, .weight = 8, .state = &slow},
                         {.engine = &NAMELESS, .delay = END / 2, .weight = 1, .state = &late}};
  assert_int_equal(tb_run_schedule(&TB_SCHEDULE(&task, runners), END / 4), TB_UNFINISHED);
  assert_int_equal(late.work, 0);
  assert_int_equal(tb_run_schedule(&TB_SCHEDULE(&task, runners), TB_ENDLESS), TB_FINISHED);
  assert_int_equal(refused.work, 0);
  assert_in_range(slow.work, END / 12, END / 6);
  assert_in_range(late.work, END / 4, END * 2ULL / 3);
}

static void work_is_shared_by_delay_and_weight(void **state) {
  (void)state;
  assert_engines_of(share_by_weight, "idle-long+idle");
}

static double guess_truly(const void *state) {
  const idler *self = state;
  return (double)(self->end - self->work);
}

static double guess_soon(const void *state) {
  (void)state;
  return 1;
}

static void share_by_guesses(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  enum { END = 1 << 30 };
  static const tb_engine HONEST = {.name = "honest", .resume = idle, .work_left = guess_truly},
                         HOPEFUL = {.resume = idle, .work_left = guess_soon};
  tb_task task = task_of(run, instance);
  idler quick = {.end = END, .outcome = TB_FINISHED}, slow = {.end = 100ULL * END}, hopeful = slow,
        silent = slow;
  tb_runner runners[] = {{.engine = &HONEST, .weight = 1, .state = &slow},
                         {.engine = &HOPEFUL, .weight = 8, .state = &hopeful},
                         {.engine = &NAMELESS, .weight = 8, .state = &silent},
                         {.engine = &HONEST, .weight = 1, .state = &quick}};
  assert_int_equal(tb_run_schedule(&TB_SCHEDULE(&task, runners), TB_ENDLESS), TB_FINISHED);
  assert_in_range(slow.work, END / 100, END / 40);
  assert_in_range(hopeful.work, END / 16, END / 3);
  assert_in_range(silent.work, END / 100, END / 16);
}

static void the_best_guess_gets_most_work_and_none_starves(void **state) {
  (void)state;
  assert_engines_of(share_by_guesses, "honest");
}

static void be_host(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  enum { END = 1 << 24, PARTS = 10 };
  tb_task task = task_of(run, instance);
  idler guest = {.end = END, .outcome = TB_GAVE_UP};
  tb_runner runners[] = {{.engine = &SHORT_NAME, .state = &guest}};
  tb_guests guests = {.schedule = TB_SCHEDULE(&task, runners), .head_start = END / 16, .host_parts = PARTS};
  uint64_t host_work = 0;
  while (tb_lend_turns(&guests, host_work) == TB_UNFINISHED) {
    uint64_t share = END / 16 + host_work / PARTS;
    assert_in_range(guest.work, share, 2 * share);
    assert_false(task.is_alone);
    host_work = guests.due;
  }
  assert_true(guest.work >= END);
  assert_int_equal(guests.due, TB_ENDLESS);
}

static void guests_get_their_share_of_a_host(void **state) {
  (void)state;
  assert_engines_of(be_host, "idle");
}

static void each_name_is_registered_once(void **state) {
  (void)state;
  for (size_t i = 0; tb_strategy_at(i); i++)
    assert_ptr_equal(tb_strategy_find(tb_strategy_at(i)->name, NULL), tb_strategy_at(i));
}

/* Frees the instance. */
static void assert_refusal(tb_instance instance, const char *engine, const char *reason) {
  tb_result result = solve_request(&instance, engine, (tb_request){0});
  assert_int_equal(result.status, TB_UNSUPPORTED);
  assert_string_equal(result.note, reason);
  assert_string_equal(result.engines, "");
  tb_result_free(&result);
  tb_instance_free(&instance);
}

static void an_unmet_need_is_named(void **state) {
  (void)state;
  static const char SIDE_ITEMS[] = "it takes no secondary items, colours or items with a range";
  assert_refusal(dlx_instance(TB_COUNT, "a | x\na x\n"), "count-meet", SIDE_ITEMS);
  assert_refusal(dlx_instance(TB_TILE, "a 1:2|b\na b\n"), "tile-packing", SIDE_ITEMS);
  assert_refusal(dlx_instance(TB_TILE, "a\na\n"), "tile-beam", "it needs a board on the square grid");
  assert_refusal(drawn_instance(TB_TILE, "#./..", "L3"), "tile-guillotine",
                 "it needs a rectangle with no cell blocked");
  assert_refusal(rectangle_instance(TB_TILE, 2, 3, "L3"), "tile-largest-first",
                 "it needs pieces that leave gaps");
  tb_instance limited = rectangle_instance(TB_TILE, 4, 4, "I2 L3");
  limited.pieces[0].copies = 2;
  assert_refusal(limited, "tile-repair", "it needs unlimited pieces");
}

/* Returns whether it answered. */
static bool assert_right_or_refused(const tb_instance *instance, const char *strategy, int64_t expected) {
  tb_result result = solve_request(instance, strategy, (tb_request){0});
  bool has_answered = result.status != TB_UNSUPPORTED;
  char answer[24];
  snprintf(answer, sizeof answer, "%" PRId64, expected);
  if (has_answered && (result.status != TB_SOLVED || strcmp(result.lower, answer) != 0))
    fail_msg("%s gave %s (%s), not %s", strategy, result.lower, tb_status_name(result.status), answer);
  tb_result_free(&result);
  return has_answered;
}

static void no_engine_is_wrong_on_an_exact_cover(void **state) {
  (void)state;
  static const char *const TAKE_PLAIN_COVERS[] = {"count-frontier", "count-meet", "tile-first-fit",
                                                  "tile-packing"};
  uint64_t seed = 1;
  for (int i = 0; i < 1200; i++) {
    unsigned side_items = i % 4 < 2 ? 0 : (unsigned)random_between(&seed, 1, WITH_ALL_SIDE_ITEMS);
    tb_instance instance = random_exact_cover(&seed, i % 2 ? TB_COUNT : TB_TILE, side_items);
    int64_t expected = try_every_subset(&instance);
    assert_true(assert_right_or_refused(&instance, "auto", expected));
    for (size_t k = 0; tb_strategy_at(k); k++)
      assert_right_or_refused(&instance, tb_strategy_at(k)->name, expected);
    for (size_t k = 0; side_items == 0 && k < TB_COUNT_OF(TAKE_PLAIN_COVERS); k++)
      if (tb_strategy_find(TAKE_PLAIN_COVERS[k], NULL)->solve[instance.problem])
        assert_true(assert_right_or_refused(&instance, TAKE_PLAIN_COVERS[k], expected));
    tb_instance_free(&instance);
  }
}

static void count_by_plain_engine(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  tb_task task = tb_task_new(run, tb_cover_new(run, instance, 0, true));
  tb_run_alone(&task, &tb_plain_engine);
}

/* In `auto`, a cover small enough for brute force is done before this engine starts. */
static void the_plain_engine_counts_any_cover(void **state) {
  (void)state;
  static const tb_strategy strategy = {.abi_version = TB_ABI_VERSION,
                                       .name = "walk",
                                       .solve = {[TB_COUNT] = count_by_plain_engine},
                                       .features = TB_ANY_COVER};
  uint64_t seed = 2;
  for (int i = 0; i < 500; i++) {
    tb_instance instance =
        random_exact_cover(&seed, TB_COUNT, (unsigned)random_between(&seed, 0, WITH_ALL_SIDE_ITEMS));
    tb_result result = {0};
    assert_true(tb_solve(&instance, &(tb_request){.strategy = &strategy}, &result, NULL));
    assert_int_equal(result.status, TB_SOLVED);
    assert_int_equal(strtoll(result.lower, NULL, 10), try_every_subset(&instance));
    assert_int_not_equal(result.witness_state, TB_WITNESS_INVALID);
    tb_result_free(&result);
    tb_instance_free(&instance);
  }
}

/* The ways to pair off so many nodes. */
static tb_instance matchings(int32_t nodes) {
  static char text[1 << 16];
  FILE *file = fmemopen(text, sizeof text, "w");
  for (int32_t a = 0; a < nodes; a++)
    fprintf(file, "n%d ", a);
  for (int32_t a = 0; a < nodes; a++)
    for (int32_t b = a + 1; b < nodes; b++)
      fprintf(file, "\nn%d n%d", a, b);
  fclose(file);
  return dlx_instance(TB_COUNT, text);
}

/* Frees the instance. */
static void assert_counted(tb_instance instance, tb_limits limits, const char *engine, const char *answer) {
  tb_result result = solve_request(&instance, "auto", (tb_request){.limits = limits});
  assert_int_equal(result.status, TB_SOLVED);
  assert_string_equal(result.lower, answer);
  assert_int_equal(result.witness_state, TB_WITNESS_VALID);
  assert_true(tb_took_part(result.engines, engine));
  tb_result_free(&result);
  tb_instance_free(&instance);
}

static void auto_sweeps_where_solutions_are_too_many_to_list(void **state) {
  (void)state;
  assert_counted(matchings(24), (tb_limits){.nodes = 10000000}, "count-frontier",
                 "316234143225"); /* 23 * 21 * ... * 1 */
}

/* Langford pairs: two of each number, with so many places between them. */
static void auto_lists_where_a_sweep_would_fill_the_memory(void **state) {
  (void)state;
  enum { PAIRS = 11 };
  static char text[1 << 13];
  FILE *file = fmemopen(text, sizeof text, "w");
  for (int32_t i = 0; i < 3 * PAIRS; i++)
    fprintf(file, "i%d ", i);
  for (int32_t pair = 0; pair < PAIRS; pair++)
    for (int32_t place = PAIRS; place + pair + 2 < 3 * PAIRS; place++)
      fprintf(file, "\ni%d i%d i%d", pair, place, place + pair + 2);
  fclose(file);
  assert_counted(dlx_instance(TB_COUNT, text), (tb_limits){.memory_bytes = 2 << 20}, "bitslice", "35584");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(work_is_shared_by_delay_and_weight),
      cmocka_unit_test(the_best_guess_gets_most_work_and_none_starves),
      cmocka_unit_test(guests_get_their_share_of_a_host),
      cmocka_unit_test(each_name_is_registered_once),
      cmocka_unit_test(an_unmet_need_is_named),
      cmocka_unit_test(the_plain_engine_counts_any_cover),
      cmocka_unit_test(no_engine_is_wrong_on_an_exact_cover),
      cmocka_unit_test(auto_sweeps_where_solutions_are_too_many_to_list),
      cmocka_unit_test(auto_lists_where_a_sweep_would_fill_the_memory),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
