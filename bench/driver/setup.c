#include "driver/setup.h"

#include "config/freeze.h"
#include "config/source.h"
#include "config/suite_json.h"
#include "record/folder.h"
#include "record/manifest.h"
#include "util/files.h"
#include "util/memory.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
  const char *folder;
  json_object *by_entry;
} instance_store;

static bool names_a_file(json_object *expect) {
  if (!json_object_is_type(expect, json_type_array)) {
    const char *word = expect ? json_object_get_string(expect) : "";
    return word[strspn(word, "0123456789.? \t\n")] != '\0';
  }
  bool any = false;
  for (size_t i = 0; i < json_length(expect); i++)
    any |= names_a_file(json_item(expect, i));
  return any;
}

static bool reads_files(const suite_entry *family) {
  return json_member(family->source->json, "file") ||
         names_a_file(json_member(family->source->json, "expect"));
}

static json_object *stored_path(json_object *frozen_path) {
  char *path = format_string(STORED_FOLDER "/%s", basename(json_object_get_string(frozen_path)));
  json_object *value = json_new_string(path);
  free(path);
  return value;
}

static json_object *stored_keys(const yaml_node *frozen_entry) {
  json_object *frozen = describe_source(frozen_entry), *keys = json_new_object(), *files = json_new_array();
  json_object *parts = json_member(frozen, "file"), *answers = json_member(frozen, "expect");
  for (size_t i = 0; i < json_length(parts); i++)
    json_append(files, stored_path(json_item(parts, i)));
  json_set(keys, "file", files);
  json_set(keys, "labels", stored_path(json_member(frozen, "labels")));
  if (answers)
    json_set(keys, "expect", stored_path(answers));
  json_object_put(frozen);
  return keys;
}

static bool take_frozen_file(const char *path, const text *content, void *context, fault *why) {
  instance_store *store = context;
  if (strcmp(path, FROZEN_CONFIG) != 0)
    return folder_write(store->folder, STORED_FOLDER, basename(path), content->bytes, content->length, why);
  yaml_tree *tree = yaml_parse(path, content->bytes, content->length, why);
  if (!tree)
    return false;
  const yaml_node *entries = yaml_find(tree->root, "instances");
  for (size_t i = 0; i < entries->count; i++)
    json_set(store->by_entry, yaml_find(entries->items[i], "name")->text, stored_keys(entries->items[i]));
  yaml_tree_free(tree);
  return true;
}

json_object *setup_store_instances(const suite *loaded, const char *folder, bool all, fault *why) {
  suite part = *loaded;
  part.entries = NULL;
  part.entry_count = 0;
  for (size_t i = 0; i < loaded->entry_count; i++)
    if (all || reads_files(&loaded->entries[i]))
      *APPEND(part.entries, part.entry_count) = loaded->entries[i];
  instance_store store = {folder, json_new_object()};
  bool ok = part.entry_count == 0 || suite_freeze(&part, take_frozen_file, &store, why);
  free(part.entries);
  if (ok)
    return store.by_entry;
  json_object_put(store.by_entry);
  return NULL;
}

static char *shown_path(const plan *runs, const solver_config *solver, const char *path) {
  const command *external = &solver->command;
  bool is_program = solver->kind == KIND_COMMAND && !strcmp(path, external->program);
  bool is_nearby = is_program && external->arguments[0][0] != '/' && strchr(external->arguments[0], '/');
  return is_program && !is_nearby ? copy_string(basename(path)) : path_relative(runs->loaded.folder, path);
}

json_object *setup_code(const plan *runs) {
  json_object *by_label = json_new_object();
  for (const planned_solver *each = runs->solvers; each < runs->solvers + runs->solver_count; each++) {
    if (each->files.count == 0)
      continue;
    json_object *digests = json_new_object();
    for (size_t i = 0; i < each->files.count; i++) {
      if (each->files.items[i].is_absent)
        continue;
      char *path = shown_path(runs, each->solver, each->files.items[i].path);
      json_set(digests, path, json_new_string(digest_show(each->files.items[i].content).string));
      free(path);
    }
    json_set(by_label, each->solver->label, digests);
  }
  return by_label;
}

/* The rows of a strategy that is not selected are left alone, and so is what is known of their code. */
static json_object *code_of_all_rows(const plan *runs, const char *folder) {
  fault unused;
  json_object *code = setup_code(runs), *earlier = manifest_read(folder, &unused),
              *known = json_member(earlier, "code");
  if (json_object_is_type(known, json_type_object)) {
    json_object_iter label;
    json_object_object_foreachC(known, label) {
      if (!plan_selects_label(runs, label.key))
        json_set(code, label.key, json_object_get(label.val));
    }
  }
  json_object_put(earlier);
  return code;
}

json_object *setup_record(const plan *runs, const char *folder, fault *why) {
  json_object *stored = setup_store_instances(&runs->loaded, folder, false, why);
  if (!stored)
    return NULL;
  json_object *members = json_new_object();
  json_set(members, "config_folder", manifest_way_to(folder, runs->loaded.folder));
  json_set(members, "stored_instances", stored);
  json_set(members, "code", code_of_all_rows(runs, folder));
  return members;
}
