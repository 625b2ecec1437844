#include "support/cases.h"

#include "formats/yaml.h"
#include "util/memory.h"
#include "util/text.h"

#include <stdlib.h>
#include <string.h>

static void assert_same_nodes(const yaml_node *quick, const yaml_node *slow) {
  assert_int_equal(quick->kind, slow->kind);
  assert_int_equal(quick->style, slow->style);
  assert_int_equal(quick->count, slow->count);
  assert_int_equal(quick->start - quick->tree->source, slow->start - slow->tree->source);
  assert_int_equal(quick->end - quick->tree->source, slow->end - slow->tree->source);
  assert_string_equal(quick->text ? quick->text : "(none)", slow->text ? slow->text : "(none)");
  for (size_t i = 0; i < quick->count; i++) {
    assert_same_nodes(quick->items[i], slow->items[i]);
    if (quick->kind == NODE_MAP)
      assert_same_nodes(quick->keys[i], slow->keys[i]);
  }
}

/* Returns whether the short cut was taken. A mark of its end leaves the same text to libyaml. */
static bool compare_readers(const char *source) {
  fault why;
  yaml_tree *quick = yaml_parse("quick", source, strlen(source), &why);
  bool is_quick = quick && quick->block;
  if (is_quick) {
    char *longer = format_string("%s\n...\n", source);
    yaml_tree *slow = yaml_parse("slow", longer, strlen(longer), &why);
    if (!slow)
      fail_msg("%s: %s", source, why.message);
    else if (slow->block)
      fail_msg("%s: libyaml did not read it", source);
    else
      assert_same_nodes(quick->root, slow->root);
    yaml_tree_free(slow);
    free(longer);
  }
  yaml_tree_free(quick);
  return is_quick;
}

static void any_slip_in_json_reads_as_libyaml_reads_it(void **state) {
  (void)state;
  static const char JSON[] = "{\"a\": [[0,-12], [], null,true],\n \"b\":{\"a\": \"#. ?, :\", \"\": {}}}\n";
  static const char *const SLIPS[] = {"",  " ", "\n", "\t", ",", ":",    "[",        "]",
                                      "{", "}", "\"", "\\", "-", "0",    "a",        "b",
                                      "#", "?", "~",  ".",  "&", "\x7f", "\xc2\x85", "\n---\n"};
  assert_true(compare_readers(JSON));
  for (size_t at = 0; at < strlen(JSON); at++)
    for (size_t slip = 0; slip < COUNT_OF(SLIPS); slip++)
      for (size_t lost = 0; lost < 4 && at + lost <= strlen(JSON); lost++) {
        char *source = format_string("%.*s%s%s", (int)at, JSON, SLIPS[slip], JSON + at + lost);
        compare_readers(source);
        free(source);
      }
}

static void nesting_has_the_same_limit(void **state) {
  (void)state;
  for (int depth = YAML_MOST_DEPTH; depth <= YAML_MOST_DEPTH + 1; depth++) {
    text source = {0};
    for (int i = 0; i < depth; i++)
      text_add(&source, "{\"a\":");
    text_add(&source, "1");
    for (int i = 0; i < depth; i++)
      text_add(&source, "}");
    assert_int_equal(compare_readers(source.bytes), depth == YAML_MOST_DEPTH);
    text_free(&source);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(any_slip_in_json_reads_as_libyaml_reads_it),
                                     cmocka_unit_test(nesting_has_the_same_limit)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
