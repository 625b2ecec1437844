/* The pack engines on exact covers, which never were a grid. */
#include "support/packings.h"

#include "runtime/numbers.h"
#include "support/exact_covers.h"

#include <stdio.h>

static const char *const SWEEPS[] = {"auto", "pack-sweep", "pack-pincer"};

typedef struct {
  int32_t items, options;
  int32_t least_size, most_size;
  int32_t reach; /* an option's items lie within so many of each other */
  int32_t most_worth;
} cover_recipe;

static void write_option(uint64_t *seed, const cover_recipe *recipe, FILE *out) {
  int32_t first = random_between(seed, 0, recipe->items - recipe->reach);
  int32_t wanted = random_between(seed, recipe->least_size, recipe->most_size);
  for (int32_t left = recipe->reach; left > 0; left--)
    if (random_between(seed, 1, left) <= wanted) {
      fprintf(out, "i%d ", first + left - 1);
      wanted--;
    }
  fprintf(out, "\n");
}

/* Some options are listed twice, and the item `unused` is in none. */
static tb_instance cover_by(uint64_t *seed, cover_recipe recipe) {
  char *text;
  size_t length;
  FILE *out = open_memstream(&text, &length);
  for (int32_t i = 0; i < recipe.items; i++)
    fprintf(out, "i%d ", i);
  fprintf(out, "unused\n");
  for (int32_t i = 0; i < recipe.options; i++) {
    uint64_t again = *seed;
    write_option(i % 9 == 0 ? &again : seed, &recipe, out);
  }
  fclose(out);
  tb_instance instance = dlx_instance(TB_PACK, text);
  free(text);
  int32_t *worths = calloc((uint32_t)recipe.options, sizeof *worths);
  for (int32_t i = 0; i < recipe.options; i++)
    worths[i] = random_between(seed, 1, recipe.most_worth);
  instance.exact_cover->worths = worths;
  return instance;
}

/* best[set] is the most worth on that set of items, from the options so far. */
static int64_t try_every_set_of_items(const tb_exact_cover *cover) {
  uint32_t all = (1U << (cover->item_count - 1)) - 1;
  int64_t *best = calloc((size_t)all + 1, sizeof *best);
  for (int32_t option = 0; option < cover->option_count; option++) {
    uint32_t own = 0;
    for (int32_t i = cover->first_use[option]; i < cover->first_use[option + 1]; i++)
      own |= 1U << cover->uses[i].item;
    for (uint32_t set = own; set <= all; set = (set + 1) | own)
      best[set] = TB_MAX(best[set], best[set ^ own] + cover->worths[option]);
  }
  int64_t worth = best[all];
  free(best);
  return worth;
}

/* Returns the nodes that it took. */
static uint64_t assert_optimum(const tb_instance *instance, const char *strategy, int32_t threads,
                               int64_t optimum) {
  tb_result result = solve_request(instance, strategy, (tb_request){.threads = threads});
  assert_int_equal(result.status, TB_SOLVED);
  assert_int_equal(number(result.lower), optimum);
  assert_int_equal(number(result.upper), optimum);
  assert_true(optimum == 0 || result.witness_state == TB_WITNESS_VALID);
  uint64_t nodes = result.nodes;
  tb_result_free(&result);
  return nodes;
}

static void assert_all_find(const tb_instance *instance, int64_t optimum) {
  enum { MOST_DIVE_OPTIONS = 40 }; /* the area is a weak bound when worths vary */
  if (instance->exact_cover->option_count <= MOST_DIVE_OPTIONS)
    assert_optimum(instance, "pack-dive", 1, optimum);
  for (size_t e = 0; e < TB_COUNT_OF(SWEEPS); e++)
    assert_optimum(instance, SWEEPS[e], 1, optimum);
}

static void engines_agree_with_every_subset_of_the_options(void **state) {
  uint64_t seed = 1;
  (void)state;
  for (int i = 0; i < 500; i++) {
    tb_instance instance = random_exact_cover(&seed, TB_PACK, 0);
    assert_all_find(&instance, try_every_subset(&instance));
    tb_instance_free(&instance);
  }
}

static void engines_agree_with_every_set_of_items(void **state) {
  static const int32_t MOST_WORTHS[] = {1, 2, 9, 1000, 1000000};
  uint64_t seed = 2;
  (void)state;
  for (int i = 0; i < 400; i++) {
    cover_recipe recipe = {.items = random_between(&seed, 8, 16), .most_worth = MOST_WORTHS[i % 5]};
    recipe.options = random_between(&seed, 1, i % 7 ? 40 : 300);
    recipe.least_size = random_between(&seed, 1, 4);
    recipe.most_size = recipe.least_size + random_between(&seed, 0, 2);
    recipe.reach = i % 2 ? recipe.items : 6;
    tb_instance instance = cover_by(&seed, recipe);
    assert_all_find(&instance, try_every_set_of_items(instance.exact_cover));
    tb_instance_free(&instance);
  }
}

/* Prices alone solve most small covers. These need sweeps, on masks of several words. */
static void sweeps_agree_with_the_dive_where_options_reach_far(void **state) {
  uint64_t seed = 3, nodes = 0;
  (void)state;
  for (int i = 0; i < 30; i++) {
    cover_recipe recipe = {.items = 40,
                           .options = 200,
                           .least_size = 4,
                           .most_size = 6,
                           .reach = 40,
                           .most_worth = i % 2 ? 1 : 20};
    tb_instance instance = cover_by(&seed, recipe);
    int64_t optimum = optimum_by(&instance, "pack-dive");
    for (size_t e = 0; e < TB_COUNT_OF(SWEEPS); e++)
      nodes += assert_optimum(&instance, SWEEPS[e], 1 + i % 3 / 2, optimum);
    tb_instance_free(&instance);
  }
  assert_true(nodes > 100000);
}

/* Too long for a dive, and in several regions. */
static void sweeps_agree_with_memo_on_long_covers(void **state) {
  uint64_t seed = 4;
  (void)state;
  for (int i = 0; i < 30; i++) {
    cover_recipe recipe = {
        .items = 300, .least_size = 3, .most_size = 4, .reach = 8, .most_worth = 1 + i % 4};
    recipe.options = 100 + 20 * i;
    tb_instance instance = cover_by(&seed, recipe);
    int64_t optimum = optimum_by(&instance, "memo");
    for (size_t e = 0; e < TB_COUNT_OF(SWEEPS); e++)
      assert_optimum(&instance, SWEEPS[e], 1, optimum);
    tb_instance_free(&instance);
  }
}

static void a_packing_of_every_item_decides_tile(void **state) {
  uint64_t seed = 7;
  int solvable = 0;
  (void)state;
  for (int i = 0; i < 500; i++) {
    tb_instance instance = random_exact_cover(&seed, TB_TILE, 0);
    bool has_solution = try_every_subset(&instance);
    tb_result result = solve_with(&instance, "tile-packing");
    assert_int_equal(result.witness_state == TB_WITNESS_VALID, has_solution);
    solvable += has_solution;
    tb_result_free(&result);
    tb_instance_free(&instance);
  }
  assert_in_range(solvable, 25, 475);
}

static void pairs_are_matched_unless_they_form_an_odd_cycle(void **state) {
  uint64_t seed = 5;
  int matched = 0, refused = 0;
  (void)state;
  for (int i = 0; i < 300; i++) {
    cover_recipe recipe = {.items = 14, .least_size = 2, .most_size = 2, .reach = 14, .most_worth = 1};
    recipe.options = random_between(&seed, 6, 16);
    tb_instance instance = cover_by(&seed, recipe);
    int64_t optimum = try_every_set_of_items(instance.exact_cover);
    assert_optimum(&instance, "auto", 1, optimum);
    tb_result result = solve_request(&instance, "pack-matching", (tb_request){0});
    if (result.status == TB_SOLVED)
      assert_int_equal(number(result.lower), optimum);
    matched += result.status == TB_SOLVED;
    refused += result.status == TB_UNSUPPORTED;
    tb_result_free(&result);
    tb_instance_free(&instance);
  }
  assert_int_equal(matched + refused, 300);
  assert_in_range(matched, 50, 250);
}

static void limits_leave_a_packing_and_a_bound(void **state) {
  static const tb_limits LIMITS[] = {{.nodes = 20000}, {.nodes = 200000, .memory_bytes = 2 << 20}};
  uint64_t seed = 6;
  (void)state;
  cover_recipe recipe = {
      .items = 400, .options = 2000, .least_size = 3, .most_size = 6, .reach = 400, .most_worth = 50};
  tb_instance instance = cover_by(&seed, recipe);
  for (size_t i = 0; i < TB_COUNT_OF(LIMITS); i++) {
    tb_result result = solve_request(&instance, "auto", (tb_request){.limits = LIMITS[i]});
    assert_true(result.status == TB_NODE_LIMIT || result.status == TB_MEMORY_LIMIT);
    assert_int_equal(result.witness_state, TB_WITNESS_VALID);
    assert_in_range(number(result.lower), 1, number(result.upper) - 1);
    tb_result_free(&result);
  }
  tb_instance_free(&instance);
}

static void side_items_are_left_to_other_strategies(void **state) {
  static const char *const ENGINES[] = {"pack-dive", "pack-matching", "pack-sweep", "pack-pincer"};
  (void)state;
  tb_instance instance = dlx_instance(TB_PACK, "a b c d | x\na b x\nc d x\n");
  assert_optimum(&instance, "auto", 1, 1);
  for (size_t e = 0; e < TB_COUNT_OF(ENGINES); e++) {
    tb_result result = solve_request(&instance, ENGINES[e], (tb_request){0});
    assert_int_equal(result.status, TB_UNSUPPORTED);
    tb_result_free(&result);
  }
  tb_instance_free(&instance);
}

/* Each worth is a kind, and the first packing must not try every kind at every cell. */
static void many_distinct_worths_are_packed(void **state) {
  uint64_t seed = 9;
  (void)state;
  cover_recipe recipe = {
      .items = 30000, .options = 100000, .least_size = 2, .most_size = 4, .reach = 6, .most_worth = 1000000};
  tb_instance instance = cover_by(&seed, recipe);
  tb_result result = solve_request(&instance, "auto", (tb_request){.limits.nodes = 1000});
  assert_int_equal(result.witness_state, TB_WITNESS_VALID);
  assert_in_range(number(result.lower), number(result.upper) / 4, number(result.upper));
  tb_result_free(&result);
  tb_instance_free(&instance);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(engines_agree_with_every_subset_of_the_options),
      cmocka_unit_test(engines_agree_with_every_set_of_items),
      cmocka_unit_test(sweeps_agree_with_the_dive_where_options_reach_far),
      cmocka_unit_test(sweeps_agree_with_memo_on_long_covers),
      cmocka_unit_test(a_packing_of_every_item_decides_tile),
      cmocka_unit_test(pairs_are_matched_unless_they_form_an_odd_cycle),
      cmocka_unit_test(limits_leave_a_packing_and_a_bound),
      cmocka_unit_test(many_distinct_worths_are_packed),
      cmocka_unit_test(side_items_are_left_to_other_strategies),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
