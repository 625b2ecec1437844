#include "support/cases.h"

#include "config/instance_file.h"
#include "config/suite.h"
#include "formats/instance_write.h"
#include "generate/judge.h"
#include "generate/shapes.h"
#include "util/memory.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef void examiner(const tb_instance *instance, void *context);

/* `keys` are those of a suite's entry. Every instance must be valid. */
static void for_each_instance(const char *keys, examiner *examine, void *context) {
  text config = {0};
  text_addf(&config, "instances: [{name: a, %s}]", keys);
  suite loaded;
  fault why;
  if (!suite_read("test.yaml", &config, &loaded, &why))
    fail_msg("%s", why.message);
  for (size_t i = 0; i < loaded.entries->instance_count; i++) {
    tb_instance instance;
    assert_true(entry_build(loaded.entries, i, &instance, &why));
    assert_true(tb_instance_check(&instance, NULL, NULL));
    examine(&instance, context);
    tb_instance_free(&instance);
  }
  suite_free(&loaded);
  text_free(&config);
}

static int32_t erase_region(tb_grid *grid, int32_t row, int32_t col) {
  if (!is_inside(grid, row, col) || !*cell_at(grid, row, col))
    return 0;
  *cell_at(grid, row, col) = 0;
  return 1 + erase_region(grid, row - 1, col) + erase_region(grid, row + 1, col) +
         erase_region(grid, row, col - 1) + erase_region(grid, row, col + 1);
}

static void assert_connected(const tb_grid *grid) {
  tb_grid copy;
  assert_true(tb_grid_copy(grid, &copy));
  int32_t first = 0, count = tb_grid_count(grid);
  assert_true(count > 0);
  while (!grid->cells[first])
    first++;
  assert_int_equal(erase_region(&copy, first / grid->width, first % grid->width), count);
  tb_grid_free(&copy);
}

static void add_to_signature(const tb_instance *instance, void *signature) {
  json_object *object = question_to_json(instance);
  const char *json = json_on_one_line(object);
  for (const char *at = json + 1; at[1]; at++) /* the members, without the braces */
    random_absorb(signature, (uint8_t)*at);
  json_object_put(object);
}

/* Published results name their instances by seed, so a change here makes them impossible to repeat. */
static void a_seed_means_the_same_everywhere(void **state) {
  (void)state;
  static const struct {
    const char *problem, *keys;
    uint32_t signature;
  } PINNED[] = {
      {"count", "rectangle, size: [1, 5]", 0x1e273183},
      {"count", "aztec, order: [1, 4]", 0x50aeec6c},
      {"count", "random, size: [1, 9], holes: [0, 0.3, 1], multiple: [1, 3], count: 2", 0x9aa09d6a},
      {"count", "planted, size: [1, 9], pieces: [L3, [T4, I2]], count: 2", 0x07682301},
      {"count", "caves, size: [1, 14], multiple: 3, count: 2", 0x45f9431d},
      {"count", "corridors, size: [2, 12], count: 2", 0x008d4a1b},
      {"pack", "random-piece, size: 4, holes: 0.2, cells: [1, 8], count: 2", 0x8cb66320},
      {"tile", "cut, size: [2, 7], smallest: [1, 3], gaps: [0, 0.2], count: 2", 0x9f4cb780},
      {"count, lattice: sphere, pieces: I2", "random, size: [1, 5], holes: 0.3, count: 2", 0xf55cb8b6},
      {"count, lattice: triangle, wrap: rows", "planted, size: [1, 6], pieces: triamonds, count: 2",
       0xf51cda5f},
      {"count", "planted, size: 4, layers: [1, 3], pieces: L3, count: 2", 0x533e24e5},
      {"tile, lattice: hex", "cut, size: [2, 7], count: 2", 0x00e7738e},
      {"tile, lattice: triangle", "cut, size: [2, 7], count: 2", 0x232a5ef0},
      {"tile, lattice: sphere", "cut, size: [2, 5], count: 2", 0x19c5cf11},
      {"count", "queens, size: [1, 4, 5]", 0x750cfd88},
      {"count", "langford, size: [1, 4], offset: [0, 1]", 0xc2f03e60},
      {"count", "random-cover, items: 10, options: 12, planted: [0, 2], count: 2", 0x4732af05},
      {"count", "judge, scale: [0, 1], count: 20", 0xec988de4},
      {"pack", "judge, scale: [0, 1], count: 20", 0x25b85ad9},
      {"frame", "judge, scale: [0, 1], count: 20", 0xbfa8011d},
      {"frame", "density, size: [1, 9], density: [0, 0.4], count: 2", 0x83fe9514},
      {"frame", "combs, size: [1, 9], pitch: [2, 12], count: 2", 0x76cede20},
      {"frame", "rings, size: [5, 12], defects: [0, 20], count: 2", 0x4cae117d},
      {"frame", "lattices, height: [1, 8], width: [2, 9], period: [2, 30], count: 2", 0xc4d0e863},
  };
  int changed = 0;
  for (size_t i = 0; i < COUNT_OF(PINNED); i++) {
    char *keys = format_string("problem: %s, generate: {kind: %s}", PINNED[i].problem, PINNED[i].keys);
    uint64_t signature = 0;
    for_each_instance(keys, add_to_signature, &signature);
    if ((uint32_t)signature != PINNED[i].signature) {
      print_error("%s now has the signature 0x%08" PRIx32 "\n", keys, (uint32_t)signature);
      changed++;
    }
    free(keys);
  }
  assert_int_equal(changed, 0);
}

static void has_a_tiling(const tb_instance *instance, void *context) {
  (void)context;
  tb_result result = solve_with(instance, "memo");
  assert_true(tb_grid_count(&instance->board) >= 12);
  assert_string_not_equal(result.lower, "0");
  tb_result_free(&result);
}

static void planted_boards_have_a_tiling(void **state) {
  (void)state;
  static const char *const MOVES[] = {"rotate: true", "rotate: false", "reflect: true",
                                      "reflect: true, rotate: false"};
  for (size_t i = 0; i < COUNT_OF(MOVES); i++) {
    char *keys =
        format_string("problem: count, %s, generate: {kind: planted, height: 6, width: [6, 9], count: 10, "
                      "pieces: [L3, L4, [S4, '#.#/...'], [I3, {name: F5, copies: 2}], {name: Z4, copies: 3}, "
                      "[I2, X5:1..], [L3, T4:1..9]]}",
                      MOVES[i]);
    for_each_instance(keys, has_a_tiling, NULL);
    free(keys);
  }
}

static void is_a_bag_that_fits(const tb_instance *instance, void *cells_wanted) {
  int32_t cells = 0, copies = 0;
  for (const tb_piece *piece = instance->pieces; piece < instance->pieces + instance->piece_count; piece++) {
    assert_connected(&piece->shape);
    assert_in_range(tb_grid_count(&piece->shape), 3, 5);
    cells += piece->copies * tb_grid_count(&piece->shape);
    copies += piece->copies;
  }
  assert_int_equal(cells, *(int *)cells_wanted);
  tb_result result = solve_with(instance, "memo");
  assert_int_equal(result.witness_count, copies);
  tb_result_free(&result);
}

static void has_every_pentomino(const tb_instance *instance, void *context) {
  (void)context;
  assert_int_equal(instance->piece_count, 12);
}

static void cut_bags_fit_their_boards(void **state) {
  (void)state;
#define BAG "generate: {kind: cut, height: 4, width: 5, smallest: 3, largest: 5, count: 20"
  for_each_instance("problem: tile, " BAG "}", is_a_bag_that_fits, &(int){20});
  for_each_instance("problem: tile, rotate: false, " BAG "}", is_a_bag_that_fits, &(int){20});
  for_each_instance("problem: count, reflect: true, " BAG ", gaps: 0.15}", is_a_bag_that_fits, &(int){17});
  for_each_instance("problem: pack, " BAG ", gaps: 0.15}", is_a_bag_that_fits, &(int){17});
  for_each_instance("problem: tile, reflect: true, generate: {kind: cut, size: 60, smallest: 5, largest: 5}",
                    has_every_pentomino, NULL);
}

static void tally_free_cells(const tb_instance *instance, void *context) {
  int *tallies = context;
  assert_int_equal(tb_grid_count(&instance->board), 15);
  for (int i = 0; i < 20; i++)
    tallies[i] += instance->board.cells[i];
}

static void random_holes_are_exact_in_number_and_even_in_place(void **state) {
  (void)state;
  int tallies[20] = {0};
  for_each_instance(
      "problem: count, generate: {kind: random, height: 4, width: 5, holes: 0.15, multiple: 3, count: 4000}",
      tally_free_cells, tallies);
  for (int i = 0; i < 20; i++)
    assert_in_range(tallies[i], 2880, 3120); /* over four standard deviations round 3000 */
}

static void has_a_connected_board(const tb_instance *instance, void *context) {
  (void)context;
  assert_connected(&instance->board);
}

static void has_a_connected_piece(const tb_instance *instance, void *cells) {
  assert_connected(&instance->pieces[0].shape);
  assert_int_equal(tb_grid_count(&instance->pieces[0].shape), *(int *)cells);
}

static void mazes_and_random_pieces_are_connected(void **state) {
  (void)state;
  for_each_instance(
      "problem: count, generate: {kind: corridors, height: [3, 17], width: [4, 20], breadth: [1, 3], "
      "loops: [0, 0.5], count: 5}",
      has_a_connected_board, NULL);
  for_each_instance("problem: pack, generate: {kind: random-piece, size: 1, cells: 12, count: 100}",
                    has_a_connected_piece, &(int){12});
}

static void has_the_answer(const tb_instance *instance, void *answer) {
  assert_answer(instance, "memo", answer);
}

static void figures_without_defects_fit_as_described(void **state) {
  (void)state;
  for_each_instance("problem: frame, generate: {kind: rings, height: 9, width: 11, slack: [0, 3]}",
                    has_the_answer, "99");
  for_each_instance("problem: frame, generate: {kind: lattices, size: 8, period: [2, 3], defects: 0}",
                    has_the_answer, "64");
  for_each_instance("problem: frame, generate: {kind: combs, size: 8, jitter: 0}", has_the_answer, "72");
  for_each_instance("problem: count, pieces: [I2], generate: {kind: aztec, order: 5}", has_the_answer,
                    "32768");
}

static void assert_sides(const tb_grid *grid, int32_t most) {
  assert_in_range(grid->height, 1, most);
  assert_in_range(grid->width, 1, most);
}

static void assert_judge_legal(const tb_instance *instance) {
  assert_true(tb_instance_check(instance, NULL, NULL) && tb_judge_can_write(instance, NULL));
  for (int i = 0; instance->problem == TB_FRAME && i < 2; i++) {
    tb_grid cropped;
    assert_sides(&instance->figures[i], 50);
    assert_true(tb_grid_turn(&instance->figures[i], 0, &cropped));
    assert_true(cropped.height == instance->figures[i].height && cropped.width == instance->figures[i].width);
    tb_grid_free(&cropped);
  }
  if (instance->problem == TB_FRAME)
    return;
  assert_sides(&instance->board, instance->problem == TB_COUNT ? 20 : 10);
  assert_true(tb_grid_count(&instance->board) <= 50);
  assert_sides(&instance->pieces[0].shape, 10);
  assert_in_range(tb_grid_count(&instance->pieces[0].shape), 3, 10);
  assert_connected(&instance->pieces[0].shape);
}

static void judge_instances_obey_the_rules_and_reach_the_limits(void **state) {
  (void)state;
  static const int32_t LARGEST[] = {48, 50, 2500};
  for (int problem = 0; problem < (int)COUNT_OF(LARGEST); problem++) {
    int32_t largest = 0;
    for (uint64_t seed = 0; seed < 3000; seed++) {
      tb_instance instance =
          judge_legal_instance((tb_problem)problem, seed, seed % 2 ? 100 : (int32_t)(seed % 101));
      assert_judge_legal(&instance);
      int32_t size = tb_grid_count(&instance.board) + instance.figures[0].height * instance.figures[0].width;
      largest = GREATER(largest, size);
      tb_instance_free(&instance);
    }
    assert_true(largest >= LARGEST[problem]);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_seed_means_the_same_everywhere),
      cmocka_unit_test(planted_boards_have_a_tiling),
      cmocka_unit_test(cut_bags_fit_their_boards),
      cmocka_unit_test(random_holes_are_exact_in_number_and_even_in_place),
      cmocka_unit_test(mazes_and_random_pieces_are_connected),
      cmocka_unit_test(figures_without_defects_fit_as_described),
      cmocka_unit_test(judge_instances_obey_the_rules_and_reach_the_limits),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
