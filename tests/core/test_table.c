/* The exact index, and the table that forgets. */
#include "runtime/table.h"
#include "support/cases.h"

enum { KEYS = 3000, KEY_WORDS = 3 };

static void run_as_solver(tb_solver *solver, uint64_t memory_bytes, tb_status expected) {
  const tb_strategy strategy = {
      .abi_version = TB_ABI_VERSION, .name = "test", .solve = {[TB_COUNT] = solver}};
  tb_instance instance = rectangle_instance(TB_COUNT, 1, 1, "I2");
  tb_request request = {.strategy = &strategy, .limits.memory_bytes = memory_bytes};
  tb_result result;
  assert_true(tb_solve(&instance, &request, &result, NULL));
  assert_int_equal(result.status, expected);
  tb_result_free(&result);
  tb_instance_free(&instance);
}

typedef struct {
  uint64_t words[KEY_WORDS];
} long_key;

/* Many of them differ in one word alone. */
static long_key key_of(uint64_t number) {
  return (long_key){{1 + number % 7, number / 7 % 11 << 60, number / 77}};
}

static void add_key(tb_index *index, uint64_t number) {
  assert_int_equal(tb_index_add(index, key_of(number).words), number);
  tb_index_record(index, number)[KEY_WORDS] = ~number;
}

static void assert_holds_its_keys(const tb_index *index) {
  for (uint64_t number = 0; number < index->count; number++) {
    const uint64_t *value = tb_index_find(index, key_of(number).words);
    assert_non_null(value);
    assert_int_equal(*value, ~number);
  }
  assert_null(tb_index_find(index, key_of(index->count).words));
}

static void fill_and_empty(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)instance, (void)options;
  tb_index index = {.key_words = KEY_WORDS, .value_words = 1};
  assert_holds_its_keys(&index);
  for (uint64_t number = 0; number < KEYS; number++) {
    tb_index_reserve(run, &index, 1);
    add_key(&index, number);
    assert_int_equal(tb_index_add(&index, key_of(number / 2).words), number / 2);
  }
  assert_int_equal(index.count, KEYS);
  assert_holds_its_keys(&index);

  tb_index_reset(run, &index, 1);
  assert_null(tb_index_find(&index, key_of(0).words));
  add_key(&index, 0);
  assert_holds_its_keys(&index);
}

static void an_index_numbers_keys_as_they_come(void **state) {
  (void)state;
  run_as_solver(fill_and_empty, 0, TB_SOLVED);
}

static void fill_all_memory(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)instance, (void)options;
  tb_index index = {.key_words = KEY_WORDS, .value_words = 1};
  while (index.count < index.room || tb_index_try_grow(run, &index, 1))
    add_key(&index, index.count);
  assert_in_range(index.count, 100, KEYS);
  assert_holds_its_keys(&index);
  assert_false(tb_stopped(run));
  tb_index_reserve(run, &index, 1);
  fail();
}

static void an_index_that_cannot_grow_keeps_its_keys(void **state) {
  (void)state;
  run_as_solver(fill_all_memory, 64 << 10, TB_MEMORY_LIMIT);
}

static void overfill_a_table(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)instance, (void)options;
  enum { SLOTS = 512 };
  tb_table table = tb_table_new(run, KEY_WORDS, 1, sizeof(uint64_t) * (KEY_WORDS + 1) * SLOTS);
  for (uint64_t number = 0; number < KEYS; number++)
    *tb_table_put(&table, key_of(number).words) = ~number;
  int kept = 0;
  for (uint64_t number = 0; number < KEYS; number++) {
    const uint64_t *value = tb_table_find(&table, key_of(number).words);
    assert_true(!value || *value == ~number);
    kept += value != NULL;
  }
  assert_in_range(kept, SLOTS - SLOTS / 8, SLOTS + SLOTS / 8);
  assert_non_null(tb_table_find(&table, key_of(KEYS - 1).words));
}

static void a_full_table_forgets_but_never_errs(void **state) {
  (void)state;
  run_as_solver(overfill_a_table, 0, TB_SOLVED);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_index_numbers_keys_as_they_come),
      cmocka_unit_test(an_index_that_cannot_grow_keeps_its_keys),
      cmocka_unit_test(a_full_table_forgets_but_never_errs),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
