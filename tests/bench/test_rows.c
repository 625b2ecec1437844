/* The quick ways to write and check a row agree with the general ones. */
#include "support/cases.h"

#include "formats/csv.h"
#include "record/row_check.h"

#include <limits.h>
#include <string.h>

static void assert_written_alike(const char *const *cells, size_t count) {
  text joined = {0}, quick = {0}, general = {0};
  for (size_t i = 0; i < count; i++)
    text_add_bytes(&joined, cells[i], strlen(cells[i]) + 1);
  text_add(&quick, "earlier");
  text_add(&general, "earlier");
  csv_add_adjacent(&quick, joined.bytes, joined.length);
  csv_add_record(&general, cells, count);
  assert_string_equal(quick.bytes, general.bytes);
  assert_int_equal(quick.length, general.length);
  text_free(&joined);
  text_free(&quick);
  text_free(&general);
}

static void any_byte_is_written_alike_wherever_it_stands(void **state) {
  (void)state;
  for (int byte = 0; byte <= UCHAR_MAX; byte++) {
    const char first[] = {(char)byte, 'a', '\0'}, last[] = {'a', (char)byte, '\0'};
    assert_written_alike((const char *[]){first}, 1);
    assert_written_alike((const char *[]){"", "b", first, ""}, 4);
    assert_written_alike((const char *[]){"b", last}, 2);
  }
}

static void a_check_is_the_same_wherever_the_cells_lie(void **state) {
  (void)state;
  char joined[2 * FIXED_COLUMNS] = {0}, apart[FIXED_COLUMNS][4] = {0};
  const char *cells[FIXED_COLUMNS];
  for (size_t i = 0; i < FIXED_COLUMNS; i++) {
    joined[2 * i] = apart[i][0] = (char)('A' + i);
    cells[i] = &joined[2 * i];
  }
  uint32_t check = row_check_of_adjacent(joined, (size_t)(cells[COLUMN_CHECK] - joined));
  for (size_t i = 0; i < FIXED_COLUMNS; i++) {
    assert_int_equal(row_check_of(cells), check);
    cells[i] = apart[i];
  }
  apart[COLUMN_CHECK - 1][0]++;
  assert_int_not_equal(row_check_of(cells), check);
  cells[COLUMN_CHECK - 1] = "";
  check = row_check_of_adjacent(joined, 2 * (size_t)(COLUMN_CHECK - 1));
  assert_int_equal(row_check_of(cells), check);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(any_byte_is_written_alike_wherever_it_stands),
                                     cmocka_unit_test(a_check_is_the_same_wherever_the_cells_lie)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
