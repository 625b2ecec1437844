/* A few pieces among gaps. */
#include "support/lattice_cases.h"

#include <stdlib.h>
#include <string.h>

static const char ENGINE[] = "count-pieces";

/* So that the copies add up to at most so many. */
static void limit_copies(uint64_t *seed, tb_instance *instance, int32_t first, int32_t left) {
  for (int32_t piece = first; piece < instance->piece_count; piece++) {
    int32_t most = random_between(seed, 1, left - (instance->piece_count - piece - 1));
    int32_t least = random_between(seed, 0, 2) ? most : random_between(seed, 0, most);
    assert_true(tb_piece_set_range(instance, piece, least, most));
    left -= most;
  }
}

/* Returns whether the engine took it, and found many tilings. */
static bool agrees_with(const char *rival, tb_instance instance) {
  tb_result result = solve_request(&instance, ENGINE, (tb_request){0});
  bool has_many = result.status == TB_SOLVED && strlen(result.lower) > 1;
  if (result.status != TB_UNSUPPORTED) {
    tb_result expected = solve_with(&instance, rival);
    assert_int_equal(result.status, TB_SOLVED);
    assert_string_equal(result.lower, expected.lower);
    assert_int_equal(result.witness_state, expected.witness_state);
    tb_result_free(&expected);
  }
  tb_result_free(&result);
  tb_instance_free(&instance);
  return has_many;
}

static void it_agrees_with_plain_on_every_lattice(void **state) {
  (void)state;
  uint64_t seed = 61;
  int several = 0;
  for (int i = 0; i < 1500; i++) {
    tb_instance instance = i % 2 ? random_puzzle(&seed, TB_COUNT, 4, 4, 0)
                                 : random_lattice_puzzle(&seed, TB_COUNT, i / 2 % TB_LATTICES, 14, 0);
    assert_true(tb_instance_set_gaps(&instance, true));
    limit_copies(&seed, &instance, 0, instance.piece_count + 3);
    several += agrees_with("plain", instance);
  }
  assert_true(several > 200);
}

/* These have placements that are far apart, and sets of several words. */
static void it_agrees_with_a_sweep_on_larger_boards(void **state) {
  (void)state;
  static const char *const SETS[] = {"I1 L3 T4", "I1 I2 I3 L4", "I1 #.# O4"};
  uint64_t seed = 62;
  int several = 0;
  for (int i = 0; i < 60; i++) {
    tb_instance instance = rectangle_instance(TB_COUNT, 5 + i % 2, random_between(&seed, 5, 9), SETS[i % 3]);
    instance.board.cells[random_between(&seed, 0, 24)] = i % 4 > 0;
    assert_true(tb_instance_set_distinct(&instance, i % 5 == 0));
    limit_copies(&seed, &instance, 1, 5);
    several += agrees_with("count-frontier", instance);
  }
  assert_true(several > 50);
}

static void auto_takes_it_on_a_wide_board(void **state) {
  (void)state;
  tb_instance instance = rectangle_instance(TB_COUNT, 20, 20, "I1 F5 L5 W5");
  instance.reflect = true;
  for (int32_t piece = 1; piece < instance.piece_count; piece++)
    instance.pieces[piece].copies = 1;
  tb_result result = solve_with(&instance, "auto");
  assert_string_equal(result.lower, "7600735976");
  assert_int_equal(result.witness_state, TB_WITNESS_VALID);
  assert_non_null(strstr(result.engines, ENGINE));
  tb_result_free(&result);
  tb_instance_free(&instance);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(it_agrees_with_plain_on_every_lattice),
      cmocka_unit_test(it_agrees_with_a_sweep_on_larger_boards),
      cmocka_unit_test(auto_takes_it_on_a_wide_board),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
