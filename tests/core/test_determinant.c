/* Domino tilings as a determinant. */
#include "engines/count/pairs/sampler.h"
#include "runtime/numbers.h"
#include "runtime/residues.h"
#include "support/exact_covers.h"
#include "support/lattice_cases.h"
#include "support/runs.h"

#include <gmp.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char ENGINE[] = "count-determinant";

/* Holes of every size and parity, from a board that keeps a tiling: most random holes would leave none. */
static tb_instance board_with_holes(uint64_t *seed, int32_t height, int32_t width) {
  tb_instance instance = rectangle_instance(TB_COUNT, height, width, "I2");
  for (int32_t holes = random_between(seed, 0, height * width / 6); holes > 0; holes--)
    for (int32_t colour = 0; colour < 2; colour++) {
      int32_t row = random_between(seed, 0, height - 1), col = random_between(seed, 0, width - 1);
      if ((row + col) % 2 != colour)
        col += col > 0 ? -1 : width > 1;
      instance.board.cells[row * width + col] = 0;
    }
  return instance;
}

static void it_agrees_with_the_ladder_on_boards_with_holes(void **state) {
  (void)state;
  uint64_t seed = 16;
  int several = 0;
  for (int i = 0; i < 3000; i++) {
    tb_instance instance =
        board_with_holes(&seed, random_between(&seed, 1, 11), random_between(&seed, 1, 11));
    tb_result ladder = solve_with(&instance, tb_grid_count(&instance.board) < 30 ? "plain" : "memo");
    tb_result result = solve_with(&instance, ENGINE);
    assert_string_equal(result.lower, ladder.lower);
    assert_int_equal(result.witness_state, ladder.witness_state);
    several += strlen(result.lower) > 1;
    tb_result_free(&ladder);
    tb_result_free(&result);
    tb_instance_free(&instance);
  }
  assert_true(several > 400);
}

/* Returns whether it has many tilings. */
static bool agrees_with(const char *rival, tb_instance instance) {
  tb_result expected = solve_with(&instance, rival), result = solve_with(&instance, ENGINE);
  assert_string_equal(result.lower, expected.lower);
  assert_int_equal(result.witness_state, expected.witness_state);
  bool has_many = strlen(result.lower) > 1;
  tb_result_free(&expected);
  tb_result_free(&result);
  tb_instance_free(&instance);
  return has_many;
}

/* Blocks a cell and its images, under the turns and mirrors that the bits of `symmetries` stand for. */
static void block_orbit(tb_grid *board, int32_t row, int32_t col, int32_t symmetries) {
  if (!board->cells[row * board->width + col])
    return;
  board->cells[row * board->width + col] = 0;
  int32_t far_row = board->height - 1 - row, far_col = board->width - 1 - col;
  const tb_cell images[] = {{row, far_col}, {far_row, col}, {far_row, far_col}, {col, far_row}, {col, row}};
  for (int i = 0; i < (board->height == board->width ? 5 : 3); i++)
    if (symmetries >> i & 1)
      block_orbit(board, images[i].row, images[i].col, symmetries);
}

static void it_counts_classes_whatever_the_copies_say(void **state) {
  (void)state;
  uint64_t seed = 17;
  int several = 0;
  for (int i = 0; i < 1200; i++) {
    int32_t height = random_between(&seed, 2, 9), width = i % 2 ? height : random_between(&seed, 2, 9);
    tb_instance instance = rectangle_instance(TB_COUNT, height, width, i % 6 == 1 ? "I2 I1 L3" : "I2");
    int32_t symmetries = random_between(&seed, 1, 31);
    for (int32_t holes = random_between(&seed, 0, 3); holes > 0; holes--) {
      int32_t row = random_between(&seed, 0, height - 1);
      block_orbit(&instance.board, row, random_between(&seed, 0, width - 1), symmetries);
    }
    assert_true(tb_instance_set_distinct(&instance, true));
    if (i % 3 == 1)
      instance.pieces[0].copies = (int32_t)tb_grid_count(&instance.board) / 2;
    if (tb_grid_count(&instance.board) % 2 == 1) /* or the others would have room */
      for (int32_t piece = 1; piece < instance.piece_count; piece++)
        instance.pieces[piece].copies = 0;
    if (i % 3 == 2)
      assert_true(tb_piece_set_range(&instance, 0, 0, 50));
    several += agrees_with("count-frontier", instance);
  }
  assert_true(several > 200);
}

static void it_counts_lozenges_and_pairs_of_hexagons(void **state) {
  (void)state;
  uint64_t seed = 18;
  int several = 0;
  for (int i = 0; i < 400; i++) {
    tb_point sides = {1, random_between(&seed, 2, 6), 0};
    sides.col = random_between(&seed, 2, 6);
    tb_instance instance = box_instance(TB_COUNT, i % 2 ? TB_HEX : TB_TRIANGLE, sides);
    add_points(&instance, (tb_point[]){{0, 0, 0}, {0, 0, 1}}, 2, TB_UNLIMITED);
    int32_t cells = instance.board.height * instance.board.width;
    instance.board.cells[0] = instance.board.cells[cells - 1] = 0;
    for (int32_t holes = i % 3; holes > 0; holes--)
      instance.board.cells[random_between(&seed, 0, cells - 1)] = 0;
    assert_true(tb_instance_set_distinct(&instance, i % 4 < 2));
    several += agrees_with("count-frontier", instance);
  }
  assert_true(several > 30);
}

enum { MOST_ITEMS = 20 };

/* Some edges, a few of them twice, of a grid with one diagonal in each square, whose items come in any order.
 * Then so many more edges, anywhere. */
static tb_instance scrambled_mesh(uint64_t *seed, int32_t height, int32_t width, int32_t strays) {
  int32_t names[MOST_ITEMS] = {0}, count = height * width;
  char text[4096], *end = text;
  for (int32_t i = 0; i < count; i++) {
    int32_t other = random_between(seed, 0, i);
    names[i] = names[other];
    names[other] = i;
    end += sprintf(end, "v%d ", i);
  }
  for (int32_t i = 0; i < count; i++) {
    bool has_right = i % width < width - 1, has_below = i + width < count;
    const int32_t steps[] = {has_right, has_below * width, has_right * has_below * (width + 1)};
    for (int k = 0; k < 3; k++)
      for (int32_t times = (random_between(seed, 0, 9) + 7) / 8; steps[k] && times > 0; times--)
        end += sprintf(end, "\nv%d v%d", names[i], names[i + steps[k]]);
  }
  for (; strays > 0; strays--) {
    int32_t from = random_between(seed, 0, count - 2);
    end += sprintf(end, "\nv%d v%d", from, random_between(seed, from + 1, count - 1));
  }
  return dlx_instance(TB_COUNT, text);
}

static void it_takes_every_planar_cover_and_is_never_wrong_on_another(void **state) {
  (void)state;
  uint64_t seed = 19;
  int refused = 0, several = 0;
  for (int i = 0; i < 3000; i++) {
    tb_instance instance = scrambled_mesh(&seed, 4, 2 + i / 4 % 3, i % 4);
    tb_result result = solve_request(&instance, ENGINE, (tb_request){0});
    if (result.status == TB_UNSUPPORTED && i % 4 > 0) {
      refused++;
      tb_instance_free(&instance);
    } else {
      several += agrees_with("plain", instance);
    }
    tb_result_free(&result);
  }
  assert_true(refused > 300 && several > 500);
}

enum { DRAWS_EACH = 30 };

static int lower_first(const void *left, const void *right) {
  uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
  return (a > b) - (a < b);
}

/* Every tiling must be drawn, and Pearson's statistic must lie within six standard deviations. */
static void draw_many(tb_run *run, const tb_instance *instance, void *context) {
  size_t tilings = *(size_t *)context, draws = DRAWS_EACH * tilings, seen = 0;
  const tb_cover *cover = tb_cover_new(run, instance, 0, true);
  tb_drawer *drawer = tb_pair_drawer(cover, 0);
  uint64_t *hashes = TB_NEW(run, uint64_t, draws), random = tilings;
  tb_move *moves = TB_NEW(run, tb_move, cover->cell_count);
  for (size_t i = 0; i < draws; i++) {
    assert_int_equal(drawer->draw(drawer, &random, moves), cover->cell_count / 2);
    for (int32_t k = 0; k < cover->cell_count / 2; k++)
      hashes[i] += tb_mix((uint64_t)(moves[k].anchor + 1) << 32 | (uint64_t)moves[k].stencil);
  }
  qsort(hashes, draws, sizeof *hashes, lower_first);
  double statistic = 0;
  for (size_t first = 0, end = 0; first < draws; first = end, seen++) {
    while (end < draws && hashes[end] == hashes[first])
      end++;
    statistic += pow((double)(end - first) - DRAWS_EACH, 2) / DRAWS_EACH;
  }
  assert_int_equal(seen, tilings);
  assert_true(statistic <= (double)tilings + 6 * sqrt(2 * (double)tilings) + 6);
}

static void its_draws_are_uniform(void **state) {
  (void)state;
  uint64_t seed = 20;
  for (int sampled = 0; sampled < 12;) {
    tb_instance instance = sampled % 2 ? board_with_holes(&seed, 5, 6) : scrambled_mesh(&seed, 3, 4, 0);
    tb_result counted = solve_with(&instance, "plain");
    size_t tilings = strtoull(counted.lower, NULL, 10);
    if (tilings > 5 && tilings < 80) {
      in_a_run(&instance, draw_many, &tilings);
      sampled++;
    }
    tb_result_free(&counted);
    tb_instance_free(&instance);
  }
}

/* The Aztec diamond of order k has 2^(k(k+1)/2) tilings (Elkies, Kuperberg, Larsen and Propp). */
static void threads_and_other_primes_count_an_aztec_diamond(void **state) {
  (void)state;
  enum { ORDER = 30, SIDE = 2 * ORDER };
  tb_instance instance = rectangle_instance(TB_COUNT, SIDE, SIDE, "I2");
  for (int32_t i = 0; i < SIDE * SIDE; i++)
    instance.board.cells[i] = abs(2 * (i / SIDE) + 1 - SIDE) + abs(2 * (i % SIDE) + 1 - SIDE) <= SIDE;
  mpz_t power;
  char digits[200];
  mpz_init(power);
  mpz_setbit(power, ORDER * (ORDER + 1) / 2);
  mpz_get_str(digits, 10, power);
  mpz_clear(power);
  for (int32_t threads = 1; threads <= 3; threads++) {
    tb_result result =
        solve_request(&instance, ENGINE, (tb_request){.threads = threads, .prime_set = threads - 1});
    assert_string_equal(result.lower, digits);
    assert_true(result.used_primes);
    assert_int_equal(result.nodes, 13950); /* its node signature */
    tb_result_free(&result);
  }
  tb_instance_free(&instance);
}

static void a_limit_leaves_one_tiling(void **state) {
  (void)state;
  tb_instance instance = rectangle_instance(TB_COUNT, 60, 60, "I2");
  tb_result result = solve_request(&instance, ENGINE, (tb_request){.limits = {.nodes = 5000}});
  assert_int_equal(result.status, TB_NODE_LIMIT);
  assert_string_equal(result.lower, "1");
  assert_int_equal(result.witness_state, TB_WITNESS_VALID);
  tb_result_free(&result);
  tb_instance_free(&instance);
}

static void report_first_prime(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)instance, (void)options;
  int32_t count;
  const uint64_t *primes = tb_primes_new(run, 31, 3000, &count);
  assert_in_range(count, 97, 98);
  for (int32_t i = 0; i < count; i++)
    for (uint64_t divisor = 2; divisor * divisor <= primes[i]; divisor++)
      assert_true(primes[i] % divisor != 0);
  tb_report_count(run, primes, 1);
}

static void each_set_has_primes_of_its_own(void **state) {
  (void)state;
  const tb_strategy first_prime = {
      .abi_version = TB_ABI_VERSION, .name = "first", .solve = {[TB_COUNT] = report_first_prime}};
  tb_instance instance = rectangle_instance(TB_COUNT, 1, 2, "I2");
  for (uint64_t set = 0; set < 2; set++) {
    tb_result result;
    assert_true(
        tb_solve(&instance, &(tb_request){.strategy = &first_prime, .prime_set = set}, &result, NULL));
    assert_int_equal(strtoull(result.lower, NULL, 10) % 512, 511 - 2 * set);
    tb_result_free(&result);
  }
  tb_instance_free(&instance);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(it_agrees_with_the_ladder_on_boards_with_holes),
      cmocka_unit_test(it_counts_classes_whatever_the_copies_say),
      cmocka_unit_test(it_counts_lozenges_and_pairs_of_hexagons),
      cmocka_unit_test(it_takes_every_planar_cover_and_is_never_wrong_on_another),
      cmocka_unit_test(its_draws_are_uniform),
      cmocka_unit_test(threads_and_other_primes_count_an_aztec_diamond),
      cmocka_unit_test(a_limit_leaves_one_tiling),
      cmocka_unit_test(each_set_has_primes_of_its_own),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
