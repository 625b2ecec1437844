/* The count engines and `auto` against the ladder, on seeded instances. */
#include "count_engines.h"

#include "engines/schedule.h"
#include "solve/auto_count.h"
#include "support/scrambled.h"

#include <stdlib.h>

typedef struct tally {
  int compared, with_tilings, by_blocks;
} tally;

/* Frees the instance. One that is too hard for the reference is passed over. */
static void compare(tb_instance instance, const char *reference, tally *seen) {
  tb_result expected = solve_request(&instance, reference, (tb_request){.limits.nodes = 50000});
  if (expected.status == TB_SOLVED) {
    seen->compared++;
    seen->with_tilings += strcmp(expected.lower, "0") != 0;
    seen->by_blocks += engines_give(&instance, expected.lower, 1);
  }
  tb_result_free(&expected);
  tb_instance_free(&instance);
}

/* Frees the cells under a random placement of a piece, if all are on the board and still blocked. */
static bool carve(uint64_t *seed, tb_instance *instance, int32_t piece) {
  tb_grid *board = &instance->board;
  tb_placement placement = {piece, random_between(seed, 0, TB_TURNS - 1),
                            random_between(seed, 0, board->height - 1),
                            random_between(seed, 0, board->width - 1)};
  int32_t count;
  tb_cell *cells = tb_placement_cells(instance, placement, &count);
  bool fits = tb_instance_allows_turn(instance, placement.turn);
  for (int32_t i = 0; fits && i < count; i++)
    fits = cells[i].row < board->height && cells[i].col < board->width &&
           !board->cells[cells[i].row * board->width + cells[i].col];
  for (int32_t i = 0; fits && i < count; i++)
    board->cells[cells[i].row * board->width + cells[i].col] = 1;
  free(cells);
  return fits;
}

/* Makes the board the union of random placements, and the copies match, so that there is a tiling. */
static tb_instance tileable(uint64_t *seed, tb_instance instance, int32_t tries) {
  memset(instance.board.cells, 0, (size_t)instance.board.height * (size_t)instance.board.width);
  for (int32_t piece = 0; piece < instance.piece_count; piece++)
    if (instance.pieces[piece].copies != TB_UNLIMITED)
      instance.pieces[piece].copies = 0;
  for (; tries > 0; tries--) {
    int32_t piece = random_between(seed, 0, instance.piece_count - 1);
    if (carve(seed, &instance, piece) && instance.pieces[piece].copies != TB_UNLIMITED)
      instance.pieces[piece].copies++;
  }
  return instance;
}

static void any_small_instance_agrees_with_plain(void **state) {
  (void)state;
  uint64_t seed = 1;
  tally seen = {0};
  for (int i = 0; i < 1000; i++) {
    compare(random_instance(&seed, TB_COUNT, 5, 5), "plain", &seen);
    compare(tileable(&seed, random_instance(&seed, TB_COUNT, 7, 7), 200), "plain", &seen);
  }
  assert_in_range(seen.with_tilings, 900, 1900);
  assert_int_equal(seen.by_blocks, seen.compared);
}

static void larger_instances_agree_with_memo(void **state) {
  (void)state;
  uint64_t seed = 2;
  tally seen = {0};
  for (int i = 0; i < 80; i++)
    compare(tileable(&seed, random_instance(&seed, TB_COUNT, 13, 13), 2000), "memo", &seen);
  assert_in_range(seen.with_tilings, 50, 80);
}

/* A piece of two distant cells sets the length of a key. */
static void keys_of_every_length_agree_with_plain(void **state) {
  (void)state;
  uint64_t seed = 3;
  tally seen = {0};
  for (int32_t reach = 2; reach <= 70; reach++) {
    char pieces[100] = "L3 #";
    memset(pieces + 4, '.', (size_t)reach);
    pieces[4 + reach] = '#';
    tb_instance instance = rectangle_instance(TB_COUNT, 5, reach + 12, pieces);
    instance.pieces[reach % 2].copies = reach % 3 ? TB_UNLIMITED : 0;
    compare(tileable(&seed, instance, 4 * reach), "plain", &seen);
    tb_instance sparse =
        tileable(&seed, rectangle_instance(TB_COUNT, reach + 4, reach + 4, pieces), 5 * reach);
    compare(in_one_region(sparse), "plain", &seen);
  }
  assert_in_range(seen.with_tilings, 100, 138);
  assert_in_range(seen.by_blocks, 10, seen.compared - 10);
}

/* Fills the blocked neighbours in each row with dominoes, of just so many copies. */
static void add_dominoes(tb_instance *instance) {
  tb_grid *board = &instance->board, domino;
  int32_t copies = 0;
  for (int32_t i = 0; i + 1 < board->height * board->width; i++)
    if ((i + 1) % board->width > 0 && !board->cells[i] && !board->cells[i + 1]) {
      board->cells[i] = board->cells[i + 1] = 1;
      copies++;
    }
  assert_true(tb_grid_init(&domino, 1, 2, 1) && tb_instance_add_piece(instance, &domino, copies));
  tb_grid_free(&domino);
}

/* Each piece more moves the counters on, until they fill the first word and spill over. */
static void counters_in_every_position_agree_with_plain(void **state) {
  (void)state;
  uint64_t seed = 4;
  tally seen = {0};
  for (int32_t kinds = 14; kinds <= 54; kinds++) {
    tb_instance instance = with_set(6, 6, "hexominoes", 0);
    assert_true(tb_instance_add_set(&instance, "pentominoes", 0, NULL));
    assert_true(tb_instance_add_set(&instance, "tetrominoes", 0, NULL));
    assert_true(tb_instance_add_set(&instance, "trominoes", 0, NULL));
    while (instance.piece_count > kinds)
      tb_grid_free(&instance.pieces[--instance.piece_count].shape);
    instance = tileable(&seed, instance, 60);
    add_dominoes(&instance); /* their counter comes last, and has several bits */
    compare(instance, "plain", &seen);
  }
  assert_in_range(seen.with_tilings, 35, 41);
  assert_in_range(seen.by_blocks, 1, seen.compared - 1);
}

/* Rectangles and squares have symmetry under each choice of moves, so the single piece is pinned. */
static void pinned_pieces_agree_with_plain(void **state) {
  (void)state;
  static const char *const sets[] = {"I1 I2", "I2 L3", "L3 I2", "T4 I2 L3", "S4 L3 I2", "L4 I2", "#.# I2 L3"};
  tally seen = {0};
  for (size_t set = 0; set < sizeof sets / sizeof *sets; set++)
    for (int32_t variant = 0; variant < 4 * 9; variant++) {
      tb_instance instance = rectangle_instance(TB_COUNT, 3 + variant / 4 % 3, 3 + variant / 12, sets[set]);
      instance.reflect = variant & 1;
      instance.no_rotate = variant & 2;
      instance.pieces[0].copies = 1;
      compare(instance, "plain", &seen);
    }
  assert_in_range(seen.with_tilings, 80, 252);
}

/* Boards that a half turn maps onto themselves, and pieces within two lines: count-blocks folds these. */
static void folded_boards_agree_with_memo(void **state) {
  (void)state;
  static const char *const sets[] = {"L3",    "I2",    "L3 O4",    "L3 #./.#",
                                     "I1 O4", "I2 L3", "I1 I2 O4", "I1 #./.#"};
  uint64_t seed = 5;
  tally seen = {0};
  for (int i = 0; i < 400; i++) {
    int32_t height = random_between(&seed, 1, 11), width = random_between(&seed, 2, 9);
    tb_instance instance = rectangle_instance(TB_COUNT, height, width, sets[i % 8]);
    instance.no_rotate = i % 9 == 0;
    for (int32_t holes = random_between(&seed, 0, 3); holes > 0; holes--) {
      int32_t cell = random_between(&seed, 0, height * width - 1);
      instance.board.cells[cell] = instance.board.cells[height * width - 1 - cell] = 0;
    }
    compare(instance, "memo", &seen);
  }
  assert_in_range(seen.with_tilings, 120, 400);
}

/* Pieces that reach two or three lines, on boards wide enough that count-blocks sweeps a band and folds. */
static void folded_bands_agree_with_frontiers(void **state) {
  (void)state;
  static const char *const sets[] = {"I1 I3",    "I3 L3", "I2 I3 O4", "I1 T4",
                                     "I1 I4 I2", "I2 L4", "I1 O4",    "I1 #/./#"};
  uint64_t seed = 8;
  int positive = 0;
  for (int i = 0; i < 48; i++) {
    int32_t height = random_between(&seed, 9, 13), width = i % 8 == 6 ? 12 : random_between(&seed, 6, 9);
    tb_instance instance = rectangle_instance(TB_COUNT, height, width, sets[i % 8]);
    int32_t hole = random_between(&seed, 0, height * width - 1);
    instance.board.cells[hole] = instance.board.cells[height * width - 1 - hole] = i % 3 > 0;
    tb_result expected = solve_with(&instance, "count-frontier");
    tb_result found = solve_request(&instance, "count-blocks", (tb_request){.threads = 1 + i % 2});
    assert_string_equal(found.lower, expected.lower);
    positive += strcmp(expected.lower, "0") != 0;
    tb_result_free(&expected);
    tb_result_free(&found);
    tb_instance_free(&instance);
  }
  assert_in_range(positive, 36, 48);
}

/* Corridors that run along all four axes, so that breadth first is the best order. */
static void winding_boards_agree_with_memo(void **state) {
  (void)state;
  static const char *const sets[] = {"I2", "L3 I2", "I3 L3", "T4 L3"};
  uint64_t seed = 6;
  tally seen = {0};
  for (int i = 0; i < 40; i++) {
    int32_t side = random_between(&seed, 12, 20);
    tb_instance instance = rectangle_instance(TB_COUNT, side, side, sets[i % 4]);
    instance.pieces[0].copies = i % 8 == 1 ? 1 : TB_UNLIMITED;
    for (int32_t k = 0; k < side * side; k++) {
      int32_t row = k / side, col = k % side;
      instance.board.cells[k] = row < 2 || col < 2 || abs(row - col) < 2 ||
                                (row + col >= side - 2 && row + col <= side && row > col);
    }
    compare(instance, "memo", &seen);
  }
  assert_in_range(seen.with_tilings, 10, 40);
}

/* What solve_off_grid does. A solver takes no argument for this. */
static struct {
  const tb_cover *(*build)(tb_run *run, const tb_instance *instance);
  tb_region_counter *counter;
} off_grid;

static void solve_off_grid(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  tb_count_regions(off_grid.build(run, instance), off_grid.counter, 1);
}

static void count_by_frontiers(const tb_cell_order *order, tb_tilings *tilings) {
  tb_try_frontier(order, SIZE_MAX, tilings);
}

static void count_by_blocks(const tb_cell_order *order, tb_tilings *tilings) {
  tb_task task = tb_task_new(order->cover->run, order->cover);
  task.shared = &(tb_region_count){.order = order, .tilings = tilings, .most_block_entries = SIZE_MAX};
  tb_run_alone(&task, &tb_count_blocks_engine);
}

/* Only count-blocks may refuse. Returns whether it did not. */
static bool engines_give_off_grid(const tb_instance *instance, const char *answer, int *witnesses) {
  static const tb_strategy strategy = {.abi_version = TB_ABI_VERSION,
                                       .name = "off-grid",
                                       .summary = "a count engine on a cover that is no grid",
                                       .solve = {[TB_COUNT] = solve_off_grid}};
  static tb_region_counter *const counters[] = {count_by_frontiers, tb_count_by_best_engine, count_by_blocks};
  bool all_solved = true;
  for (size_t i = 0; i < sizeof counters / sizeof *counters; i++) {
    off_grid.counter = counters[i];
    tb_result result = {0};
    assert_true(tb_solve(instance, &(tb_request){.strategy = &strategy}, &result, NULL));
    if (result.status == TB_UNSUPPORTED && counters[i] == count_by_blocks) {
      all_solved = false;
    } else {
      assert_int_equal(result.status, TB_SOLVED);
      assert_string_equal(result.lower, answer);
      assert_int_not_equal(result.witness_state, TB_WITNESS_INVALID);
    }
    *witnesses += i == 0 && result.witness_state == TB_WITNESS_VALID;
    tb_result_free(&result);
  }
  return all_solved;
}

/* By turns: any instance, one with a tiling, and a rectangle with a piece to pin. */
static tb_instance varied_instance(uint64_t *seed, int round) {
  static const char *const sets[] = {"I1 I2", "L3 I2", "T4 I2 L3", "#.# I2 L3"};
  if (round % 3 == 0)
    return random_instance(seed, TB_COUNT, 5, 5);
  if (round % 3 == 1)
    return tileable(seed, random_instance(seed, TB_COUNT, 6, 6), 200);
  int32_t height = random_between(seed, 2, 4), width = random_between(seed, 2, 5);
  tb_instance instance = rectangle_instance(TB_COUNT, height, width, sets[round % 4]);
  instance.reflect = random_between(seed, 0, 1);
  instance.no_rotate = random_between(seed, 0, 3) == 0;
  instance.pieces[0].copies = 1;
  return instance;
}

static void covers_that_are_no_grid_agree_with_plain(void **state) {
  (void)state;
  uint64_t seed = 7;
  tally seen = {0};
  int witnesses = 0;
  for (int round = 0; round < 1200; round++) {
    tb_instance instance = varied_instance(&seed, round / 2);
    tb_result expected = solve_request(&instance, "plain", (tb_request){.limits.nodes = 50000});
    off_grid.build = round % 2 ? opaque_cover : scrambled_cover;
    if (expected.status == TB_SOLVED) {
      seen.compared++;
      seen.with_tilings += strcmp(expected.lower, "0") != 0;
      seen.by_blocks += engines_give_off_grid(&instance, expected.lower, &witnesses);
    }
    tb_result_free(&expected);
    tb_instance_free(&instance);
  }
  assert_in_range(seen.with_tilings, 500, 1100);
  assert_in_range(witnesses, seen.with_tilings * 9 / 10, seen.with_tilings);
  assert_int_equal(seen.by_blocks, seen.compared);
}

/* Keys of several words, buckets with tables, and a line that is long enough for `auto` to take blocks. */
static void larger_covers_that_are_no_grid_agree_with_memo(void **state) {
  (void)state;
  tb_instance instances[] = {rectangle_instance(TB_COUNT, 1, 70, "I2"), with_set(3, 20, "pentominoes", 1),
                             rectangle_instance(TB_COUNT, 9, 10, "L3")};

  for (int i = 0; i < 3; i++) {
    tb_result expected = solve_with(&instances[i], "memo");
    int witnesses = 0;
    off_grid.build = i == 0 ? scrambled_cover : opaque_cover;
    bool by_blocks = engines_give_off_grid(&instances[i], expected.lower, &witnesses);
    assert_true(by_blocks || i == 0);
    tb_result_free(&expected);
    tb_instance_free(&instances[i]);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(any_small_instance_agrees_with_plain),
      cmocka_unit_test(larger_instances_agree_with_memo),
      cmocka_unit_test(keys_of_every_length_agree_with_plain),
      cmocka_unit_test(counters_in_every_position_agree_with_plain),
      cmocka_unit_test(pinned_pieces_agree_with_plain),
      cmocka_unit_test(folded_boards_agree_with_memo),
      cmocka_unit_test(folded_bands_agree_with_frontiers),
      cmocka_unit_test(winding_boards_agree_with_memo),
      cmocka_unit_test(covers_that_are_no_grid_agree_with_plain),
      cmocka_unit_test(larger_covers_that_are_no_grid_agree_with_memo),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
