/* Reading and writing the text of Knuth's exact cover programs. */
#include "support/exact_covers.h"

#include <stdlib.h>
#include <string.h>

static const char CLEAN[] = "a 2|b 0:3|c | s t\na s:x\nb c t\nb s:x t:red\n";

static void assert_writes(const tb_instance *instance, const char *expected) {
  size_t length;
  char *text = tb_dlx_write(instance->exact_cover, &length);
  assert_string_equal(text, expected);
  assert_int_equal(length, strlen(expected));
  free(text);
}

static void a_file_as_saved_reads_as_the_clean_one(void **state) {
  (void)state;
  static const char *const SAVED[] = {
      CLEAN,
      "\xef\xbb\xbf| a comment\r\n\r\na\t2|b  0:3|c\t|\ts t \r\n  a s:x\r\n | another\r\n\t\r\nb c t\r\nb "
      "s:x t:red",
      "1|a 2:2|b 0:3|c |s t\ra s:x\rb c t\rb s:x t:red\r\x1a",
      "a\xc2\xa0"
      "2|b 0:3|c | s t\na s:x\xe2\x80\x8b\nb\xe3\x80\x80"
      "c t\nb s:x t:red\n\n\n|",
  };
  for (size_t i = 0; i < sizeof SAVED / sizeof *SAVED; i++) {
    tb_instance instance = dlx_instance(TB_COUNT, SAVED[i]), copy;
    assert_true(tb_instance_copy(&instance, &copy));
    tb_instance_free(&instance);
    assert_writes(&copy, CLEAN);
    tb_instance_free(&copy);
  }
}

static void what_is_written_reads_back(void **state) {
  (void)state;
  static const char TEXT[] = " {\\rtf b\n{\\rtf b\n";
  tb_instance instance = dlx_instance(TB_COUNT, TEXT);
  assert_writes(&instance, TEXT);
  tb_instance_free(&instance);
}

static void assert_fault(const char *text, int64_t line, int64_t column, const char *cause) {
  tb_instance instance;
  tb_error error;
  assert_false(tb_dlx_read(TB_COUNT, text, strlen(text), &instance, NULL, &error));
  if (error.line != line || error.column != column || !strstr(error.message, cause))
    fail_msg("%d:%d: %s, and not: %s", (int)error.line, (int)error.column, error.message, cause);
}

static void a_fault_has_its_place_and_cause(void **state) {
  (void)state;
  assert_fault("", 1, 1, "no line of items");
  assert_fault("| a b\n", 2, 1, "no line of items");
  assert_fault("a b\n\né z\n", 3, 1, "unknown item 'é'");
  assert_fault("é b\r\né z\r\n", 2, 3, "unknown item 'z'");
  assert_fault("a b | a\n", 1, 7, "the item 'a' is listed twice");
  assert_fault("a 2|a\n", 1, 5, "the item 'a' is listed twice");
  assert_fault("a | s\na s:x s:x\n", 2, 7, "'s' is in this option twice");
  assert_fault("a b\nb a:x\n", 2, 3, "only a secondary one may have a colour");
  assert_fault("a | s\na s:\n", 2, 5, "the name of a colour is missing");
  assert_fault("a | s\na s:x:y\n", 2, 6, "may not have ':'");
  assert_fault("a 3:2|b\n", 1, 3, "the range '3:2' is empty");
  assert_fault("0|a\n", 1, 1, "allows no use");
  assert_fault("a -1:2|b\n", 1, 3, "'-1:2' before '|' is no range");
  assert_fault("1:|a\n", 1, 1, "is no range");
  assert_fault("a b| s\n", 1, 3, "put a blank before");
  assert_fault("1:2 a\n", 1, 2, "may not have ':'");
  assert_fault("2| a\n", 1, 3, "the name of an item is missing");
  assert_fault("99999999999999999999|a\n", 1, 1, "past the limit of 1000000000");
  assert_fault("a | 2|s\n", 1, 5, "only a primary one may have a range");
  assert_fault("a | s | t\n", 1, 7, "a second '|'");
  assert_fault("a\x1b\n", 1, 2, "control character 0x1B");
  assert_fault("a\n\xff\n", 2, 1, "not UTF-8");
}

static void a_file_past_a_limit_is_refused(void **state) {
  (void)state;
  size_t size = 2 * ((size_t)TB_MAX_OPTIONS + 2);
  char *text = calloc(size + 1, 1);
  memset(text, 'a', TB_MAX_NAME + 1);
  assert_fault(text, 1, 1, "past the limit of 255 bytes");
  for (size_t i = 0; i < size; i++)
    text[i] = i % 2 ? '\n' : 'a';
  assert_fault(text, TB_MAX_OPTIONS + 2, 1, "past the limit of 10000000 options");
  free(text);
}

static void an_option_without_a_primary_item_keeps_its_number(void **state) {
  (void)state;
  static const char TEXT[] = "a | s\n| a comment\n s\ns:x\na s\n";
  tb_instance instance;
  tb_error warning;
  assert_true(tb_dlx_read(TB_COUNT, TEXT, strlen(TEXT), &instance, &warning, NULL));
  assert_string_equal(warning.message, "this option and 1 more have no primary item, and are left out");
  assert_true(warning.line == 3 && warning.column == 2);
  tb_result result = solve_with(&instance, "dlx");
  assert_string_equal(result.lower, "1");
  assert_true(result.witness_count == 1 && result.witness[0].piece == 2);
  tb_result_free(&result);
  tb_instance_free(&instance);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_file_as_saved_reads_as_the_clean_one),
      cmocka_unit_test(what_is_written_reads_back),
      cmocka_unit_test(a_fault_has_its_place_and_cause),
      cmocka_unit_test(a_file_past_a_limit_is_refused),
      cmocka_unit_test(an_option_without_a_primary_item_keeps_its_number),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
