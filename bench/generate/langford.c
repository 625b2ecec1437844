/* An option is a digit d and the two slots s that hold it. */
#include "generate/cover_parts.h"
#include "generate/generator.h"

enum { SIZE, OFFSET };
enum { MOST_PAIRS = 2000, ITEMS_OF_A_PAIR = 3 };
_Static_assert(TB_MAX_OPTIONS / MOST_PAIRS >= 2 * MOST_PAIRS, "a pair starts in any slot at most");

static bool make(const int32_t *values, uint64_t *random, tb_instance *instance) {
  (void)random;
  int32_t pairs = values[SIZE], slots = 2 * pairs, most_options = pairs * slots;
  tb_exact_cover *cover = new_cover(slots + pairs, most_options, ITEMS_OF_A_PAIR * most_options);
  for (int32_t slot = 1; slot <= slots; slot++)
    cover_add_primary(cover, 's', slot);
  for (int32_t digit = 1; digit <= pairs; digit++) {
    cover_add_primary(cover, 'd', digit);
    for (int32_t left = 0, right = digit + values[OFFSET]; right < slots; left++, right++)
      cover_add_option(cover, (const int32_t[]){left, right, slots + digit - 1}, ITEMS_OF_A_PAIR);
  }
  instance->exact_cover = cover;
  return true;
}

const generator LANGFORD_GENERATOR = {
    .name = "langford",
    .summary = "The exact cover of 1, 1, ..., n, n in a row, with k numbers between the two k's. Reversals "
               "count apart.",
    .makes_covers = true,
    .parameters = {{.name = "size", .summary = "pairs", .least = 1, .most = MOST_PAIRS, .usual = REQUIRED},
                   {.name = "offset",
                    .summary = "the two k's lie k + offset apart; 0 gives Skolem sequences",
                    .least = 0,
                    .most = MOST_PAIRS,
                    .usual = 1}},
    .make = make,
};
