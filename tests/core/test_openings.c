/* The symmetries of a matrix, and counting by openings. */
#include "cover/lists.h"
#include "cover/openings.h"
#include "runtime/numbers.h"
#include "support/exact_covers.h"
#include "support/lattice_cases.h"
#include "support/runs.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { AMPLE_BUDGET = 100000000, PLANS = 3, MOST_ITEMS = 256 };

typedef struct {
  uint64_t budget;
  int32_t most_openings;
  uint64_t count; /* that each set of openings must give */
  /* What came of it. */
  int32_t order, plan_count;
  tb_opening_plan first_plan;
  int32_t openings, later_openings; /* by the first plan alone, and how many more by going on */
} trial;

static bool has_entry(const tb_matrix *matrix, int32_t option, int32_t wanted, int32_t colour) {
  TB_FOR_EACH_IN (item, &matrix->options, option)
    if (*item == wanted && tb_colour_at(matrix, item) == colour)
      return true;
  return false;
}

static void assert_permutation(tb_run *run, const int32_t *images, int32_t count) {
  bool *is_image = TB_NEW(run, bool, count);
  for (int32_t i = 0; i < count; i++) {
    assert_true(images[i] >= 0 && images[i] < count && !is_image[images[i]]);
    is_image[images[i]] = true;
  }
  tb_free(run, is_image);
}

static void assert_automorphism(const tb_automorphisms *group, int32_t symmetry) {
  const tb_matrix *matrix = group->matrix;
  const int32_t *items = tb_item_images(group, symmetry), *options = tb_option_images(group, symmetry);
  assert_permutation(group->run, items, matrix->over.count);
  assert_permutation(group->run, options, matrix->options.count);
  for (int32_t item = 0; item < matrix->over.count; item++) {
    assert_memory_equal(&matrix->ranges[item], &matrix->ranges[items[item]], sizeof(tb_item));
    assert_true(symmetry > 0 || items[item] == item);
  }
  for (int32_t option = 0; option < matrix->options.count; option++) {
    assert_true(symmetry > 0 || options[option] == option);
    assert_int_equal(matrix->worths[option], matrix->worths[options[option]]);
    TB_FOR_EACH_IN (item, &matrix->options, option)
      assert_true(has_entry(matrix, options[option], items[*item], tb_colour_at(matrix, item)));
  }
}

static bool is_product(const int32_t *first, const int32_t *then, const int32_t *product, int32_t count) {
  for (int32_t i = 0; i < count; i++)
    if (product[i] != then[first[i]])
      return false;
  return true;
}

/* Of a large group it takes a sample of the products. */
static void assert_group(const tb_automorphisms *group) {
  int32_t step = 1 + group->order / 12;
  for (int32_t a = 0; a < group->order; a += step)
    for (int32_t b = 0; b < group->order; b += step) {
      int32_t found = 0;
      for (int32_t c = 0; c < group->order; c++)
        found += is_product(tb_item_images(group, a), tb_item_images(group, b), tb_item_images(group, c),
                            group->matrix->over.count) &&
                 is_product(tb_option_images(group, a), tb_option_images(group, b),
                            tb_option_images(group, c), group->matrix->options.count);
      assert_int_equal(found, 1);
    }
}

typedef struct {
  const tb_matrix *matrix;
  int32_t uses[MOST_ITEMS], colours[MOST_ITEMS];
} searcher;

static bool fits(const searcher *search, int32_t option) {
  TB_FOR_EACH_IN (item, &search->matrix->options, option) {
    int32_t colour = tb_colour_at(search->matrix, item);
    if (search->uses[*item] >= search->matrix->ranges[*item].most &&
        (!colour || colour != search->colours[*item]))
      return false;
  }
  return true;
}

static void use(searcher *search, int32_t option, int32_t times) {
  TB_FOR_EACH_IN (item, &search->matrix->options, option) {
    search->uses[*item] += times;
    search->colours[*item] = tb_colour_at(search->matrix, item);
  }
}

/* The cells come first, and every option has one. */
static uint64_t count_from(searcher *search, int32_t cell_count, int32_t item) {
  const tb_matrix *matrix = search->matrix;
  while (item < matrix->over.count && search->uses[item] >= matrix->ranges[item].least)
    item++;
  if (item >= cell_count)
    return item == matrix->over.count;
  uint64_t count = 0;
  TB_FOR_EACH_IN (option, &matrix->over, item)
    if (fits(search, *option)) {
      use(search, *option, 1);
      count += count_from(search, cell_count, item);
      use(search, *option, -1);
    }
  return count;
}

static uint64_t weighted_sum(const tb_cover *cover, const tb_matrix *matrix, const tb_openings *openings) {
  assert_true(matrix->over.count <= MOST_ITEMS);
  uint64_t sum = 0;
  for (int32_t opening = 0; opening < openings->options.count; opening++) {
    searcher search = {.matrix = matrix};
    TB_FOR_EACH_IN (option, &openings->options, opening) {
      assert_true(fits(&search, *option));
      use(&search, *option, 1);
    }
    sum += openings->weights[opening] * count_from(&search, cover->cell_count, 0);
  }
  return sum;
}

static void run_trial(tb_run *run, const tb_instance *instance, void *context) {
  trial *self = context;
  const tb_cover *cover = tb_cover_new(run, instance, 0, true);
  tb_matrix matrix = tb_matrix_new(cover);
  tb_automorphisms group = tb_automorphisms_new(cover, &matrix, self->budget);
  self->order = group.order;
  for (int32_t symmetry = 0; symmetry < group.order; symmetry++)
    assert_automorphism(&group, symmetry);
  assert_group(&group);
  tb_opening_plan plans[PLANS] = {0};
  uint64_t work = 0;
  self->plan_count = tb_plan_openings(&group, self->most_openings, plans, PLANS, &work);
  self->first_plan = plans[0];
  for (int32_t i = 0; i < self->plan_count; i++) {
    tb_openings first = tb_openings_new(&group, &plans[i], 0, &work);
    tb_openings further = tb_openings_new(&group, &plans[i], self->most_openings, &work);
    assert_int_equal(weighted_sum(cover, &matrix, &first), self->count);
    assert_int_equal(weighted_sum(cover, &matrix, &further), self->count);
    if (i == 0) {
      self->openings = first.options.count;
      self->later_openings = further.options.count - first.options.count;
    }
    tb_openings_free(run, &first);
    tb_openings_free(run, &further);
  }
  tb_automorphisms_free(&group);
}

/* It frees the instance. */
static trial try_instance(tb_instance instance, uint64_t budget, int32_t most_openings) {
  trial done = {.budget = budget, .most_openings = most_openings};
  if (instance.problem == TB_COUNT) {
    tb_result result = solve_with(&instance, "plain");
    done.count = strtoull(result.lower, NULL, 10);
    tb_result_free(&result);
  }
  tb_instance room;
  in_a_run(tb_instance_merged(&instance, &room), run_trial, &done);
  tb_instance_free(&room);
  tb_instance_free(&instance);
  return done;
}

typedef struct {
  FILE *out;
  char *text;
  size_t length;
} dlx_writer;

static FILE *start_text(dlx_writer *writer) {
  return writer->out = open_memstream(&writer->text, &writer->length);
}

static tb_instance finish_text(dlx_writer *writer) {
  fclose(writer->out);
  tb_instance instance = dlx_instance(TB_COUNT, writer->text);
  free(writer->text);
  return instance;
}

/* Items come in rings, of primary items and then of secondary ones. Turning all rings is a symmetry. */
enum { RINGS = 5, PRIMARY_RINGS = 3 };

static void write_turns_of_option(uint64_t *seed, const int32_t *sizes, int32_t turns, FILE *out) {
  static const char *const COLOURS[] = {"", ":A", ":A", ":B"};
  uint64_t start = *seed;
  for (int32_t turn = 0; turn < turns; turn++) {
    *seed = start;
    int32_t surely = random_between(seed, 0, PRIMARY_RINGS - 1);
    for (int32_t ring = 0; ring < RINGS; ring++)
      for (int32_t i = 0; i < sizes[ring]; i++)
        if ((ring == surely && i == 0) || random_between(seed, 0, 7) == 0)
          fprintf(out, "%c%d%s ", 'a' + ring, (i + turn) % sizes[ring],
                  ring < PRIMARY_RINGS ? "" : COLOURS[random_between(seed, 0, 3)]);
    fprintf(out, "\n");
  }
}

static tb_instance random_symmetric_cover(uint64_t *seed) {
  static const char *const RANGES[] = {"", "", "", "2|", "0:1|", "1:3|"};
  dlx_writer writer;
  FILE *out = start_text(&writer);
  int32_t turns = random_between(seed, 2, 4), sizes[RINGS];
  for (int32_t ring = 0; ring < RINGS; ring++) {
    sizes[ring] = tb_gcd(turns, random_between(seed, 0, 1) ? turns : random_between(seed, 1, 2));
    const char *range = ring < PRIMARY_RINGS ? RANGES[random_between(seed, 0, 5)] : "";
    fputs(ring == PRIMARY_RINGS ? "| " : "", out);
    for (int32_t i = 0; i < sizes[ring]; i++)
      fprintf(out, "%s%c%d ", range, 'a' + ring, i);
  }
  fprintf(out, "\n");
  for (int32_t left = 22 / turns; left > 0; left--)
    write_turns_of_option(seed, sizes, turns, out);
  return finish_text(&writer);
}

typedef struct {
  int32_t opened, gone_further, in_part;
} coverage;

/* Only those with solutions can show a wrong weight. */
static void note(coverage *seen, trial done) {
  if (done.count == 0 || done.plan_count == 0)
    return;
  seen->opened++;
  seen->gone_further += done.later_openings > 0;
  seen->in_part += done.first_plan.order < done.order;
}

static void openings_count_random_covers(void **state) {
  (void)state;
  uint64_t seed = 5;
  coverage seen = {0};
  for (int32_t i = 0; i < 400; i++) {
    note(&seen, try_instance(random_symmetric_cover(&seed), AMPLE_BUDGET, i % 2 ? 4 : 300));
    note(&seen, try_instance(random_exact_cover(&seed, TB_COUNT, WITH_ALL_SIDE_ITEMS), AMPLE_BUDGET, 300));
    try_instance(random_exact_cover(&seed, TB_PACK, WITH_ALL_SIDE_ITEMS), AMPLE_BUDGET, 300);
  }
  assert_true(seen.opened > 100 && seen.gone_further > 20 && seen.in_part > 10);
}

static void openings_count_random_puzzles(void **state) {
  (void)state;
  uint64_t seed = 6;
  coverage seen = {0};
  for (int32_t i = 0; i < 1000; i++) {
    tb_lattice_id lattice = (tb_lattice_id)(i % TB_LATTICES);
    tb_instance puzzle = random_lattice_puzzle(&seed, TB_COUNT, lattice, 12, TB_RANGES | TB_GAPS);
    note(&seen, try_instance(puzzle, AMPLE_BUDGET, i % 2 ? 6 : 300));
  }
  assert_true(seen.opened > 50 && seen.gone_further > 10 && seen.in_part > 10);
}

static tb_instance queens(int32_t n) {
  dlx_writer writer;
  FILE *out = start_text(&writer);
  for (int32_t i = 0; i < n; i++)
    fprintf(out, "r%d c%d ", i, i);
  fprintf(out, "|");
  for (int32_t i = 0; i < 2 * n - 1; i++)
    fprintf(out, " a%d b%d", i, i);
  for (int32_t row = 0; row < n; row++)
    for (int32_t col = 0; col < n; col++)
      fprintf(out, "\nr%d c%d a%d b%d", row, col, row + col, row - col + n - 1);
  return finish_text(&writer);
}

/* Each way to take them singly or in pairs. */
static tb_instance pairings(int32_t n) {
  dlx_writer writer;
  FILE *out = start_text(&writer);
  for (int32_t i = 0; i < n; i++)
    fprintf(out, "e%d ", i);
  for (int32_t i = 0; i < n; i++) {
    fprintf(out, "\ne%d", i);
    for (int32_t j = 0; j < i; j++)
      fprintf(out, "\ne%d e%d", j, i);
  }
  return finish_text(&writer);
}

static int32_t order_of(const char *text) {
  return try_instance(dlx_instance(TB_COUNT, text), AMPLE_BUDGET, 100).order;
}

static void the_whole_group_is_found(void **state) {
  (void)state;
  /* A triangle and a square, whose corners refinement alone cannot tell apart. */
  assert_int_equal(order_of("a w b x c y z\na b\nb c\nc a\nw x\nx y\ny z\nz w\n"), 6 * 8);
  assert_int_equal(order_of("a b | x\na x:A\nb x:A\n"), 2);
  assert_int_equal(order_of("a b | x\na x:A\nb x:B\n"), 1);
  assert_int_equal(order_of("a b 2|x 1:2|y\na x\nb y\n"), 1);
  /* Options that are alike count, but neither they nor items that are alike are swapped. */
  assert_int_equal(order_of("a b\na\na\nb\n"), 1);
  assert_int_equal(order_of("a b c | x y\na\na\nb\nb\nc x y\n"), 2);
  assert_int_equal(try_instance(pairings(5), AMPLE_BUDGET, 100).order, 120);
}

static void queens_open_with_four_lines(void **state) {
  (void)state;
  trial done = try_instance(queens(8), AMPLE_BUDGET, 1000);
  assert_int_equal(done.count, 92);
  assert_int_equal(done.order, 8);
  assert_int_equal(done.first_plan.item_count, 4);
  assert_int_equal(done.first_plan.order, 8);
}

static void a_torus_opens_under_a_subgroup(void **state) {
  (void)state;
  tb_instance torus = rectangle_instance(TB_COUNT, 5, 6, "I2");
  torus.wrap = TB_WRAP_ROWS | TB_WRAP_COLUMNS;
  trial done = try_instance(torus, AMPLE_BUDGET, 100);
  assert_int_equal(done.order, 4 * 5 * 6);
  assert_true(done.plan_count > 0 && done.first_plan.order < done.order);
}

static void a_mirror_may_swap_pieces(void **state) {
  (void)state;
  tb_instance twins = rectangle_instance(TB_COUNT, 4, 6, "###/#.. ###/..# I2");
  twins.pieces[0].copies = twins.pieces[1].copies = 1;
  assert_int_equal(try_instance(twins, AMPLE_BUDGET, 100).order, 4);
}

static void limits_leave_a_subgroup(void **state) {
  (void)state;
  int32_t order = try_instance(pairings(8), AMPLE_BUDGET, 100).order;
  assert_true(order >= 120 && order <= TB_MOST_AUTOMORPHISMS);
  int32_t between = 0;
  for (uint64_t budget = 0; budget < 60000; budget += 1500) {
    order = try_instance(pairings(5), budget, 100).order;
    assert_true(budget > 0 || order == 1);
    between += order > 1 && order < 120;
  }
  assert_true(between > 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(openings_count_random_covers),   cmocka_unit_test(openings_count_random_puzzles),
      cmocka_unit_test(the_whole_group_is_found),       cmocka_unit_test(queens_open_with_four_lines),
      cmocka_unit_test(a_torus_opens_under_a_subgroup), cmocka_unit_test(a_mirror_may_swap_pieces),
      cmocka_unit_test(limits_leave_a_subgroup),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
