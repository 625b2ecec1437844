/* `elimination`, against `plain` and against sweeps. */
#include "engines/count/presolved.h"
#include "runtime/numbers.h"
#include "support/exact_covers.h"
#include "support/lattice_cases.h"
#include "support/planted.h"
#include "support/runs.h"

#include <string.h>

static const tb_problem PROBLEMS[] = {TB_COUNT, TB_TILE, TB_PACK};

/* Frees the instance. */
static void assert_agrees(tb_instance instance, const char *other) {
  tb_result expected = solve_with(&instance, other), result = solve_with(&instance, "elimination");
  assert_string_equal(result.lower, expected.lower);
  assert_true(result.witness_state == TB_WITNESS_VALID || !strcmp(result.lower, "0"));
  tb_result_free(&expected);
  tb_result_free(&result);
  tb_instance_free(&instance);
}

static void small_cases_agree_with_plain(void **state) {
  (void)state;
  uint64_t seed = 51;
  for (int i = 0; i < 3000; i++) {
    tb_problem problem = PROBLEMS[i % 3];
    assert_agrees(random_exact_cover(&seed, problem, i / 3 % 4), "plain");
    assert_agrees(
        random_lattice_puzzle(&seed, problem, i / 3 % TB_LATTICES, 10, TB_RANGES | TB_GAPS | TB_WORTHS),
        "plain");
  }
}

static void classes_agree_with_a_sweep(void **state) {
  (void)state;
  uint64_t seed = 52;
  for (int i = 0; i < 400; i++) {
    assert_agrees(random_lattice_puzzle(&seed, TB_COUNT, i % TB_LATTICES, 12, ~0U), "count-frontier");
    assert_agrees(random_puzzle(&seed, TB_COUNT, 4, 4, TB_RANGES | TB_GAPS | TB_DISTINCT), "count-frontier");
  }
}

/* The counts take several limbs on both sides of a join. */
static void mazes_agree_with_a_sweep(void **state) {
  (void)state;
  uint64_t seed = 53;
  for (int i = 0; i < 4; i++) {
    assert_agrees(maze_instance(&seed, TB_COUNT, 5, 2, "I1 I2 L3"), "count-frontier");
    assert_agrees(maze_instance(&seed, TB_PACK, 5, 2, "T4 L3"), "pack-pincer");
  }
  assert_agrees(rectangle_instance(TB_COUNT, 3, 300, "I1 I2 L3"), "count-frontier");
}

/* Bars of 40 and 100 have 79 and 199 cells within their reach. */
static void keys_of_several_words_agree_with_a_memo(void **state) {
  (void)state;
  for (size_t length = 40; length <= 100; length += 60) {
    char pieces[128] = "I1 ";
    memset(pieces + strlen(pieces), '#', length);
    assert_agrees(rectangle_instance(TB_COUNT, 1, 500, pieces), "memo");
  }
}

static void auto_takes_a_maze_that_no_sweep_could(void **state) {
  (void)state;
  uint64_t seed = 54;
  for (size_t i = 0; i < 3; i += 2) {
    tb_instance instance = maze_instance(&seed, PROBLEMS[i], 20, 2, i ? "T4" : "I2 L3");
    tb_result result = solve_request(&instance, "auto", (tb_request){.limits.nodes = 3000000});
    assert_int_equal(result.status, TB_SOLVED);
    assert_non_null(strstr(result.engines, "elimination"));
    tb_result_free(&result);
    tb_instance_free(&instance);
  }
}

enum { MOST_TILINGS = 400, DRAWS_A_TILING = 50 };

static uint64_t hash_of_next(const tb_cover *cover, tb_presolved_tilings *tilings, uint64_t *random,
                             uint64_t number) {
  tb_move moves[256];
  uint64_t hash = 0;
  int32_t cells = 0;
  for (int32_t i = 0, count = tb_presolved_tiling(tilings, random, number, moves); i < count; i++) {
    hash += tb_mix((uint64_t)moves[i].anchor << 32 | (uint64_t)moves[i].stencil);
    cells += cover->stencils[moves[i].stencil].size;
  }
  assert_int_equal(cells, cover->cell_count);
  return hash;
}

static size_t place_of(uint64_t hash, const uint64_t *hashes, size_t count) {
  size_t place = 0;
  while (place < count && hashes[place] != hash)
    place++;
  return place;
}

/* Adds the tilings that it has checked to the context. */
static void check_numbers_and_draws(tb_run *run, const tb_instance *instance, void *context) {
  const tb_cover *cover = tb_cover_new(run, instance, TB_UPRIGHT, true);
  tb_tilings total;
  tb_presolved_tilings *tilings = tb_number_presolved(cover, &total);
  assert_non_null(tilings);
  uint64_t count = total.limbs[0], hashes[MOST_TILINGS], draws[MOST_TILINGS + 1] = {0}, random = 1;
  if (count > MOST_TILINGS)
    return;
  for (uint64_t number = 0; number < count; number++) {
    hashes[number] = hash_of_next(cover, tilings, NULL, number);
    assert_int_equal(place_of(hashes[number], hashes, number), number);
  }
  for (uint64_t i = 0; i < DRAWS_A_TILING * count; i++)
    draws[place_of(hash_of_next(cover, tilings, &random, 0), hashes, count)]++;
  assert_int_equal(draws[count], 0);
  for (uint64_t number = 0; number < count; number++)
    assert_in_range(draws[number], DRAWS_A_TILING / 2, 2 * DRAWS_A_TILING);
  *(uint64_t *)context += count;
}

static void each_tiling_has_one_number_and_the_same_chance(void **state) {
  (void)state;
  uint64_t seed = 55, checked = 0;
  for (int i = 0; i < 20 && checked < 100; i++) {
    tb_instance instance = planted_instance(&seed, TB_COUNT, 14, 16, "Y5");
    in_a_run(&instance, check_numbers_and_draws, &checked);
    tb_instance_free(&instance);
  }
  assert_true(checked >= 100);
}

static void a_wide_board_ends_at_the_memory_limit(void **state) {
  (void)state;
  enum { BYTES = 4 << 20 };
  tb_instance instance = rectangle_instance(TB_COUNT, 30, 30, "I1 I2");
  tb_result result = solve_request(&instance, "elimination", (tb_request){.limits.memory_bytes = BYTES});
  assert_int_equal(result.status, TB_MEMORY_LIMIT);
  assert_true(result.peak_bytes <= BYTES);
  assert_null(result.upper);
  tb_result_free(&result);
  tb_instance_free(&instance);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(small_cases_agree_with_plain),
      cmocka_unit_test(classes_agree_with_a_sweep),
      cmocka_unit_test(mazes_agree_with_a_sweep),
      cmocka_unit_test(keys_of_several_words_agree_with_a_memo),
      cmocka_unit_test(auto_takes_a_maze_that_no_sweep_could),
      cmocka_unit_test(each_tiling_has_one_number_and_the_same_chance),
      cmocka_unit_test(a_wide_board_ends_at_the_memory_limit),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
