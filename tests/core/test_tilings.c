/* Listing and drawing tilings. */
#include "count_engines.h"
#include "engines/bitslice/list.h"
#include "runtime/numbers.h"
#include "support/brute_force.h"
#include "support/exact_covers.h"
#include "support/lattice_cases.h"
#include "support/runs.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* What a receiver has seen. Each tiling is checked, and kept as a hash. */
typedef struct {
  const tb_instance *instance;
  uint64_t *hashes;
  size_t count, stop_at;
  tb_status status;
  uint64_t peak_bytes, nodes;
} received;

static bool receive(const tb_placement *placements, int32_t count, void *context) {
  received *all = context;
  int64_t cells;
  assert_true(tb_witness_check(all->instance, placements, count, &cells, NULL));
  uint64_t hash = 0;
  for (const tb_placement *at = placements; at < placements + count; at++)
    hash += tb_mix((((uint64_t)(at->piece + 1) * TB_TURNS + at->turn) * TB_MAX_SIDE + at->row) * TB_MAX_SIDE +
                   at->col);
  if ((all->count & (all->count - 1)) == 0)
    all->hashes = test_realloc(all->hashes, (2 * all->count + 1) * sizeof hash);
  all->hashes[all->count++] = hash;
  return all->count != all->stop_at;
}

static received finish(received all, tb_result *result) {
  assert_int_equal(strtoull(result->lower, NULL, 10), all.count);
  assert_int_equal(result->witness_state, all.count ? TB_WITNESS_VALID : TB_WITNESS_NONE);
  all.status = result->status;
  all.peak_bytes = result->peak_bytes;
  all.nodes = result->nodes;
  tb_result_free(result);
  return all;
}

static received list(const tb_instance *instance, tb_request request, size_t stop_at) {
  received all = {.instance = instance, .hashes = test_malloc(1), .stop_at = stop_at};
  tb_result result;
  assert_true(tb_list_tilings(instance, &request, receive, &all, &result, NULL));
  return finish(all, &result);
}

static received sample(const tb_instance *instance, tb_request request, uint64_t count, uint64_t seed) {
  received all = {.instance = instance, .hashes = test_malloc(1)};
  tb_result result;
  assert_true(tb_sample_tilings(instance, &request, count, seed, receive, &all, &result, NULL));
  return finish(all, &result);
}

static void expect_end(received all, tb_status status) {
  assert_int_equal(all.status, status);
  test_free(all.hashes);
}

static int lower_hash_first(const void *left, const void *right) {
  uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
  return (a > b) - (a < b);
}

static void assert_no_repeats(received *all) {
  qsort(all->hashes, all->count, sizeof *all->hashes, lower_hash_first);
  for (size_t i = 1; i < all->count; i++)
    assert_true(all->hashes[i - 1] != all->hashes[i]);
}

/* The list comes back sorted. */
static received list_exactly(const tb_instance *instance, size_t count, int32_t threads) {
  received all = list(instance, (tb_request){.threads = threads}, 0);
  assert_int_equal(all.status, TB_SOLVED);
  assert_int_equal(all.count, count);
  assert_no_repeats(&all);
  return all;
}

/* Every tiling must be drawn, and Pearson's statistic must lie within six standard deviations. */
static void assert_uniform(const tb_instance *instance, const received *all, uint64_t seed) {
  enum { DRAWS_EACH = 40 };
  received drawn = sample(instance, (tb_request){0}, DRAWS_EACH * all->count + (all->count == 0), seed);
  assert_int_equal(drawn.count, DRAWS_EACH * all->count);
  qsort(drawn.hashes, drawn.count, sizeof *drawn.hashes, lower_hash_first);
  double statistic = 0;
  size_t next = 0;
  for (size_t i = 0; i < all->count; i++) {
    size_t first = next;
    while (next < drawn.count && drawn.hashes[next] == all->hashes[i])
      next++;
    assert_true(next > first);
    statistic += pow((double)(next - first) - DRAWS_EACH, 2) / DRAWS_EACH;
  }
  assert_int_equal(next, drawn.count);
  assert_true(statistic <= (double)all->count + 6 * sqrt(2 * (double)all->count) + 6);
  expect_end(drawn, TB_SOLVED);
}

static void lists_are_whole_and_draws_are_uniform(void **state) {
  (void)state;
  uint64_t seed = 51;
  int sampled = 0;
  for (int i = 0; i < 1200; i++) {
    unsigned features = TB_RANGES | TB_GAPS | TB_DISTINCT | (i % 3 ? 0 : TB_ROTATIONS);
    tb_instance instance = random_puzzle(&seed, TB_COUNT, 3, 4, features);
    if (i % 5 == 0)
      repeat_random_pieces(&seed, &instance, features);
    received all = list_exactly(&instance, strtoull(brute_force(&instance).digits, NULL, 10), 1 + i % 2);
    if (all.count <= 100) {
      assert_uniform(&instance, &all, seed);
      sampled += all.count > 5;
    }
    expect_end(all, TB_SOLVED);
    tb_instance_free(&instance);
  }
  assert_true(sampled > 50);
}

/* Many tilings of a square are symmetric, so a draw of tilings would slight their classes. */
static void classes_are_equally_likely_whatever_their_size(void **state) {
  (void)state;
  tb_instance instance = rectangle_instance(TB_COUNT, 4, 4, "I2");
  assert_true(tb_instance_set_distinct(&instance, true));
  received all = list_exactly(&instance, 9, 1);
  for (uint64_t seed = 0; seed < 10; seed++)
    assert_uniform(&instance, &all, seed);
  expect_end(all, TB_SOLVED);
  tb_instance_free(&instance);
}

enum { ROOMS = 200 };

static bool tally_rooms(const tb_placement *placements, int32_t count, void *tallies) {
  for (const tb_placement *at = placements; at < placements + count; at++)
    ((int *)tallies)[at->col / 3] += at->col % 3 == 0 && at->turn == 0;
  return true;
}

/* Each 2 by 3 stretch of the strip has two tilings, and stands for one bit of a number of several words. */
static void draws_are_uniform_in_every_word_of_a_large_count(void **state) {
  (void)state;
  tb_instance instance = rectangle_instance(TB_TILE, 2, 3 * ROOMS, "##/#.");
  int tallies[ROOMS] = {0};
  tb_result result;
  assert_true(tb_sample_tilings(&instance, &(tb_request){0}, 400, 7, tally_rooms, tallies, &result, NULL));
  for (int room = 0; room < ROOMS; room++)
    assert_in_range(tallies[room], 150, 250);
  tb_result_free(&result);
  tb_instance_free(&instance);
}

/* The search lists some of these, and the sweep the rest. */
static void a_list_goes_on_where_the_search_gets_lost(void **state) {
  (void)state;
  tb_instance instance = with_set(4, 15, "pentominoes", 1);
  received all = list_exactly(&instance, 1472, 2);
  assert_true(all.nodes > all.count);
  expect_end(all, TB_SOLVED);
  tb_instance_free(&instance);
}

/* The search passes over choices here, on paths of more than 64 too, and must lose no tiling by it. */
static void lists_with_unlimited_pieces_are_as_long_as_the_count(void **state) {
  (void)state;
  static const char *const SETS[] = {"L3", "L3 O4", "I3 T4", "I2", "I3 #.#"};
  uint64_t seed = 52;
  int listed = 0;
  for (int i = 0; i < 600; i++) {
    tb_instance instance = rectangle_instance(TB_COUNT, 6, 6, SETS[i % 5]);
    for (int holes = random_between(&seed, 0, 6); holes > 0; holes--)
      instance.board.cells[random_between(&seed, 0, 35)] = 0;
    tb_result counted = solve_with(&instance, "auto");
    size_t count = strtoull(counted.lower, NULL, 10);
    if (count < 500) {
      expect_end(list_exactly(&instance, count, 1), TB_SOLVED);
      listed += count > 1;
    }
    tb_result_free(&counted);
    tb_instance_free(&instance);
  }
  assert_true(listed > 100);

  /* The first choice of a ring decides whether its last one fits. */
  tb_instance ring = rectangle_instance(TB_COUNT, 70, 70, "I2");
  for (int32_t row = 1; row < 69; row++)
    memset(&ring.board.cells[70 * row + 1], 0, 68);
  expect_end(list_exactly(&ring, 2, 1), TB_SOLVED);
  tb_instance_free(&ring);
}

/* A list finds its classes by turning each tiling, and a count by quotients. These are squares, which have
 * all eight symmetries, and too large for brute force. */
static void lists_and_counts_agree_on_classes(void **state) {
  (void)state;
  static const char *const SETS[] = {"L3 O4 I1", "T4 L4 I1", "X5 L3 I4", "I3 P5 O4"};
  uint64_t seed = 53;
  int listed = 0;
  for (int i = 0; i < 60; i++) {
    tb_instance instance = rectangle_instance(TB_COUNT, 5 + i % 2, 5 + i % 2, SETS[i / 2 % 4]);
    instance.reflect = i % 3;
    assert_true(tb_instance_set_distinct(&instance, true));
    assert_true(tb_piece_set_range(&instance, 0, random_between(&seed, 0, 5), TB_UNLIMITED));
    assert_true(tb_piece_set_range(&instance, 1, random_between(&seed, 0, 2), random_between(&seed, 2, 6)));
    assert_true(tb_piece_set_range(&instance, 2, random_between(&seed, 0, 1), random_between(&seed, 1, 4)));
    tb_result counted = solve_with(&instance, "auto");
    size_t count = strtoull(counted.lower, NULL, 10);
    if (count < 2000) {
      engines_give(&instance, counted.lower, 2);
      expect_end(list_exactly(&instance, count, 1), TB_SOLVED);
      listed += count > 1;
    }
    tb_result_free(&counted);
    tb_instance_free(&instance);
  }
  assert_true(listed > 15);
}

static void the_seed_alone_fixes_the_draws(void **state) {
  (void)state;
  tb_instance instance = rectangle_instance(TB_COUNT, 12, 9, "L3 I3");
  received free_run = sample(&instance, (tb_request){0}, 20, 1);
  tb_request tight = {.threads = 3, .limits.memory_bytes = free_run.peak_bytes / 2};
  received longer = sample(&instance, tight, 30, 1), other = sample(&instance, (tb_request){0}, 1, 2);
  assert_int_equal(longer.status, TB_SOLVED);
  assert_true(longer.nodes > free_run.nodes + 10); /* it had to sweep again */
  assert_memory_equal(free_run.hashes, longer.hashes, 20 * sizeof(uint64_t));
  assert_true(other.hashes[0] != free_run.hashes[0]);
  assert_int_equal(free_run.hashes[0], 0xa13827eb7c202a67); /* on every machine */
  expect_end(free_run, TB_SOLVED);
  expect_end(longer, TB_SOLVED);
  expect_end(other, TB_SOLVED);
  tb_instance_free(&instance);
}

/* A limited piece, though it fits nowhere, calls for frontiers in place of blocks. So do many draws. */
static void blocks_number_the_tilings_as_frontiers_do(void **state) {
  (void)state;
  static const char *const SETS[] = {"L3", "I1 I2", "I2 L3", "I3 O4"};
  uint64_t seed = 55;
  for (size_t i = 0; i < 8; i++) {
    tb_instance instance = rectangle_instance(TB_COUNT, 12, 11, SETS[i % 4]);
    for (int holes = i < 4 ? 0 : 3; holes > 0; holes--)
      instance.board.cells[30 * holes + random_between(&seed, 0, 29)] = 0;
    size_t draws = i % 4 == 1 ? 300 : 10;
    received by_blocks = sample(&instance, (tb_request){0}, draws, i);
    tb_instance bar = rectangle_instance(TB_COUNT, 1, 1, "#############");
    assert_true(tb_instance_add_piece(&instance, &bar.pieces[0].shape, 1));
    assert_true(tb_piece_set_range(&instance, instance.piece_count - 1, 0, 1));
    tb_instance_free(&bar);
    received by_frontiers = sample(&instance, (tb_request){0}, draws, i);
    assert_int_equal(by_blocks.count, by_frontiers.count);
    assert_int_not_equal(by_blocks.nodes, by_frontiers.nodes);
    assert_memory_equal(by_blocks.hashes, by_frontiers.hashes, by_blocks.count * sizeof(uint64_t));
    expect_end(by_blocks, TB_SOLVED);
    expect_end(by_frontiers, TB_SOLVED);
    tb_instance_free(&instance);
  }
}

/* These take `dlx` so long that `bitslice` lists most, as images of those that it finds. */
static void a_bag_in_a_box_is_listed_whole_and_drawn_from(void **state) {
  (void)state;
  tb_instance box = box_instance(TB_COUNT, TB_CUBE, (tb_point){2, 3, 10});
  tb_instance flat = with_set(1, 1, "pentominoes", 1);
  for (int32_t piece = 0; piece < flat.piece_count; piece++)
    assert_true(tb_instance_add_piece(&box, &flat.pieces[piece].shape, 1));
  received all = list_exactly(&box, 96, 2);
  assert_uniform(&box, &all, 1);
  expect_end(all, TB_SOLVED);
  assert_true(tb_instance_set_distinct(&box, true));
  expect_end(list_exactly(&box, 12, 1), TB_SOLVED);
  tb_instance_free(&box);
  tb_instance_free(&flat);
}

static void long_keys_walk_back(void **state) {
  (void)state;
  char pieces[] = "#....................................................................# I2";
  tb_instance instance = rectangle_instance(TB_COUNT, 1, 140, pieces);
  instance.pieces[0].copies = 1;
  received all = list_exactly(&instance, 36, 1);
  assert_uniform(&instance, &all, 3);
  expect_end(all, TB_SOLVED);
  tb_instance_free(&instance);
}

static void limits_and_the_receiver_stop_them(void **state) {
  (void)state;
  tb_instance instance = rectangle_instance(TB_COUNT, 60, 60, "I2 I3");
  const int cancelled = 1;
  const struct {
    tb_request request;
    tb_status status;
  } STOPS[] = {{{.limits.time_ns = 20000000}, TB_TIMEOUT},
               {{.limits.nodes = 50}, TB_NODE_LIMIT},
               {{.limits.memory_bytes = 50000}, TB_MEMORY_LIMIT},
               {{.cancel = &cancelled}, TB_INTERRUPTED}};
  for (size_t i = 0; i < TB_COUNT_OF(STOPS); i++) {
    expect_end(list(&instance, STOPS[i].request, 0), STOPS[i].status);
    expect_end(sample(&instance, STOPS[i].request, 5, 0), STOPS[i].status);
  }
  expect_end(sample(&instance, (tb_request){.threads = 2, .limits.memory_bytes = 4 << 20}, 5, 0),
             TB_MEMORY_LIMIT);
  received few = list(&instance, (tb_request){0}, 3);
  assert_int_equal(few.count, 3);
  expect_end(few, TB_INTERRUPTED);

  instance.problem = TB_PACK;
  tb_result result;
  tb_error error;
  assert_false(tb_list_tilings(&instance, &(tb_request){0}, receive, NULL, &result, &error));
  assert_string_equal(error.message, "only count and tile have tilings to list or draw");
  tb_instance_free(&instance);
}

/* With so little memory, the set of the tilings seen is full before the list is. */
static void a_full_set_lets_no_tiling_come_twice(void **state) {
  (void)state;
  tb_instance instance = with_set(4, 15, "pentominoes", 1);
  int solved = 0;
  for (uint64_t bytes = 1 << 19; bytes <= 4 << 20; bytes *= 2) {
    received all = list(&instance, (tb_request){.limits.memory_bytes = bytes}, 0);
    assert_no_repeats(&all);
    assert_true(all.peak_bytes <= bytes);
    assert_true(all.status == TB_MEMORY_LIMIT || all.count == 1472);
    solved += all.status == TB_SOLVED;
    test_free(all.hashes);
  }
  assert_true(solved > 0);
  tb_instance_free(&instance);
}

static void exact_covers_are_listed_whole_and_drawn_uniformly(void **state) {
  (void)state;
  uint64_t seed = 54;
  int sampled[WITH_ALL_SIDE_ITEMS + 1] = {0};
  for (int i = 0; i < 2400; i++) {
    unsigned side_items = i % (WITH_ALL_SIDE_ITEMS + 1);
    tb_instance instance = random_exact_cover(&seed, TB_COUNT, side_items);
    received all = list_exactly(&instance, (size_t)try_every_subset(&instance), 1 + i % 3);
    if (all.count <= 100) {
      assert_uniform(&instance, &all, seed);
      sampled[side_items] += all.count > 5;
    }
    expect_end(all, TB_SOLVED);
    tb_instance_free(&instance);
  }
  for (size_t i = 0; i < TB_COUNT_OF(sampled); i++)
    assert_true(sampled[i] > 20);
}

/* Two of each number from 1 to n in a row, with k others between the two k's. */
static tb_instance langford_pairs(int n) {
  char *text;
  size_t length;
  FILE *out = open_memstream(&text, &length);
  for (int k = 1; k <= n; k++)
    fprintf(out, "d%d s%d s%d ", k, k, n + k);
  for (int k = 1; k <= n; k++)
    for (int slot = 1; slot + k < 2 * n; slot++)
      fprintf(out, "\nd%d s%d s%d", k, slot, slot + k + 1);
  fclose(out);
  tb_instance instance = dlx_instance(TB_COUNT, text);
  free(text);
  return instance;
}

static bool receive_moves(const tb_cover *cover, const tb_move *moves, int32_t count, void *context) {
  tb_placement placements[64];
  int32_t laid = 0;
  for (int32_t i = 0; i < count; i++)
    if (tb_move_placement(cover, moves[i]).piece >= 0)
      placements[laid++] = tb_move_placement(cover, moves[i]);
  return receive(placements, laid, context);
}

static void list_by_slices(tb_run *run, const tb_instance *instance, void *context) {
  void *list = tb_sliced_list_new(tb_cover_new(run, instance, 0, true), receive_moves, context);
  assert_int_equal(tb_sliced_list_engine.resume(&(tb_task){.run = run}, list, TB_ENDLESS), TB_FINISHED);
}

/* In a race `dlx` would list all of these but the last two. Those are large enough to have openings. */
static void bitslice_alone_lists_each_solution_once(void **state) {
  (void)state;
  uint64_t seed = 56;
  for (int i = 0; i < 802; i++) {
    tb_instance instance = i < 800    ? random_exact_cover(&seed, TB_COUNT, i % (WITH_ALL_SIDE_ITEMS + 1))
                           : i == 800 ? langford_pairs(11)
                                      : rectangle_instance(TB_COUNT, 6, 6, "L3 I3");
    received all = {.instance = &instance, .hashes = test_malloc(1)};
    in_a_run(&instance, list_by_slices, &all);
    tb_result counted = solve_with(&instance, i == 800 ? "auto" : "plain");
    assert_int_equal(all.count, strtoull(counted.lower, NULL, 10));
    assert_no_repeats(&all);
    test_free(all.hashes);
    tb_result_free(&counted);
    tb_instance_free(&instance);
  }
}

/* With so little memory there are many batches, and no room for a sweep. */
static void the_seed_alone_fixes_the_draws_from_an_exact_cover(void **state) {
  (void)state;
  tb_instance instance = langford_pairs(8);
  expect_end(list_exactly(&instance, 300, 1), TB_SOLVED);
  received free_run = sample(&instance, (tb_request){0}, 500, 1);
  received longer = sample(&instance, (tb_request){.threads = 3, .limits.memory_bytes = 60000}, 600, 1);
  received other = sample(&instance, (tb_request){0}, 500, 2);
  assert_int_equal(longer.count, 600);
  assert_true(longer.nodes > 2 * free_run.nodes);
  assert_memory_equal(free_run.hashes, longer.hashes, 500 * sizeof(uint64_t));
  assert_memory_not_equal(free_run.hashes, other.hashes, 500 * sizeof(uint64_t));
  assert_int_equal(free_run.hashes[0], 0xc1a5d99ff5b175d9); /* on every machine */
  expect_end(free_run, TB_SOLVED);
  expect_end(longer, TB_SOLVED);
  expect_end(other, TB_SOLVED);
  tb_instance_free(&instance);
}

/* Each room is two items, and has two solutions. Option 3 * room covers both. */
static tb_instance rooms_as_a_cover(const char *more_items) {
  char *text;
  size_t length;
  FILE *out = open_memstream(&text, &length);
  for (int room = 0; room < ROOMS; room++)
    fprintf(out, "a%d b%d ", room, room);
  fputs(more_items, out);
  for (int room = 0; room < ROOMS; room++)
    fprintf(out, "\na%d b%d\na%d\nb%d", room, room, room, room);
  fclose(out);
  tb_instance instance = dlx_instance(TB_TILE, text);
  free(text);
  return instance;
}

static bool tally_options(const tb_placement *placements, int32_t count, void *tallies) {
  for (const tb_placement *at = placements; at < placements + count; at++)
    ((int *)tallies)[at->piece / 3] += at->piece % 3 == 0;
  return true;
}

static void a_sweep_draws_from_more_solutions_than_a_search_could_pass(void **state) {
  (void)state;
  tb_instance instance = rooms_as_a_cover("");
  int tallies[ROOMS] = {0};
  tb_result result;
  assert_true(tb_sample_tilings(&instance, &(tb_request){0}, 400, 7, tally_options, tallies, &result, NULL));
  assert_int_equal(result.witness_state, TB_WITNESS_VALID);
  for (int room = 0; room < ROOMS; room++)
    assert_in_range(tallies[room], 150, 250);
  tb_result_free(&result);
  tb_instance_free(&instance);
}

static void limits_stop_them_on_an_exact_cover(void **state) {
  (void)state;
  tb_instance instance = rooms_as_a_cover("| spare");
  const tb_limits limits[] = {{.time_ns = 20000000}, {.nodes = 500}, {.memory_bytes = 20000}};
  const tb_status statuses[] = {TB_TIMEOUT, TB_NODE_LIMIT, TB_MEMORY_LIMIT};
  for (size_t i = 0; i < TB_COUNT_OF(limits); i++) {
    expect_end(list(&instance, (tb_request){.limits = limits[i]}, 0), statuses[i]);
    received drawn = sample(&instance, (tb_request){.limits = limits[i]}, 5, 0);
    assert_int_equal(drawn.count, 0);
    expect_end(drawn, statuses[i]);
  }
  received few = list(&instance, (tb_request){0}, 3);
  assert_int_equal(few.count, 3);
  expect_end(few, TB_INTERRUPTED);
  tb_instance_free(&instance);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(lists_are_whole_and_draws_are_uniform),
      cmocka_unit_test(classes_are_equally_likely_whatever_their_size),
      cmocka_unit_test(draws_are_uniform_in_every_word_of_a_large_count),
      cmocka_unit_test(a_list_goes_on_where_the_search_gets_lost),
      cmocka_unit_test(lists_with_unlimited_pieces_are_as_long_as_the_count),
      cmocka_unit_test(lists_and_counts_agree_on_classes),
      cmocka_unit_test(the_seed_alone_fixes_the_draws),
      cmocka_unit_test(blocks_number_the_tilings_as_frontiers_do),
      cmocka_unit_test(a_bag_in_a_box_is_listed_whole_and_drawn_from),
      cmocka_unit_test(long_keys_walk_back),
      cmocka_unit_test(limits_and_the_receiver_stop_them),
      cmocka_unit_test(a_full_set_lets_no_tiling_come_twice),
      cmocka_unit_test(exact_covers_are_listed_whole_and_drawn_uniformly),
      cmocka_unit_test(bitslice_alone_lists_each_solution_once),
      cmocka_unit_test(the_seed_alone_fixes_the_draws_from_an_exact_cover),
      cmocka_unit_test(a_sweep_draws_from_more_solutions_than_a_search_could_pass),
      cmocka_unit_test(limits_stop_them_on_an_exact_cover),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
