#include "generate/cover_parts.h"
#include "generate/generator.h"
#include "util/interrupt.h"
#include "util/memory.h"

#include <stdlib.h>
#include <string.h>

enum { ITEMS, OPTIONS, LENGTH, PLANTED };
enum { MOST_PLANTED = 1000 };

/* One of them is shorter if the length does not divide the items. */
static int32_t options_of_a_solution(const int32_t *values) {
  return (values[ITEMS] + values[LENGTH] - 1) / values[LENGTH];
}

static bool check(const int32_t *values, const tb_instance *prototype, fault *why) {
  (void)prototype;
  long long planted_options = (long long)values[PLANTED] * options_of_a_solution(values);
  if (values[LENGTH] > values[ITEMS])
    return FAIL(why, "'length' is %d, and there are only %d items", values[LENGTH], values[ITEMS]);
  if ((int64_t)values[OPTIONS] * values[LENGTH] > TB_MAX_USES)
    return FAIL(why, "%d options of %d items are past the limit of %d items in all the options together",
                values[OPTIONS], values[LENGTH], TB_MAX_USES);
  return planted_options <= values[OPTIONS] ||
         FAIL(why, "'planted' takes %lld options, and 'options' is %d", planted_options, values[OPTIONS]);
}

static int32_t *numbers_below(int32_t count) {
  int32_t *numbers = NEW(int32_t, count);
  for (int32_t i = 0; i < count; i++)
    numbers[i] = i;
  return numbers;
}

/* Brings a random choice of the numbers to the front, in random order. */
static void draw_to_front(int32_t *numbers, int32_t count, int32_t drawn, uint64_t *random) {
  for (int32_t i = 0; i < drawn; i++) {
    int32_t other = uniform_between(random, i, count - 1), kept = numbers[i];
    numbers[i] = numbers[other];
    numbers[other] = kept;
  }
}

/* The items of each planted solution in random order, one solution after another. */
static int32_t *draw_solutions(const int32_t *values, int32_t *items, uint64_t *random) {
  size_t count = (size_t)values[ITEMS];
  int32_t *solutions = NEW(int32_t, values[PLANTED] * count);
  for (int32_t i = 0; i < values[PLANTED]; i++) {
    draw_to_front(items, values[ITEMS], values[ITEMS], random);
    memcpy(solutions + i * count, items, count * sizeof *items);
  }
  return solutions;
}

static int compare_items(const void *left, const void *right) {
  return *(const int32_t *)left - *(const int32_t *)right;
}

static bool make(const int32_t *values, uint64_t *random, tb_instance *instance) {
  int32_t item_count = values[ITEMS], option_count = values[OPTIONS], parts = options_of_a_solution(values);
  tb_exact_cover *cover = new_cover(item_count, option_count, option_count * values[LENGTH]);
  for (int32_t item = 0; item < item_count; item++)
    cover_add_primary(cover, 'e', item);

  int32_t *items = numbers_below(item_count), *solutions = draw_solutions(values, items, random);
  /* By option. The lowest tickets stand for the parts of the planted solutions. */
  int32_t *tickets = numbers_below(option_count);
  draw_to_front(tickets, option_count, option_count, random);
  for (int32_t option = 0; option < option_count && !interrupt_signal(); option++) {
    int32_t solution = tickets[option] / parts, length = values[LENGTH], *chosen = items;
    if (solution < values[PLANTED]) {
      int32_t first = tickets[option] % parts * length;
      chosen = solutions + (size_t)solution * item_count + first;
      length = LESSER(length, item_count - first);
    } else {
      draw_to_front(items, item_count, length, random);
    }
    qsort(chosen, (size_t)length, sizeof *chosen, compare_items);
    cover_add_option(cover, chosen, length);
  }
  free(items);
  free(solutions);
  free(tickets);
  instance->exact_cover = cover;
  return !interrupt_signal();
}

const generator RANDOM_COVER_GENERATOR = {
    .name = "random-cover",
    .summary = "An exact cover whose options are drawn at random, with some solutions hidden among them.",
    .makes_covers = true,
    .is_random = true,
    .parameters =
        {{.name = "items", .summary = "all primary", .least = 1, .most = TB_MAX_ITEMS, .usual = REQUIRED},
         {.name = "options",
          .summary = "those that are planted included",
          .least = 1,
          .most = TB_MAX_OPTIONS,
          .usual = REQUIRED},
         {.name = "length", .summary = "items of an option", .least = 1, .most = TB_MAX_ITEMS, .usual = 3},
         {.name = "planted",
          .summary = "how many solutions are hidden among the options",
          .least = 0,
          .most = MOST_PLANTED,
          .usual = 0}},
    .check = check,
    .make = make,
};
