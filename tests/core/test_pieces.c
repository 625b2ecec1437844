#include "support/cases.h"

#include <string.h>

static void assert_set_size(const char *set, bool reflect, bool no_rotate, int32_t size) {
  tb_instance instance = {.reflect = reflect, .no_rotate = no_rotate};
  assert_true(tb_instance_add_set(&instance, set, 2, NULL));
  assert_int_equal(instance.piece_count, size);
  assert_int_equal(instance.pieces[size - 1].copies, 2);
  assert_true(tb_instance_check(&instance, NULL, NULL));
  tb_instance_free(&instance);
}

/* The free, one-sided and fixed polyominoes: OEIS A000105, A000988 and A001168. */
static void sets_have_their_known_sizes(void **state) {
  (void)state;
  static const int32_t SIZES[][3] = {
      {1, 1, 1},     {1, 1, 2},       {2, 2, 6},        {5, 7, 19},         {12, 18, 63},
      {35, 60, 216}, {108, 196, 760}, {369, 704, 2725}, {1285, 2500, 9910}, {4655, 9189, 36446}};
  for (size_t i = 0; i < 10; i++) {
    assert_set_size(tb_set_name_at(i), true, false, SIZES[i][0]);
    assert_set_size(tb_set_name_at(i), false, false, SIZES[i][1]);
    assert_set_size(tb_set_name_at(i), false, true, SIZES[i][2]);
  }
  assert_null(tb_set_name_at(10));
  assert_set_size("trominoes", true, true, 4);
}

static int32_t size_on(tb_lattice_id lattice, const char *set, bool reflect, bool no_rotate) {
  tb_instance instance = {.lattice = lattice, .reflect = reflect, .no_rotate = no_rotate};
  assert_true(tb_instance_add_set(&instance, set, 1, NULL));
  assert_true(tb_instance_check(&instance, NULL, NULL));
  int32_t size = instance.piece_count;
  tb_instance_free(&instance);
  return size;
}

/* OEIS A038119, A000162 and A001931; A000228, A006535 and A001207; A000577, A006534 and A001420. */
static void polyforms_have_their_known_numbers(void **state) {
  (void)state;
  static const struct {
    tb_lattice_id lattice;
    int32_t free[8], one_sided[8], fixed[8];
  } KNOWN[] = {
      {TB_CUBE, {1, 1, 2, 7, 23, 112}, {1, 1, 2, 8, 29, 166}, {1, 3, 15, 86, 534, 3481}},
      {TB_HEX, {1, 1, 3, 7, 22, 82, 333}, {1, 1, 3, 10, 33, 147, 620}, {1, 3, 11, 44, 186, 814, 3652}},
      {TB_TRIANGLE,
       {1, 1, 1, 3, 4, 12, 24, 66},
       {1, 1, 1, 4, 6, 19, 43, 120},
       {2, 3, 6, 14, 36, 94, 250, 675}},
      {TB_SPHERE, {1, 1, 4, 20, 131}, {1, 1, 5, 28, 225}, {1, 6, 50, 475, 4881}}};
  for (size_t i = 0; i < sizeof KNOWN / sizeof *KNOWN; i++)
    for (size_t k = 0; k < 8 && KNOWN[i].free[k]; k++) {
      const char *set = tb_own_set_at(KNOWN[i].lattice, k);
      assert_int_equal(size_on(KNOWN[i].lattice, set, true, false), KNOWN[i].free[k]);
      assert_int_equal(size_on(KNOWN[i].lattice, set, false, false), KNOWN[i].one_sided[k]);
      assert_int_equal(size_on(KNOWN[i].lattice, set, false, true), KNOWN[i].fixed[k]);
    }
}

static void flat_pieces_turn_over_among_layers(void **state) {
  (void)state;
  for (int reflect = 0; reflect < 2; reflect++) {
    assert_int_equal(size_on(TB_CUBE, "pentominoes", reflect, false), 12);
    assert_int_equal(size_on(TB_SPHERE, "pentominoes", reflect, false), 12);
    assert_int_equal(size_on(TB_CUBE, "soma", reflect, false), 7);
    assert_int_equal(size_on(TB_CUBE, "bedlam", reflect, false), 13);
  }
  assert_int_equal(size_on(TB_CUBE, "pentominoes", false, true), 63);
  assert_int_equal(size_on(TB_SPHERE, "tetrahexes", true, false), 7);
}

static void the_catalogue_has_each_small_polyomino_once(void **state) {
  (void)state;
  static const int32_t NAMED[] = {1, 1, 2, 7, 12};
  for (int32_t cells = 1; cells <= 5; cells++) {
    tb_instance instance = {.reflect = cells == 5};
    const char *name;
    for (size_t i = 0; (name = tb_piece_name_at(i)); i++) {
      tb_grid shape;
      assert_true(tb_piece_parse(name, &shape, NULL));
      assert_int_equal(tb_grid_count(&shape), name[1] - '0');
      assert_true(name[1] - '0' != cells || tb_instance_add_piece(&instance, &shape, 1));
      tb_grid_free(&shape);
    }
    assert_int_equal(instance.piece_count, NAMED[cells - 1]);
    assert_true(tb_instance_check(&instance, NULL, NULL));
    tb_instance_free(&instance);
  }
}

static void bad_pieces_are_explained(void **state) {
  (void)state;
  static const char *const FAULTS[][2] = {{"t4", "did you mean 'T4'"},
                                          {"../..", "no cells"},
                                          {"##/#", "row 2"},
                                          {"#x", "column 2"},
                                          {"", "unknown"}};
  tb_error error;
  for (size_t i = 0; i < sizeof FAULTS / sizeof *FAULTS; i++) {
    tb_grid shape;
    assert_false(tb_piece_parse(FAULTS[i][0], &shape, &error));
    assert_non_null(strstr(error.message, FAULTS[i][1]));
  }
  assert_false(tb_instance_add_set(&(tb_instance){0}, "pentominos", 1, &error));
  assert_non_null(strstr(error.message, "did you mean 'pentominoes'"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(sets_have_their_known_sizes),
      cmocka_unit_test(polyforms_have_their_known_numbers),
      cmocka_unit_test(flat_pieces_turn_over_among_layers),
      cmocka_unit_test(the_catalogue_has_each_small_polyomino_once),
      cmocka_unit_test(bad_pieces_are_explained),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
