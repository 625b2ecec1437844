/* What the library refuses of a puzzle on a lattice, and the placing of pieces there. */
#include "support/lattice_cases.h"

#include <stdlib.h>
#include <string.h>
#include <tilebench/judge.h>

static tb_instance sound_puzzle(tb_lattice_id lattice, tb_point sides) {
  tb_instance instance = box_instance(TB_COUNT, lattice, sides);
  assert_true(tb_instance_add_set(&instance, tb_own_set_at(lattice, 1), TB_UNLIMITED, NULL));
  assert_true(tb_instance_check(&instance, NULL, NULL));
  return instance;
}

static void assert_refused(const tb_instance *instance, const char *cause) {
  tb_error error;
  assert_false(tb_instance_check(instance, NULL, &error));
  if (!strstr(error.message, cause))
    fail_msg("'%s' is not in: %s", cause, error.message);
}

/* A shallow copy has the change, so the sound instance stays as it is. */
#define ASSERT_REFUSED_WITH(sound, change, cause)                                                            \
  do {                                                                                                       \
    tb_instance changed = sound;                                                                             \
    changed.change;                                                                                          \
    assert_refused(&changed, cause);                                                                         \
  } while (0)

static void a_board_must_suit_its_lattice(void **state) {
  (void)state;
  tb_instance box = sound_puzzle(TB_CUBE, (tb_point){2, 3, 3}),
              balls = sound_puzzle(TB_SPHERE, (tb_point){2, 3, 4});
  tb_instance halves = sound_puzzle(TB_TRIANGLE, (tb_point){1, 2, 2});
  ASSERT_REFUSED_WITH(box, lattice = TB_HEX, "2 layers, but the hex lattice is flat");
  ASSERT_REFUSED_WITH(box, lattice = TB_LATTICES, "no lattice number");
  ASSERT_REFUSED_WITH(box, problem = TB_FRAME, "are for a board");
  ASSERT_REFUSED_WITH(box, wrap = 8, "only layers, rows and columns");
  ASSERT_REFUSED_WITH(box, optional = halves.board, "does not have the board's size");
  ASSERT_REFUSED_WITH(balls, board = box.board, "board has a cell off the sphere lattice");
  ASSERT_REFUSED_WITH(balls, pieces = box.pieces, "piece has a cell off the sphere lattice");
  ASSERT_REFUSED_WITH(balls, wrap = TB_WRAP_ROWS, "even number of rows");
  ASSERT_REFUSED_WITH(halves, wrap = TB_WRAP_LAYERS, "no layers to wrap");
  ASSERT_REFUSED_WITH(halves, board.width = 3, "multiple of 2");
  box.switches = TB_DISTINCT;
  ASSERT_REFUSED_WITH(box, wrap = TB_WRAP_ROWS, "no distinct count");
  box.has_origin = balls.has_origin = halves.has_origin = true;
  ASSERT_REFUSED_WITH(box, origin.row = INT32_MAX, "past the limit");
  ASSERT_REFUSED_WITH(balls, origin.row = 1, "off the sphere lattice");
  ASSERT_REFUSED_WITH(halves, origin.col = -1, "off the triangle lattice");
  assert_false(tb_judge_can_write(&halves, NULL));
  tb_instance_free(&box);
  tb_instance_free(&balls);
  tb_instance_free(&halves);
}

static void sizes_past_the_limits_are_refused(void **state) {
  (void)state;
  tb_instance instance = sound_puzzle(TB_CUBE, (tb_point){100, 100, 100});
  assert_true(tb_instance_add_set(&instance, "tricubes", TB_UNLIMITED, NULL));
  assert_refused(&instance, "too many places");
  instance.pieces[1].copies = instance.pieces[2].copies = 0;
  assert_true(tb_instance_check(&instance, NULL, NULL));
  add_points(&instance, (tb_point[]){{0}, {.col = TB_MAX_PIECE_SIDE}}, 2, 1);
  assert_refused(&instance, "the piece spans 1x1x257");
  tb_instance_free(&instance);
}

static void only_placements_that_fit_count_towards_the_limit(void **state) {
  (void)state;
  tb_instance instance = sound_puzzle(TB_CUBE, (tb_point){40, 40, 40});
  assert_true(tb_instance_add_set(&instance, "pentacubes", TB_UNLIMITED, NULL));
  instance.board.cells[0] = 0;
  assert_refused(&instance, "too many places");
  for (int32_t i = 0; i < 40 * 40 * 40; i++) /* rods, among which only the straight piece fits */
    instance.board.cells[i] = (i / 40 + i / (40 * 40)) % 2 == 0;
  assert_true(tb_instance_check(&instance, NULL, NULL));
  tb_instance_free(&instance);
}

/* The cells of a tiling's pieces are placed one by one, and each placement must come back to those cells. */
static void any_placement_can_be_placed(void **state) {
  (void)state;
  uint64_t seed = 1;
  int32_t placed = 0;
  for (int i = 0; i < 200; i++) {
    tb_instance instance = random_lattice_puzzle(&seed, TB_PACK, (tb_lattice_id)(i % TB_LATTICES), 12, 0);
    tb_result result = solve_with(&instance, "bound");
    for (int32_t k = 0; k < result.witness_count; k++, placed++) {
      int32_t size, free_cells = tb_grid_count(&instance.board);
      tb_cell *cells = tb_placement_cells(&instance, result.witness[k], &size);
      tb_instance trial;
      assert_true(tb_instance_copy(&instance, &trial));
      assert_true(tb_instance_place(&trial, 'A', cells, size, NULL));
      assert_int_equal(tb_grid_count(&trial.board), free_cells - size);
      free(cells);
      cells = tb_placement_cells(&trial, tb_placed_at(&trial, 0)->placement, &size);
      for (const tb_cell *cell = cells; cell < cells + size; cell++) {
        int32_t index = cell->row * trial.board.width + cell->col;
        assert_true(instance.board.cells[index] && !trial.board.cells[index]);
      }
      free(cells);
      tb_instance_free(&trial);
    }
    tb_result_free(&result);
    tb_instance_free(&instance);
  }
  assert_true(placed > 200);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_board_must_suit_its_lattice),
      cmocka_unit_test(sizes_past_the_limits_are_refused),
      cmocka_unit_test(only_placements_that_fit_count_towards_the_limit),
      cmocka_unit_test(any_placement_can_be_placed),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
