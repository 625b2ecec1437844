/* Exports of puzzles, through the library. picosat and glpsol must find what brute force does. */
#include "support/brute_force.h"
#include "support/exact_covers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { ROUNDS = 80, MOST_MODELS = 2000 };

static bool write_to_file(const char *bytes, size_t length, void *file) {
  return fwrite(bytes, 1, length, file) == length;
}

/* The number after `mark` in the last line that starts with it, or -1 if none does. */
static long long ask_solver(const tb_instance *instance, const char *format, const char *solver,
                            const char *mark) {
  char path[] = "/tmp/tilebench-export-XXXXXX", line[256];
  FILE *file = fdopen(mkstemp(path), "w");
  assert_non_null(file);
  assert_true(tb_export(instance, format, write_to_file, file, NULL));
  assert_int_equal(fclose(file), 0);
  snprintf(line, sizeof line, "%s %s", solver, path);
  FILE *said = popen(line, "r"); /* NOLINT(cert-env33-c): a fixed command */
  assert_non_null(said);
  long long number = -1;
  while (fgets(line, sizeof line, said))
    if (!strncmp(line, mark, strlen(mark)))
      number = strtoll(line + strlen(mark), NULL, 10);
  pclose(said);
  unlink(path);
  return number;
}

static long long true_answer(const tb_instance *instance) {
  return strtoll(brute_force(instance).digits, NULL, 10);
}

static void models_are_tilings_with_ranges_and_gaps(void **state) {
  (void)state;
  uint64_t seed = 1;
  int with_several = 0;
  for (int round = 0; round < 3 * ROUNDS; round++) {
    tb_instance instance = random_puzzle(&seed, TB_COUNT, 3, 4, TB_RANGES | TB_GAPS);
    long long tilings = true_answer(&instance);
    if (tilings <= MOST_MODELS) {
      assert_int_equal(ask_solver(&instance, "cnf", "picosat --all", "s SOLUTIONS "), tilings);
      with_several += tilings > 1;
    }
    tb_instance_free(&instance);
  }
  assert_true(with_several > ROUNDS / 4);
}

static void the_lp_is_feasible_with_ranges_and_gaps(void **state) {
  (void)state;
  uint64_t seed = 2;
  for (int round = 0; round < ROUNDS; round++) {
    tb_instance instance = random_puzzle(&seed, TB_TILE, 3, 4, TB_RANGES | TB_GAPS);
    const char *mark = true_answer(&instance) ? "Status:     INTEGER OPTIMAL" : "Status:     INTEGER EMPTY";
    assert_int_equal(ask_solver(&instance, "lp", "glpsol -o /dev/stdout --lp", mark), 0);
    tb_instance_free(&instance);
  }
}

static void the_optimum_has_the_worths(void **state) {
  (void)state;
  uint64_t seed = 3;
  for (int round = 0; round < ROUNDS; round++) {
    tb_instance instance = random_puzzle(&seed, TB_PACK, 4, 4, TB_WORTHS);
    assert_int_equal(ask_solver(&instance, "lp", "glpsol -o /dev/stdout --lp", "Objective:  worth = "),
                     true_answer(&instance));
    tb_instance_free(&instance);
  }
}

static void models_are_solutions_with_ranges_and_colours(void **state) {
  (void)state;
  uint64_t seed = 4;
  int with_several = 0;
  for (int round = 0; round < 3 * ROUNDS; round++) {
    tb_instance instance = random_exact_cover(&seed, TB_COUNT, WITH_ALL_SIDE_ITEMS);
    long long solutions = try_every_subset(&instance);
    assert_int_equal(ask_solver(&instance, "cnf", "picosat --all", "s SOLUTIONS "), solutions);
    with_several += solutions > 1 && instance.exact_cover->colour_count > 1;
    tb_instance_free(&instance);
  }
  assert_true(with_several > ROUNDS / 4);
}

static void the_lp_knows_ranges_and_colours(void **state) {
  (void)state;
  uint64_t seed = 5;
  for (int round = 0; round < 2 * ROUNDS; round++) {
    tb_instance instance = random_exact_cover(&seed, round % 2 ? TB_TILE : TB_PACK, WITH_ALL_SIDE_ITEMS);
    long long answer = try_every_subset(&instance);
    const char *mark = instance.problem == TB_PACK ? "Objective:  worth = "
                       : answer                    ? "Status:     INTEGER OPTIMAL"
                                                   : "Status:     INTEGER EMPTY";
    assert_int_equal(ask_solver(&instance, "lp", "glpsol -o /dev/stdout --lp", mark),
                     instance.problem == TB_PACK ? answer : 0);
    tb_instance_free(&instance);
  }
}

static void an_exact_cover_keeps_its_text_in_dlx(void **state) {
  (void)state;
  enum { OPTIONS = 5000 }; /* more than a buffer holds */
  char *given, *written;
  size_t length;
  FILE *out = open_memstream(&given, &length);
  fputs("100%s 0:2|b | s\ns\n", out);
  for (int i = 0; i < OPTIONS; i++)
    fprintf(out, "100%%s b s:%d\n", i);
  fclose(out);
  tb_instance instance = dlx_instance(TB_COUNT, given);
  out = open_memstream(&written, &length);
  assert_true(tb_export(&instance, "dlx", write_to_file, out, NULL));
  fclose(out);
  assert_int_equal(written[0], '|');
  assert_string_equal(strchr(written, '\n') + 1, given);
  tb_instance_free(&instance);
  free(given);
  free(written);
}

static void ranges_are_multiplicities_in_dlx(void **state) {
  (void)state;
  tb_instance instance = rectangle_instance(TB_TILE, 1, 5, "I2 I3 I4");
  assert_true(tb_piece_set_range(&instance, 0, 1, TB_UNLIMITED) && tb_piece_set_range(&instance, 1, 0, 1) &&
              tb_piece_set_range(&instance, 2, 0, 3) && tb_instance_set_gaps(&instance, true));
  char *dlx;
  size_t length;
  FILE *file = open_memstream(&dlx, &length);
  assert_true(tb_export(&instance, "dlx", write_to_file, file, NULL));
  assert_int_equal(fclose(file), 0);
  assert_non_null(strstr(dlx, "\n0,0 0,1 0,2 0,3 0,4 1:2|p1 0:3|p3 | p2\n0,0 0,1 p1\n0,0 0,1 0,2 p2\n"));
  assert_non_null(strstr(dlx, "| option 4: a gap on (0,0)\n"));
  assert_non_null(strstr(dlx, "\n0,0\n"));
  free(dlx);
  tb_instance_free(&instance);
}

static bool refuse_bytes(const char *bytes, size_t length, void *calls) {
  (void)bytes, (void)length;
  ++*(int *)calls;
  return false;
}

static void a_writer_that_fails_is_not_called_again(void **state) {
  (void)state;
  tb_instance instance = rectangle_instance(TB_COUNT, 30, 30, "L3");
  int calls = 0;
  assert_false(tb_export(&instance, "cnf", refuse_bytes, &calls, NULL));
  assert_int_equal(calls, 1);
  tb_instance_free(&instance);
}

static void distinct_is_refused_by_name(void **state) {
  (void)state;
  tb_instance instance = rectangle_instance(TB_COUNT, 2, 3, "L3");
  assert_true(tb_instance_set_distinct(&instance, true));
  int calls = 0;
  tb_error error;
  assert_false(tb_export(&instance, "dlx", refuse_bytes, &calls, &error));
  assert_non_null(strstr(error.message, "'distinct' cannot be written as dlx"));
  assert_int_equal(calls, 0);
  tb_instance_free(&instance);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(models_are_tilings_with_ranges_and_gaps),
      cmocka_unit_test(the_lp_is_feasible_with_ranges_and_gaps),
      cmocka_unit_test(the_optimum_has_the_worths),
      cmocka_unit_test(models_are_solutions_with_ranges_and_colours),
      cmocka_unit_test(the_lp_knows_ranges_and_colours),
      cmocka_unit_test(an_exact_cover_keeps_its_text_in_dlx),
      cmocka_unit_test(ranges_are_multiplicities_in_dlx),
      cmocka_unit_test(a_writer_that_fails_is_not_called_again),
      cmocka_unit_test(distinct_is_refused_by_name),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
