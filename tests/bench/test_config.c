#include "support/cases.h"

#include "config/instance_file.h"
#include "config/suite.h"
#include "formats/form.h"
#include "formats/instance_write.h"
#include "formats/yaml.h"
#include "util/memory.h"

#include <stdlib.h>
#include <string.h>

static char *as_json(const tb_instance *instance) {
  json_object *object = instance_to_json(instance);
  char *json = copy_string(json_on_one_line(object));
  json_object_put(object);
  return json;
}

static void assert_reads_as(const text *file, tb_problem problem, const char *json) {
  tb_cases cases;
  fault why;
  if (!instance_bytes_read("saved", file, problem, NULL, &cases, &why))
    fail_msg("%s in\n%s", why.message, file->bytes);
  assert_int_equal(cases.count, 1);
  char *read = as_json(cases.instances);
  assert_string_equal(read, json);
  free(read);
  tb_cases_free(&cases);
}

static void any_instance_reads_back_from_yaml_and_json(void **state) {
  (void)state;
  uint64_t seed = 1;
  for (int i = 0; i < 900; i++) {
    tb_instance instance = random_instance(&seed, (tb_problem)(i % __builtin_popcount(all_problems())), 4, 5);
    char *json = as_json(&instance);
    text yaml = {0};
    form_of(&instance)->add_file(&instance, &yaml);
    assert_reads_as(&yaml, instance.problem, json);
    assert_reads_as(&(text){json, strlen(json)}, instance.problem, json);
    text_free(&yaml);
    free(json);
    tb_instance_free(&instance);
  }
}

static void own_keys_win_a_merge_and_then_the_earlier_map(void **state) {
  (void)state;
  static const char SOURCE[] = "[&a {x: a, y: a}, &b {y: b, z: b}, {<<: [*a, *b], x: own, '<<x': ~}]";
  fault why;
  yaml_tree *tree = yaml_parse("test", SOURCE, strlen(SOURCE), &why);
  assert_non_null(tree);
  const yaml_node *merged = tree->root->items[2];
  assert_int_equal(merged->count, 4);
  assert_string_equal(yaml_find(merged, "x")->text, "own");
  assert_string_equal(yaml_find(merged, "y")->text, "a");
  assert_string_equal(yaml_find(merged, "z")->text, "b");
  assert_int_equal(yaml_find(merged, "<<x")->kind, NODE_NULL);
  yaml_tree_free(tree);
}

static void the_last_of_ten_million_instances_is_at_hand(void **state) {
  (void)state;
  char config[] = "strategies: [memo]\ninstances: [{name: a, problem: count, generate: {kind: random, "
                  "height: {from: 1, to: 100}, width: {from: 1, to: 200, step: 2}, count: 1000}}]";
  suite loaded;
  fault why;
  assert_true(suite_read("test.yaml", &(text){config, strlen(config)}, &loaded, &why));
  assert_int_equal(loaded.entries->instance_count, MAX_RUNS);
  instance_label label = entry_label(&loaded, loaded.entries, MAX_RUNS - 1);
  assert_string_equal(label.name, "a/height=100/width=199/1000");
  tb_instance instance;
  assert_true(entry_build(loaded.entries, MAX_RUNS - 1, &instance, &why));
  assert_true(instance.board.height == 100 && instance.board.width == 199);
  tb_instance_free(&instance);
  instance_label_free(&loaded, &label);
  suite_free(&loaded);
}

static const char SUITE[] =
    "name: é\n"
    "x-base: &base {problem: pack, limits: {time: 1s}}\n"
    "strategies: [plain, {name: b, use: bound, rules: [area], ablate: true}]\n"
    "instances:\n"
    "- <<: *base\n"
    "  name: a\n"
    "  board: |\n"
    "    #..\n"
    "    ...\n"
    "  pieces: [L3, {shape: [\"##\"], copies: 1}]\n"
    "  expect: 1..2\n"
    "- {name: b, problem: count, generate: {kind: planted, size: [2, 3], pieces: [I2, L3]}}\n"
    "- name: c\n"
    "  problem: frame\n"
    "  figures:\n"
    "  - &one >\n"
    "    011\n"
    "  - *one\n";

static void assert_builds_or_has_a_place(const text *config) {
  suite loaded;
  fault why;
  if (!suite_read("test.yaml", config, &loaded, &why)) {
    if (strncmp(why.message, "test.yaml:", 10) != 0 || !strchr("123456789", why.message[10]))
      fail_msg("%s", why.message);
    return;
  }
  for (const suite_entry *family = loaded.entries; family < loaded.entries + loaded.entry_count; family++) {
    tb_instance instance;
    assert_true(entry_build(family, family->instance_count - 1, &instance, &why));
    assert_true(tb_instance_check(&instance, NULL, NULL));
    tb_instance_free(&instance);
  }
  suite_free(&loaded);
}

static void a_slip_anywhere_gives_a_valid_suite_or_a_place(void **state) {
  (void)state;
  static const char SLIPS[] = " \n#[}:'&*0";
  char config[sizeof SUITE];
  for (size_t at = 0; at < sizeof SUITE; at++) {
    memcpy(config, SUITE, sizeof SUITE);
    assert_builds_or_has_a_place(&(text){config, at});
    for (const char *slip = SLIPS; *slip; slip++) {
      config[at] = *slip;
      assert_builds_or_has_a_place(&(text){config, strlen(SUITE)});
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(any_instance_reads_back_from_yaml_and_json),
      cmocka_unit_test(own_keys_win_a_merge_and_then_the_earlier_map),
      cmocka_unit_test(the_last_of_ten_million_instances_is_at_hand),
      cmocka_unit_test(a_slip_anywhere_gives_a_valid_suite_or_a_place),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
