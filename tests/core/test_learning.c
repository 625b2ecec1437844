/* The presolve and `tile-learning`, against `plain` and against sweeps. */
#include "engines/count/plain.h"
#include "engines/deduce/presolve.h"
#include "engines/schedule.h"
#include "model/twins.h"
#include "support/exact_covers.h"
#include "support/lattice_cases.h"
#include "support/planted.h"
#include "support/runs.h"

#include <stdlib.h>
#include <string.h>

static tb_instance random_case(uint64_t *seed, tb_problem problem, int number) {
  if (number % 3 == 0)
    return random_exact_cover(seed, problem, number % 2 ? WITH_ALL_SIDE_ITEMS : number / 6 % 8);
  if (number % 3 == 1)
    return random_puzzle(seed, problem, 4, 4, TB_RANGES | TB_GAPS);
  return random_lattice_puzzle(seed, problem, number / 3 % TB_LATTICES, 12, TB_RANGES | TB_GAPS);
}

typedef struct {
  uint64_t tilings;
  int refuted, shrunk;
} presolve_tally;

static bool count_one(const tb_cover *cover, const tb_move *moves, int32_t count, void *context) {
  (void)cover, (void)moves, (void)count;
  ((presolve_tally *)context)->tilings++;
  return true;
}

static void count_what_is_left(tb_run *run, const tb_instance *instance, void *context) {
  presolve_tally *tally = context;
  tb_task task = tb_task_new(run, tb_cover_new(run, instance, TB_UPRIGHT, true));
  tb_presolve presolve;
  tb_presolve_start(&presolve, &task);
  assert_int_equal(tb_presolve_resume(&presolve, TB_ENDLESS), TB_FINISHED);
  tally->tilings = 0;
  tally->refuted += presolve.is_refuted;
  if (presolve.is_refuted)
    return;
  const tb_cover *left = &tb_presolved_cover(&presolve)->cover;
  tally->shrunk += left->stencil_count < presolve.ledger.matrix.options.count;
  tb_plain_resume(&task, tb_plain_new(left, count_one, tally), TB_ENDLESS);
}

static void assert_presolve_keeps_all(tb_instance instance, presolve_tally *tally) {
  tb_result expected = solve_with(&instance, "plain");
  tb_twins twins;
  assert_true(tb_twins_find(&instance, &twins));
  in_a_run(tb_twins_pooled(&twins), count_what_is_left, tally);
  tb_twins_free(&twins);
  assert_int_equal(tally->tilings, strtoull(expected.lower, NULL, 10));
  tb_result_free(&expected);
  tb_instance_free(&instance);
}

static void the_presolve_keeps_every_tiling(void **state) {
  (void)state;
  uint64_t seed = 41;
  presolve_tally tally = {0};
  for (int i = 0; i < 4000; i++)
    assert_presolve_keeps_all(random_case(&seed, TB_COUNT, i), &tally);
  assert_true(tally.refuted > 400 && tally.shrunk > 200);
}

/* Such boards have doors, and the last piece jumps them. */
static void the_presolve_keeps_every_tiling_of_a_ragged_board(void **state) {
  (void)state;
  static const char *const PIECES[] = {"L3 I3", "L4 T4", "I2", "P5 U5 Y5", "L3 ##.#"};
  uint64_t seed = 42;
  presolve_tally tally = {0};
  for (int i = 0; i < 600; i++) {
    tb_instance instance = rectangle_instance(TB_COUNT, 1, 1, PIECES[i % 5]);
    tb_grid_free(&instance.board);
    instance.board = random_grid(&seed, 5, 6, 80);
    assert_presolve_keeps_all(instance, &tally);
    assert_presolve_keeps_all(planted_instance(&seed, TB_COUNT, 4, 7, PIECES[i % 5]), &tally);
  }
  assert_true(tally.refuted > 100 && tally.shrunk > 300);
}

/* Frees the instance, and returns its result. */
static tb_result assert_agrees(tb_instance instance, const char *other) {
  tb_result expected = solve_with(&instance, other), result = solve_with(&instance, "tile-learning");
  assert_string_equal(result.lower, expected.lower);
  tb_result_free(&expected);
  tb_result_free(&result);
  tb_instance_free(&instance);
  return result;
}

static void small_cases_agree_with_plain(void **state) {
  (void)state;
  uint64_t seed = 43;
  for (int i = 0; i < 4000; i++)
    assert_agrees(random_case(&seed, TB_TILE, i), "plain");
}

/* A nogood that does not follow would lose the few tilings that these have. */
static void planted_tilings_are_found_after_many_conflicts(void **state) {
  (void)state;
  static const char *const PIECES[] = {"T4", "Y5", "F5 W5", "S4 U5"};
  uint64_t seed = 44, most_conflicts = 0;
  for (int i = 0; i < 24; i++) {
    tb_instance instance = planted_instance(&seed, TB_TILE, 22, 22, PIECES[i % 4]);
    tb_result result = solve_with(&instance, "tile-learning");
    assert_string_equal(result.lower, "1");
    most_conflicts = result.prunes > most_conflicts ? result.prunes : most_conflicts;
    tb_result_free(&result);
    tb_instance_free(&instance);
  }
  assert_true(most_conflicts > 3000);
}

static void ranges_of_copies_agree_with_a_memo(void **state) {
  (void)state;
  uint64_t seed = 45;
  int hard_yes = 0, hard_no = 0;
  for (int i = 0; i < 150; i++) {
    tb_instance instance = planted_instance(&seed, TB_TILE, 4, 5, "T4 S4 L4 L3");
    for (int32_t k = 0; k < instance.piece_count; k++)
      instance.pieces[k].copies = k == 0 ? TB_UNLIMITED : random_between(&seed, 1, 2);
    tb_result result = assert_agrees(instance, "memo");
    *(result.witness_state == TB_WITNESS_VALID ? &hard_yes : &hard_no) += result.prunes > 20;
  }
  assert_true(hard_yes > 5 && hard_no > 5);
}

static void assert_refuted(const char *board, const char *pieces, const char *note) {
  tb_instance instance = drawn_instance(TB_TILE, board, pieces);
  tb_result result = solve_with(&instance, "auto");
  assert_string_equal(result.lower, "0");
  assert_string_equal(result.note, note);
  tb_result_free(&result);
  tb_instance_free(&instance);
}

static void a_refutation_says_where(void **state) {
  (void)state;
  assert_refuted("#...../....../....../##.###/#...##", "L3",
                 "forced moves leave no piece for the cell at row 5, column 4");
  assert_refuted(".../.../.../...", "S4 X5 W5 T5",
                 "probing and forced moves leave no piece for the cell at row 1, column 2");
}

/* Both halls are too large to search. */
static void the_areas_beside_a_door_refute_two_halls(void **state) {
  (void)state;
  tb_instance instance = rectangle_instance(TB_TILE, 41, 83, "P5 U5");
  instance.reflect = true;
  for (int32_t row = 0; row < 41; row++)
    instance.board.cells[row * 83 + 41] = row == 20;
  memset(instance.board.cells, 0, 3);
  memset(instance.board.cells + 78, 0, 5);
  tb_result result = solve_request(&instance, "auto", (tb_request){.limits.nodes = 1000000});
  assert_string_equal(result.upper, "0");
  assert_string_equal(
      result.note,
      "no piece on the cell at row 21, column 43 leaves a multiple of 5 cells on each side of it");
  tb_result_free(&result);
  tb_instance_free(&instance);
}

static void auto_counts_a_wide_board_that_probing_cuts_apart(void **state) {
  (void)state;
  uint64_t seed = 46;
  for (int i = 0; i < 6; i++) {
    tb_instance instance = planted_instance(&seed, TB_COUNT, 14, 16, "Y5");
    tb_result result = solve_with(&instance, "auto");
    assert_string_equal(result.engines, "elimination");
    assert_int_equal(result.witness_state, TB_WITNESS_VALID);
    assert_answer(&instance, "dlx", result.lower);
    tb_result_free(&result);
    tb_instance_free(&instance);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_presolve_keeps_every_tiling),
      cmocka_unit_test(the_presolve_keeps_every_tiling_of_a_ragged_board),
      cmocka_unit_test(small_cases_agree_with_plain),
      cmocka_unit_test(planted_tilings_are_found_after_many_conflicts),
      cmocka_unit_test(ranges_of_copies_agree_with_a_memo),
      cmocka_unit_test(a_refutation_says_where),
      cmocka_unit_test(the_areas_beside_a_door_refute_two_halls),
      cmocka_unit_test(auto_counts_a_wide_board_that_probing_cuts_apart),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
