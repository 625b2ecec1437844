/* The nodes that each engine visits on fixed cases. They are the same in every build and on every CPU, so a
 * change that should leave a search alone leaves these alone, and any other states its new number here. */
#include "support/cases.h"

#include <inttypes.h>

enum { MOST_NODES = 500000 };

typedef struct signature {
  const char *engine;
  tb_problem problem;
  uint64_t nodes[2]; /* over the small cases, and over the large */
} signature;

static const signature SIGNATURES[] = {
    {"count-frontier", TB_COUNT, {48956, 333355}},
    {"count-blocks", TB_COUNT, {362752, 805348}},
    {"count-meet", TB_COUNT, {94169, 160426}},
    {"count-tensor", TB_COUNT, {555053, 358669}},
    {"auto", TB_COUNT, {47504, 237694}},
    {"pack-dive", TB_PACK, {148041, 85546}},
    {"pack-matching", TB_PACK, {166, 324}},
    {"pack-sweep", TB_PACK, {4385, 847396}},
    {"pack-pincer", TB_PACK, {3899, 71891}},
    {"auto", TB_PACK, {17620, 83605}},
    {"stamp-learn", TB_FRAME, {9079, 2903}},
    {"stamp-sweep", TB_FRAME, {1005, 431}},
    {"auto", TB_FRAME, {9075, 1968}},
};

/* Frees the instance. A case that the engine refuses, or would take long over, counts for nothing. */
static uint64_t nodes_on(tb_instance instance, const char *engine) {
  tb_result result = solve_request(&instance, engine, (tb_request){.limits.nodes = MOST_NODES});
  uint64_t nodes = result.status == TB_SOLVED ? result.nodes : 0;
  tb_result_free(&result);
  tb_instance_free(&instance);
  return nodes;
}

static tb_instance holed_board(uint64_t *seed, int32_t height, int32_t width, const char *pieces) {
  tb_instance instance = rectangle_instance(TB_PACK, height, width, pieces);
  tb_grid_free(&instance.board);
  instance.board = random_grid(seed, height, width, 90);
  return instance;
}

static tb_instance pentominoes(int32_t height, int32_t width) {
  tb_instance instance = {.problem = TB_COUNT, .reflect = true};
  tb_error error;
  assert_true(tb_grid_init(&instance.board, height, width, 1));
  assert_true(tb_instance_add_set(&instance, "pentominoes", 1, &error));
  return instance;
}

static uint64_t small_cases(const signature *row) {
  int32_t most_side = row->problem == TB_FRAME ? 30 : 7;
  uint64_t seed = 11, nodes = 0;
  for (int round = 0; round < 200; round++)
    nodes += nodes_on(random_instance(&seed, row->problem, most_side, most_side), row->engine);
  return nodes;
}

static uint64_t large_counts(const char *engine) {
  uint64_t nodes = nodes_on(rectangle_instance(TB_COUNT, 12, 12, "L3"), engine);
  nodes += nodes_on(rectangle_instance(TB_COUNT, 14, 15, "I2"), engine);
  nodes += nodes_on(rectangle_instance(TB_COUNT, 6, 100, "L3 I3"), engine);
  nodes += nodes_on(rectangle_instance(TB_COUNT, 8, 9, "T4 L4 O4"), engine);
  nodes += nodes_on(rectangle_instance(TB_COUNT, 7, 12, "I1 I3 L3"), engine);
  return nodes + nodes_on(pentominoes(3, 20), engine);
}

static uint64_t large_packings(const char *engine) {
  static const char *const PIECES[] = {"I2", "L3", "T4", "S4", "V5", "U5", "L4 X5"};
  uint64_t seed = 12, nodes = 0;
  for (size_t i = 0; i < sizeof PIECES / sizeof *PIECES; i++) {
    nodes += nodes_on(holed_board(&seed, 9, 10, PIECES[i]), engine);
    nodes += nodes_on(holed_board(&seed, 15, 16, PIECES[i]), engine);
  }
  return nodes;
}

static uint64_t large_frames(const char *engine) {
  uint64_t seed = 13, nodes = 0;
  for (int32_t percent = 2; percent <= 64; percent *= 2) {
    tb_instance instance = {.problem = TB_FRAME};
    instance.figures[0] = random_grid(&seed, 150, 130, percent);
    instance.figures[1] = random_grid(&seed, 90, 140, percent);
    nodes += nodes_on(instance, engine);
  }
  return nodes;
}

static void check_signatures(tb_problem problem, uint64_t (*large_cases)(const char *engine)) {
  int changed = 0;
  for (size_t i = 0; i < sizeof SIGNATURES / sizeof *SIGNATURES; i++) {
    const signature *row = &SIGNATURES[i];
    if (row->problem != problem)
      continue;
    uint64_t small = small_cases(row), large = large_cases(row->engine);
    if (small != row->nodes[0] || large != row->nodes[1]) {
      print_error("%s visits {%" PRIu64 ", %" PRIu64 "}, not {%" PRIu64 ", %" PRIu64 "}\n", row->engine,
                  small, large, row->nodes[0], row->nodes[1]);
      changed++;
    }
  }
  assert_int_equal(changed, 0);
}

static void count_signatures_hold(void **unused) {
  (void)unused;
  check_signatures(TB_COUNT, large_counts);
}

static void pack_signatures_hold(void **unused) {
  (void)unused;
  check_signatures(TB_PACK, large_packings);
}

static void frame_signatures_hold(void **unused) {
  (void)unused;
  check_signatures(TB_FRAME, large_frames);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(count_signatures_hold),
      cmocka_unit_test(pack_signatures_hold),
      cmocka_unit_test(frame_signatures_hold),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
