/* The count engines on covers that never were a grid. */
#include "count_engines.h"
#include "support/exact_covers.h"

#include <gmp.h>
#include <stdio.h>
#include <stdlib.h>

enum { FRONTIER, BLOCKS, MEET, STRATEGY_COUNT };
static const char *const STRATEGIES[] = {"count-frontier", "count-blocks", "count-meet"};

/* Counts in `solved` each strategy that took it. Blocks and meet, whose keys are short, may refuse. */
static void assert_count(const tb_instance *instance, const char *answer, int32_t threads, int *solved) {
  for (int i = 0; i < STRATEGY_COUNT; i++) {
    tb_result result = solve_request(instance, STRATEGIES[i], (tb_request){.threads = threads});
    if (result.status != TB_UNSUPPORTED || i == FRONTIER) {
      assert_int_equal(result.status, TB_SOLVED);
      assert_string_equal(result.lower, answer);
      assert_int_equal(result.witness_state, strcmp(answer, "0") ? TB_WITNESS_VALID : TB_WITNESS_NONE);
      solved[i]++;
    }
    tb_result_free(&result);
  }
}

static void small_covers_agree_with_brute_force(void **state) {
  (void)state;
  enum { ROUNDS = 3000 };
  uint64_t seed = 1;
  int solved[STRATEGY_COUNT] = {0}, with_solutions = 0;
  for (int round = 0; round < ROUNDS; round++) {
    tb_instance instance = random_exact_cover(&seed, TB_COUNT, 0);
    char answer[24];
    snprintf(answer, sizeof answer, "%lld", (long long)try_every_subset(&instance));
    assert_count(&instance, answer, 1, solved);
    with_solutions += strcmp(answer, "0") != 0;
    tb_instance_free(&instance);
  }
  assert_true(solved[BLOCKS] == ROUNDS && solved[MEET] == ROUNDS);
  assert_in_range(with_solutions, ROUNDS / 3, ROUNDS - ROUNDS / 10);
}

typedef struct {
  FILE *out;
  char *text;
  size_t length;
} cover_text;

static void start_cover(cover_text *cover, int32_t items) {
  cover->out = open_memstream(&cover->text, &cover->length);
  for (int32_t item = 0; item < items; item++)
    fprintf(cover->out, "i%d ", item);
}

static void write_option(cover_text *cover, const int32_t *items, int32_t size, int32_t times) {
  for (; times > 0; times--)
    for (int32_t i = 0; i < size; i++)
      fprintf(cover->out, "%si%d", i == 0 ? "\n" : " ", items[i]);
}

static tb_instance finish_cover(cover_text *cover) {
  fclose(cover->out);
  tb_instance instance = dlx_instance(TB_COUNT, cover->text);
  free(cover->text);
  return instance;
}

/* The items stand in a row, which is shuffled over distances of up to `reach`. The options are stretches of
 * that row, from a few ways to cut it up. Some come twice, and a few are lost. */
static tb_instance cut_row(uint64_t *seed, int32_t items, int32_t reach) {
  enum { MOST_ITEMS = 200, CUTS = 3 };
  int32_t row[MOST_ITEMS];
  for (int32_t i = 0; i < items; i++) {
    int32_t other = random_between(seed, i > reach ? i - reach : 0, i);
    row[i] = i;
    row[i] = row[other];
    row[other] = i;
  }
  cover_text cover;
  start_cover(&cover, items);
  for (int cut = 0; cut < CUTS; cut++)
    for (int32_t first = 0, end; first < items; first = end) {
      end = first + random_between(seed, 1, 1 + items / 6);
      end = end < items ? end : items;
      int32_t luck = random_between(seed, 0, 9);
      write_option(&cover, row + first, end - first, luck == 0 ? 0 : luck < 3 ? 2 : 1);
    }
  return finish_cover(&cover);
}

static void options_of_any_reach_agree_with_dlx(void **state) {
  (void)state;
  enum { ROUNDS = 600 };
  uint64_t seed = 2;
  int solved[STRATEGY_COUNT] = {0}, with_solutions = 0;
  for (int round = 0; round < ROUNDS; round++) {
    int32_t items = round % 2 ? random_between(&seed, 60, 68) : random_between(&seed, 10, 200);
    tb_instance instance = cut_row(&seed, items, round % 3 ? items : 4);
    tb_result expected = solve_with(&instance, "dlx");
    assert_count(&instance, expected.lower, 1 + round % 5 / 4, solved);
    with_solutions += strcmp(expected.lower, "0") != 0;
    tb_result_free(&expected);
    tb_instance_free(&instance);
  }
  assert_in_range(solved[BLOCKS], ROUNDS - ROUNDS / 10, ROUNDS - 1);
  assert_in_range(solved[MEET], ROUNDS - ROUNDS / 10, ROUNDS - 1);
  assert_in_range(with_solutions, ROUNDS / 2, ROUNDS - 1);
}

/* Frees both. */
static void assert_big_count(tb_instance instance, mpz_t answer, int32_t threads, bool by_blocks) {
  int solved[STRATEGY_COUNT] = {0};
  char *digits = mpz_get_str(NULL, 10, answer);
  assert_count(&instance, digits, threads, solved);
  assert_int_equal(solved[BLOCKS], by_blocks);
  free(digits);
  mpz_clear(answer);
  tb_instance_free(&instance);
}

/* On a path, each item may be alone in so many ways, or pair with the next. */
static void repeated_options_all_count(void **state) {
  (void)state;
  static const struct { int32_t items, ways; } CASES[] = {{300, 1}, {100, 65}, {6, 70000}};
  for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
    cover_text cover;
    start_cover(&cover, CASES[i].items);
    mpz_t count, earlier;
    mpz_init_set_ui(count, 1);
    mpz_init(earlier);
    for (int32_t item = 0; item < CASES[i].items; item++) {
      write_option(&cover, &item, 1, CASES[i].ways);
      write_option(&cover, (int32_t[]){item - 1, item}, 2, item > 0);
      mpz_addmul_ui(earlier, count, (unsigned long)CASES[i].ways);
      mpz_swap(earlier, count);
    }
    mpz_clear(earlier);
    assert_big_count(finish_cover(&cover), count, 1, CASES[i].ways < 1 << 16);
  }
}

/* The permutations of 16 things. Their buckets are large enough for pattern tables and for threads. */
static void dense_covers_are_counted(void **state) {
  (void)state;
  enum { THINGS = 16 };
  for (int32_t threads = 1; threads <= 3; threads += 2) {
    cover_text cover;
    start_cover(&cover, 2 * THINGS);
    for (int32_t i = 0; i < THINGS * THINGS; i++)
      write_option(&cover, (int32_t[]){i / THINGS, THINGS + i % THINGS}, 2, 1);
    mpz_t count;
    mpz_init(count);
    mpz_fac_ui(count, THINGS);
    assert_big_count(finish_cover(&cover), count, threads, true);
  }
}

static void what_they_do_not_know_is_refused(void **state) {
  (void)state;
  for (int i = BLOCKS; i <= MEET; i++) {
    assert_refused(STRATEGIES[i], dlx_instance(TB_COUNT, "a b | s\na s\nb s\n"));
    assert_refused(STRATEGIES[i], dlx_instance(TB_COUNT, "a 2|b\na b\nb\n"));
  }
  assert_refused("count-tensor", dlx_instance(TB_COUNT, "a b\na b\n"));
  assert_refused("count-determinant", dlx_instance(TB_COUNT, "a b c\na b c\n"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(small_covers_agree_with_brute_force),
      cmocka_unit_test(options_of_any_reach_agree_with_dlx),
      cmocka_unit_test(repeated_options_all_count),
      cmocka_unit_test(dense_covers_are_counted),
      cmocka_unit_test(what_they_do_not_know_is_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
