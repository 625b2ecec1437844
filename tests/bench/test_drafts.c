/* The changes of a hunt and the cuts of --blame, on every lattice. */
#include "support/cases.h"

#include "check/cuts.h"
#include "check/draft.h"
#include "config/instance_file.h"
#include "driver/keys.h"
#include "formats/form.h"
#include "hunt/changes.h"
#include "support/exact_covers.h"
#include "support/lattice_cases.h"

enum { ROUNDS = 40 * TB_LATTICES, CHANGES = 25 };

static digest hash_of(const tb_instance *instance) {
  text scratch = {0};
  digest hash = instance_hash(instance, &scratch);
  text_free(&scratch);
  return hash;
}

static void assert_sound(const tb_instance *changed, const tb_instance *original) {
  tb_error error;
  if (!tb_instance_check(changed, NULL, &error))
    fail_msg("%s", error.message);
  assert_true(changed->lattice == original->lattice && changed->wrap == original->wrap);
  text file = {0};
  form_of(changed)->add_file(changed, &file);
  tb_cases read;
  fault why;
  if (!instance_bytes_read("saved", &file, changed->problem, NULL, &read, &why))
    fail_msg("%s\n%s", why.message, file.bytes);
  if (digest_compare(hash_of(changed), hash_of(read.instances)) != 0)
    fail_msg("this reads back as another instance:\n%s", file.bytes);
  tb_cases_free(&read);
  text_free(&file);
}

static tb_instance any_puzzle(uint64_t *seed, int round) {
  return random_lattice_puzzle(seed, round % 3 ? TB_COUNT : TB_PACK, round % TB_LATTICES, 30, TB_GAPS);
}

static void a_changed_board_is_valid_and_reads_back(void **state) {
  (void)state;
  uint64_t seed = 1;
  int differing[TB_LATTICES] = {0};
  for (int round = 0; round < ROUNDS; round++) {
    tb_instance original = any_puzzle(&seed, round), changed = bare_copy(&original);
    for (int i = 0; i < CHANGES; i++) {
      digest before = hash_of(&changed);
      change_instance(&changed, &seed);
      assert_sound(&changed, &original);
      differing[original.lattice] += digest_compare(before, hash_of(&changed)) != 0;
    }
    tb_instance_free(&changed);
    tb_instance_free(&original);
  }
  for (int lattice = 0; lattice < TB_LATTICES; lattice++)
    assert_true(differing[lattice] > ROUNDS / TB_LATTICES * CHANGES / 2);
}

static void assert_same_answer(const tb_instance *one, const tb_instance *other) {
  tb_result result = solve_with(one, "memo");
  assert_answer(other, "memo", result.lower);
  tb_result_free(&result);
}

static void turning_rolling_and_margins_keep_the_answer(void **state) {
  (void)state;
  uint64_t seed = 2;
  for (int round = 0; round < ROUNDS; round++) {
    tb_instance original = random_lattice_puzzle(&seed, TB_COUNT, round % TB_LATTICES, 14, 0);
    tb_instance moved = bare_copy(&original);
    draft board = draft_of(&moved, &moved.board);
    draft_add_margin(&board, 1);
    for (draft_axis axis = 0; axis < draft_axis_count(board.lattice); axis++)
      if (draft_wraps(&board, axis))
        draft_roll(&board, axis, 1);
    if (!moved.wrap && !moved.no_rotate)
      draft_turn(&board, round % board.lattice->rotation_count);
    draft_store(&board, &moved, &moved.board);
    assert_same_answer(&original, &moved);
    tb_instance_free(&moved);
    tb_instance_free(&original);
  }
}

typedef struct {
  tb_instance smallest;
  uint64_t *seed;
} cut_trial;

static cut_ruling keep_some(const tb_instance *smaller, void *context) {
  cut_trial *trial = context;
  assert_sound(smaller, &trial->smallest);
  if (random_between(trial->seed, 0, 2) > 0)
    return CUT_REFUSED;
  tb_instance_free(&trial->smallest);
  trial->smallest = bare_copy(smaller);
  return CUT_KEPT;
}

static void cuts_are_valid_and_lead_down_to_one_cell(void **state) {
  (void)state;
  uint64_t seed = 3;
  for (int round = 0; round < ROUNDS; round++) {
    cut_trial trial = {any_puzzle(&seed, round), &seed};
    for (int pass = 0; pass < 100 && tb_grid_count(&trial.smallest.board) > 1; pass++)
      cut_case(&trial.smallest, cut_board, keep_some, &trial);
    assert_true(tb_grid_count(&trial.smallest.board) <= 1);
    tb_instance_free(&trial.smallest);
  }
}

typedef struct {
  tb_instance *to_free; /* or NULL */
  int offers;
} offer_tally;

static cut_ruling refuse_and_free(const tb_instance *smaller, void *context) {
  (void)smaller;
  offer_tally *tally = context;
  if (tally->to_free)
    tb_instance_free(tally->to_free);
  tally->offers++;
  return CUT_REFUSED;
}

/* So does `check`, whenever it keeps a cut. */
static void a_judge_may_free_the_case_that_is_being_cut(void **state) {
  (void)state;
  uint64_t seed = 4;
  for (int round = 0; round < ROUNDS; round++) {
    tb_instance instance =
        round % 7 ? any_puzzle(&seed, round) : random_exact_cover(&seed, TB_COUNT, WITH_ALL_SIDE_ITEMS);
    offer_tally keeping = {0}, freeing = {.to_free = &instance};
    cut_case(&instance, cuts_of(&instance)->offers, refuse_and_free, &keeping);
    cut_case(&instance, cuts_of(&instance)->offers, refuse_and_free, &freeing);
    assert_int_equal(freeing.offers, keeping.offers);
    tb_instance_free(&instance);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_changed_board_is_valid_and_reads_back),
      cmocka_unit_test(turning_rolling_and_margins_keep_the_answer),
      cmocka_unit_test(cuts_are_valid_and_lead_down_to_one_cell),
      cmocka_unit_test(a_judge_may_free_the_case_that_is_being_cut),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
