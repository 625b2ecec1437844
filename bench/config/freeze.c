#include "config/freeze.h"

#include "config/suite_json.h"
#include "formats/form.h"
#include "formats/instance_write.h"
#include "formats/yaml_write.h"
#include "generate/judge.h"
#include "util/memory.h"
#include "util/name_map.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <tilebench/judge.h>

/* A large entry is split, which keeps each file well inside the limits of its reader. */
enum { PART_BYTES = 8 << 20, LONGEST_STEM = 100 };

typedef struct {
  const suite *loaded;
  file_taker *take;
  void *context;
  name_map stems;
  fault *why;
} freezer;

/* Safe in any file system, and different from every earlier one even where case is ignored. */
static char *claim_stem(freezer *out, const suite_entry *family) {
  char *stem = copy_prefix(family->name, strnlen(family->name, LONGEST_STEM));
  for (char *c = stem; *c; c++)
    *c = (char)(isalnum((unsigned char)*c) || *c == '-' ? tolower(*c) : '_');
  if (!name_map_put(&out->stems, stem, family))
    return stem;
  char *numbered = format_string("%s.entry%zu", stem, (size_t)(family - out->loaded->entries) + 1);
  free(stem);
  return numbered;
}

/* Stricter than tb_judge_can_write: the instance must read back as it is, or its hash might change. */
static bool survives_judge_format(const tb_instance *instance) {
  if (instance->reflect || instance->no_rotate || !tb_judge_can_write(instance, NULL))
    return false;
  if (tb_placed_at(instance, 0) || tb_instance_origin(instance) || instance->optional.cells ||
      is_own_label(tb_piece_label(instance, 0)))
    return false;
  const tb_grid *piece = judge_of(instance->problem)->fixed_piece ? &instance->pieces[0].shape : NULL;
  return !piece || (piece->height == 2 && piece->width == 2 && !piece->cells[3]);
}

static bool choose_format(const suite_entry *family, bool *is_judge, fault *why) {
  *is_judge = true;
  for (size_t i = 0; *is_judge && i < family->instance_count; i++) {
    tb_instance instance;
    if (!entry_build(family, i, &instance, why))
      return false;
    *is_judge = survives_judge_format(&instance);
    tb_instance_free(&instance);
  }
  return true;
}

/* An instance that fills a file is a part by itself. */
static bool build_part(const suite_entry *family, size_t first, tb_cases *part, fault *why) {
  for (size_t bytes = 0; bytes < PART_BYTES && first + part->count < family->instance_count;) {
    tb_instance instance;
    if (!entry_build(family, first + part->count, &instance, why))
      return false;
    const instance_form *form = form_of(&instance);
    if (form->fills_a_file && part->count > 0) {
      tb_instance_free(&instance);
      break;
    }
    bytes += form->fills_a_file ? PART_BYTES : form->measure(&instance).bytes;
    *APPEND(part->instances, part->count) = instance;
  }
  return true;
}

static void add_cases(const tb_cases *part, bool is_judge, text *out) {
  if (is_judge) {
    size_t length;
    char *written = tb_judge_write(part->instances, part->count, &length);
    must_allocate(written != NULL);
    text_add_bytes(out, written, length);
    free(written);
    return;
  }
  const instance_form *form = form_of(part->instances);
  if (form->fills_a_file) {
    form->add_file(part->instances, out);
    return;
  }
  text one = {0};
  for (size_t i = 0; i < part->count; i++) {
    text_clear(&one);
    form->add_file(&part->instances[i], &one);
    for (const char *line = one.bytes, *end; *line; line = end + 1) {
      end = strchr(line, '\n');
      text_add(out, line == one.bytes ? "- " : "  ");
      text_add_bytes(out, line, (size_t)(end - line) + 1);
    }
  }
  text_free(&one);
}

static json_object *stored_path(const char *stem, const char *suffix) {
  char *path = format_string("instances/%s%s", stem, suffix);
  json_object *value = json_new_string(path);
  free(path);
  return value;
}

static bool hand_over(freezer *out, json_object *path, const text *content) {
  return out->take(json_object_get_string(path), content, out->context, out->why);
}

/* `number` is 0 for the only part of an entry. */
static bool store_part(freezer *out, const tb_cases *part, bool is_judge, const char *stem, size_t number,
                       json_object *paths) {
  text content = {0}, suffix = {0};
  if (number > 0)
    text_addf(&suffix, ".%zu", number);
  text_add(&suffix, is_judge ? ".in" : form_of(part->instances)->suffix);
  add_cases(part, is_judge, &content);
  json_object *path = stored_path(stem, suffix.bytes);
  json_append(paths, path);
  bool ok = hand_over(out, path, &content);
  text_free(&content);
  text_free(&suffix);
  return ok;
}

static bool store_cases(freezer *out, const suite_entry *family, const char *stem, json_object *frozen) {
  bool is_judge, ok = choose_format(family, &is_judge, out->why);
  json_object *paths = json_new_array();
  json_set(frozen, "file", paths);
  for (size_t done = 0, number = 1; ok && done < family->instance_count; number++) {
    tb_cases part = {0};
    ok = build_part(family, done, &part, out->why) &&
         store_part(out, &part, is_judge, stem, part.count < family->instance_count ? number : 0, paths);
    done += part.count;
    tb_cases_free(&part);
  }
  return ok;
}

static void add_label_row(const suite *loaded, const char *name, char *const *fields, const bool *is_used,
                          text *table) {
  text_add(table, name);
  for (size_t column = 0; column < loaded->param_count; column++)
    if (is_used[column]) {
      text_add_char(table, '\t');
      text_add(table, fields[column] ? fields[column] : "");
    }
  text_add_char(table, '\n');
}

static bool store_labels(freezer *out, const suite_entry *family, const char *stem, json_object *frozen) {
  const suite *loaded = out->loaded;
  bool *is_used = NEW(bool, loaded->param_count), has_answers = false;
  text table = {0}, answers = {0};
  for (size_t i = 0; i < family->instance_count; i++) {
    instance_label label = entry_label(loaded, family, i);
    for (size_t column = 0; column < loaded->param_count; column++)
      is_used[column] |= label.params[column] != NULL;
    has_answers |= label.expect != NULL;
    text_addf(&answers, "%s\n", label.expect ? label.expect : "?");
    instance_label_free(loaded, &label);
  }
  add_label_row(loaded, "case", loaded->param_names, is_used, &table);
  for (size_t i = 0; i < family->instance_count; i++) {
    instance_label label = entry_label(loaded, family, i);
    const char *rest = label.name + strlen(family->name);
    add_label_row(loaded, *rest ? rest + 1 : ".", label.params, is_used, &table);
    instance_label_free(loaded, &label);
  }
  json_set(frozen, "labels", stored_path(stem, ".tsv"));
  bool ok = hand_over(out, json_member(frozen, "labels"), &table);
  if (ok && has_answers) {
    json_set(frozen, "expect", stored_path(stem, ".out"));
    ok = hand_over(out, json_member(frozen, "expect"), &answers);
  }
  text_free(&table);
  text_free(&answers);
  free(is_used);
  return ok;
}

static bool freeze_entry(freezer *out, const suite_entry *family, json_object *entries) {
  json_object *frozen = entry_settings_to_json(out->loaded, family);
  json_append(entries, frozen);
  char *stem = claim_stem(out, family);
  bool ok = store_cases(out, family, stem, frozen) && store_labels(out, family, stem, frozen);
  free(stem);
  return ok;
}

bool suite_freeze_by(const char *subcommand, const suite *loaded, file_taker *take, void *context,
                     fault *why) {
  freezer out = {.loaded = loaded, .take = take, .context = context, .why = why};
  json_object *frozen = suite_settings_to_json(loaded, NULL), *entries = json_new_array();
  json_set(frozen, "instances", entries);
  bool ok = true;
  for (size_t i = 0; ok && i < loaded->entry_count; i++)
    ok = freeze_entry(&out, &loaded->entries[i], entries);
  text config = {0};
  text_addf(&config, "# Written by 'tilebench %s': every instance is stored in instances/.\n", subcommand);
  yaml_add_document(frozen, &config);
  ok = ok && take(FROZEN_CONFIG, &config, context, why);
  text_free(&config);
  json_object_put(frozen);
  name_map_free(&out.stems);
  return ok;
}

bool suite_freeze(const suite *loaded, file_taker *take, void *context, fault *why) {
  return suite_freeze_by("generate", loaded, take, context, why);
}
