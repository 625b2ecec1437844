/* A puzzle on any lattice comes back the same from each form in which it is stored. */
#include "support/lattice_cases.h"

#include "config/instance_file.h"
#include "formats/form.h"
#include "formats/instance_write.h"
#include "solvers/wire.h"

#include <internal/lattice.h>
#include <stdlib.h>
#include <string.h>

static bool has_same_wire(const tb_instance *one, const tb_instance *other) {
  text a = {0}, b = {0};
  wire_add_instance(&a, one);
  wire_add_instance(&b, other);
  bool same = a.length == b.length && !memcmp(a.bytes, b.bytes, a.length);
  text_free(&a);
  text_free(&b);
  return same;
}

/* It frees the file. */
static tb_cases read_back(text *file, tb_problem problem) {
  tb_cases cases;
  fault why;
  if (!instance_bytes_read("saved", file, problem, NULL, &cases, &why))
    fail_msg("%s in\n%s", why.message, file->bytes);
  assert_int_equal(cases.count, 1);
  text_free(file);
  return cases;
}

static void assert_same_question(tb_cases cases, const tb_instance *instance) {
  assert_true(has_same_wire(cases.instances, instance));
  assert_int_equal(cases.instances->placed_count, instance->placed_count);
  tb_cases_free(&cases);
}

static tb_cases through_yaml(const tb_instance *instance) {
  text file = {0};
  form_of(instance)->add_file(instance, &file);
  return read_back(&file, instance->problem);
}

static tb_cases through_json(json_object *object, tb_problem problem) {
  text file = {0};
  text_add(&file, json_on_one_line(object));
  json_object_put(object);
  return read_back(&file, problem);
}

static tb_instance random_case(uint64_t *seed, int number) {
  static const tb_problem PROBLEMS[] = {TB_COUNT, TB_TILE, TB_PACK};
  return random_lattice_puzzle(seed, PROBLEMS[number % 3], (tb_lattice_id)(number % TB_LATTICES), 20,
                               TB_RANGES | TB_GAPS | TB_WORTHS | TB_DISTINCT);
}

static void any_puzzle_reads_back(void **state) {
  (void)state;
  uint64_t seed = 1;
  for (int i = 0; i < 900; i++) {
    tb_instance instance = random_case(&seed, i), room;
    assert_same_question(through_yaml(&instance), &instance);
    assert_same_question(through_json(instance_to_json(&instance), instance.problem), &instance);
    assert_same_question(through_json(question_to_json(&instance), instance.problem),
                         merged_instance(&instance, &room));
    text bytes = {0};
    wire_add_instance(&bytes, &instance);
    wire_reader in = {bytes.bytes, bytes.bytes + bytes.length};
    tb_instance sent = wire_take_instance(&in);
    assert_true(in.at == in.end && !in.ran_out && has_same_wire(&sent, &instance));
    assert_true(tb_instance_check(&sent, NULL, NULL));
    text_free(&bytes);
    tb_instance_free(&sent);
    tb_instance_free(&room);
    tb_instance_free(&instance);
  }
}

static void listed_cells_keep_their_coordinates(void **state) {
  (void)state;
  uint64_t seed = 2;
  for (int i = 0; i < 150; i++) {
    tb_instance instance = random_case(&seed, i);
    instance.wrap = 0;
    tb_instance_set_origin(&instance,
                           tb_point_plus(tb_board_origin(&instance), (tb_point){0, -999999990, 4}));
    if (tb_grid_count(&instance.board) > 0) {
      tb_cases read = through_yaml(&instance);
      int32_t count, read_count;
      tb_point *points = tb_grid_points(&instance.board, &count);
      tb_point *read_points = tb_grid_points(&read.instances->board, &read_count);
      assert_int_equal(read_count, count);
      for (int32_t k = 0; k < count; k++) {
        tb_point given = tb_point_plus(points[k], instance.origin);
        tb_point back = tb_point_plus(read_points[k], read.instances->origin);
        assert_memory_equal(&given, &back, sizeof given);
      }
      assert_same_question(through_yaml(read.instances), read.instances);
      free(points);
      free(read_points);
      tb_cases_free(&read);
    }
    tb_instance_free(&instance);
  }
}

static void placed_pieces_read_back(void **state) {
  (void)state;
  uint64_t seed = 3;
  size_t placed = 0;
  for (int i = 0; i < 150; i++) {
    tb_instance instance = random_lattice_puzzle(&seed, TB_PACK, (tb_lattice_id)(i % TB_LATTICES), 12, 0);
    tb_result result = solve_with(&instance, "bound");
    if (result.witness_count > 0) {
      int32_t size;
      tb_cell *cells = tb_placement_cells(&instance, result.witness[0], &size);
      assert_true(tb_instance_place(&instance, 'A', cells, size, NULL));
      free(cells);
      assert_same_question(through_yaml(&instance), &instance);
      assert_same_question(through_json(instance_to_json(&instance), TB_PACK), &instance);
      placed++;
    }
    tb_result_free(&result);
    tb_instance_free(&instance);
  }
  assert_true(placed > 50);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(any_puzzle_reads_back),
      cmocka_unit_test(listed_cells_keep_their_coordinates),
      cmocka_unit_test(placed_pieces_read_back),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
