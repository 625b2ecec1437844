#include "support/cases.h"

#include <stdlib.h>
#include <string.h>

/* From a block with no NUL after it, so that the sanitizer sees any read past the end. */
static bool read_bytes(tb_problem problem, const char *bytes, size_t size, tb_cases *cases, tb_error *error) {
  char *block = malloc(size ? size : 1);
  assert_non_null(block);
  memcpy(block, bytes, size);
  bool ok = tb_judge_read(problem, block, size, cases, error);
  free(block);
  return ok;
}

static void assert_grid(const tb_grid *grid, const char *rows) {
  tb_grid wanted;
  assert_true(tb_grid_parse(rows, '1', '0', &wanted, NULL));
  assert_int_equal(grid->height, wanted.height);
  assert_int_equal(grid->width, wanted.width);
  assert_memory_equal(grid->cells, wanted.cells, (size_t)wanted.height * wanted.width);
  tb_grid_free(&wanted);
}

static tb_cases read_text(tb_problem problem, const char *text, size_t count) {
  tb_cases cases;
  assert_true(read_bytes(problem, text, strlen(text), &cases, NULL));
  assert_int_equal(cases.count, count);
  return cases;
}

static void each_format_has_its_own_symbols(void **state) {
  (void)state;
  tb_cases count = read_text(TB_COUNT, "1\n2 3\n#..\n...\n", 1);
  assert_grid(&count.instances[0].board, "011/111");
  assert_grid(&count.instances[0].pieces[0].shape, "11/10");
  tb_cases pack = read_text(TB_PACK, "1\n1 2 2 3\n.#\n...\n#.#\n", 1);
  assert_grid(&pack.instances[0].board, "10");
  assert_grid(&pack.instances[0].pieces[0].shape, "000/101");
  tb_cases frame = read_text(TB_FRAME, "1 1\n1\n2 2\n01\n11\n1 2\n11\n1 1\n1", 2);
  assert_grid(&frame.instances[0].figures[1], "01/11");
  assert_grid(&frame.instances[1].figures[0], "11");
  tb_cases_free(&count);
  tb_cases_free(&pack);
  tb_cases_free(&frame);
}

static const struct {
  tb_problem problem;
  const char *text;
  int line, column;
  const char *cause;
} FAULTS[] = {
    {TB_COUNT, " \n", 1, 1, "empty"},
    {TB_COUNT, "2 3\n...\n...\n", 1, 1, "number of cases"},
    {TB_COUNT, "-1\n", 1, 1, "number of cases"},
    {TB_COUNT, "1000000000000\n", 1, 1, "limit of 10000000 cases"},
    {TB_COUNT, "1\n2 1000000000\n", 2, 3, "limit of 4096"},
    {TB_COUNT, "1\n2 18446744073709551617\n", 2, 3, "limit of 4096"},
    {TB_COUNT, "1\n1025 1024\n", 2, 1, "limit of 1048576 cells"},
    {TB_COUNT, "1\n1 3 1 1\n...\n#\n", 2, 1, "'H W'"},
    {TB_COUNT, "1\n2 3\n...\n..\n", 4, 3, "has 2 cells"},
    {TB_COUNT, "1\n2 3\n....\n...\n", 3, 4, "has 4 cells"},
    {TB_COUNT, "1\n2 3\n...\n.o.\n", 4, 2, "stray 'o'"},
    {TB_COUNT, "1\n1 3\n\xc2\xa0.\xe2\x80\xa6\n", 3, 3, "stray '\xe2\x80\xa6'"},
    {TB_COUNT, "1\n1 3\n.\xb7.\n", 3, 2, "0xB7"},
    {TB_COUNT, "1\n1 3\n. .\n", 3, 2, "blank"},
    {TB_COUNT, "1\n2 3\n...\n", 4, 1, "after 1 of"},
    {TB_COUNT, "2\n1 3\n...\n", 4, 1, "case 2 is missing"},
    {TB_COUNT, "2\n2 3\n...\n1 3\n...\n", 4, 1, "found numbers"},
    {TB_COUNT, "2\n1 3\n...\n...\n1 3\n...\n", 4, 1, "'H W'"},
    {TB_PACK, "1\n1 3\n...\n", 2, 1, "'H W R C'"},
    {TB_PACK, "1\n1 3 1 2\n...\n..\n", 2, 1, "no cells"},
    {TB_FRAME, "1\n1 1\n1\n1 1\n1\n", 1, 1, "'N M'"},
    {TB_FRAME, "1 1\n1\n", 3, 1, "second figure"},
    {TB_FRAME, "1 1\n1\n1 1\n0\n", 3, 1, "no cells"},
    {TB_FRAME, "1 1\n1\n1 2\n11\n01\n", 5, 1, "'N M'"},
    {TB_FRAME, "1 1\n1\n1 1\n1\nnext\n1 1\n1\n1 1\n1\n", 5, 1, "'N M'"},
};

static void a_fault_has_its_place_and_cause(void **state) {
  (void)state;
  for (size_t i = 0; i < sizeof FAULTS / sizeof *FAULTS; i++) {
    tb_cases cases;
    tb_error error;
    assert_false(read_bytes(FAULTS[i].problem, FAULTS[i].text, strlen(FAULTS[i].text), &cases, &error));
    if (error.line != FAULTS[i].line || error.column != FAULTS[i].column ||
        !strstr(error.message, FAULTS[i].cause))
      fail_msg("'%s' gave %d:%d: %s", FAULTS[i].text, (int)error.line, (int)error.column, error.message);
  }
}

static void a_file_cut_anywhere_is_refused(void **state) {
  (void)state;
  static const char TEXT[] = "2\r\n1 2 1 1\r\n..\r\n#\r\n2 2 1 2\r\n..\r\n.#\r\n##";
  for (size_t size = 0; size < sizeof TEXT; size++) {
    tb_cases cases;
    assert_int_equal(read_bytes(TB_PACK, TEXT, size, &cases, NULL), size == strlen(TEXT));
    tb_cases_free(&cases);
  }
}

static void what_is_read_is_written_back_the_same(void **state) {
  (void)state;
  static const char *const FILES[TB_TILE] = {"2\n2 3\n#..\n...\n0 0\n", "1\n1 2 2 3\n.#\n...\n#.#\n",
                                             "1 1\n1\n2 2\n01\n00\n1 2\n11\n1 1\n1\n"};
  for (int problem = 0; problem < TB_TILE; problem++) {
    tb_cases cases = read_text((tb_problem)problem, FILES[problem], problem == TB_PACK ? 1 : 2);
    size_t length;
    char *written = tb_judge_write(cases.instances, cases.count, &length);
    assert_string_equal(written, FILES[problem]);
    assert_int_equal(length, strlen(FILES[problem]));
    free(written);
    tb_cases_free(&cases);
  }
}

static bool can_write(tb_problem problem, const char *pieces, bool reflect, bool no_rotate, int32_t copies) {
  tb_instance instance = rectangle_instance(problem, 2, 2, pieces);
  instance.reflect = reflect;
  instance.no_rotate = no_rotate;
  instance.pieces[0].copies = copies;
  bool can = tb_judge_can_write(&instance, NULL);
  tb_instance_free(&instance);
  return can;
}

static void a_judge_gets_only_what_its_format_means(void **state) {
  (void)state;
  assert_true(can_write(TB_COUNT, "..#/.##", true, false, TB_UNLIMITED));
  assert_false(can_write(TB_COUNT, "I3", false, false, TB_UNLIMITED));
  assert_false(can_write(TB_COUNT, "L3", false, true, TB_UNLIMITED));
  assert_true(can_write(TB_PACK, "T4", true, false, TB_UNLIMITED));
  assert_true(can_write(TB_PACK, "O4", false, true, TB_UNLIMITED));
  assert_false(can_write(TB_PACK, "S4", true, false, TB_UNLIMITED));
  assert_false(can_write(TB_PACK, "T4", false, false, 2));
  assert_false(can_write(TB_PACK, "T4 L4", false, false, TB_UNLIMITED));
}

#define DECODE(bytes, length, error) tb_text_decode(bytes, sizeof(bytes) - 1, length, error)

static void utf16_is_decoded_and_half_characters_are_refused(void **state) {
  (void)state;
  size_t length;
  tb_error error;
  char *text = DECODE("\xff\xfe\xe9\0\r\0\n\0\xac\x20\x3d\xd8\x00\xde\r\0", &length, &error);
  assert_string_equal(text, "\xc3\xa9\n\xe2\x82\xac\xf0\x9f\x98\x80\n");
  assert_int_equal(length, strlen(text));
  free(text);
  assert_null(DECODE("\xff\xfe\n\0\xe9\0\x3d\xd8", &length, &error));
  assert_true(error.line == 2 && error.column == 2);
  assert_null(DECODE("\xff\xfe\n\0\n", &length, &error));
  assert_null(DECODE("overlong \xc0\xaf", &length, &error));
  assert_null(DECODE("cut \xe2\x82", &length, &error));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_format_has_its_own_symbols),
      cmocka_unit_test(a_fault_has_its_place_and_cause),
      cmocka_unit_test(a_file_cut_anywhere_is_refused),
      cmocka_unit_test(what_is_read_is_written_back_the_same),
      cmocka_unit_test(a_judge_gets_only_what_its_format_means),
      cmocka_unit_test(utf16_is_decoded_and_half_characters_are_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
