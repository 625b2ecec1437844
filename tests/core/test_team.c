/* Loops that a run's threads share. */
#include "runtime/team.h"
#include "support/cases.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

enum { INDICES = 1000 };

/* A helper gets no core until the test lets it, as if another program had that. */
static struct {
  void *(*start)(void *);
  atomic_bool has_core;
} helper;

static void *start_late(void *argument) {
  while (!helper.has_core)
    sched_yield();
  return helper.start(argument);
}

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker sends the library's calls here. */
int __real_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*start)(void *),
                          void *argument);
int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*start)(void *),
                          void *argument);
int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*start)(void *),
                          void *argument) {
  helper.start = start;
  return __real_pthread_create(thread, attributes, start_late, argument);
}
/* NOLINTEND(bugprone-reserved-identifier) */

static atomic_int calls_by_thread[2], calls_by_index[INDICES];

static void tally(void *subject, size_t index, int32_t thread) {
  (void)subject;
  while (helper.has_core && thread == 0 && calls_by_thread[1] == 0)
    sched_yield();
  calls_by_thread[thread]++;
  calls_by_index[index]++;
}

static void share_twice(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)instance, (void)options;
  tb_loop loop = {.body = tally, .count = INDICES, .threads = 2, .grain = 1};
  tb_share(run, loop);
  helper.has_core = true;
  tb_share(run, loop);
}

static void threads_do_not_wait_for_one_that_has_no_core(void **state) {
  (void)state;
  cpu_set_t usable;
  if (sched_getaffinity(0, sizeof usable, &usable) || CPU_COUNT(&usable) < 2)
    skip();
  const tb_strategy sharer = {
      .abi_version = TB_ABI_VERSION, .name = "sharer", .solve = TB_SOLVES(TB_COUNT, share_twice)};
  tb_instance instance = rectangle_instance(TB_COUNT, 1, 1, "I2");
  tb_result result;
  assert_true(tb_solve(&instance, &(tb_request){.strategy = &sharer, .threads = 2}, &result, NULL));
  assert_in_range(calls_by_thread[1], 1, INDICES);
  for (size_t i = 0; i < INDICES; i++)
    assert_int_equal(calls_by_index[i], 2);
  tb_result_free(&result);
  tb_instance_free(&instance);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(threads_do_not_wait_for_one_that_has_no_core)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
