/* The table of lattices, and the covers that are built from it. */
#include "support/lattice_cases.h"

#include <string.h>

static bool touches(const tb_lattice *lattice, tb_point a, tb_point b) {
  for (int32_t i = 0; i < lattice->neighbour_count; i++) {
    tb_point next = tb_point_plus(a, lattice->parts[tb_point_part(lattice, a)].neighbours[i]);
    if (!memcmp(&next, &b, sizeof b))
      return true;
  }
  return false;
}

static void turns_differ_and_keep_neighbours(void **state) {
  (void)state;
  for (size_t id = 0; id < TB_LATTICES; id++) {
    const tb_lattice *lattice = tb_lattice_at(id);
    for (int32_t turn = 0; turn < 2 * lattice->rotation_count; turn++) {
      tb_turn map = tb_lattice_turn(lattice, turn);
      for (int32_t earlier = 0; earlier < turn; earlier++) {
        tb_turn other = tb_lattice_turn(lattice, earlier);
        assert_memory_not_equal(&map, &other, sizeof map);
      }
      for (tb_point from = {0, -3, -5}; from.col < 0; from.col++)
        for (int32_t i = 0; i < lattice->neighbour_count; i++) {
          tb_point to = tb_point_plus(from, lattice->parts[tb_point_part(lattice, from)].neighbours[i]);
          assert_true(touches(lattice, to, from));
          assert_true(touches(lattice, tb_turn_point(lattice, &map, from), tb_turn_point(lattice, &map, to)));
        }
    }
  }
}

static void assert_pairs(tb_lattice_id lattice, tb_point sides, unsigned wrap, const char *answer) {
  tb_instance instance = box_instance(TB_COUNT, lattice, sides);
  instance.wrap = wrap;
  add_points(&instance, (tb_point[]){{.col = 0}, {.col = 1}}, 2, TB_UNLIMITED);
  assert_answer(&instance, "plain", answer);
  assert_answer(&instance, "auto", answer);
  tb_instance_free(&instance);
}

/* The first is from OEIS A028447. On a ring of two, both placements have the same cells. */
static void pairs_of_cells_have_their_published_counts(void **state) {
  (void)state;
  assert_pairs(TB_CUBE, (tb_point){2, 3, 3}, 0, "229");
  assert_pairs(TB_SQUARE, (tb_point){1, 4, 4}, TB_WRAP_ROWS | TB_WRAP_COLUMNS, "272");
  assert_pairs(TB_SQUARE, (tb_point){1, 1, 4}, TB_WRAP_COLUMNS, "2");
  assert_pairs(TB_SQUARE, (tb_point){1, 1, 2}, TB_WRAP_COLUMNS, "1");
}

static void auto_agrees_with_plain(void **state) {
  (void)state;
  static const tb_problem PROBLEMS[] = {TB_COUNT, TB_COUNT, TB_TILE, TB_PACK};
  uint64_t seed = 23;
  for (int round = 0; round < 2000; round++) {
    tb_instance instance = random_lattice_puzzle(&seed, PROBLEMS[round % 4], round % TB_LATTICES, 12,
                                                 TB_RANGES | TB_GAPS | TB_WORTHS);
    tb_result plain = solve_with(&instance, "plain");
    assert_answer(&instance, "auto", plain.lower);
    tb_result_free(&plain);
    tb_instance_free(&instance);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(turns_differ_and_keep_neighbours),
      cmocka_unit_test(pairs_of_cells_have_their_published_counts),
      cmocka_unit_test(auto_agrees_with_plain),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
