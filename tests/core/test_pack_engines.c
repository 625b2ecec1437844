#include "support/packings.h"

#include "cover/grid.h"
#include "engines/pack/axes.h"
#include "engines/pack/engines.h"
#include "engines/pack/team.h"
#include "engines/schedule.h"
#include "solve/auto_pack.h"
#include "support/scrambled.h"

#include <string.h>

static const char *const SWEEPS[] = {"auto", "pack-sweep", "pack-pincer"};

static void assert_brackets(const tb_result *result, int32_t optimum) {
  assert_in_range(optimum, number(result->lower), number(result->upper));
  assert_int_not_equal(result->witness_state, TB_WITNESS_INVALID);
}

static void engines_agree_with_plain(void **state) {
  uint64_t seed = 1;
  (void)state;
  for (int i = 0; i < 600; i++) {
    tb_instance instance = random_instance(&seed, TB_PACK, 4, i % 2 ? 3 : 4);
    int32_t optimum = optimum_by(&instance, "plain");
    assert_int_equal(optimum_by(&instance, "pack-dive"), optimum);
    for (size_t e = 0; e < TB_COUNT_OF(SWEEPS); e++)
      assert_int_equal(optimum_by(&instance, SWEEPS[e]), optimum);
    tb_instance_free(&instance);
  }
}

static void engines_agree_with_memo_past_one_word(void **state) {
  uint64_t seed = 2;
  int compared = 0;
  (void)state;
  for (int i = 0; i < 120; i++) {
    tb_instance instance = random_instance(&seed, TB_PACK, 20, 6);
    tb_request brief = {.limits.nodes = 50000};
    tb_result reference = solve_request(&instance, "memo", brief),
              dive = solve_request(&instance, "pack-dive", brief);
    int32_t optimum = optimum_by(&instance, "auto");
    assert_brackets(&reference, optimum);
    assert_brackets(&dive, optimum);
    for (size_t e = 1; e < TB_COUNT_OF(SWEEPS); e++)
      assert_int_equal(optimum_by(&instance, SWEEPS[e]), optimum);
    compared += reference.status == TB_SOLVED;
    tb_result_free(&reference);
    tb_result_free(&dive);
    tb_instance_free(&instance);
  }
  assert_true(compared > 60);
}

static void matching_agrees_for_every_kind_of_offset(void **state) {
  static const char *const PIECES[] = {
      "I2", "#.#", "#./.#", "#../..#", "#../.../..#", "#.../...#", "#..../...../....#"};
  uint64_t seed = 3;
  (void)state;
  for (int i = 0; i < 280; i++) {
    bool small = i % 2;
    tb_instance instance = holed_instance(&seed, small ? 4 : 12, small ? 5 : 7, 80, PIECES[i % 7]);
    instance.reflect = random_between(&seed, 0, 1);
    instance.no_rotate = random_between(&seed, 0, 3) == 0;
    instance.maximize_cells = random_between(&seed, 0, 1);
    instance.pieces[0].copies = i % 5 ? TB_UNLIMITED : random_between(&seed, 0, 30);
    assert_int_equal(optimum_by(&instance, "pack-matching"),
                     optimum_by(&instance, small ? "plain" : "pack-pincer"));
    tb_instance_free(&instance);
  }
}

typedef enum pack_test_engine { AUTO, DIVE, SWEEP, PINCER, MATCHING } pack_test_engine;

/* An engine on a cover that the test builds. */
static struct {
  const tb_cover *(*build)(tb_run *run, const tb_instance *instance);
  pack_test_engine engine;
  bool solved;
} custom;

static bool run_engine(tb_task *task) {
  static const tb_engine *const ENGINES[] = {[DIVE] = &tb_pack_dive_engine,
                                             [SWEEP] = &tb_pack_sweep_engine,
                                             [PINCER] = &tb_pack_pincer_engine,
                                             [MATCHING] = &tb_pack_matching_engine};
  tb_runner alone[] = {{.engine = ENGINES[custom.engine]}};
  return tb_run_schedule(&TB_SCHEDULE(task, alone), TB_ENDLESS) == TB_FINISHED;
}

static void solve_custom_cover(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  tb_task task = tb_task_new(run, custom.build(run, instance));
  custom.solved = custom.engine == AUTO ? tb_pack_cover(task.cover) : run_engine(&task);
}

static tb_result solve_by(const tb_instance *instance, tb_solver *solver) {
  tb_strategy strategy = {.abi_version = TB_ABI_VERSION, .name = "custom", .solve = {[TB_PACK] = solver}};
  tb_result result;
  assert_true(tb_solve(instance, &(tb_request){.strategy = &strategy}, &result, NULL));
  assert_int_equal(result.status, TB_SOLVED);
  return result;
}

/* Returns the nodes that it took. */
static uint64_t assert_custom_optimum(const tb_instance *instance, pack_test_engine engine, int32_t optimum) {
  custom.engine = engine;
  tb_result result = solve_by(instance, solve_custom_cover);
  assert_true(custom.solved);
  assert_int_equal(number(result.lower), optimum);
  assert_true(optimum == 0 || result.witness_state == TB_WITNESS_VALID);
  uint64_t nodes = result.nodes;
  tb_result_free(&result);
  return nodes;
}

static void engines_agree_with_plain_on_a_cover_that_is_no_grid(void **state) {
  uint64_t seed = 7;
  (void)state;
  custom.build = scrambled_cover;
  for (int i = 0; i < 600; i++) {
    bool dominoes = i % 4 == 0;
    tb_instance instance = dominoes ? holed_instance(&seed, 4, 5, 80, i % 8 ? "I2" : "#../..#")
                                    : random_instance(&seed, TB_PACK, 4, 4);
    int32_t optimum = optimum_by(&instance, "plain");
    for (pack_test_engine engine = AUTO; engine <= (dominoes ? MATCHING : PINCER); engine++)
      assert_custom_optimum(&instance, engine, optimum);
    tb_instance_free(&instance);
  }
}

/* Too large for `plain`, and for prices alone to solve them all. */
static void a_scrambled_cover_keeps_the_answer_on_larger_boards(void **state) {
  static const char *const PIECES[] = {"V5", "T4", "S4", "U5", "I3 O4", "I2"};
  uint64_t seed = 8, sweep_nodes = 0;
  (void)state;
  custom.build = scrambled_cover;
  for (int i = 0; i < 48; i++) {
    tb_instance instance = holed_instance(&seed, 9, 9, 85, PIECES[i % 6]);
    int32_t optimum = optimum_by(&instance, "auto");
    assert_custom_optimum(&instance, AUTO, optimum);
    for (pack_test_engine engine = SWEEP; engine <= PINCER; engine++)
      sweep_nodes += assert_custom_optimum(&instance, engine, optimum);
    tb_instance_free(&instance);
  }
  assert_true(sweep_nodes > 10000);
}

static const tb_cover *cover_of_one_kind(tb_run *run, const tb_instance *instance) {
  const tb_cover *cover = scrambled_cover(run, instance);
  for (int32_t s = 0; s < cover->stencil_count; s++)
    ((tb_stencil *)cover->stencils)[s].kind = 0;
  return cover;
}

/* Steps along the sides and the diagonals make triangles. */
static void matching_declines_odd_cycles(void **state) {
  uint64_t seed = 9;
  int declined = 0;
  (void)state;
  custom.build = cover_of_one_kind;
  for (int i = 0; i < 100; i++) {
    tb_instance instance = holed_instance(&seed, 4, 4, 30 + i / 2, "I2 #./.#");
    int32_t optimum = optimum_by(&instance, "plain");
    assert_custom_optimum(&instance, AUTO, optimum);
    custom.engine = MATCHING;
    tb_result result = solve_by(&instance, solve_custom_cover);
    assert_in_range(number(result.lower), custom.solved ? optimum : 0, optimum);
    declined += !custom.solved;
    tb_result_free(&result);
    tb_instance_free(&instance);
  }
  assert_in_range(declined, 30, 95);
}

static tb_position backward_in_fives(const tb_cover *cover, int32_t axis, int32_t cell) {
  (void)cover;
  return axis == 0 ? (tb_position){.line = cell} : (tb_position){.line = -(cell / 5), .place = -cell};
}

static void check_backward_axis(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  const tb_builder builder = {.axis_count = 2, .position = backward_in_fives};
  tb_cover cover = *scrambled_cover(run, instance);
  cover.builder = &builder;
  pack_board board;
  pack_part whole;
  tb_pack_open(&board, &whole, &cover);
  pack_arena arena = {.board = &board};
  const int32_t *cells = tb_pack_cells_along(&arena, &whole, 1);
  for (int32_t i = 0; i < whole.count; i++)
    assert_int_equal(cells[i], whole.count - 1 - i);
}

static void a_builder_may_order_a_line_as_it_likes(void **state) {
  (void)state;
  tb_instance instance = rectangle_instance(TB_PACK, 3, 4, "L3");
  tb_result result = solve_by(&instance, check_backward_axis);
  tb_result_free(&result);
  tb_instance_free(&instance);
}

static void mark(const tb_cover *cover, tb_move move, uint8_t *open, bool value) {
  for (int32_t i = 0; i < cover->stencils[move.stencil].size; i++)
    open[move.anchor + cover->stencils[move.stencil].offsets[i]] = value;
}

static int64_t best_worth_from(const tb_cover *cover, int32_t cell, uint8_t *open, int32_t *used) {
  if (cell == cover->end)
    return 0;
  int64_t best = best_worth_from(cover, cell + 1, open, used);
  tb_range range = tb_stencils_at(cover, cell);
  for (tb_move move = {cell, range.first}; open[cell] && move.stencil < range.end; move.stencil++) {
    const tb_stencil *stencil = &cover->stencils[move.stencil];
    if (used[stencil->kind] == cover->kinds[stencil->kind].copies || !tb_move_lies_on(cover, move, open))
      continue;
    mark(cover, move, open, false);
    used[stencil->kind]++;
    int64_t worth = stencil->worth + best_worth_from(cover, cell + 1, open, used);
    best = TB_MAX(best, worth);
    used[stencil->kind]--;
    mark(cover, move, open, true);
  }
  return best;
}

static uint64_t worth_seed = 10;

/* It judges the board itself, because the witness check knows only the instance's worths. */
static void check_random_worths(tb_run *run, const tb_instance *instance, const tb_options *options) {
  static const int32_t MOST_WORTHS[] = {5, 100, 1000000, INT32_MAX - 1};
  (void)options;
  const tb_cover *cover = tb_grid_cover(run, instance, TB_UPRIGHT, true);
  int32_t most = MOST_WORTHS[random_between(&worth_seed, 0, 3)];
  tb_kind *kinds = (tb_kind *)cover->kinds;
  for (int32_t k = 0; k < cover->kind_count; k++)
    kinds[k].worth = random_between(&worth_seed, 1, most);
  for (int32_t s = 0; s < cover->stencil_count; s++)
    ((tb_stencil *)cover->stencils)[s].worth = kinds[cover->stencils[s].kind].worth;
  uint8_t *open = TB_NEW(run, uint8_t, cover->room);
  memcpy(open, cover->is_cell, (size_t)cover->room);
  int64_t best = best_worth_from(cover, 0, open, TB_NEW(run, int32_t, cover->kind_count));
  for (custom.engine = DIVE; custom.engine <= PINCER; custom.engine++) {
    tb_task task = tb_task_new(run, cover);
    bool solved = run_engine(&task);
    pack_board board = tb_pack_solver(&task)->board;
    assert_true(solved || (custom.engine != DIVE && most > 1000000));
    assert_in_range(best, TB_MIN(board.worth, board.ceiling), board.bound);
    assert_true(!solved || TB_MIN(board.worth, board.ceiling) == best);
  }
}

static void any_worths_are_packed_exactly(void **state) {
  uint64_t seed = 11;
  (void)state;
  for (int i = 0; i < 600; i++) {
    tb_instance instance =
        i % 2 ? random_instance(&seed, TB_PACK, 4, 3) : holed_instance(&seed, 4, 5, 90, "L3 T4 S4 V5");
    if (i % 6 == 0)
      instance.pieces[0].copies = instance.pieces[1].copies = 2;
    tb_result result = solve_by(&instance, check_random_worths);
    tb_result_free(&result);
    tb_instance_free(&instance);
  }
}

/* Engines solve small cases before their bounds are put to the test. This solver is told that it has a
 * packing just short of the best, and attempts proofs with tiny beams: an unsound prefix bound makes it stop
 * short. */
static struct {
  int32_t optimum, axis, iterations;
  bool tunes, solves_tails;
  int32_t threads;
  uint64_t widths_seen;
  int32_t banded, tuned, tightened, tailed, halved;
} trial;

/* Tuned bands are solved exactly, twice over. No bound may fall below the best packing. */
static void tune_and_prove(pack_board *board, pack_part *whole, const pack_prices *prices) {
  pack_prover prover = {.prices = prices, .two_way = true, .first_beam = 1};
  pack_tuning_request request = {
      .axis = trial.axis, .steps = 1 + trial.iterations / 4, .beam = 8, .step_parts = 1 + trial.iterations};
  for (int round = 0; round < 2 && prices->sets->cap_count == 0; round++) {
    int64_t before = whole->bound;
    tb_pack_tune_prover(&prover, board, 2 + trial.iterations % 3, request);
    assert_false(prover.too_large);
    while (!prover.is_spent && !tb_pack_is_solved(board, whole))
      tb_pack_attempt_proof(&prover);
    assert_true(whole->bound >= trial.optimum);
    trial.tuned++;
    trial.tightened += whole->bound < before;
  }
  tb_pack_reset_prover(&prover);
}

/* All of them, before a sweep so wide that it finds the best packing without its links, and must be repeated.
 */
static void solve_tails(pack_prover *prover) {
  pack_sweep_order *order = &prover->whole.orders[PACK_FORWARD];
  tb_pack_prepare_proof(&prover->whole, prover->prices, prover->axis, PACK_FORWARD);
  tb_pack_bound_by_tails(&prover->tails[PACK_FORWARD], order, prover->axis, UINT64_MAX);
  trial.tailed += order->steps[0].suffix_bound > 0;
  prover->first_beam = 1 << 16;
}

static void prove_from_just_short(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  pack_board board;
  pack_part whole;
  tb_pack_open(&board, &whole, tb_grid_cover(run, instance, TB_UPRIGHT, true));
  pack_arena arena = {.board = &board};
  pack_set_packing sets;
  pack_relaxation relaxation;
  pack_prices prices = {0};
  board.worth = whole.worth = trial.optimum - board.worth_gcd;
  assert_true(tb_pack_list_placements(&sets, &arena, &whole, NULL));
  tb_pack_relax(&relaxation, &sets);
  for (int round = 0; round < 3; round++) {
    tb_pack_reprice(&prices, &relaxation);
    tb_pack_try_parity(&prices);
    tb_pack_iterate(&relaxation, trial.iterations);
    tb_pack_add_cliques(&relaxation);
  }
  if (trial.tunes && trial.axis <= TB_ALONG_COLUMNS)
    tune_and_prove(&board, &whole, &prices);
  pack_prover prover = {
      .prices = &prices, .axis = trial.axis, .two_way = true, .first_beam = 1, .band_width = 3};
  if (trial.solves_tails && sets.cap_count == 0)
    solve_tails(&prover);
  while (!tb_pack_is_solved(&board, &whole) && whole.worth < trial.optimum) {
    tb_pack_attempt_proof(&prover);
    trial.widths_seen |= UINT64_C(1) << TB_MIN(prover.whole.orders[0].words, 7);
    trial.banded += prover.band_count > 0;
    for (int32_t direction = 0; direction < PACK_DIRECTIONS; direction++)
      trial.halved += prover.whole.halved_loss[direction] > prover.whole.least_loss;
  }
  tb_pack_report(&board);
}

static void assert_bounds_sound(uint64_t *seed, const tb_instance *instance, const char *reference) {
  static const tb_strategy PROVER = {TB_ABI_VERSION, "prover", "", {[TB_PACK] = prove_from_just_short}};
  trial.optimum = optimum_by(instance, reference);
  for (trial.axis = 0; trial.axis < TB_GRID_AXES && trial.optimum > 0; trial.axis++) {
    trial.iterations = random_between(seed, 1, 60);
    tb_result result;
    assert_true(
        tb_solve(instance, &(tb_request){.strategy = &PROVER, .threads = trial.threads}, &result, NULL));
    assert_int_equal(result.witness_state, TB_WITNESS_VALID);
    assert_int_equal(number(result.lower), trial.optimum);
    tb_result_free(&result);
  }
}

static void prefix_bounds_halves_and_bands_never_cut_off_the_best_packing(void **state) {
  static const char *const PIECES[] = {"V5", "T4", "S4", "U5", "F5", "I3 O4", "##./.##/..# X5", "#.#/##."};
  uint64_t seed = 4;
  (void)state;
  trial.banded = trial.halved = 0;
  for (int i = 0; i < 240; i++) {
    tb_instance instance =
        holed_instance(&seed, random_between(&seed, 7, 12), random_between(&seed, 6, 9), 90, PIECES[i % 8]);
    instance.maximize_cells = random_between(&seed, 0, 1);
    instance.pieces[0].copies = i % 7 ? TB_UNLIMITED : 6;
    assert_bounds_sound(&seed, &instance, "pack-sweep");
    tb_instance_free(&instance);
  }
  assert_true(trial.banded > 1000 && trial.halved > 100);
}

static void tails_never_cut_off_the_best_packing(void **state) {
  static const char *const PIECES[] = {"V5", "T4", "S4", "U5", "F5", "I3 O4", "##./.##/..# X5", "#.#/##."};
  uint64_t seed = 14;
  (void)state;
  trial.solves_tails = true;
  for (int i = 0; i < 48; i++) {
    bool is_small = i % 3 == 0;
    tb_instance instance = holed_instance(&seed, is_small ? 5 : 9, is_small ? 5 : 8, 94, PIECES[i % 8]);
    instance.maximize_cells = random_between(&seed, 0, 1);
    trial.threads = 1 + i % 2;
    assert_bounds_sound(&seed, &instance, is_small ? "plain" : "pack-sweep");
    tb_instance_free(&instance);
  }
  trial.solves_tails = false;
  trial.threads = 1;
  assert_true(trial.tailed > 60);
}

static int32_t twins_found;

static void find_twins(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  pack_board board;
  pack_part whole;
  tb_pack_open(&board, &whole, tb_grid_cover(run, instance, TB_UPRIGHT, true));
  twins_found = 0;
  for (int32_t axis = 0; axis < TB_GRID_AXES; axis++)
    for (int32_t other = 0; other < axis; other++)
      twins_found += tb_pack_are_twins(board.cover, &whole, other, axis);
}

static int32_t pairs_of_twins(int32_t height, int32_t width, bool reflect) {
  tb_instance instance = rectangle_instance(TB_PACK, height, width, "S4");
  instance.reflect = reflect;
  tb_result result = solve_by(&instance, find_twins);
  tb_result_free(&result);
  tb_instance_free(&instance);
  return twins_found;
}

static void twin_axes_need_a_symmetry_of_board_and_pieces(void **state) {
  (void)state;
  assert_int_equal(pairs_of_twins(6, 6, false), 2);
  assert_int_equal(pairs_of_twins(6, 7, true), 1); /* the diagonals */
  assert_int_equal(pairs_of_twins(6, 7, false), 0);
}

static void assert_tuning_sound(int cases, int32_t threads) {
  static const char *const PIECES[] = {"V5", "T4", "S4", "U5", "I3 O4", "##./.##/..# X5"};
  uint64_t seed = 12;
  trial.tunes = true;
  trial.threads = threads;
  trial.tuned = trial.tightened = 0;
  for (int i = 0; i < cases; i++) {
    tb_instance instance = holed_instance(&seed, random_between(&seed, 7, 9), 8, 96, PIECES[i % 6]);
    instance.maximize_cells = random_between(&seed, 0, 1);
    assert_bounds_sound(&seed, &instance, instance.board.height == 7 ? "memo" : "pack-sweep");
    tb_instance_free(&instance);
  }
  trial.tunes = false;
  trial.threads = 1;
  assert_true(trial.tuned > 3 * cases);
}

static void tuned_bands_never_cut_off_the_best_packing(void **state) {
  (void)state;
  assert_tuning_sound(48, 1);
  assert_true(trial.tightened >= 10);
}

static void bands_are_tuned_as_soundly_on_two_threads(void **state) {
  (void)state;
  assert_tuning_sound(4, 2);
}

static void every_width_of_mask_agrees_with_plain(void **state) {
  uint64_t seed = 5;
  (void)state;
  trial.widths_seen = 0;
  for (int i = 0; i < 36; i++) {
    tb_instance instance = holed_instance(&seed, 4, 4 + (i < 12), 97, "V5");
    tb_grid_free(&instance.pieces[--instance.piece_count].shape);
    instance.reflect = true;
    assert_true(tb_instance_add_set(&instance, "hexominoes", i % 3 || i > 12 ? TB_UNLIMITED : 1, NULL));
    while (instance.piece_count > 1 + i)
      tb_grid_free(&instance.pieces[--instance.piece_count].shape);
    assert_bounds_sound(&seed, &instance, "plain");
    tb_instance_free(&instance);
  }
  assert_int_equal(trial.widths_seen, 0xfe);
}

static void limits_leave_a_packing_and_a_bound(void **state) {
  tb_instance instance = rectangle_instance(TB_PACK, 20, 20, "V5");
  const int32_t optimum = 77; /* OEIS A214294 */
  (void)state;
  for (size_t e = 0; e < TB_COUNT_OF(SWEEPS); e++) {
    for (uint64_t nodes = 1; nodes < 300000; nodes *= 23) {
      tb_result result = solve_request(&instance, SWEEPS[e], (tb_request){.limits.nodes = nodes});
      assert_int_equal(result.status, TB_NODE_LIMIT);
      assert_int_equal(result.nodes, nodes);
      assert_true(number(result.lower) > 50);
      assert_brackets(&result, optimum);
      tb_result_free(&result);
    }
    tb_result result = solve_request(&instance, SWEEPS[e], (tb_request){.limits.time_ns = 10000000});
    assert_int_equal(result.status, TB_TIMEOUT);
    assert_brackets(&result, optimum);
    tb_result_free(&result);
  }
  for (uint64_t bytes = 1000; bytes < 3000000; bytes *= 2) {
    tb_result result =
        solve_request(&instance, "auto", (tb_request){.limits = {.nodes = 300000, .memory_bytes = bytes}});
    assert_true(result.status == TB_MEMORY_LIMIT || result.status == TB_NODE_LIMIT);
    assert_true(result.peak_bytes <= bytes);
    assert_brackets(&result, optimum);
    tb_result_free(&result);
  }
  tb_instance_free(&instance);
}

static void assert_threads_agree(const char *strategy, int32_t height, int32_t width, const char *piece) {
  tb_instance instance = rectangle_instance(TB_PACK, height, width, piece);
  tb_result alone = solve_with(&instance, strategy);
  tb_result shared = solve_request(&instance, strategy, (tb_request){.threads = 3});
  assert_int_equal(shared.status, TB_SOLVED);
  assert_string_equal(shared.lower, alone.lower);
  assert_int_not_equal(shared.nodes, alone.nodes); /* or else the work was never split */
  tb_result_free(&alone);
  tb_result_free(&shared);
  tb_instance_free(&instance);
}

static void threads_give_the_same_answer(void **state) {
  (void)state;
  assert_threads_agree("pack-sweep", 14, 17, "V5");
  assert_threads_agree("auto", 16, 16, "U5"); /* its beams grow wide enough to be split */
}

static void solve_in_rounds(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  pack_board board;
  pack_part whole;
  tb_pack_open(&board, &whole, custom.build(run, instance));
  pack_arena arena = {.board = &board};
  pack_set_packing sets;
  pack_relaxation relaxation;
  pack_prices prices = {0};
  assert_true(tb_pack_list_placements(&sets, &arena, &whole, NULL));
  tb_pack_relax(&relaxation, &sets);
  tb_pack_reprice(&prices, &relaxation);
  pack_prover provers[TB_GRID_AXES];
  int32_t count = TB_MIN(board.cover->builder->axis_count, TB_GRID_AXES);
  for (int32_t axis = 0; axis < count; axis++)
    provers[axis] = (pack_prover){.axis = axis, .two_way = true, .first_beam = 1, .band_width = 2};
  pack_team team;
  assert_true(tb_pack_form_team(&team, &arena, &prices, provers, count));
  for (int32_t round = 0; !tb_pack_is_solved(&board, &whole); round++) {
    for (int32_t i = 0; i < count; i++) {
      team.members[i].attempts = true;
      team.members[i].search_beam = round % count == i ? 1 : 0;
    }
    tb_pack_sweep_together(&team);
    if (round % 4 == 3)
      tb_pack_repack_together(&team, 100);
  }
  tb_pack_report(&board);
}

static const tb_cover *grid_cover(tb_run *run, const tb_instance *instance) {
  return tb_grid_cover(run, instance, TB_UPRIGHT, true);
}

/* The schedule would solve such small cases before it formed a team. */
static void a_team_of_threads_agrees_with_memo(void **state) {
  static const char *const PIECES[] = {"V5", "T4", "S4 L3", "U5", "I3 O4"};
  static const tb_strategy TEAM = {TB_ABI_VERSION, "team", "", {[TB_PACK] = solve_in_rounds}};
  uint64_t seed = 13;
  (void)state;
  for (int i = 0; i < 30; i++) {
    tb_instance instance = holed_instance(&seed, 7, 6, 92, PIECES[i % 5]);
    instance.maximize_cells = i % 2;
    instance.pieces[0].copies = i % 4 ? TB_UNLIMITED : 3;
    custom.build = i % 3 ? grid_cover : scrambled_cover;
    tb_result result;
    assert_true(tb_solve(&instance, &(tb_request){.strategy = &TEAM, .threads = 2 + i % 2}, &result, NULL));
    assert_int_equal(result.status, TB_SOLVED);
    assert_int_equal(result.witness_state, TB_WITNESS_VALID);
    assert_int_equal(number(result.lower), optimum_by(&instance, "memo"));
    tb_result_free(&result);
    tb_instance_free(&instance);
  }
}

/* These are reached while jobs run. */
static void limits_end_all_threads_with_a_packing_and_a_bound(void **state) {
  static const tb_limits LIMITS[] = {{.time_ns = 400000000}, {.nodes = 900000, .memory_bytes = 4 << 20}};
  tb_instance instance = rectangle_instance(TB_PACK, 20, 20, "V5");
  (void)state;
  for (const tb_limits *limits = LIMITS; limits < LIMITS + TB_COUNT_OF(LIMITS); limits++) {
    tb_result result = solve_request(&instance, "auto", (tb_request){.limits = *limits, .threads = 2});
    assert_int_not_equal(result.status, TB_SOLVED);
    assert_true(result.status != TB_NODE_LIMIT || result.nodes == limits->nodes);
    assert_true(limits->memory_bytes == 0 || result.peak_bytes <= limits->memory_bytes);
    assert_brackets(&result, 77);
    tb_result_free(&result);
  }
  tb_instance_free(&instance);
}

/* The same in every build and on every CPU. A change to the search states its new number here. */
static void nodes_have_their_signature(void **state) {
  tb_instance instance = rectangle_instance(TB_PACK, 16, 17, "V5");
  (void)state;
  tb_result result = solve_with(&instance, "auto");
  assert_int_equal(result.nodes, 1075246);
  tb_result_free(&result);
  tb_instance_free(&instance);
}

/* Stripes show that L-tetrominoes tile a rectangle only in even numbers, and a chessboard the same of T's. */
static void parity_bounds_odd_tilings(void **state) {
  tb_instance instances[] = {rectangle_instance(TB_PACK, 20, 21, "L4"),
                             rectangle_instance(TB_PACK, 34, 34, "T4")};
  (void)state;
  for (int i = 0; i < 2; i++) {
    tb_result result = solve_request(&instances[i], "auto", (tb_request){.limits.nodes = 100000});
    assert_string_equal(result.upper, i ? "288" : "104");
    tb_result_free(&result);
    tb_instance_free(&instances[i]);
  }
}

static void large_boards_are_taken_in_stride(void **state) {
  uint64_t seed = 6;
  (void)state;
  tb_instance strip = rectangle_instance(TB_PACK, 2, 4096, "T4");
  assert_answer(&strip, "auto", "2047");
  tb_instance dominoes = holed_instance(&seed, 300, 300, 90, "I2"),
              crumbs = holed_instance(&seed, 300, 300, 45, "L3");
  assert_true(optimum_by(&dominoes, "auto") > 39000);
  assert_int_equal(optimum_by(&crumbs, "auto"), optimum_by(&crumbs, "pack-sweep"));
  tb_instance vast = holed_instance(&seed, 256, 4096, 95, "V5");
  tb_result result =
      solve_request(&vast, "auto", (tb_request){.limits = {.nodes = 20000, .memory_bytes = 64 << 20}});
  assert_int_equal(result.witness_state, TB_WITNESS_VALID);
  assert_in_range(number(result.lower), 130000, number(result.upper));
  tb_result_free(&result);
  tb_instance *instances[] = {&strip, &dominoes, &crumbs, &vast};
  for (size_t i = 0; i < TB_COUNT_OF(instances); i++)
    tb_instance_free(instances[i]);
}

static void engines_refuse_what_they_cannot_do(void **state) {
  tb_instance instance = rectangle_instance(TB_PACK, 12, 12, "L3");
  (void)state;
  for (int e = 0; e < 2; e++) {
    tb_result result = solve_request(&instance, e ? "pack-dive" : "pack-matching", (tb_request){0});
    assert_int_equal(result.status, TB_UNSUPPORTED);
    assert_non_null(strstr(result.note, e ? "128 free cells" : "two cells"));
    tb_result_free(&result);
  }
  tb_instance_free(&instance);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(engines_agree_with_plain),
      cmocka_unit_test(engines_agree_with_memo_past_one_word),
      cmocka_unit_test(matching_agrees_for_every_kind_of_offset),
      cmocka_unit_test(engines_agree_with_plain_on_a_cover_that_is_no_grid),
      cmocka_unit_test(a_scrambled_cover_keeps_the_answer_on_larger_boards),
      cmocka_unit_test(matching_declines_odd_cycles),
      cmocka_unit_test(any_worths_are_packed_exactly),
      cmocka_unit_test(a_builder_may_order_a_line_as_it_likes),
      cmocka_unit_test(prefix_bounds_halves_and_bands_never_cut_off_the_best_packing),
      cmocka_unit_test(tails_never_cut_off_the_best_packing),
      cmocka_unit_test(twin_axes_need_a_symmetry_of_board_and_pieces),
      cmocka_unit_test(tuned_bands_never_cut_off_the_best_packing),
      cmocka_unit_test(bands_are_tuned_as_soundly_on_two_threads),
      cmocka_unit_test(every_width_of_mask_agrees_with_plain),
      cmocka_unit_test(limits_leave_a_packing_and_a_bound),
      cmocka_unit_test(threads_give_the_same_answer),
      cmocka_unit_test(a_team_of_threads_agrees_with_memo),
      cmocka_unit_test(limits_end_all_threads_with_a_packing_and_a_bound),
      cmocka_unit_test(nodes_have_their_signature),
      cmocka_unit_test(parity_bounds_odd_tilings),
      cmocka_unit_test(large_boards_are_taken_in_stride),
      cmocka_unit_test(engines_refuse_what_they_cannot_do),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
