/* Puzzles on every lattice, against a brute force: each strategy, lists, draws and verification. */
#include "engines/tile/refute.h"
#include "runtime/numbers.h"
#include "support/lattice_brute_force.h"
#include "support/lattice_cases.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <tilebench/strategy.h>

enum { ALL_FEATURES = TB_RANGES | TB_GAPS | TB_WORTHS | TB_DISTINCT, MOST_LISTED = 2000 };

static const char *const LADDER_SPECS[] = {"bound:rules=area",
                                           "bound:rules=dead-cells",
                                           "bound:rules=colouring",
                                           "bound:rules=regions",
                                           "bound:rules=prices+parity",
                                           "memo:rules=probing",
                                           "memo:table=1KiB:order=given",
                                           "bound:order=constrained",
                                           "memo:order=fewest",
                                           "bound:order=wtd:restarts=luby"};

/* TILEBENCH_ROUNDS multiplies the rounds, for a longer hunt. */
static int rounds(int usual) {
  const char *times = getenv("TILEBENCH_ROUNDS");
  return times ? usual * (int)strtol(times, NULL, 10) : usual;
}

static tb_instance next_puzzle(uint64_t *seed, int round, tb_problem problem, int32_t most_cells) {
  tb_instance instance = random_lattice_puzzle(seed, problem, round % TB_LATTICES, most_cells, ALL_FEATURES);
  if (round % 4 == 0)
    repeat_random_pieces(seed, &instance, problem == TB_PACK ? TB_WORTHS : TB_RANGES);
  return instance;
}

/* Returns false if the strategy does not take the instance. */
static bool agrees(const tb_instance *instance, const char *spec, int32_t threads, const char *answer) {
  tb_result result = solve_request(instance, spec, (tb_request){.threads = threads});
  bool is_taken = result.status != TB_UNSUPPORTED;
  if (is_taken && (result.status != TB_SOLVED || strcmp(result.lower, answer) != 0))
    fail_msg("%s on %s gave %s, not %s", spec, tb_instance_lattice(instance)->name, result.lower, answer);
  tb_result_free(&result);
  return is_taken;
}

/* Returns whether the answer is other than 0. */
static bool assert_all_agree(const tb_instance *instance, int round) {
  brute_puzzle *puzzle = brute_puzzle_new(instance);
  brute_answer answer = brute_puzzle_answer(puzzle);
  free(puzzle);
  for (size_t i = 0; tb_strategy_at(i); i++) {
    const tb_strategy *strategy = tb_strategy_at(i);
    bool is_rung = strategy->traits & TB_ON_LADDER;
    bool is_taken = agrees(instance, strategy->name, round % 3 == 0 ? 2 : 1, answer.digits);
    assert_true(is_taken || !is_rung || instance->switches & TB_DISTINCT);
  }
  assert_answer(instance, "auto", answer.digits);
  for (size_t i = (size_t)round % 3; i < TB_COUNT_OF(LADDER_SPECS); i += 3)
    agrees(instance, LADDER_SPECS[i], 1, answer.digits);
  return strcmp(answer.digits, "0") != 0;
}

static void assert_random_puzzles_agree(tb_problem problem, int count) {
  uint64_t seed = 23 + problem;
  int with_solutions = 0;
  for (int round = 0; round < count; round++) {
    tb_instance instance = next_puzzle(&seed, round, problem, 10);
    with_solutions += assert_all_agree(&instance, round);
    tb_instance_free(&instance);
  }
  assert_true(with_solutions > count / 4 && with_solutions < count);
}

static void counts_match_brute_force(void **state) {
  (void)state;
  assert_random_puzzles_agree(TB_COUNT, rounds(400));
}

static void tilings_match_brute_force(void **state) {
  (void)state;
  assert_random_puzzles_agree(TB_TILE, rounds(200));
}

static void packings_match_brute_force(void **state) {
  (void)state;
  assert_random_puzzles_agree(TB_PACK, rounds(200));
}

static void assert_classes(tb_instance *instance, unsigned switches, const char *answer) {
  assert_true(tb_instance_set_switches(instance, switches));
  assert_all_agree(instance, 0);
  assert_answer(instance, "auto", answer);
}

/* Two screws of one hand fill a cube of side 2, in 6 ways that turns map onto each other. */
static void a_mirror_swaps_chiral_twins(void **state) {
  (void)state;
  static const tb_point LEFT[] = {{0, 0, 0}, {0, 0, 1}, {0, 1, 1}, {1, 1, 1}};
  static const tb_point RIGHT[] = {{0, 0, 1}, {0, 0, 0}, {0, 1, 0}, {1, 1, 0}};
  tb_instance instance = box_instance(TB_COUNT, TB_CUBE, (tb_point){2, 2, 2});
  add_points(&instance, LEFT, 4, TB_UNLIMITED);
  add_points(&instance, RIGHT, 4, TB_UNLIMITED);
  assert_classes(&instance, 0, "12");
  assert_classes(&instance, TB_DISTINCT | TB_ROTATIONS, "2");
  assert_classes(&instance, TB_DISTINCT, "1");
  assert_true(tb_piece_set_range(&instance, 1, 0, 2));
  assert_classes(&instance, TB_DISTINCT, "2");
  tb_instance_free(&instance);
}

/* In space a flat board can be turned over, so rotations alone do all that mirrors do in the plane. */
static void a_flat_board_turns_over_in_space(void **state) {
  (void)state;
  tb_instance instance = box_instance(TB_COUNT, TB_CUBE, (tb_point){4, 1, 4});
  add_points(&instance, (tb_point[]){{.col = 0}, {.col = 1}}, 2, TB_UNLIMITED);
  assert_classes(&instance, 0, "36");
  assert_classes(&instance, TB_DISTINCT | TB_ROTATIONS, "9");
  assert_classes(&instance, TB_DISTINCT, "9");
  tb_instance_free(&instance);
}

typedef struct {
  const brute_puzzle *puzzle;
  uint64_t classes[MOST_LISTED];
  int count;
} class_list;

static bool note_class(const tb_placement *placements, int32_t count, void *context) {
  class_list *list = context;
  int64_t worth;
  assert_true(tb_witness_check(list->puzzle->instance, placements, count, &worth, NULL));
  assert_true(list->count < MOST_LISTED);
  list->classes[list->count++] = brute_class_of(list->puzzle, placements, count);
  return true;
}

static int lower_first(const void *left, const void *right) {
  const uint64_t *a = left, *b = right;
  return (*a > *b) - (*a < *b);
}

static void assert_each_comes_once(const brute_puzzle *puzzle, int classes) {
  class_list list = {.puzzle = puzzle};
  tb_result result;
  assert_true(tb_list_tilings(puzzle->instance, &(tb_request){0}, note_class, &list, &result, NULL));
  assert_int_equal(result.status, TB_SOLVED);
  tb_result_free(&result);
  assert_int_equal(list.count, classes);
  qsort(list.classes, (size_t)list.count, sizeof *list.classes, lower_first);
  for (int i = 1; i < list.count; i++)
    assert_true(list.classes[i] != list.classes[i - 1]);
}

static void draw(class_list *list, int draws, int32_t threads) {
  tb_result result;
  assert_true(tb_sample_tilings(list->puzzle->instance, &(tb_request){.threads = threads}, (uint64_t)draws, 7,
                                note_class, list, &result, NULL));
  assert_int_equal(list->count, draws);
  tb_result_free(&result);
}

static void assert_draws_are_uniform(const brute_puzzle *puzzle, int classes) {
  enum { EXPECTED = 50, FEW = 10 };
  class_list list = {.puzzle = puzzle}, threaded = {.puzzle = puzzle};
  draw(&list, EXPECTED * classes, 1);
  draw(&threaded, FEW, 2);
  assert_memory_equal(list.classes, threaded.classes, FEW * sizeof *list.classes);
  qsort(list.classes, (size_t)list.count, sizeof *list.classes, lower_first);
  double chi_squared = 0;
  int seen = 0;
  for (int start = 0, end = 0; start < list.count; start = end, seen++) {
    while (end < list.count && list.classes[end] == list.classes[start])
      end++;
    chi_squared += pow(end - start - EXPECTED, 2) / EXPECTED;
  }
  assert_int_equal(seen, classes);
  assert_true(chi_squared < 20 + 3 * classes);
}

static void lists_and_draws_match_brute_force(void **state) {
  (void)state;
  uint64_t seed = 5;
  int drawn = 0;
  for (int round = 0; round < rounds(300); round++) {
    tb_instance instance = next_puzzle(&seed, round, TB_COUNT, 9);
    brute_puzzle *puzzle = brute_puzzle_new(&instance);
    int classes = (int)strtol(brute_puzzle_answer(puzzle).digits, NULL, 10);
    if (classes <= MOST_LISTED)
      assert_each_comes_once(puzzle, classes);
    if (classes > 1 && classes <= 12) {
      assert_draws_are_uniform(puzzle, classes);
      drawn++;
    }
    free(puzzle);
    tb_instance_free(&instance);
  }
  assert_true(drawn > 20);
}

/* `dlx` would take too long over the whole, so these are drawn by counting what each move leaves. */
static void draws_by_counting_are_uniform(void **state) {
  (void)state;
  for (unsigned switches = 0; switches <= TB_DISTINCT; switches += TB_DISTINCT) {
    tb_instance instance = box_instance(TB_COUNT, TB_CUBE, (tb_point){2, 3, 3});
    add_points(&instance, (tb_point[]){{0, 0, 0}, {0, 0, 1}, {0, 1, 1}}, 3, 2);
    add_points(&instance, (tb_point[]){{0, 0, 0}, {0, 0, 1}, {0, 0, 2}, {0, 1, 1}}, 4, 1);
    add_points(&instance, (tb_point[]){{0, 0, 0}, {0, 0, 1}, {0, 0, 2}, {0, 1, 2}}, 4, 1);
    add_points(&instance, (tb_point[]){{0, 0, 0}, {0, 0, 1}, {0, 0, 2}}, 3, TB_UNLIMITED);
    add_points(&instance, (tb_point[]){{0, 0, 0}, {0, 0, 1}}, 2, TB_UNLIMITED);
    assert_true(tb_grid_copy(&instance.board, &instance.optional));
    memset(instance.optional.cells + 1, 0, 17);
    instance.switches = switches;
    brute_puzzle *puzzle = brute_puzzle_new(&instance);
    class_list list = {.puzzle = puzzle}, threaded = {.puzzle = puzzle};
    draw(&list, MOST_LISTED, 1);
    draw(&threaded, 2, 2);
    assert_memory_equal(list.classes, threaded.classes, 2 * sizeof *list.classes);
    qsort(list.classes, MOST_LISTED, sizeof *list.classes, lower_first);
    double classes = strtod(brute_puzzle_answer(puzzle).digits, NULL), repeats = 0;
    for (int i = 1; i < MOST_LISTED; i++)
      repeats += list.classes[i] == list.classes[i - 1];
    double expected = MOST_LISTED - classes * (1 - exp(-MOST_LISTED / classes));
    assert_true(fabs(repeats - expected) < 4 * sqrt(expected));
    free(puzzle);
    tb_instance_free(&instance);
  }
}

static void right_answers_are_verified(void **state) {
  (void)state;
  uint64_t seed = 6;
  for (int round = 0; round < rounds(150); round++) {
    tb_instance instance = next_puzzle(&seed, round, round % 3 ? TB_COUNT : TB_PACK, 10);
    tb_result result = solve_with(&instance, "auto");
    tb_verification *verification = tb_verify(&instance, &(tb_request){0}, &result, NULL);
    assert_int_equal(verification->verdict, TB_VERIFIED);
    tb_verification_free(verification);
    tb_result_free(&result);
    tb_instance_free(&instance);
  }
}

static bool (*reason)(const tb_cover *cover);

static void seek_reason(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  if (!reason(tb_cover_new(run, instance, TB_UPRIGHT, true)))
    tb_refuse(run, "it finds no reason");
}

static bool is_refuted(const tb_instance *instance) {
  static const tb_strategy SEEKER = {.name = "seeker", .solve = {[TB_TILE] = seek_reason}, .features = ~0U};
  tb_result result;
  assert_true(tb_solve(instance, &(tb_request){.strategy = &SEEKER}, &result, NULL));
  bool has_reason = result.status == TB_SOLVED;
  tb_result_free(&result);
  return has_reason;
}

static void reasons_are_sound_and_found_on_every_lattice(void **state) {
  (void)state;
  bool (*const reasons[])(const tb_cover *) = {tb_refute_by_area, tb_refute_by_region_areas,
                                               tb_refute_by_dead_cell, tb_refute_by_dead_kind,
                                               tb_refute_by_colouring};
  int given[TB_LATTICES][TB_COUNT_OF(reasons)] = {0};
  uint64_t seed = 8;
  for (int round = 0; round < rounds(2500); round++) {
    tb_instance instance = next_puzzle(&seed, round, TB_TILE, 12);
    tb_result plain = solve_with(&instance, "plain");
    for (size_t k = 0; k < TB_COUNT_OF(reasons); k++) {
      reason = reasons[k];
      if (!is_refuted(&instance))
        continue;
      assert_string_equal(plain.lower, "0");
      given[instance.lattice][k]++;
    }
    tb_result_free(&plain);
    tb_instance_free(&instance);
  }
  for (size_t i = 0; i < TB_LATTICES * TB_COUNT_OF(reasons); i++)
    assert_true(given[i % TB_LATTICES][i / TB_LATTICES] > 0);
}

static uint64_t nodes_of(const tb_instance *instance, const char *spec) {
  tb_result result = solve_with(instance, spec);
  uint64_t nodes = result.nodes;
  tb_result_free(&result);
  return nodes;
}

static void regions_and_colourings_cut_on_every_lattice(void **state) {
  (void)state;
  uint64_t seed = 9;
  for (tb_lattice_id lattice = 0; lattice < TB_LATTICES; lattice++) {
    bool regions_cut = false, colourings_cut = false;
    for (int round = 0; round < 1000 && !(regions_cut && colourings_cut); round++) {
      tb_instance instance = random_lattice_puzzle(&seed, TB_COUNT, lattice, 12, 0);
      if (tb_instance_features(&instance) & TB_ANY_COVER) {
        uint64_t by_area = nodes_of(&instance, "bound:rules=area");
        regions_cut |= nodes_of(&instance, "bound:rules=area+regions") < by_area;
        colourings_cut |= nodes_of(&instance, "bound:rules=area+colouring") < by_area;
      }
      tb_instance_free(&instance);
    }
    assert_true(regions_cut && colourings_cut);
  }
}

/* `solve_request` checks each witness. */
static void bricks_tile_boxes_and_tori(void **state) {
  (void)state;
  uint64_t seed = 10, nodes = 0;
  int tiled[TB_LATTICES][2] = {0};
  for (int round = 0; round < rounds(600); round++) {
    tb_instance instance = random_lattice_puzzle(&seed, TB_TILE, round % TB_LATTICES, 36, 0);
    for (int32_t i = 0; i < instance.piece_count; i++)
      instance.pieces[i].copies = TB_UNLIMITED;
    tb_result result = solve_request(&instance, "tile-bricks", (tb_request){0});
    assert_int_equal(result.status == TB_SOLVED, result.witness_state == TB_WITNESS_VALID);
    tiled[instance.lattice][instance.wrap != 0] += result.status == TB_SOLVED;
    nodes += round < 600 ? result.nodes : 0;
    tb_result_free(&result);
    tb_instance_free(&instance);
  }
  for (size_t i = 0; i < TB_LATTICES; i++)
    assert_true(tiled[i][false] > 0 && tiled[i][true] > 0);
  assert_int_equal(nodes, 1619); /* its node signature */
}

static tb_instance box_of_n_pentacubes(tb_problem problem, tb_point sides) {
  tb_instance instance = box_instance(problem, TB_CUBE, sides);
  add_points(&instance, (tb_point[]){{0, 0, 0}, {0, 0, 1}, {0, 1, 1}, {0, 1, 2}, {0, 1, 3}}, 5, TB_UNLIMITED);
  return instance;
}

static bool note_one_of_five(const tb_placement *placements, int32_t count, void *context) {
  (void)placements;
  assert_int_equal(count, 200);
  return ++*(int *)context < 5;
}

static void a_box_too_large_to_search_is_packed_and_listed(void **state) {
  (void)state;
  tb_request request = {.limits.nodes = 5000000};
  tb_instance instance = box_of_n_pentacubes(TB_PACK, (tb_point){10, 10, 10});
  tb_result result = solve_request(&instance, "auto", request);
  assert_string_equal(result.lower, "200");
  tb_result_free(&result);
  instance.problem = TB_TILE;
  int listed = 0;
  assert_true(tb_list_tilings(&instance, &request, note_one_of_five, &listed, &result, NULL));
  assert_int_equal(listed, 5);
  assert_int_equal(result.witness_state, TB_WITNESS_VALID);
  tb_result_free(&result);
  tb_instance_free(&instance);
}

typedef struct {
  const tb_instance *instance;
  int count;
} checked_list;

static bool check_and_note_one_of_five(const tb_placement *placements, int32_t count, void *context) {
  checked_list *list = context;
  int64_t worth;
  assert_true(tb_witness_check(list->instance, placements, count, &worth, NULL));
  return ++list->count < 5;
}

/* No window of its first tiling can be tiled in another way. */
static void a_rigid_torus_is_listed(void **state) {
  (void)state;
  tb_instance instance = box_instance(TB_TILE, TB_SQUARE, (tb_point){1, 30, 30});
  instance.wrap = TB_WRAP_ROWS | TB_WRAP_COLUMNS;
  add_points(&instance, (tb_point[]){{0, 0, 0}, {0, 0, 1}, {0, 0, 2}, {0, 1, 1}, {0, 2, 1}}, 5, TB_UNLIMITED);
  checked_list list = {.instance = &instance};
  tb_request request = {.limits.nodes = 300000};
  tb_result result;
  assert_true(tb_list_tilings(&instance, &request, check_and_note_one_of_five, &list, &result, NULL));
  assert_int_equal(list.count, 5);
  tb_result_free(&result);
  tb_instance_free(&instance);
}

/* Its sweeps would be too wide, so only windows can better the greedy packing. */
static void windows_improve_a_large_packing(void **state) {
  (void)state;
  tb_instance instance = box_of_n_pentacubes(TB_PACK, (tb_point){15, 15, 15});
  instance.wrap = TB_WRAP_ROWS;
  instance.board.cells[0] = 0;
  tb_result greedy = solve_request(&instance, "pack-pincer", (tb_request){.limits.nodes = 1});
  tb_result better = solve_request(&instance, "pack-pincer", (tb_request){.limits.nodes = 50000});
  assert_true(strtol(better.lower, NULL, 10) > strtol(greedy.lower, NULL, 10));
  assert_int_equal(better.witness_state, TB_WITNESS_VALID);
  tb_result_free(&greedy);
  tb_result_free(&better);
  tb_instance_free(&instance);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(counts_match_brute_force),
      cmocka_unit_test(tilings_match_brute_force),
      cmocka_unit_test(packings_match_brute_force),
      cmocka_unit_test(a_mirror_swaps_chiral_twins),
      cmocka_unit_test(a_flat_board_turns_over_in_space),
      cmocka_unit_test(lists_and_draws_match_brute_force),
      cmocka_unit_test(right_answers_are_verified),
      cmocka_unit_test(windows_improve_a_large_packing),
      cmocka_unit_test(draws_by_counting_are_uniform),
      cmocka_unit_test(bricks_tile_boxes_and_tori),
      cmocka_unit_test(a_box_too_large_to_search_is_packed_and_listed),
      cmocka_unit_test(a_rigid_torus_is_listed),
      cmocka_unit_test(reasons_are_sound_and_found_on_every_lattice),
      cmocka_unit_test(regions_and_colourings_cut_on_every_lattice),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
