/* An option is a queen: her row r and column c, which are primary, and her diagonals a and b. */
#include "generate/cover_parts.h"
#include "generate/generator.h"

enum { SIZE };
enum { MOST_QUEENS = 3000, LINES_OF_A_QUEEN = 4 };
_Static_assert(TB_MAX_OPTIONS / MOST_QUEENS >= MOST_QUEENS, "every square is an option");

/* Rows and columns are listed from the middle outwards, since a queen there rules out the most. */
static int32_t line_in_place(int32_t size, int32_t place) {
  int32_t distance = (place + 1) / 2;
  return size / 2 + (place % 2 ? -distance : distance);
}

static bool make(const int32_t *values, uint64_t *random, tb_instance *instance) {
  (void)random;
  int32_t size = values[SIZE], diagonals = 2 * size - 1, squares = size * size;
  tb_exact_cover *cover = new_cover(2 * size + 2 * diagonals, squares, LINES_OF_A_QUEEN * squares);
  int32_t places[MOST_QUEENS];
  for (int32_t place = 0; place < size; place++) {
    int32_t line = line_in_place(size, place);
    places[line] = place;
    cover_add_primary(cover, 'r', line);
    cover_add_primary(cover, 'c', line);
  }
  for (int32_t i = 0; i < 2 * diagonals; i++)
    cover_add_secondary(cover, i < diagonals ? 'a' : 'b', i % diagonals);

  int32_t first_a = 2 * size, middle_b = first_a + diagonals + size - 1;
  for (int32_t row = 0; row < size; row++)
    for (int32_t col = 0; col < size; col++) {
      const int32_t lines[] = {2 * places[row], 2 * places[col] + 1, first_a + row + col,
                               middle_b + row - col};
      cover_add_option(cover, lines, LINES_OF_A_QUEEN);
    }
  instance->exact_cover = cover;
  return true;
}

const generator QUEENS_GENERATOR = {
    .name = "queens",
    .summary = "The exact cover of n queens that do not attack each other, on a board of n by n.",
    .makes_covers = true,
    .parameters = {{.name = "size", .summary = "queens", .least = 1, .most = MOST_QUEENS, .usual = REQUIRED}},
    .make = make,
};
