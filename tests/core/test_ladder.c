/* Seeded properties of plain, bitmask, bound and memo. */
#include "support/cases.h"

#include "runtime/numbers.h"
#include "support/brute_force.h"

#include <internal/options.h>
#include <stdio.h>
#include <string.h>
#include <tilebench/rule.h>

static const char *const LADDER[] = {"plain", "bitmask", "bound", "memo"};

/* Returns the answer's result by memo, after checking the other rungs against it. */
static tb_result climb(const tb_instance *instance) {
  tb_result results[4];
  for (int i = 0; i < 4; i++) {
    results[i] = solve_with(instance, LADDER[i]);
    assert_string_equal(results[i].lower, results[0].lower);
    bool has_witness = instance->problem != TB_COUNT || strcmp(results[i].lower, "0") != 0;
    assert_int_equal(results[i].witness_state, has_witness ? TB_WITNESS_VALID : TB_WITNESS_NONE);
  }
  assert_int_equal(results[0].nodes, results[1].nodes);
  assert_true(results[1].nodes >= results[2].nodes);
  assert_true(results[2].nodes >= results[3].nodes);
  tb_result unpruned = solve_with(instance, "bound:rules=none");
  assert_int_equal(unpruned.nodes, results[1].nodes);
  tb_result_free(&unpruned);
  for (int i = 0; i < 3; i++)
    tb_result_free(&results[i]);
  return results[3];
}

static void all_agree_with_brute_force_in_node_order(void **unused) {
  (void)unused;
  uint64_t seed = 1;
  int tileable = 0;
  for (int round = 0; round < 1500; round++) {
    tb_instance instance = random_instance(&seed, (tb_problem)(round % 3), 3 + round % 2, 5 - round % 2);
    tb_result result = climb(&instance);
    assert_string_equal(result.lower, brute_force(&instance).digits);
    assert_answer(&instance, "auto", result.lower);
    tileable += instance.problem == TB_COUNT && result.witness_state == TB_WITNESS_VALID;
    tb_result_free(&result);
    tb_instance_free(&instance);
  }
  assert_true(tileable > 50);
}

static void turn_in_place(tb_grid *grid, int32_t turn) {
  tb_grid turned;
  assert_true(tb_grid_turn(grid, turn, &turned));
  tb_grid_free(grid);
  *grid = turned;
}

static void a_turned_board_gives_the_same_answer(void **unused) {
  (void)unused;
  uint64_t seed = 2;
  for (int round = 0; round < 600; round++) {
    tb_instance instance = random_instance(&seed, (tb_problem)(round % 3), 4, 5);
    tb_result before = solve_with(&instance, "memo");
    int32_t turn = random_between(&seed, 1, 7);
    if (tb_instance_allows_turn(&instance, turn))
      turn_in_place(instance.problem == TB_FRAME ? &instance.figures[round % 2] : &instance.board, turn);
    assert_answer(&instance, "memo", before.lower);
    assert_answer(&instance, "bound", before.lower);
    tb_result_free(&before);
    tb_instance_free(&instance);
  }
}

/* Cells that nothing can cover move a small packing problem into any word of a large board. */
static void every_width_packs_alike(void **unused) {
  (void)unused;
  uint64_t seed = 3;
  for (int round = 0; round < 200; round++) {
    tb_instance small = rectangle_instance(TB_PACK, 4, 4, round % 2 ? "L3" : "I2 T4");
    tb_grid_free(&small.board);
    small.board = random_grid(&seed, 4, 4, 85);
    int32_t before = random_between(&seed, 0, 150), after = random_between(&seed, 0, 40);
    tb_instance large = rectangle_instance(TB_PACK, before + 6 + after, 4, round % 2 ? "L3" : "I2 T4");
    for (int32_t i = 0; i < large.board.height * 4; i++) {
      int32_t row = i / 4 - before - 1;
      large.board.cells[i] =
          row >= 0 && row < 4 ? small.board.cells[row * 4 + i % 4] : row != -1 && row != 4 && (row + i) % 2;
    }
    tb_result result = climb(&large);
    assert_string_equal(result.lower, brute_force(&small).digits);
    tb_result_free(&result);
    tb_instance_free(&small);
    tb_instance_free(&large);
  }
}

/* Dominoes fill a corridor in one way, so it only moves the room at its end into another word. */
static void every_width_counts_alike(void **unused) {
  (void)unused;
  for (int32_t length = 0; length <= 400; length += 14) {
    tb_instance instance = rectangle_instance(TB_COUNT, length + 4, 4, "I2");
    for (int32_t i = 0; i < 4 * length; i++)
      instance.board.cells[i] = i % 4 == 0;
    tb_result result = climb(&instance);
    assert_string_equal(result.lower, "36");
    tb_result_free(&result);
    tb_instance_free(&instance);
  }
}

static void every_width_frames_alike(void **unused) {
  (void)unused;
  static const int32_t WIDTHS[] = {63, 64, 65, 127, 128, 129, 200, 256, 257, 330};
  uint64_t seed = 4;
  for (size_t round = 0; round < 4 * TB_COUNT_OF(WIDTHS); round++) {
    tb_instance instance = {.problem = TB_FRAME, .no_rotate = round % 4 != 0, .reflect = true};
    for (int i = 0; i < 2; i++) {
      int32_t width = WIDTHS[round / 4] - (i == (int)round % 2 ? 0 : random_between(&seed, 0, 40));
      instance.figures[i] = random_grid(&seed, 3, width, random_between(&seed, 3, 25));
      instance.figures[i].cells[0] = instance.figures[i].cells[3 * width - 1] = 1;
    }
    tb_result result = climb(&instance);
    tb_result_free(&result);
    tb_instance_free(&instance);
  }
}

static void every_subset_of_rules_and_every_order_is_exact(void **unused) {
  (void)unused;
  static const char *const ORDERS[] = {"narrow", "given", "constrained"};
  uint64_t seed = 5;
  for (int round = 0; round < 240; round++) {
    tb_instance instance = random_instance(&seed, (tb_problem)(round % 3), 4, 4);
    brute_answer answer = brute_force(&instance);
    for (int choice = 0; choice < 16 * 3 * 2; choice++) {
      char spec[200];
      int length = snprintf(spec, sizeof spec,
                            "%s:order=%s:dedupe=%s:rules=", choice % 2 ? "memo:table=1KiB" : "bound",
                            ORDERS[choice / 2 % 3], round % 12 < 3 && choice / 6 == 15 ? "false" : "true");
      const tb_rule *rule;
      for (size_t i = 0, subset = (size_t)choice / 6; (rule = tb_rule_at(i)); i++) {
        if (!tb_rule_applies(rule, instance.problem))
          continue;
        if (subset % 2)
          length += snprintf(spec + length, sizeof spec - length, "%s%s", spec[length - 1] == '=' ? "" : "+",
                             rule->name);
        subset /= 2;
      }
      assert_answer(&instance, spec, answer.digits);
    }
    tb_instance_free(&instance);
  }
}

/* On long boards the rules see only a window, and the table's keys span several words. */
static void rules_are_sound_in_a_window(void **unused) {
  (void)unused;
  static const char *const SPECS[] = {"memo", "memo:rules=regions", "memo:rules=colouring",
                                      "memo:rules=regions+dead-cells"};
  static const char *const PIECES[] = {"L3", "I2", "T4 I2", "L4", "#.#", "I3 O4", "#./.# I2"};
  uint64_t seed = 6;
  for (size_t round = 0; round < 84; round++) {
    tb_instance instance =
        rectangle_instance(round % 2 ? TB_PACK : TB_COUNT, 6 * random_between(&seed, 6, 14), 4,
                           PIECES[round % TB_COUNT_OF(PIECES)]);
    for (int32_t holes = 12 * random_between(&seed, 0, 1 + 2 * (int32_t)(round % 2)); holes > 0; holes -= 2) {
      int32_t at = 2 * random_between(&seed, 0, 2 * instance.board.height - 1);
      instance.board.cells[at] = instance.board.cells[at + 1] = 0;
    }
    tb_result unpruned = solve_with(&instance, "memo:rules=none");
    for (size_t i = 0; i < TB_COUNT_OF(SPECS); i++)
      assert_answer(&instance, SPECS[i], unpruned.lower);
    tb_result_free(&unpruned);
    tb_instance_free(&instance);
  }
}

static void plain_counts_3x2_in_six_nodes(void **unused) {
  (void)unused;
  tb_instance instance = rectangle_instance(TB_COUNT, 3, 2, "L3");
  tb_result result = solve_with(&instance, "plain");
  assert_string_equal(result.lower, "2");
  assert_int_equal(result.nodes, 6);
  tb_result_free(&result);
  tb_instance_free(&instance);
}

/* A change to a tree must change these on purpose: they are the nodes over fixed cases, by problem and rung.
 */
static void the_node_signature_holds(void **unused) {
  (void)unused;
  static const uint64_t SIGNATURE[TB_TILE][4] = {
      {399471, 399471, 351098, 5084}, {4859574, 4859574, 888, 855}, {73719, 73719, 3013, 3013}};
  for (int problem = 0; problem < TB_TILE; problem++)
    for (int rung = 0; rung < 4; rung++) {
      uint64_t seed = 7, nodes = 0;
      for (int round = 0; round < 100; round++) {
        tb_instance instance = random_instance(&seed, (tb_problem)problem, problem == TB_FRAME ? 20 : 4,
                                               problem == TB_PACK ? 4 : 6);
        tb_result result = solve_with(&instance, LADDER[rung]);
        nodes += result.nodes;
        tb_result_free(&result);
        tb_instance_free(&instance);
      }
      assert_int_equal(nodes, SIGNATURE[problem][rung]);
    }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(all_agree_with_brute_force_in_node_order),
      cmocka_unit_test(a_turned_board_gives_the_same_answer),
      cmocka_unit_test(every_width_packs_alike),
      cmocka_unit_test(every_width_counts_alike),
      cmocka_unit_test(every_width_frames_alike),
      cmocka_unit_test(every_subset_of_rules_and_every_order_is_exact),
      cmocka_unit_test(rules_are_sound_in_a_window),
      cmocka_unit_test(plain_counts_3x2_in_six_nodes),
      cmocka_unit_test(the_node_signature_holds),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
