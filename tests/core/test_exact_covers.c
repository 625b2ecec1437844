/* Exact covers with ranges and colours: every strategy against brute force, and the check of a witness. */
#include "support/exact_covers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <tilebench/cover.h>
#include <tilebench/order.h>
#include <tilebench/rule.h>

static const char *const SPECS[] = {"plain",
                                    "bitmask",
                                    "bound",
                                    "memo",
                                    "memo:table=1KiB",
                                    "bound:order=constrained",
                                    "memo:order=constrained",
                                    "memo:rules=dead-cells+prices+parity",
                                    "dlx"};

static void assert_all_agree(tb_problem problem, int rounds) {
  uint64_t seed = 21 + problem;
  int with_solutions = 0;
  for (int round = 0; round < rounds; round++) {
    tb_instance instance = random_exact_cover(&seed, problem, round % 8);
    char answer[24];
    snprintf(answer, sizeof answer, "%lld", (long long)try_every_subset(&instance));
    for (size_t i = 0; i < sizeof SPECS / sizeof *SPECS; i++) {
      if (problem == TB_PACK && !strcmp(SPECS[i], "dlx"))
        continue;
      tb_result result = solve_with(&instance, SPECS[i]);
      assert_string_equal(result.lower, answer);
      assert_true(!strcmp(answer, "0") || result.witness_state == TB_WITNESS_VALID);
      tb_result_free(&result);
    }
    with_solutions += strcmp(answer, "0") != 0;
    tb_instance_free(&instance);
  }
  assert_true(with_solutions > rounds / 3 && with_solutions < rounds);
}

static void counts_match_brute_force(void **state) {
  (void)state;
  assert_all_agree(TB_COUNT, 4000);
}

static void tilings_match_brute_force(void **state) {
  (void)state;
  assert_all_agree(TB_TILE, 2000);
}

static void packings_match_brute_force(void **state) {
  (void)state;
  assert_all_agree(TB_PACK, 2000);
}

static void the_rungs_keep_their_order_of_nodes(void **state) {
  (void)state;
  uint64_t seed = 5, hits = 0;
  for (int round = 0; round < 500; round++) {
    tb_instance instance = random_exact_cover(&seed, TB_COUNT, WITH_ALL_SIDE_ITEMS);
    uint64_t nodes[4];
    for (int rung = 0; rung < 4; rung++) {
      tb_result result = solve_with(&instance, SPECS[rung]);
      nodes[rung] = result.nodes;
      hits += result.memo_hits;
      tb_result_free(&result);
    }
    assert_true(nodes[0] == nodes[1] && nodes[1] >= nodes[2] && nodes[2] >= nodes[3]);
    tb_instance_free(&instance);
  }
  assert_true(hits > 100);
}

/* A path of 300 cells, whose edges and vertices can be chosen: wider than any fixed mask. */
static void a_long_cover_is_counted(void **state) {
  (void)state;
  enum { CELLS = 300 };
  char *text;
  size_t length;
  FILE *out = open_memstream(&text, &length);
  fprintf(out, "2|single");
  for (int i = 0; i < CELLS; i++)
    fprintf(out, " v%d", i);
  for (int i = 0; i < CELLS; i++)
    fprintf(out, i > 0 ? "\nv%d single\nv%d v%d" : "\nv%d single", i, i - 1, i);
  fclose(out);
  tb_instance instance = dlx_instance(TB_COUNT, text);
  const char *specs[] = {"plain", "bitmask", "bound", "memo", "dlx"};
  for (int i = 0; i < 5; i++)
    assert_answer(&instance, specs[i], "11325"); /* 2 singles among 149 pairs: 151 choose 2 */
  tb_instance_free(&instance);
  free(text);
}

static void a_wrong_witness_is_refused(void **state) {
  (void)state;
  tb_instance instance = dlx_instance(TB_TILE, "a 1:2|b | s\na s:x\nb s:x\nb s:y\nb s\nb\nb\ns:x\na s\n");
  static const struct {
    int32_t count, options[4];
    const char *fault;
  } CASES[] = {
      {2, {1, 2}, NULL},
      {3, {1, 2, 5}, NULL},
      {2, {1, 3}, "option 3 clashes with another on the secondary item 's'"},
      {2, {1, 4}, "option 4 clashes"},
      {2, {8, 4}, "option 4 clashes"},
      {1, {1}, "the item 'b' is used 0 times, but its range is 1 to 2"},
      {4, {1, 2, 5, 6}, "the item 'b' is used 3 times"},
      {3, {1, 5, 5}, "option 5 is chosen twice"},
      {3, {1, 2, 7}, "option 7 has no primary item"},
      {2, {1, 9}, "there is no option 9"},
      {2, {1, 0}, "there is no option 0"},
  };
  for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
    tb_placement chosen[4];
    for (int32_t k = 0; k < CASES[i].count; k++)
      chosen[k] = (tb_placement){.piece = CASES[i].options[k] - 1};
    int64_t value;
    tb_error error;
    assert_int_equal(tb_witness_check(&instance, chosen, CASES[i].count, &value, &error), !CASES[i].fault);
    assert_true(!CASES[i].fault || strstr(error.message, CASES[i].fault));
  }
  tb_instance_free(&instance);
}

static void take_first_option(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  const tb_cover *cover = tb_cover_new(run, instance, 0, true);
  tb_report_moves(cover, tb_matrix_new(cover).moves, 1);
}

static int64_t no_bound(tb_state *state, void *data) {
  (void)state, (void)data;
  return TB_NO_BOUND;
}

static void assert_note(const tb_instance *instance, tb_request request, const char *note) {
  tb_result result;
  assert_true(tb_solve(instance, &request, &result, NULL));
  assert_string_equal(result.note, note);
  tb_result_free(&result);
}

static void plug_ins_get_exact_covers_only_if_they_ask(void **state) {
  (void)state;
  tb_instance instance = dlx_instance(TB_TILE, "a b\na\nb\n");
  tb_strategy hasty = {.name = "hasty", .solve = {[TB_TILE] = take_first_option}};
  assert_note(&instance, (tb_request){.strategy = &hasty}, "it does not take exact covers");
  hasty.features = TB_ANY_COVER;
  assert_note(&instance, (tb_request){.strategy = &hasty},
              "invalid witness: the item 'b' is used 0 times, but its range is 1 to 1");

  tb_options options = tb_default_options();
  tb_request request = {.strategy = tb_strategy_find("bound", NULL), .options = &options};
  options.branching = &(tb_branching){.name = "mine"};
  assert_note(&instance, request, "the order 'mine' does not take exact covers");
  options.rules[0] = &(tb_rule){.name = "idle", .bound = no_bound};
  assert_note(&instance, request, "the rule 'idle' does not take exact covers");
  tb_instance_free(&instance);
}

static void assert_refused(const tb_instance *instance, const char *reason) {
  tb_error error;
  assert_false(tb_instance_check(instance, NULL, &error));
  assert_non_null(strstr(error.message, reason));
}

static void a_cover_that_makes_no_sense_is_refused(void **state) {
  (void)state;
  tb_instance sound = dlx_instance(TB_COUNT, "a b | s\na b s:x\n"), changed = sound;
  assert_true(tb_instance_check(&sound, NULL, NULL));
  changed.problem = TB_FRAME;
  assert_refused(&changed, "exact covers mean nothing for frame");
  changed = sound;
  changed.switches = TB_DISTINCT;
  assert_refused(&changed, "distinct counts mean nothing for an exact cover");
  changed = sound;
  changed.reflect = true;
  assert_refused(&changed, "no pieces to turn");
  tb_exact_cover *cover = sound.exact_cover;
  cover->uses[1].colour = 1;
  assert_refused(&sound, "option 1 has a colour that does not exist, or one on a primary item");
  cover->uses[1] = cover->uses[0];
  assert_refused(&sound, "has one twice");
  cover->items[1].least = 2;
  assert_refused(&sound, "item 2 cannot have the range 2 to 1");
  tb_instance_free(&sound);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(counts_match_brute_force),
      cmocka_unit_test(tilings_match_brute_force),
      cmocka_unit_test(packings_match_brute_force),
      cmocka_unit_test(the_rungs_keep_their_order_of_nodes),
      cmocka_unit_test(a_long_cover_is_counted),
      cmocka_unit_test(a_wrong_witness_is_refused),
      cmocka_unit_test(plug_ins_get_exact_covers_only_if_they_ask),
      cmocka_unit_test(a_cover_that_makes_no_sense_is_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
