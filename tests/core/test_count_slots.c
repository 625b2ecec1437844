/* count-frontier on covers that are no grid: its cell orders, side items, dead ends and ways back. */
#include "count_engines.h"
#include "support/exact_covers.h"
#include "support/lattice_cases.h"

#include <stdio.h>
#include <stdlib.h>

static const char SWEEP[] = "count-frontier";

typedef struct {
  FILE *out;
  char *text;
  size_t length;
} cover_text;

static FILE *start_text(cover_text *cover) {
  return cover->out = open_memstream(&cover->text, &cover->length);
}

static tb_instance finish_text(cover_text *cover) {
  fclose(cover->out);
  tb_instance instance = dlx_instance(TB_COUNT, cover->text);
  free(cover->text);
  return instance;
}

/* The names from i0 on, in a random order. */
static void write_shuffled_items(FILE *out, uint64_t *seed, int32_t count) {
  int32_t *names = calloc((size_t)count, sizeof *names);
  for (int32_t i = 0; i < count; i++) {
    int32_t other = random_between(seed, 0, i);
    names[i] = names[other];
    names[other] = i;
  }
  for (int32_t i = 0; i < count; i++)
    fprintf(out, "i%d ", names[i]);
  free(names);
}

/* Each option takes items of all sorts from one stretch of a row, so that fields come and go. */
static tb_instance banded_cover(uint64_t *seed, int32_t shortest, int32_t reach) {
  int32_t length = random_between(seed, shortest, 30), colours = random_between(seed, 1, 8);
  int32_t sides = length / 3, options = length * random_between(seed, 1, 3);
  cover_text cover;
  FILE *out = start_text(&cover);
  write_shuffled_items(out, seed, length);
  for (int32_t i = 0; i < sides; i++) {
    int32_t least = random_between(seed, 0, 5) / 2, most = least + random_between(seed, least == 0, 3);
    fprintf(out, "%d:%d|r%d ", least, most, i);
  }
  fprintf(out, "|");
  for (int32_t i = 0; i < sides; i++)
    fprintf(out, " s%d", i);
  for (int32_t i = 0; i < length + options; i++) {
    int32_t at = i % length, near = (at / 3 + random_between(seed, 0, 1)) % sides;
    bool has_cell = i < length || random_between(seed, 0, 7) > 0;
    fprintf(out, "\n");
    if (has_cell)
      fprintf(out, "i%d ", at);
    if (has_cell && i >= length)
      fprintf(out, "i%d ", (at + random_between(seed, 1, reach)) % length);
    if (!has_cell || random_between(seed, 0, 1))
      fprintf(out, "r%d ", near);
    int32_t colour = random_between(seed, -colours, colours);
    if (colour >= 0)
      fprintf(out, colour ? "s%d:c%d" : "s%d", near, colour);
  }
  return finish_text(&cover);
}

static void side_items_agree_with_brute_force(void **state) {
  (void)state;
  uint64_t seed = 1;
  for (int round = 0; round < 2000; round++) {
    tb_instance instance = random_exact_cover(&seed, TB_COUNT, 1 + round % WITH_ALL_SIDE_ITEMS);
    char answer[24];
    snprintf(answer, sizeof answer, "%lld", (long long)try_every_subset(&instance));
    assert_answer(&instance, SWEEP, answer);
    tb_instance_free(&instance);
  }
}

static void banded_covers_agree_with_plain(void **state) {
  (void)state;
  enum { ROUNDS = 120 };
  uint64_t seed = 2;
  agreements seen = {0};
  for (int round = 0; round < ROUNDS; round++)
    compare_engine(SWEEP, banded_cover(&seed, 6, 4), "plain", 1 + round % 2, &seen);
  assert_true(seen.compared > ROUNDS / 2 && seen.with_tilings > ROUNDS / 3);
}

/* These have enough frontiers for the array, the watch and a new order. */
static void larger_covers_agree_with_a_search(void **state) {
  (void)state;
  enum { ROUNDS = 30 };
  uint64_t seed = 4;
  agreements seen = {0};
  for (int round = 0; round < ROUNDS; round++) {
    compare_engine(SWEEP, banded_cover(&seed, 24, 9), "bitslice", 1 + round % 2, &seen);
    unsigned features = TB_RANGES | TB_GAPS | TB_DISTINCT;
    compare_engine(SWEEP, random_lattice_puzzle(&seed, TB_COUNT, round % TB_LATTICES, 40, features),
                   "bitslice", 1, &seen);
  }
  assert_true(seen.compared > ROUNDS && seen.with_tilings > ROUNDS / 3);
}

static void lattice_puzzles_agree_with_plain(void **state) {
  (void)state;
  enum { ROUNDS = 1000 };
  uint64_t seed = 3;
  agreements seen = {0};
  for (int round = 0; round < ROUNDS; round++) {
    unsigned features = TB_RANGES | TB_GAPS | (round % 3 ? 0 : TB_DISTINCT);
    tb_instance instance =
        random_lattice_puzzle(&seed, TB_COUNT, round % TB_LATTICES, round % 8 ? 16 : 30, features);
    const char *reference = instance.switches & TB_DISTINCT ? "bitslice" : "plain";
    compare_engine(SWEEP, instance, reference, 1 + round % 2, &seen);
  }
  assert_true(seen.compared > ROUNDS * 3 / 4 && seen.with_tilings > ROUNDS / 4);
}

/* Dominoes on a torus, with the items in a random order. */
static tb_instance shuffled_torus(uint64_t seed, int32_t height, int32_t width) {
  cover_text cover;
  FILE *out = start_text(&cover);
  write_shuffled_items(out, &seed, height * width);
  for (int32_t i = 0; i < height * width; i++)
    fprintf(out, "\ni%d i%d\ni%d i%d", i, (i + width) % (height * width), i,
            i / width * width + (i + 1) % width);
  return finish_text(&cover);
}

static tb_instance matrices(int32_t side, int32_t ones) {
  cover_text cover;
  FILE *out = start_text(&cover);
  for (int32_t i = 0; i < side; i++)
    fprintf(out, "%d|r%d %d|c%d ", ones, i, ones, i);
  for (int32_t i = 0; i < side * side; i++)
    fprintf(out, "\nr%d c%d", i / side, i % side);
  return finish_text(&cover);
}

/* The pairs come first, and touch every place. */
static tb_instance langford_pairs(int32_t pairs) {
  cover_text cover;
  FILE *out = start_text(&cover);
  for (int32_t i = 0; i < 3 * pairs; i++)
    fprintf(out, "i%d ", i);
  for (int32_t pair = 0; pair < pairs; pair++)
    for (int32_t place = pairs; place + pair + 2 < 3 * pairs; place++)
      fprintf(out, "\ni%d i%d i%d", pair, place, place + pair + 2);
  return finish_text(&cover);
}

static tb_instance pentominoes_on_slab(void) {
  tb_instance instance = box_instance(TB_COUNT, TB_CUBE, (tb_point){1, 4, 15});
  assert_true(tb_instance_add_set(&instance, "pentominoes", 1, NULL));
  return instance;
}

/* The nodes are far fewer than the order of the items would give. */
static void assert_swept(tb_instance instance, const char *answer, uint64_t most_nodes) {
  tb_result result = count_twice(instance, SWEEP, (tb_limits){.nodes = most_nodes}, answer);
  assert_int_equal(result.witness_state, TB_WITNESS_VALID);
  tb_result_free(&result);
}

static void published_counts_come_in_any_order_of_items(void **state) {
  (void)state;
  assert_swept(shuffled_torus(1, 8, 8), "311853312", 1000000);
  assert_swept(shuffled_torus(2, 14, 8), "442299574618756", 2000000);
  assert_swept(matrices(7, 2), "3110940", 100000);
  assert_swept(matrices(8, 3), "24046189440", 1000000);
  assert_swept(langford_pairs(11), "35584", 1000000);
  assert_swept(pentominoes_on_slab(), "1472", 2000000);
}

/* Its frontiers fill an array, and need a second limb while they are in it. */
static void dense_frontiers_go_to_blocks_in_auto_alone(void **state) {
  (void)state;
  tb_instance instance = shuffled_torus(5, 30, 6);
  tb_result named = solve_with(&instance, SWEEP), chosen = solve_with(&instance, "auto");
  tb_result blocks = solve_with(&instance, "count-blocks");
  assert_true(strlen(named.lower) > 20);
  assert_string_equal(named.engines, SWEEP);
  assert_non_null(strstr(chosen.engines, "count-blocks"));
  assert_string_equal(chosen.lower, named.lower);
  assert_string_equal(blocks.lower, named.lower);
  assert_int_equal(chosen.witness_state, TB_WITNESS_VALID);
  tb_result_free(&named);
  tb_result_free(&chosen);
  tb_result_free(&blocks);
  tb_instance_free(&instance);
}

static void counts_outgrow_a_word(void **state) {
  (void)state;
  tb_instance instance = shuffled_torus(3, 300, 4);
  tb_instance board = box_instance(TB_COUNT, TB_SQUARE, (tb_point){1, 300, 4});
  add_points(&board, (tb_point[]){{0}, {.col = 1}}, 2, TB_UNLIMITED);
  board.wrap = TB_WRAP_ROWS | TB_WRAP_COLUMNS;
  tb_result expected = solve_with(&board, "memo");
  assert_true(strlen(expected.lower) > 100);
  assert_swept(instance, expected.lower, 1000000);
  tb_result_free(&expected);
  tb_instance_free(&board);
}

/* Every cell but the last has two options. The last touches all the open ranges, so it adds 2^8 counts of
 * 2^60 into one, while they are in the array. */
static void one_move_may_add_many_counts(void **state) {
  (void)state;
  enum { CELLS = 68, FIRST = 48, RANGES = 8 };
  cover_text cover;
  FILE *out = start_text(&cover);
  for (int32_t i = 0; i <= CELLS; i++)
    fprintf(out, "c%d ", i);
  for (int32_t i = 0; i < RANGES; i++)
    fprintf(out, "1:9|r%d ", i);
  for (int32_t i = 0; i < CELLS; i++) {
    fprintf(out, "\nc%d\nc%d", i, i);
    if (i >= FIRST && i < FIRST + RANGES)
      fprintf(out, " r%d", i - FIRST);
  }
  fprintf(out, "\nc%d", CELLS);
  for (int32_t i = 0; i < RANGES; i++)
    fprintf(out, " r%d", i);
  assert_swept(finish_text(&cover), "295147905179352825856", 100000);
}

static void limits_are_kept(void **state) {
  (void)state;
  assert_limits_stop(SWEEP, shuffled_torus(4, 16, 16));
  assert_safe_in_any_memory(SWEEP, matrices(5, 2), "2040");
}

/* Options that join items at random leave no narrow order. */
static void a_hopelessly_wide_cover_is_refused(void **state) {
  (void)state;
  enum { ITEMS = 40000 };
  uint64_t seed = 5;
  cover_text cover;
  FILE *out = start_text(&cover);
  write_shuffled_items(out, &seed, ITEMS);
  for (int32_t i = 0; i < 4 * ITEMS; i++)
    fprintf(out, "\ni%d i%d", i % ITEMS, (i + random_between(&seed, 1, ITEMS - 1)) % ITEMS);
  tb_instance instance = finish_text(&cover);
  tb_result result = solve_request(&instance, SWEEP, (tb_request){.limits.memory_bytes = 1 << 27});
  assert_int_equal(result.status, TB_UNSUPPORTED);
  tb_result_free(&result);
  tb_instance_free(&instance);
}

enum { SIDE = 8, DRAWS = 2000 };

typedef struct {
  int32_t draws, ones[SIDE * SIDE];
  uint64_t hash;
} matrix_tally;

static bool tally_matrix(const tb_placement *placements, int32_t count, void *context) {
  matrix_tally *tally = context;
  int32_t sums[2][SIDE] = {0};
  for (int32_t i = 0; i < count; i++) {
    int32_t option = placements[i].piece;
    sums[0][option / SIDE]++;
    sums[1][option % SIDE]++;
    tally->ones[option]++;
    tally->hash = 31 * tally->hash + (uint64_t)option;
  }
  for (int32_t i = 0; i < SIDE; i++)
    assert_true(sums[0][i] == 2 && sums[1][i] == 2);
  tally->draws++;
  return true;
}

/* There are too many for a search to count, and each entry is 1 in a quarter of them. */
static void samples_are_even_for_any_threads_and_memory(void **state) {
  (void)state;
  static const tb_request REQUESTS[] = {{0}, {.threads = 2}, {.limits.memory_bytes = 3 << 19}};
  tb_instance instance = matrices(SIDE, 2);
  matrix_tally tallies[3] = {0};
  for (int i = 0; i < 3; i++) {
    tb_result result;
    assert_true(
        tb_sample_tilings(&instance, &REQUESTS[i], DRAWS, 7, tally_matrix, &tallies[i], &result, NULL));
    assert_int_equal(result.status, TB_SOLVED);
    assert_int_equal(tallies[i].draws, DRAWS);
    assert_int_equal(tallies[i].hash, tallies[0].hash);
    tb_result_free(&result);
  }
  for (int32_t i = 0; i < SIDE * SIDE; i++)
    assert_in_range(tallies[0].ones[i], DRAWS / 4 - 80, DRAWS / 4 + 80);
  tb_instance_free(&instance);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(side_items_agree_with_brute_force),
      cmocka_unit_test(banded_covers_agree_with_plain),
      cmocka_unit_test(larger_covers_agree_with_a_search),
      cmocka_unit_test(lattice_puzzles_agree_with_plain),
      cmocka_unit_test(published_counts_come_in_any_order_of_items),
      cmocka_unit_test(dense_frontiers_go_to_blocks_in_auto_alone),
      cmocka_unit_test(counts_outgrow_a_word),
      cmocka_unit_test(one_move_may_add_many_counts),
      cmocka_unit_test(limits_are_kept),
      cmocka_unit_test(a_hopelessly_wide_cover_is_refused),
      cmocka_unit_test(samples_are_even_for_any_threads_and_memory),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
