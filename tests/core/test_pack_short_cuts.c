/* Bounds that need no proof on the whole part, and proofs that take a short cut: waste, strips and half
 * turns. */
#include "support/packings.h"

#include "cover/grid.h"
#include "engines/pack/engines.h"
#include "engines/pack/half_turn.h"
#include "engines/pack/prover.h"
#include "engines/pack/strips.h"
#include "engines/pack/waste.h"
#include "engines/pack/windows.h"

static struct {
  int64_t optimum;
  int32_t size; /* of a radius or a beam, or an axis */
  int32_t successes;
} trial;

static void run_trial(const tb_instance *instance, tb_solver *solver, const char *reference) {
  tb_strategy strategy = {
      .abi_version = TB_ABI_VERSION, .name = "custom", .solve = {[TB_PACK] = solver}, .features = TB_WORTHS};
  trial.optimum = optimum_by(instance, reference);
  tb_result result;
  assert_true(tb_solve(instance, &(tb_request){.strategy = &strategy}, &result, NULL));
  assert_int_equal(result.status, TB_SOLVED);
  assert_int_not_equal(result.witness_state, TB_WITNESS_INVALID);
  tb_result_free(&result);
}

static void check_waste(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  pack_board board;
  pack_part whole;
  tb_pack_open(&board, &whole, tb_grid_cover(run, instance, TB_UPRIGHT, true));
  int64_t by_area = whole.bound;
  tb_pack_greedy(&board, &whole);
  tb_pack_bound_by_waste(&board, &whole,
                         (pack_waste_request){.radius = trial.size, .most_beam = 256, .work = TB_ENDLESS});
  assert_true(whole.bound >= trial.optimum);
  trial.successes += whole.bound < by_area;
}

static void waste_never_cuts_off_the_best_packing(void **state) {
  static const char *const PIECES[] = {"L3", "T4", "V5", "I3 O4", "#.#/##.", "S4 I4"};
  uint64_t seed = 1;
  (void)state;
  trial.successes = 0;
  for (int i = 0; i < 600; i++) {
    tb_instance instance = i % 2 ? random_instance(&seed, TB_PACK, 4, 4)
                                 : holed_instance(&seed, 12, 6, 85, PIECES[i / 2 % TB_COUNT_OF(PIECES)]);
    trial.size = random_between(&seed, 0, 5);
    run_trial(&instance, check_waste, i % 2 ? "plain" : "memo");
    tb_instance_free(&instance);
  }
  assert_true(trial.successes > 200);
}

static void check_herding(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  pack_board board;
  pack_part whole;
  tb_pack_open(&board, &whole, tb_grid_cover(run, instance, TB_UPRIGHT, true));
  tb_pack_greedy(&board, &whole);
  for (int i = 0; i < 40 && whole.worth < trial.optimum; i++)
    tb_pack_herd(&board, &whole, 4);
  assert_int_equal(whole.worth, board.worth);
  trial.successes += whole.worth == trial.optimum;
  tb_pack_report(&board);
}

static void herding_joins_gaps_that_lie_far_apart(void **state) {
  uint64_t seed = 2;
  (void)state;
  trial.successes = 0;
  for (int i = 0; i < 20; i++) {
    tb_instance instance = holed_instance(&seed, i % 2 ? 7 : 90, i % 2 ? 90 : 7, 98, "L3");
    run_trial(&instance, check_herding, "pack-sweep");
    tb_instance_free(&instance);
  }
  assert_true(trial.successes >= 15);
}

/* A priced board that is told that it has a packing just short of the best. */
typedef struct priced_board {
  pack_board board;
  pack_part whole;
  pack_arena arena;
  pack_set_packing sets;
  pack_prices prices;
} priced_board;

static void price_just_short(priced_board *priced, tb_run *run, const tb_instance *instance,
                             int32_t short_by) {
  *priced = (priced_board){.arena = {.board = &priced->board}};
  tb_pack_open(&priced->board, &priced->whole, tb_grid_cover(run, instance, TB_UPRIGHT, true));
  priced->board.worth = priced->whole.worth = TB_MAX(trial.optimum - short_by * priced->board.worth_gcd, 0);
  assert_true(tb_pack_list_placements(&priced->sets, &priced->arena, &priced->whole, NULL));
  tb_pack_presolve(&priced->sets, &priced->arena);
  pack_relaxation relaxation;
  tb_pack_relax(&relaxation, &priced->sets);
  for (int round = 0; round < 3; round++) {
    tb_pack_reprice(&priced->prices, &relaxation);
    tb_pack_iterate(&relaxation, 20);
    tb_pack_add_cliques(&relaxation);
  }
}

static void check_strip(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  priced_board priced;
  price_just_short(&priced, run, instance, 4);
  int64_t by_prices = priced.whole.bound;
  tb_pack_sweep_strip(&priced.prices, trial.size);
  assert_true(priced.whole.bound >= trial.optimum);
  trial.successes += priced.whole.bound < by_prices;
}

static void a_strip_is_bounded_soundly_with_caps_or_without(void **state) {
  static const char *const PIECES[] = {"L3 T4", "T4 S4 I3", "P5 L4", "V5 I3"};
  uint64_t seed = 3;
  (void)state;
  trial.successes = 0;
  for (int i = 0; i < 200; i++) {
    tb_instance instance = holed_instance(&seed, 3, 26, 92, PIECES[i % 4]);
    instance.maximize_cells = true;
    for (int32_t k = 0; k < instance.piece_count && i % 3 > 0; k++)
      instance.pieces[k].copies = random_between(&seed, 0, 2) ? random_between(&seed, 2, 12) : TB_UNLIMITED;
    trial.size = 1 << random_between(&seed, 0, 10);
    run_trial(&instance, check_strip, "memo");
    tb_instance_free(&instance);
  }
  assert_true(trial.successes > 40);
}

static void a_long_strip_takes_one_sweep(void **state) {
  uint64_t seed = 4;
  (void)state;
  tb_instance instance = holed_instance(&seed, 6, 1000, 95, "T4");
  tb_result result = solve_request(&instance, "pack-pincer", (tb_request){.limits.nodes = 500000});
  assert_int_equal(result.status, TB_SOLVED);
  tb_result_free(&result);
  tb_instance_free(&instance);
}

static void check_half_turn(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  priced_board priced;
  price_just_short(&priced, run, instance, 1);
  assert_true(tb_pack_symmetrize(&priced.prices));
  pack_prover prover = {
      .prices = &priced.prices, .axis = trial.size, .two_way = true, .first_beam = 1, .band_width = 3};
  while (!tb_pack_is_solved(&priced.board, &priced.whole) && priced.whole.worth < trial.optimum)
    tb_pack_attempt_proof(&prover);
  assert_int_equal(priced.whole.worth, trial.optimum);
  pack_sweep_order *orders = prover.whole.orders;
  trial.successes += orders[0].middle > 0 && tb_pack_share_bounds(&orders[0], &orders[1]);
}

static void sweeping_one_way_suffices_after_a_half_turn(void **state) {
  static const char *const PIECES[] = {"V5", "T4", "S4", "U5", "F5", "I3 O4", "#.#/##."};
  uint64_t seed = 5;
  (void)state;
  trial.successes = 0;
  for (int i = 0; i < 280; i++) {
    int32_t height = random_between(&seed, 7, 12), width = random_between(&seed, 5, 7);
    tb_instance instance = holed_instance(&seed, height, width, 95, PIECES[i % 7]);
    for (int32_t cell = 0, last = height * width - 1; 2 * cell < last; cell++)
      instance.board.cells[last - cell] = instance.board.cells[cell];
    trial.size = i % TB_GRID_AXES;
    run_trial(&instance, check_half_turn, "pack-sweep");
    tb_instance_free(&instance);
  }
  assert_true(trial.successes > 40);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(waste_never_cuts_off_the_best_packing),
      cmocka_unit_test(herding_joins_gaps_that_lie_far_apart),
      cmocka_unit_test(a_strip_is_bounded_soundly_with_caps_or_without),
      cmocka_unit_test(a_long_strip_takes_one_sweep),
      cmocka_unit_test(sweeping_one_way_suffices_after_a_half_turn),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
