/* The count engines and `auto` at scale: known counts, threads and limits. */
#include "count_engines.h"

#include <gmp.h>
#include <stdlib.h>

static void expect(tb_instance instance, const char *answer) {
  engines_give(&instance, answer, 1);
  engines_give(&instance, answer, 3);
  tb_instance_free(&instance);
}

/* OEIS A233807, A004003, A219994, A263425 and A233427. */
static void published_counts_hold_on_any_threads(void **state) {
  (void)state;
  expect(rectangle_instance(TB_COUNT, 15, 15, "L3"), "458324092996867592192");
  expect(rectangle_instance(TB_COUNT, 18, 18, "I2"), "548943583215388338077567813208427340288");
  expect(rectangle_instance(TB_COUNT, 13, 13, "I2 L3"), "3245656750963660788826395580466708824");
  expect(with_set(6, 6, "tetrominoes", TB_UNLIMITED), "178939");
  expect(with_set(10, 4, "pentominoes", TB_UNLIMITED), "890989");
  tb_instance deficient = rectangle_instance(TB_COUNT, 8, 8, "L3 I1");
  deficient.pieces[1].copies = 1;
  expect(deficient, "943096");
}

/* A piece with no copies changes no count, but its reach lengthens the keys. */
static void long_keys_hold_in_large_buckets(void **state) {
  (void)state;
  static const char *const sets[] = {"L3 #....#", "L3 #..........#"};
  for (int i = 0; i < 2; i++) {
    tb_instance instance = rectangle_instance(TB_COUNT, 15, 15, sets[i]);
    instance.pieces[1].copies = 0;
    expect(instance, "458324092996867592192");
  }
}

static void pentominoes_fill_their_boards(void **state) {
  (void)state;
  tb_instance boards[] = {with_set(6, 10, "pentominoes", 1), with_set(12, 5, "pentominoes", 1),
                          with_set(4, 15, "pentominoes", 1), with_set(3, 20, "pentominoes", 1),
                          with_set(8, 8, "pentominoes", 1)};
  static const char *const answers[] = {"9356", "4040", "1472", "8", "520"};
  uint8_t *cells = boards[4].board.cells;
  cells[27] = cells[28] = cells[35] = cells[36] = 0;
  for (int i = 0; i < 5; i++) {
    tb_result result = solve_request(&boards[i], "auto", (tb_request){.threads = 1 + i % 2});
    assert_int_equal(result.status, TB_SOLVED);
    assert_string_equal(result.lower, answers[i]);
    tb_result_free(&result);
    tb_instance_free(&boards[i]);
  }
}

/* Returns whether count-blocks took it. */
static bool expect_power(tb_instance instance, unsigned long base, unsigned long exponent) {
  mpz_t power;
  mpz_init(power);
  mpz_ui_pow_ui(power, base, exponent);
  char *digits = mpz_get_str(NULL, 10, power);
  bool by_blocks = engines_give(&instance, digits, 1);
  free(digits);
  mpz_clear(power);
  tb_instance_free(&instance);
  return by_blocks;
}

static void counts_grow_to_any_size(void **state) {
  (void)state;
  assert_true(expect_power(rectangle_instance(TB_COUNT, 2, 4095, "L3"), 2, 1365));

  enum { ORDER = 14 }; /* an Aztec diamond, which is narrowest along its diagonals */
  tb_instance diamond = rectangle_instance(TB_COUNT, 2 * ORDER, 2 * ORDER, "I2");
  for (int32_t i = 0; i < 4 * ORDER * ORDER; i++)
    diamond.board.cells[i] =
        abs(2 * (i / (2 * ORDER) - ORDER) + 1) + abs(2 * (i % (2 * ORDER) - ORDER) + 1) <= 2 * ORDER;
  assert_true(expect_power(diamond, 2, ORDER * (ORDER + 1) / 2));

  tb_instance rooms = rectangle_instance(TB_COUNT, 150, 200, "L3"); /* 2,500 rooms of 2 by 3 */
  for (int32_t i = 0; i < 150 * 200; i++)
    rooms.board.cells[i] = i / 200 % 3 < 2 && i % 4 < 3;
  assert_true(expect_power(rooms, 2, 2500));
}

/* Rows of monominoes and dominoes give Fibonacci numbers, whose growth over half a row passes any digit's
 * room. */
static void blocks_refuse_before_a_digit_overflows(void **state) {
  (void)state;
  unsigned long before = 1, fibonacci = 1;
  int taken = 0;
  for (int32_t side = 2; side <= 56; side++) {
    fibonacci += before;
    before = fibonacci - before;
    tb_instance instance = rectangle_instance(TB_COUNT, side, side, "# ##");
    instance.no_rotate = true;
    taken += expect_power(in_one_region(instance), fibonacci, (unsigned long)side);
  }
  assert_in_range(taken, 40, 50);
}

static void auto_leaves_blocks_that_are_mostly_zero(void **state) {
  (void)state;
  tb_instance instance = rectangle_instance(TB_COUNT, 20, 20, "T4");
  tb_result chosen = solve_with(&instance, "auto"), frontier = solve_with(&instance, "count-frontier");
  assert_string_equal(chosen.lower, frontier.lower);
  assert_true(chosen.nodes > frontier.nodes);
  assert_int_equal(chosen.prunes, frontier.prunes); /* count-blocks has none */
  tb_result_free(&chosen);
  tb_result_free(&frontier);
  tb_instance_free(&instance);
}

static void auto_keeps_long_bars_in_lists(void **state) {
  (void)state;
  tb_instance instance = rectangle_instance(TB_COUNT, 12, 12, "I4");
  tb_result chosen = solve_with(&instance, "auto"), frontier = solve_with(&instance, "count-frontier");
  assert_int_equal(chosen.nodes, frontier.nodes);
  tb_result_free(&chosen);
  tb_result_free(&frontier);
  tb_instance_free(&instance);
}

/* A room of 2 by 40 cells, which only dominoes tile, in F(41) ways, comes before one too large to count. */
static void a_stopped_count_keeps_a_tiling_and_the_regions_done(void **state) {
  (void)state;
  for (int i = 0; i < ENGINE_COUNT; i++) {
    bool is_auto = !strcmp(ENGINES[i], "auto"); /* which would take a determinant for dominoes alone */
    tb_instance instance = rectangle_instance(TB_COUNT, 43, 40, is_auto ? "I2 X5" : "I2");
    memset(&instance.board.cells[80], 0, 40);
    tb_result result =
        solve_request(&instance, ENGINES[i], (tb_request){.limits.nodes = is_auto ? 500000 : 5000});
    assert_int_equal(result.status, TB_NODE_LIMIT);
    assert_string_equal(result.lower, "165580141");
    assert_int_equal(result.witness_state, TB_WITNESS_VALID);
    tb_result_free(&result);
    tb_instance_free(&instance);
  }
}

static void the_largest_boards_need_no_stack(void **state) {
  (void)state;
  tb_instance instance = rectangle_instance(TB_COUNT, 4096, 256, "O4");
  tb_result result = solve_with(&instance, "auto");
  assert_string_equal(result.lower, "1");
  assert_int_equal(result.witness_count, 1 << 18);
  tb_result_free(&result);
  tb_instance_free(&instance);
}

static void auto_sees_a_hopeless_board_without_a_sweep(void **state) {
  (void)state;
  tb_instance boards[] = {rectangle_instance(TB_COUNT, 60, 60, "I2"),
                          rectangle_instance(TB_COUNT, 60, 60, "L3")};
  uint8_t *mutilated = boards[0].board.cells, *last = &boards[1].board.cells[60 * 60 - 1];
  mutilated[0] = mutilated[60 * 60 - 1] = 0;
  last[-60] = last[-61] = last[-62] = 0; /* leaves a blind alley, one cell wide */
  for (int i = 0; i < 2; i++) {
    tb_result result = solve_request(&boards[i], "auto", (tb_request){.limits.nodes = 10});
    assert_int_equal(result.status, TB_SOLVED);
    assert_string_equal(result.lower, "0");
    tb_result_free(&result);
    tb_instance_free(&boards[i]);
  }
}

static void limits_stop_every_engine(void **state) {
  (void)state;
  for (int i = 0; i < ENGINE_COUNT; i++)
    assert_limits_stop(ENGINES[i], rectangle_instance(TB_COUNT, 27, 300, "L3"));
}

static void any_memory_limit_is_safe(void **state) {
  (void)state;
  for (int i = 0; i < ENGINE_COUNT; i++)
    assert_safe_in_any_memory(ENGINES[i], rectangle_instance(TB_COUNT, 12, 12, "L3"), "2033502499954");
}

static void nodes_do_not_depend_on_threads(void **state) {
  (void)state;
  tb_instance instance = rectangle_instance(TB_COUNT, 15, 15, "L3");
  for (int i = 0; i < ENGINE_COUNT; i++) {
    tb_result one = solve_with(&instance, ENGINES[i]);
    tb_result many = solve_request(&instance, ENGINES[i], (tb_request){.threads = 2});
    assert_string_equal(many.lower, one.lower);
    assert_int_equal(many.nodes, one.nodes);
    tb_result_free(&one);
    tb_result_free(&many);
  }
  tb_instance_free(&instance);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(published_counts_hold_on_any_threads),
      cmocka_unit_test(long_keys_hold_in_large_buckets),
      cmocka_unit_test(pentominoes_fill_their_boards),
      cmocka_unit_test(counts_grow_to_any_size),
      cmocka_unit_test(blocks_refuse_before_a_digit_overflows),
      cmocka_unit_test(auto_leaves_blocks_that_are_mostly_zero),
      cmocka_unit_test(auto_keeps_long_bars_in_lists),
      cmocka_unit_test(a_stopped_count_keeps_a_tiling_and_the_regions_done),
      cmocka_unit_test(the_largest_boards_need_no_stack),
      cmocka_unit_test(auto_sees_a_hopeless_board_without_a_sweep),
      cmocka_unit_test(limits_stop_every_engine),
      cmocka_unit_test(any_memory_limit_is_safe),
      cmocka_unit_test(nodes_do_not_depend_on_threads),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
