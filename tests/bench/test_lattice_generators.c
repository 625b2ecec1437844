/* The generators on every lattice, and those of exact covers. */
#include "support/cases.h"

#include "generate/box.h"
#include "generate/shapes.h"
#include "support/lattice_cases.h"
#include "util/memory.h"

#include <stdlib.h>
#include <string.h>

static tb_instance generated(const char *kind, const int32_t *values, uint64_t seed, tb_instance prototype) {
  fault why;
  const generator *maker = generator_find(kind, &why);
  if (!generator_check(maker, values, &prototype, &why) ||
      !generator_make(maker, values, seed, &prototype, &why))
    fail_msg("%s: %s", kind, why.message);
  assert_true(tb_instance_check(&prototype, NULL, NULL));
  return prototype;
}

/* Any moves and wrapping, for a box of about 32 cells whose sides are even. */
static tb_instance any_prototype(uint64_t *seed, tb_lattice_id id, int32_t *values) {
  const tb_lattice *lattice = tb_lattice_at(id);
  tb_instance prototype = {.problem = TB_TILE, .lattice = id};
  prototype.reflect = random_between(seed, 0, 1);
  prototype.no_rotate = random_between(seed, 0, 3) == 0;
  if (random_between(seed, 0, 1))
    prototype.wrap =
        (unsigned)random_between(seed, 0, 7) & (lattice->has_layers ? 7 : ~(unsigned)TB_WRAP_LAYERS);
  values[LAYERS] = lattice->has_layers ? 2 + 2 * lattice->is_chequered : 1;
  values[HEIGHT] = random_between(seed, 0, 1) ? 4 : 2;
  values[WIDTH] = lattice->has_layers ? 4 : 8 / lattice->part_count;
  return prototype;
}

static int32_t pieces_in_a_tiling(const tb_instance *instance) {
  tb_result result = solve_with(instance, "dlx");
  assert_string_equal(result.lower, "1");
  int32_t count = result.witness_count;
  tb_result_free(&result);
  return count;
}

static void assert_on_lattice(const tb_instance *instance) {
  for (int32_t i = 0; i < grid_size(&instance->board); i++)
    assert_true(!instance->board.cells[i] ||
                tb_lattice_has_point(tb_instance_lattice(instance), point_of_index(&instance->board, i)));
}

static void boxes_have_the_cells_of_their_lattice(void **state) {
  (void)state;
  static const int32_t CELLS[TB_LATTICES] = {
      [TB_SQUARE] = 15, [TB_CUBE] = 45, [TB_HEX] = 15, [TB_TRIANGLE] = 30, [TB_SPHERE] = 23};
  static const int32_t FREE[TB_LATTICES] = {
      [TB_SQUARE] = 12, [TB_CUBE] = 36, [TB_HEX] = 12, [TB_TRIANGLE] = 24, [TB_SPHERE] = 18};
  for (tb_lattice_id id = 0; id < TB_LATTICES; id++)
    for (int has_holes = 0; has_holes < 2; has_holes++) {
      const int32_t values[] = {3, 5, tb_lattice_at(id)->has_layers ? 3 : 1, CERTAIN / 5, 1};
      tb_instance prototype = {.lattice = id};
      add_points(&prototype, &(tb_point){0}, 1, TB_UNLIMITED);
      tb_instance box = generated(has_holes ? "random" : "rectangle", values, 1, prototype);
      assert_int_equal(tb_grid_count(&box.board), has_holes ? FREE[id] : CELLS[id]);
      assert_on_lattice(&box);
      tb_instance_free(&box);
    }
}

static void planted_boards_have_a_tiling(void **state) {
  (void)state;
  uint64_t seed = 1;
  for (int round = 0; round < 100 * TB_LATTICES; round++) {
    int32_t values[MOST_PARAMETERS] = {[LAYERS + 1] = CERTAIN / 10 * 8};
    tb_instance prototype = any_prototype(&seed, round % TB_LATTICES, values);
    /* A walk may be long enough to meet itself round the board. */
    neighbourhood around = neighbourhood_of(tb_instance_lattice(&prototype));
    tb_point walk[5] = {{0}};
    for (size_t i = 1; i < COUNT_OF(walk); i++)
      walk[i] = neighbour_of(&around, walk[i - 1], random_between(&seed, 0, around.count - 1));
    add_points(&prototype, walk, COUNT_OF(walk), TB_UNLIMITED);
    add_points(&prototype, walk, 2, 1);
    tb_instance planted = generated("planted", values, seed, prototype);
    assert_on_lattice(&planted);
    assert_true(pieces_in_a_tiling(&planted) > 0);
    tb_instance_free(&planted);
  }
}

static int32_t erase_region(const neighbourhood *around, tb_grid *shape, tb_point point) {
  int32_t index = tb_grid_index(shape, 0, point), erased = 1;
  if (index < 0 || !shape->cells[index])
    return 0;
  shape->cells[index] = 0;
  for (int32_t side = 0; side < around->count; side++)
    erased += erase_region(around, shape, neighbour_of(around, point, side));
  return erased;
}

static void cut_bags_are_connected_and_fit(void **state) {
  (void)state;
  uint64_t seed = 2;
  for (int round = 0; round < 20 * TB_LATTICES; round++) {
    int32_t values[MOST_PARAMETERS] = {[LAYERS + 1] = 3, 7, round % 3 ? 0 : CERTAIN / 16}, copies = 0;
    tb_instance prototype = any_prototype(&seed, round % TB_LATTICES, values);
    tb_instance bag = generated("cut", values, seed, prototype);
    int32_t laid = pieces_in_a_tiling(&bag);
    neighbourhood around = neighbourhood_of(tb_instance_lattice(&bag));
    for (tb_piece *piece = bag.pieces; piece < bag.pieces + bag.piece_count; piece++) {
      int32_t size;
      tb_point *points = tb_grid_points(&piece->shape, &size);
      assert_in_range(size, 3, 7);
      assert_int_equal(erase_region(&around, &piece->shape, points[0]), size);
      copies += piece->copies;
      free(points);
    }
    assert_int_equal(laid, copies);
    tb_instance_free(&bag);
  }
}

static void assert_count(const char *kind, const int32_t *values, const char *count) {
  tb_instance cover = generated(kind, values, 1, (tb_instance){.problem = TB_COUNT});
  assert_answer(&cover, "dlx", count);
  tb_instance_free(&cover);
}

static void queens_and_pairs_have_their_known_counts(void **state) {
  (void)state;
  static const char *const QUEENS[] = {"1", "0", "0", "2", "10", "4", "40", "92"};
  static const char *const LANGFORD[] = {"0", "0", "2", "2", "0", "0", "52", "300"};
  static const char *const SKOLEM[] = {"1", "0", "0", "6", "10", "0", "0", "504"};
  for (int32_t size = 1; size <= 8; size++) {
    assert_count("queens", &size, QUEENS[size - 1]);
    assert_count("langford", (const int32_t[]){size, 1}, LANGFORD[size - 1]);
    assert_count("langford", (const int32_t[]){size, 0}, SKOLEM[size - 1]);
  }
}

static void random_covers_have_the_solutions_that_were_planted(void **state) {
  (void)state;
  for (int32_t round = 0; round < 60; round++) {
    int32_t planted = round % 3, options = 24;
    const int32_t values[] = {38 + round % 5, options, 5, planted};
    tb_instance cover =
        generated("random-cover", values, (uint64_t)round, (tb_instance){.problem = TB_COUNT});
    assert_int_equal(cover.exact_cover->option_count, options);
    tb_result result = solve_with(&cover, "dlx");
    assert_int_equal(strtol(result.lower, NULL, 10), planted); /* so few options make no others */
    tb_result_free(&result);
    tb_instance_free(&cover);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(boxes_have_the_cells_of_their_lattice),
      cmocka_unit_test(planted_boards_have_a_tiling),
      cmocka_unit_test(cut_bags_are_connected_and_fit),
      cmocka_unit_test(queens_and_pairs_have_their_known_counts),
      cmocka_unit_test(random_covers_have_the_solutions_that_were_planted),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
