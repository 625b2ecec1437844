/* `tile-rectangles`, each of its plans alone, and the refutation by capacities. */
#include "engines/schedule.h"
#include "engines/tile/rectangles/packer.h"
#include "engines/tile/rectangles/rectangles.h"
#include "engines/tile/rectangles/scales.h"
#include "runtime/numbers.h"
#include "support/cases.h"

#include <string.h>

enum { PLAN_COUNT = 8 };
typedef enum { NO, YES, REFUSED } verdict;

static rect_plan plan;

static void solve_by_plan(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  tb_task task = tb_task_new(run, tb_cover_new(run, instance, TB_UPRIGHT, true));
  rect_bag bag;
  assert_true(tb_rect_read_bag(task.cover, &bag));
  if (bag.gaps < 0)
    return;
  rect_packer *packer = tb_rect_packer_new(&task, &bag, plan);
  if (!packer)
    tb_refuse(run, "the plan does not suit");
  while (packer && tb_rect_pack(packer, task.work + 1) == TB_UNFINISHED) {
  }
}

static void refute(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  rect_bag bag;
  if (!tb_rect_read_bag(tb_cover_new(run, instance, TB_UPRIGHT, true), &bag) ||
      !tb_rect_overflows(&bag, &(uint64_t){0}))
    tb_refuse(run, "it has no reason");
}

/* Frees the result. */
static verdict verdict_of(tb_result result) {
  verdict answer = REFUSED;
  if (result.status != TB_UNSUPPORTED) {
    assert_int_equal(result.status, TB_SOLVED);
    answer = strcmp(result.lower, "0") == 0 ? NO : YES;
    assert_int_equal(result.witness_state, answer == YES ? TB_WITNESS_VALID : TB_WITNESS_NONE);
  }
  tb_result_free(&result);
  return answer;
}

static verdict ask(const tb_instance *instance, const char *spec) {
  return verdict_of(solve_request(instance, spec, (tb_request){0}));
}

static verdict ask_solver(const tb_instance *instance, tb_solver *solver) {
  tb_strategy strategy = {.abi_version = TB_ABI_VERSION,
                          .name = "custom",
                          .solve = {[TB_TILE] = solver},
                          .features = TB_RANGES | TB_GAPS};
  tb_result result;
  assert_true(tb_solve(instance, &(tb_request){.strategy = &strategy}, &result, NULL));
  return verdict_of(result);
}

static tb_instance empty_box(int32_t height, int32_t width, bool has_gaps) {
  tb_instance instance = {.problem = TB_TILE};
  assert_true(tb_grid_init(&instance.board, height, width, 1));
  assert_true(tb_instance_set_gaps(&instance, has_gaps));
  return instance;
}

static void add_rectangle(tb_instance *instance, int32_t height, int32_t width, int32_t copies) {
  tb_grid shape;
  assert_true(tb_grid_init(&shape, height, width, 1));
  assert_true(tb_instance_add_piece(instance, &shape, copies));
  tb_grid_free(&shape);
}

/* The pieces nearly fill the box. Without gaps, one more kind has a range and may fill the rest. */
static tb_instance random_bag(uint64_t *seed, int32_t least_side, int32_t most_side, int32_t least_area) {
  int32_t height = random_between(seed, least_side, most_side),
          width = random_between(seed, least_side, most_side);
  bool has_gaps = random_between(seed, 0, 2) > 0;
  tb_instance instance = empty_box(height, width, has_gaps);
  instance.no_rotate = random_between(seed, 0, 1);
  int32_t room = height * width;
  for (int tries = 0; tries < 20 || instance.piece_count == 0; tries++) {
    int32_t tall = random_between(seed, 1, height * 3 / 4 + 1),
            wide = random_between(seed, 1, width * 3 / 4 + 1);
    int32_t copies = random_between(seed, 1, 3);
    if (tall * wide < least_area || tall * wide * copies > room)
      continue;
    add_rectangle(&instance, tall, wide, copies);
    room -= tall * wide * copies;
  }
  if (!has_gaps) {
    add_rectangle(&instance, random_between(seed, 1, 2), random_between(seed, 1, 3), 1);
    int32_t piece = random_between(seed, 0, instance.piece_count - 1);
    int32_t most = random_between(seed, 0, 1) ? TB_UNLIMITED : random_between(seed, 1, 4);
    assert_true(tb_piece_set_range(&instance, piece, random_between(seed, 0, 1), most));
  }
  return instance;
}

typedef struct {
  int verdicts[REFUSED], refuted, planned;
} tally;

static void assert_all_say(const tb_instance *instance, verdict expected, tally *seen) {
  assert_int_equal(ask(instance, "tile-rectangles"), expected);
  for (int i = 0; i < PLAN_COUNT; i++) {
    plan = (rect_plan){.by_levels = i & 1, .is_transposed = i & 2, .largest_first = i & 4};
    verdict answer = ask_solver(instance, solve_by_plan);
    assert_true(answer == expected || answer == REFUSED);
    seen->planned += answer == expected;
  }
  bool is_refuted = ask_solver(instance, refute) == NO;
  assert_false(is_refuted && expected == YES);
  seen->refuted += is_refuted;
  seen->verdicts[expected]++;
}

static void assert_agreement(const char *judge, int cases, int32_t least_side, int32_t most_side,
                             int32_t least_area) {
  uint64_t seed = 1;
  tally seen = {0};
  for (int i = 0; i < cases; i++) {
    tb_instance instance = random_bag(&seed, least_side, most_side, least_area);
    assert_all_say(&instance, ask(&instance, judge), &seen);
    tb_instance_free(&instance);
  }
  assert_in_range(seen.verdicts[YES], cases / 8, cases - cases / 8);
  assert_in_range(seen.refuted, seen.verdicts[NO] / 4, seen.verdicts[NO] - cases / 50);
  assert_true(seen.planned > cases * PLAN_COUNT * 3 / 4);
}

static void small_bags_agree_with_plain(void **state) {
  (void)state;
  assert_agreement("plain", 2000, 2, 5, 2);
}

static void larger_bags_agree_with_a_search_on_cells(void **state) {
  (void)state;
  assert_agreement("tile-backtracking", 800, 7, 11, 6);
}

static void magnify(tb_grid *rectangle, int32_t factor) {
  tb_grid larger;
  assert_true(tb_grid_init(&larger, rectangle->height * factor, rectangle->width * factor, 1));
  tb_grid_free(rectangle);
  *rectangle = larger;
}

/* Sums of lengths are kept in one word, in two, or not at all. */
static void magnified_bags_get_the_same_answers(void **state) {
  (void)state;
  uint64_t seed = 2;
  tally seen = {0};
  for (int i = 0; i < 100; i++) {
    tb_instance instance = random_bag(&seed, 7, 11, 6);
    verdict expected = ask(&instance, "tile-rectangles");
    int32_t factor = random_between(&seed, 6, 16);
    magnify(&instance.board, factor);
    for (int32_t k = 0; k < instance.piece_count; k++)
      magnify(&instance.pieces[k].shape, factor);
    assert_all_say(&instance, expected, &seen);
    tb_instance_free(&instance);
  }
  assert_in_range(seen.verdicts[YES], 20, 80);
}

/* Asks for one of the first piece and two of the third, with gaps that have no stencil. */
static void pack_chosen_bag(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  tb_cover cover = *tb_cover_new(run, instance, TB_UPRIGHT, true);
  const tb_kind kinds[] = {
      {.size = 4, .copies = 1}, {.size = 3}, {.size = 3, .copies = 2}, {.size = 1, .copies = TB_UNLIMITED}};
  cover.kinds = kinds;
  cover.gap_kind = cover.kind_count++;
  tb_task task = tb_task_new(run, &cover);
  tb_run_alone(&task, &tb_tile_rectangles_engine);
}

static void the_kinds_of_a_cover_may_be_changed(void **state) {
  (void)state;
  tb_instance instance = rectangle_instance(TB_PACK, 3, 4, "O4 L3 I3");
  tb_strategy strategy = {
      .abi_version = TB_ABI_VERSION, .name = "custom", .solve = {[TB_PACK] = pack_chosen_bag}};
  tb_result result;
  assert_true(tb_solve(&instance, &(tb_request){.strategy = &strategy}, &result, NULL));
  assert_string_equal(result.lower, "3");
  assert_int_equal(result.witness_state, TB_WITNESS_VALID);
  tb_result_free(&result);
  tb_instance_free(&instance);
}

static verdict ask_for_squares(int32_t largest, int32_t height, int32_t width) {
  tb_instance instance = empty_box(height, width, true);
  for (int32_t side = 1; side <= largest; side++)
    add_rectangle(&instance, side, side, 1);
  verdict answer = verdict_of(solve_request(&instance, "auto", (tb_request){.limits.nodes = 2000000}));
  tb_instance_free(&instance);
  return answer;
}

/* OEIS A005842 has the smallest squares that hold them. */
static void consecutive_squares_fit_where_they_are_known_to(void **state) {
  (void)state;
  static const int32_t SIDES[] = {1, 3, 5, 7, 9, 11, 13, 15, 18, 21, 24, 27, 30, 33, 36};
  for (int32_t largest = 2; largest <= 14; largest++) {
    int32_t side = SIDES[largest - 1];
    assert_int_equal(ask_for_squares(largest, side, side), YES);
    assert_int_equal(ask_for_squares(largest, side - 1, side - 1), NO);
  }
}

static void other_pieces_are_refused(void **state) {
  (void)state;
  tb_instance instance = rectangle_instance(TB_TILE, 4, 6, "O4 L3");
  assert_int_equal(ask(&instance, "tile-rectangles"), REFUSED);
  assert_int_equal(ask_solver(&instance, refute), REFUSED);
  instance.pieces[1].copies = 0;
  assert_int_equal(ask(&instance, "tile-rectangles"), YES);
  tb_instance_free(&instance);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(small_bags_agree_with_plain),
      cmocka_unit_test(larger_bags_agree_with_a_search_on_cells),
      cmocka_unit_test(consecutive_squares_fit_where_they_are_known_to),
      cmocka_unit_test(magnified_bags_get_the_same_answers),
      cmocka_unit_test(the_kinds_of_a_cover_may_be_changed),
      cmocka_unit_test(other_pieces_are_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
