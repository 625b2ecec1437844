/* `bitslice` against `plain`, and its builds against each other. */
#include "engines/bitslice/search.h"
#include "runtime/table.h"
#include "support/exact_covers.h"
#include "support/lattice_cases.h"
#include "support/runs.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Returns the nodes. */
static uint64_t assert_count(const tb_instance *instance, int32_t threads, const char *count) {
  tb_result result = solve_request(instance, "bitslice", (tb_request){.threads = threads});
  assert_int_equal(result.status, TB_SOLVED);
  assert_string_equal(result.lower, count);
  assert_int_equal(result.witness_state, strcmp(count, "0") ? TB_WITNESS_VALID : TB_WITNESS_NONE);
  uint64_t nodes = result.nodes;
  tb_result_free(&result);
  return nodes;
}

/* Frees the instance, and returns the nodes. */
static uint64_t assert_agrees(tb_instance instance, const char *other) {
  tb_result expected = solve_with(&instance, other);
  uint64_t nodes = assert_count(&instance, 1, expected.lower);
  if (nodes > TB_BLOCK)
    assert_count(&instance, 3, expected.lower);
  tb_result_free(&expected);
  tb_instance_free(&instance);
  return nodes;
}

static void small_covers_agree_with_plain(void **state) {
  (void)state;
  uint64_t seed = 31;
  for (int i = 0; i < 3000; i++) {
    tb_problem problem = i % 5 ? TB_COUNT : TB_TILE;
    assert_agrees(random_exact_cover(&seed, problem, i % 2 ? WITH_ALL_SIDE_ITEMS : i / 2 % 8), "plain");
    assert_agrees(random_lattice_puzzle(&seed, problem, i / 5 % TB_LATTICES, 10, TB_RANGES | TB_GAPS),
                  "plain");
  }
}

static void larger_puzzles_and_their_classes_agree_with_a_sweep(void **state) {
  (void)state;
  uint64_t seed = 32;
  int planned = 0;
  for (int i = 0; i < 400; i++)
    planned += assert_agrees(random_lattice_puzzle(&seed, TB_COUNT, i % TB_LATTICES, 28, ~0U),
                             "count-frontier") > 8000;
  assert_true(planned > 20);
}

typedef void cover_writer(FILE *out, int n);

static tb_instance written(cover_writer *write, int n) {
  char *text;
  size_t length;
  FILE *out = open_memstream(&text, &length);
  write(out, n);
  fclose(out);
  tb_instance instance = dlx_instance(TB_COUNT, text);
  free(text);
  return instance;
}

static void write_queens(FILE *out, int n) {
  for (int i = 0; i < n; i++)
    fprintf(out, "r%d c%d ", i, i);
  fprintf(out, "|");
  for (int i = 0; i < 2 * n - 1; i++)
    fprintf(out, " a%d b%d", i, i);
  for (int i = 0; i < n * n; i++)
    fprintf(out, "\nr%d c%d a%d b%d", i / n, i % n, i / n + i % n, i / n - i % n + n - 1);
}

/* No option has an item that is used once. */
static void write_three_in_each_line(FILE *out, int n) {
  for (int i = 0; i < n; i++)
    fprintf(out, "3|r%d 3|c%d ", i, i);
  for (int i = 0; i < n * n; i++)
    fprintf(out, "\nr%d c%d", i / n, i % n);
}

/* Each edge of the grid gives its ends two of three colours, which are forgotten as the search passes. */
static void write_colourings(FILE *out, int n) {
  for (int edge = 0; edge < 2 * n * (n - 1); edge++)
    fprintf(out, "e%d ", edge);
  fprintf(out, "|");
  for (int vertex = 0; vertex < n * n; vertex++)
    fprintf(out, " v%d", vertex);
  for (int edge = 0; edge < 2 * n * (n - 1); edge++) {
    int line = edge / 2 % n, place = edge / 2 / n;
    int from = edge % 2 ? line * n + place : place * n + line, to = from + (edge % 2 ? 1 : n);
    for (int pair = 0; pair < 9; pair++)
      if (pair / 3 != pair % 3)
        fprintf(out, "\ne%d v%d:%d v%d:%d", edge, from, pair / 3, to, pair % 3);
  }
}

/* OEIS A000170, A001501 and A068253. */
static const struct {
  cover_writer *write;
  int n;
  const char *count;
  uint64_t nodes; /* its signature */
} FAMILIES[] = {
    {write_queens, 13, "73712", 148115},
    {write_three_in_each_line, 7, "68938800", 14995526},
    {write_colourings, 6, "101596896", 573476},
};

static void families_have_their_published_counts_on_any_threads(void **state) {
  (void)state;
  for (size_t i = 0; i < TB_COUNT_OF(FAMILIES); i++) {
    tb_instance instance = written(FAMILIES[i].write, FAMILIES[i].n);
    assert_int_equal(assert_count(&instance, 1, FAMILIES[i].count), FAMILIES[i].nodes);
    assert_count(&instance, 2, FAMILIES[i].count);
    assert_count(&instance, 7, FAMILIES[i].count);
    tb_instance_free(&instance);
  }
}

/* One random cover, so many times over on separate items. It has ranges, colours, uses without a colour, and
 * options with no item that is used once. */
static tb_instance copies_of_a_cover(uint64_t seed, int copies) {
  static const char *const COLOURS[] = {"", ":1", ":2", ":2"};
  char *text;
  size_t length;
  FILE *out = open_memstream(&text, &length);
  for (int copy = 0; copy < copies; copy++)
    fprintf(out, "p0_%d p1_%d p2_%d 2:3|r0_%d 0:2|r1_%d 1:999|r2_%d ", copy, copy, copy, copy, copy, copy);
  fprintf(out, "|");
  for (int copy = 0; copy < copies; copy++)
    fprintf(out, " s0_%d s1_%d", copy, copy);
  for (int option = 0; option < 14; option++) {
    int once = option % 4 - 1, ranged = random_between(&seed, once < 0 ? 0 : -1, 2);
    int secondary = random_between(&seed, -1, 1), colour = random_between(&seed, 0, 3);
    for (int copy = 0; copy < copies; copy++) {
      fprintf(out, "\n");
      if (once >= 0)
        fprintf(out, " p%d_%d", once, copy);
      if (ranged >= 0)
        fprintf(out, " r%d_%d", ranged, copy);
      if (secondary >= 0)
        fprintf(out, " s%d_%d%s", secondary, copy, COLOURS[colour]);
    }
  }
  fclose(out);
  tb_instance instance = dlx_instance(TB_COUNT, text);
  free(text);
  return instance;
}

static void symmetric_covers_with_side_items_multiply_on_any_threads(void **state) {
  (void)state;
  int planned = 0;
  for (uint64_t seed = 1; seed <= 40; seed++) {
    tb_instance one = copies_of_a_cover(seed, 1), four = copies_of_a_cover(seed, 4);
    int64_t count = try_every_subset(&one);
    char power[32];
    snprintf(power, sizeof power, "%" PRId64, count * count * count * count);
    planned += assert_count(&four, 1 + (int32_t)(seed % 3), power) > 20000;
    tb_instance_free(&one);
    tb_instance_free(&four);
  }
  assert_true(planned > 10);
}

/* Fibonacci's 101st number. */
static void weights_do_not_overflow(void **state) {
  (void)state;
  tb_instance instance = rectangle_instance(TB_COUNT, 100, 2, "I2");
  assert_count(&instance, 1, "573147844013817084101");
  tb_instance_free(&instance);
}

/* A few items of two options each, which leave different keys, and then two items of very many. */
static void write_sudden_fan(FILE *out, int options) {
  enum { NARROW = 9 };
  for (int i = 0; i < NARROW; i++)
    fprintf(out, "x%d ", i);
  fprintf(out, "a b | s");
  for (int i = 0; i < NARROW; i++)
    fprintf(out, " t%d", i);
  for (int i = 0; i < 2 * NARROW; i++)
    fprintf(out, "\nx%d t%d:%d", i / 2, i / 2, i % 2);
  for (int i = 0; i < 2 * options; i++)
    fprintf(out, "\n%c s:%d t%d:0", "ab"[i % 2], i / 2, i / 2 % NARROW);
}

/* Each of the 1800 pairs fixes one of the nine items. One block of nodes would have 15 MB of children. */
static void a_sudden_fan_of_children_takes_little_memory(void **state) {
  (void)state;
  tb_instance instance = written(write_sudden_fan, 1800);
  tb_result result = solve_with(&instance, "bitslice");
  assert_string_equal(result.lower, "460800");
  assert_in_range(result.peak_bytes, 1, 12 << 20);
  tb_result_free(&result);
  tb_instance_free(&instance);
}

/* Of all the records that a walk of some steps writes, in their order. */
static uint64_t fingerprint(tb_task *task, tb_expansion *build) {
  tb_sliced_search *search = tb_sliced_search_new(task, 1);
  tb_openings root = {.options = {.count = 1, .starts = (int32_t[2]){0}, .items = (int32_t[1]){0}},
                      .weights = (uint32_t[]){1}};
  tb_walker *walker = search->walkers;
  walker->slicer.build = build;
  tb_sliced_open(search, &root);
  uint64_t hash = 0;
  for (int step = 0; step < 2000 && tb_walker_is_busy(walker); step++) {
    const tb_node_level *below = &walker->levels[walker->depth + 1];
    size_t first = below->count;
    tb_walker_step(walker);
    for (size_t node = first; node < below->count; node++)
      hash =
          tb_hash_step(hash, tb_key_hash(tb_node_at(search->keys, below, node), search->keys->record_words));
  }
  assert_true(walker->slicer.totals.nodes > 20 * (uint64_t)TB_BLOCK);
  hash =
      tb_hash_step(tb_hash_step(hash, walker->slicer.totals.work), (uint64_t)walker->slicer.totals.solutions);
  tb_sliced_search_free(search);
  return hash;
}

static void compare_builds(tb_run *run, const tb_instance *instance, void *context) {
  (void)context;
  tb_task task = tb_task_new(run, tb_cover_new(run, instance, 0, true));
  uint64_t portable = fingerprint(&task, tb_expand_portably);
#if TB_HAS_FAST_TARGET
  if (tb_cpu_is_fast())
    assert_int_equal(fingerprint(&task, tb_expand_with_avx2), portable);
  if (tb_cpu_is_fast() && __builtin_cpu_supports("avx512vl"))
    assert_int_equal(fingerprint(&task, tb_expand_with_avx512), portable);
#endif
  assert_int_not_equal(portable, 0);
}

static void all_builds_walk_alike(void **state) {
  (void)state;
  for (size_t i = 0; i < TB_COUNT_OF(FAMILIES); i++) {
    tb_instance instance = written(FAMILIES[i].write, FAMILIES[i].n);
    in_a_run(&instance, compare_builds, NULL);
    tb_instance_free(&instance);
  }
  tb_instance fan = written(write_sudden_fan, 180); /* in which steps are undone */
  in_a_run(&fan, compare_builds, NULL);
  tb_instance_free(&fan);
}

static void a_limit_leaves_a_lower_bound_and_a_witness_on_any_threads(void **state) {
  (void)state;
  tb_instance instance = written(write_queens, 20);
  for (int32_t threads = 1; threads <= 2; threads++) {
    tb_result result =
        solve_request(&instance, "bitslice", (tb_request){.limits = {.nodes = 400000}, .threads = threads});
    assert_int_equal(result.status, TB_NODE_LIMIT);
    assert_int_equal(result.nodes, 400000);
    assert_int_equal(result.witness_state, TB_WITNESS_VALID);
    assert_in_range(strtoull(result.lower, NULL, 10), 1, 39029188884);
    tb_result_free(&result);
  }
  tb_instance_free(&instance);
}

static void little_memory_never_changes_a_count_on_threads(void **state) {
  (void)state;
  tb_instance instance = written(write_queens, 11);
  int solved = 0, stopped = 0;
  for (uint64_t bytes = 20000; bytes < 4000000; bytes += bytes / 8) {
    tb_result result =
        solve_request(&instance, "bitslice", (tb_request){.limits = {.memory_bytes = bytes}, .threads = 2});
    assert_true(result.peak_bytes <= bytes);
    assert_in_range(strtoull(result.lower, NULL, 10), result.status == TB_SOLVED ? 2680 : 0, 2680);
    solved += result.status == TB_SOLVED;
    stopped += result.status == TB_MEMORY_LIMIT;
    assert_true(result.status == TB_SOLVED || result.status == TB_MEMORY_LIMIT);
    tb_result_free(&result);
  }
  assert_true(solved > 10 && stopped > 3);
  tb_instance_free(&instance);
}

/* `dlx` needs far less than any of these limits. */
static void auto_goes_on_where_bitslice_lacks_memory(void **state) {
  (void)state;
  tb_instance instance = written(write_queens, 14);
  for (uint64_t bytes = 100000; bytes < 1000000; bytes += bytes / 16) {
    tb_result result =
        solve_request(&instance, "auto", (tb_request){.limits = {.memory_bytes = bytes, .nodes = 30000}});
    assert_int_equal(result.status, TB_NODE_LIMIT);
    tb_result_free(&result);
  }
  tb_instance_free(&instance);
}

/* The keys are long and the tree is deep, so memory bounds the windows. */
static void nodes_do_not_depend_on_ample_memory(void **state) {
  (void)state;
  tb_instance instance = written(write_three_in_each_line, 60);
  uint64_t outcomes[2];
  for (int i = 0; i < 2; i++) {
    tb_limits limits = {.memory_bytes = UINT64_C(1) << (30 + 4 * i), .nodes = 100000};
    tb_result result = solve_request(&instance, "bitslice", (tb_request){.limits = limits});
    outcomes[i] = result.memo_hits + result.prunes + strtoull(result.lower, NULL, 10);
    tb_result_free(&result);
  }
  assert_int_not_equal(outcomes[0], 0);
  assert_int_equal(outcomes[0], outcomes[1]);
  tb_instance_free(&instance);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(small_covers_agree_with_plain),
      cmocka_unit_test(larger_puzzles_and_their_classes_agree_with_a_sweep),
      cmocka_unit_test(families_have_their_published_counts_on_any_threads),
      cmocka_unit_test(symmetric_covers_with_side_items_multiply_on_any_threads),
      cmocka_unit_test(weights_do_not_overflow),
      cmocka_unit_test(a_sudden_fan_of_children_takes_little_memory),
      cmocka_unit_test(all_builds_walk_alike),
      cmocka_unit_test(a_limit_leaves_a_lower_bound_and_a_witness_on_any_threads),
      cmocka_unit_test(little_memory_never_changes_a_count_on_threads),
      cmocka_unit_test(auto_goes_on_where_bitslice_lacks_memory),
      cmocka_unit_test(nodes_do_not_depend_on_ample_memory),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
