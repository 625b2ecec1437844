/* A suite is refused with the name of a file, or else gives sound instances, which `generate` can store.
 * After form feeds, the input may hold files for the suite to name. */
#include "config/freeze.h"
#include "fuzz.h"
#include "util/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
  MOST_ENTRIES = 6,
  MOST_INSTANCES = 4,
  LARGEST_PARAMETER = 64,
  MOST_CELLS = 1 << 13,
  MOST_PIECES = 200
};

static const char *const SIDE_FILES[] = {"cases.in", "cases.out", "labels.tsv", "more.in"};

static bool is_quick_to_build(const suite *loaded, const instance_label *label) {
  for (size_t i = 0; i < loaded->param_count; i++)
    if (label->params[i] && strcmp(loaded->param_names[i], "seed") != 0 &&
        strtoull(label->params[i], NULL, 10) > LARGEST_PARAMETER)
      return false;
  return true;
}

/* Returns whether it was small enough to be checked in full. */
static bool check_instance(const suite *loaded, const suite_entry *family, size_t index) {
  instance_label label = entry_label(loaded, family, index);
  REQUIRE(!strncmp(label.name, family->name, strlen(family->name)));
  if (index > 0) {
    instance_label first = entry_label(loaded, family, 0);
    REQUIRE(!same_string(first.name, label.name));
    instance_label_free(loaded, &first);
  }
  bool is_small = is_quick_to_build(loaded, &label);
  instance_label_free(loaded, &label);
  if (!is_small)
    return false;
  tb_instance built;
  fault why;
  REQUIRE_OK(entry_build(family, index, &built, &why), why);
  REQUIRE(built.problem == family->problem);
  is_small = built.board.height * built.board.width <= MOST_CELLS && built.piece_count <= MOST_PIECES;
  if (is_small)
    require_sound_instance(&built);
  tb_instance_free(&built);
  return is_small;
}

static bool check_instances(const suite *loaded) {
  bool is_small = loaded->entry_count <= MOST_ENTRIES;
  for (size_t i = 0; i < LESSER(loaded->entry_count, MOST_ENTRIES); i++) {
    const suite_entry *family = &loaded->entries[i];
    size_t count = family->instance_count, checked = LESSER(count, MOST_INSTANCES);
    REQUIRE(count > 0 && count <= MAX_RUNS);
    is_small &= checked == count;
    for (size_t k = 0; k < checked; k++)
      is_small &= check_instance(loaded, family, k + 1 < checked ? k : count - 1);
  }
  return is_small;
}

static void check_manifest_json(const suite *loaded) {
  fault why;
  json_object *config = suite_to_json(loaded);
  const char *written = json_indented(config);
  json_object *read = json_read("manifest", written, strlen(written), &why);
  REQUIRE_OK(read, why);
  REQUIRE(!strcmp(json_indented(read), written));
  json_object_put(read);
  json_object_put(config);
}

static bool store_file(const char *path, const text *content, void *context, fault *why) {
  (void)context, (void)why;
  sandbox_write(path, content->bytes, content->length);
  return true;
}

static void require_same_instance_at(const suite *suites[2], size_t family, size_t index) {
  instance_label labels[2];
  tb_instance built[2];
  fault why;
  for (int i = 0; i < 2; i++) {
    labels[i] = entry_label(suites[i], &suites[i]->entries[family], index);
    REQUIRE_OK(entry_build(&suites[i]->entries[family], index, &built[i], &why), why);
  }
  REQUIRE(same_string(labels[0].name, labels[1].name) && same_string(labels[0].expect, labels[1].expect));
  REQUIRE(same_instance(&built[0], &built[1]));
  for (int i = 0; i < 2; i++) {
    instance_label_free(suites[i], &labels[i]);
    tb_instance_free(&built[i]);
  }
}

static size_t count_with_rows(const suite *loaded, const suite_entry *family) {
  size_t count = 0;
  for (size_t i = 0; i < family->solver_count; i++)
    count += !(loaded->solvers[family->solvers[i]].omitted >> family->problem & 1);
  return count;
}

static void check_freezing(const suite *loaded) {
  suite frozen;
  fault why;
  REQUIRE_OK(suite_freeze(loaded, store_file, NULL, &why), why);
  REQUIRE_OK(suite_load(sandbox_path(FROZEN_CONFIG), NULL, &frozen, &why), why);
  REQUIRE(frozen.entry_count == loaded->entry_count && frozen.solver_count == loaded->solver_count);
  for (size_t i = 0; i < loaded->entry_count; i++) {
    const suite_entry *before = &loaded->entries[i], *after = &frozen.entries[i];
    REQUIRE(before->instance_count == after->instance_count);
    REQUIRE(count_with_rows(loaded, before) == count_with_rows(&frozen, after));
    REQUIRE(!memcmp(&before->limits, &after->limits, sizeof before->limits));
    for (size_t k = 0; k < before->instance_count; k++)
      require_same_instance_at((const suite *[]){loaded, &frozen}, i, k);
  }
  suite_free(&frozen);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  const uint8_t *cut = memchr(bytes, '\f', size);
  text config = {(char *)bytes, cut ? (size_t)(cut - bytes) : size};
  if (cut)
    sandbox_unpack(cut + 1, size - config.length - 1, SIDE_FILES, COUNT_OF(SIDE_FILES));
  suite loaded;
  fault why = {""};
  if (suite_read(sandbox_path("input.yaml"), &config, &loaded, &why)) {
    check_manifest_json(&loaded);
    if (check_instances(&loaded))
      check_freezing(&loaded);
    suite_free(&loaded);
  } else {
    REQUIRE_OK(why.message[0] == '/' && strstr(why.message, ": "), why);
  }
  sandbox_clear();
  return 0;
}
