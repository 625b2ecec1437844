/* `pack` by way of `tile`, and `tile` by way of `pack`. */
#include "engines/schedule.h"
#include "runtime/numbers.h"
#include "solve/bags/ledger.h"
#include "solve/bags/search.h"
#include "support/lattice_cases.h"
#include "support/packings.h"
#include "support/runs.h"

#include <tilebench/puzzle.h>

static void pack_by_bags(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  tb_task task = tb_task_new(run, tb_cover_new(run, instance, TB_UPRIGHT, true));
  tb_run_alone(&task, &tb_pack_bags_engine);
}

static tb_result solve_by_bags(const tb_instance *instance, tb_limits limits) {
  tb_strategy bags = {.abi_version = TB_ABI_VERSION,
                      .name = "bags",
                      .solve = {[TB_PACK] = pack_by_bags},
                      .features = TB_WORTHS | TB_ANY_COVER};
  tb_result result;
  assert_true(tb_solve(instance, &(tb_request){.strategy = &bags, .limits = limits}, &result, NULL));
  assert_int_not_equal(result.witness_state, TB_WITNESS_INVALID);
  return result;
}

static void assert_bags_give(const tb_instance *instance, int64_t optimum) {
  tb_result result = solve_by_bags(instance, (tb_limits){0});
  assert_int_equal(result.status, TB_SOLVED);
  assert_int_equal(number(result.lower), optimum);
  tb_result_free(&result);
}

/* A few copies of each piece, at about the same worth a cell, so that many bags come close. */
static void stock_up(uint64_t *seed, tb_instance *instance) {
  for (tb_piece *piece = instance->pieces; piece < instance->pieces + instance->piece_count; piece++) {
    piece->copies = random_between(seed, 1, 3);
    piece->has_worth = true;
    piece->worth = 8 * tb_grid_count(&piece->shape) + random_between(seed, 0, 12);
  }
}

static tb_instance random_inventory(uint64_t *seed, int32_t height, int32_t width) {
  bool has_rectangles = random_between(seed, 0, 1);
  const char *pieces = has_rectangles ? "I2 I3 I4 O4 ###/### ###/###/### ####/####" : "L3 T4 S4 X5 U5 W5 I5";
  tb_instance instance = holed_instance(seed, height, width, has_rectangles ? 100 : 88, pieces);
  instance.no_rotate = random_between(seed, 0, 3) == 0;
  stock_up(seed, &instance);
  return instance;
}

static void check_order_of_bags(tb_run *run, const tb_instance *instance, void *context) {
  (void)context;
  tb_task task = tb_task_new(run, tb_cover_new(run, instance, TB_UPRIGHT, true));
  bag_ledger ledger = {.stock = tb_bag_stock(&task)};
  int32_t choices = 1, expected = 0;
  for (int32_t k = 0; k < ledger.stock.kind_count; k++)
    choices *= ledger.stock.kinds[k].most + 1;
  for (int32_t choice = 1; choice < choices; choice++) {
    int32_t cells = 0;
    for (int32_t k = 0, rest = choice; k < ledger.stock.kind_count; k++) {
      cells += rest % (ledger.stock.kinds[k].most + 1) * ledger.stock.kinds[k].size;
      rest /= ledger.stock.kinds[k].most + 1;
    }
    expected += cells <= task.cover->cell_count;
  }
  bag_queue queue = {0};
  assert_true(tb_has_knapsack(&ledger));
  assert_true(tb_bag_queue_start(&queue, &ledger.knapsack, task.cover->cell_count));
  for (int64_t bound = tb_bag_queue_bound(&queue); tb_draw_bag(&ledger, &queue, TB_ENDLESS) == BAG_FOUND;
       bound = tb_bag_queue_bound(&queue)) {
    assert_int_equal(queue.bag->worth, bound);
    assert_true(tb_bag_queue_bound(&queue) <= bound);
    expected--;
  }
  assert_int_equal(expected, 0);
}

static void every_bag_comes_in_falling_order_of_worth(void **state) {
  (void)state;
  uint64_t seed = 1;
  for (int32_t side = 3; side <= 12; side++) {
    tb_instance instance = random_inventory(&seed, side, side);
    in_a_run(&instance, check_order_of_bags, NULL);
    tb_instance_free(&instance);
  }
}

static void bags_agree_with_plain_on_every_lattice(void **state) {
  (void)state;
  uint64_t seed = 2;
  for (int i = 0; i < 800; i++) {
    tb_instance instance = i % 2 ? random_puzzle(&seed, TB_PACK, 4, 4, TB_WORTHS)
                                 : random_lattice_puzzle(&seed, TB_PACK, i / 2 % TB_LATTICES, 14, TB_WORTHS);
    assert_bags_give(&instance, optimum_by(&instance, "plain"));
    tb_instance_free(&instance);
  }
}

static void bags_agree_with_the_dive_on_inventories(void **state) {
  (void)state;
  uint64_t seed = 3;
  for (int i = 0; i < 40; i++) {
    tb_instance instance = random_inventory(&seed, random_between(&seed, 3, 6), random_between(&seed, 5, 7));
    int64_t optimum = optimum_by(&instance, "pack-dive");
    assert_bags_give(&instance, optimum);
    assert_int_equal(optimum_by(&instance, "auto"), optimum);
    tb_instance_free(&instance);
  }
}

static void a_limit_leaves_true_bounds(void **state) {
  (void)state;
  uint64_t seed = 4;
  for (int i = 0; i < 8; i++) {
    tb_instance instance = random_inventory(&seed, 6, 7);
    int64_t optimum = optimum_by(&instance, "auto");
    for (uint64_t limit = 1; limit < 5000; limit *= 3) {
      tb_limits limits = i % 2 ? (tb_limits){.nodes = limit} : (tb_limits){.memory_bytes = 256 * limit};
      tb_result result = solve_by_bags(&instance, limits);
      assert_int_not_equal(result.status, TB_UNSUPPORTED);
      assert_in_range(optimum, number(result.lower), number(result.upper));
      tb_result_free(&result);
    }
    tb_instance_free(&instance);
  }
}

/* Returns whether it answered. */
static bool assert_packing_agrees(tb_instance instance) {
  tb_result result = solve_request(&instance, "tile-packing", (tb_request){0});
  bool has_answered = result.status == TB_SOLVED;
  if (has_answered)
    assert_answer(&instance, "plain", result.lower);
  tb_result_free(&result);
  tb_instance_free(&instance);
  return has_answered;
}

static void give_range(tb_piece *piece, int32_t least, int32_t most) {
  piece->has_range = true;
  piece->least = least;
  piece->copies = most;
}

static void packing_decides_tilings_with_a_few_single_cells(void **state) {
  (void)state;
  static const char *const PIECES[] = {"I1 T4", "I1 L3", "I1 I3 O4", "I1 S4 L4"};
  uint64_t seed = 5;
  for (int i = 0; i < 300; i++) {
    tb_instance instance = holed_instance(&seed, 4, 5, 90, PIECES[i % TB_COUNT_OF(PIECES)]);
    instance.problem = TB_TILE;
    give_range(&instance.pieces[0], 0, random_between(&seed, 1, 6));
    if (i % 3 == 0 && instance.piece_count > 2)
      give_range(&instance.pieces[1], 0, random_between(&seed, 1, 3));
    assert_true(assert_packing_agrees(instance));
  }
}

static void packing_agrees_with_plain_on_ranges_and_gaps(void **state) {
  (void)state;
  enum { CASES = 1600 };
  uint64_t seed = 6;
  int answers = 0;
  for (int i = 0; i < CASES; i++)
    answers += assert_packing_agrees(
        i % 2 ? random_puzzle(&seed, TB_TILE, 4, 4, TB_RANGES | TB_GAPS)
              : random_lattice_puzzle(&seed, TB_TILE, i / 2 % TB_LATTICES, 14, TB_RANGES | TB_GAPS));
  assert_in_range(answers, CASES * 3 / 4, CASES);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_bag_comes_in_falling_order_of_worth),
      cmocka_unit_test(bags_agree_with_plain_on_every_lattice),
      cmocka_unit_test(bags_agree_with_the_dive_on_inventories),
      cmocka_unit_test(a_limit_leaves_true_bounds),
      cmocka_unit_test(packing_decides_tilings_with_a_few_single_cells),
      cmocka_unit_test(packing_agrees_with_plain_on_ranges_and_gaps),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
