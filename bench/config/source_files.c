/* The cases of one or more files. The entry's own moves, goal and pieces replace theirs. */
#include "config/instance_file.h"
#include "config/instance_keys.h"
#include "config/label_table.h"
#include "config/paths.h"
#include "formats/form.h"
#include "util/memory.h"
#include "util/name_map.h"

#include <stdlib.h>
#include <unistd.h>

typedef struct {
  char *stem; /* NULL if the entry names just this file */
  tb_cases cases;
  size_t first; /* the index of its first case in the entry */
} stored_file;

typedef struct {
  stored_file *files;
  size_t file_count;
  case_changes changes; /* once the files are read, only its pieces are looked at */
  label_table labels;
} store;

static const stored_file *file_holding(const store *stored, size_t index) {
  size_t low = 0, high = stored->file_count;
  while (high - low > 1) {
    size_t middle = (low + high) / 2;
    if (stored->files[middle].first <= index)
      low = middle;
    else
      high = middle;
  }
  return &stored->files[low];
}

static void label(const void *state, size_t index, text *name, char **params) {
  const store *stored = state;
  if (stored->labels.content) {
    label_from_table(&stored->labels, index, name, params);
    return;
  }
  const stored_file *file = file_holding(stored, index);
  text_add(name, file->stem ? "/" : "");
  text_add(name, file->stem ? file->stem : "");
  text_add_char(name, '/');
  text_add_number(name, index - file->first + 1);
}

static bool build(const void *state, size_t index, tb_instance *instance, fault *why) {
  (void)why;
  const store *stored = state;
  const stored_file *file = file_holding(stored, index);
  *instance = changes_build(&stored->changes, &file->cases.instances[index - file->first]);
  return true;
}

static void release(void *state) {
  store *stored = state;
  for (size_t i = 0; i < stored->file_count; i++) {
    free(stored->files[i].stem);
    tb_cases_free(&stored->files[i].cases);
  }
  changes_free(&stored->changes);
  label_table_free(&stored->labels);
  free(stored->files);
  free(stored);
}

static bool change_rules(const void *map, tb_instance *instance, fault *why) {
  return read_moves(map, instance, why);
}

static bool add_pieces(const void *map, tb_instance *instance, fault *why) {
  return read_given_pieces(map, instance, why);
}

/* Places in the entry, for the faults of its files. */
typedef struct {
  fault origin, grid_key;
} entry_places;

/* The first key of the entry that is about grids, with its place, or NULL. */
static const char *find_grid_key(const yaml_node *map, fault *place) {
  static const key KEYS[] = {INSTANCE_KEYS};
  for (size_t i = 0; i < COUNT_OF(KEYS); i++) {
    const yaml_node *value = yaml_find(map, KEYS[i].name);
    if (value) {
      (void)FAIL_AT(place, value, "'%s'", KEYS[i].name);
      return place->message;
    }
  }
  return NULL;
}

/* `places` must outlive the reading of the files. */
static bool read_changes(const yaml_node *map, tb_problem problem, entry_places *places,
                         case_changes *changes, fault *why) {
  tb_instance rules = {.problem = problem};
  const char *free_characters = NULL;
  bool ok = read_moves(map, &rules, why) && read_free_characters(map, &free_characters, why);
  const yaml_node *goal = yaml_find(map, "maximize"), *from = yaml_find(map, "from");
  size_t unused;
  ok = ok && (!from || read_choice(from, "format", (const char *const[]){DLX_WORD}, 1, &unused, why));
  (void)FAIL_AT(&places->origin, yaml_find(map, "file"), "with this entry's keys");
  *changes = (case_changes){.change_rules = change_rules,
                            .add_pieces = yaml_find(map, "pieces") ? add_pieces : NULL,
                            .context = map,
                            .free_characters = free_characters,
                            .reflects = rules.reflect,
                            .rotates = yaml_find(map, "rotate") && !rules.no_rotate,
                            .has_lattice = yaml_find(map, "lattice") != NULL,
                            .lattice = rules.lattice,
                            .wrap = rules.wrap,
                            .goal = goal ? goal->text : NULL,
                            .origin = places->origin.message,
                            .is_dlx = from != NULL,
                            .needs_grid = find_grid_key(map, &places->grid_key)};
  tb_instance_free(&rules);
  return ok;
}

static bool load_file(const named_file *file, store *stored, suite_entry *family, fault *why) {
  tb_cases cases;
  if (access(file->path, R_OK) != 0)
    return FAIL_AT(why, file->named_by, "cannot read '%s': permission denied", file->path);
  if (!instance_file_read(file->path, family->problem, &stored->changes, &cases, why))
    return false;
  *APPEND(stored->files, stored->file_count) = (stored_file){NULL, cases, family->instance_count};
  family->instance_count += cases.count;
  return true;
}

/* Returns a file that would get the name of an earlier one, or NULL. */
static const named_file *name_files(const file_list *found, store *stored, bool by_whole_path) {
  name_map seen = {0};
  const named_file *twin = NULL;
  for (size_t i = 0; !twin && i < stored->file_count; i++) {
    const named_file *file = &found->files[i];
    free(stored->files[i].stem);
    stored->files[i].stem = by_whole_path ? copy_string(file->relative) : path_stem(file->relative);
    twin = name_map_put(&seen, stored->files[i].stem, file) ? file : NULL;
  }
  name_map_free(&seen);
  return twin;
}

bool read_file_source(const yaml_node *map, const source_context *context, suite_entry *family, fault *why) {
  static const source_kind KIND = {label, build, release};
  store *stored = NEW(store, 1);
  *family->source = (instance_source){.kind = &KIND, .state = stored};
  const yaml_node *paths = yaml_find(map, "file"), *labels = yaml_find(map, "labels");
  file_list found = {0};
  entry_places places;
  bool ok = find_files(paths, context->folder, &found, why) &&
            read_changes(map, family->problem, &places, &stored->changes, why);
  for (size_t i = 0; ok && i < found.count; i++)
    ok = load_file(&found.files[i], stored, family, why) &&
         (family->instance_count <= context->most_instances || fail_too_many_runs(paths, why));
  if (ok && (found.has_glob || paths->kind == NODE_LIST) && name_files(&found, stored, false)) {
    const named_file *twin = name_files(&found, stored, true);
    ok = !twin || FAIL_AT(why, twin->named_by, "the file '%s' is named twice", twin->relative);
  }
  file_list_free(&found);
  return ok && (family->instance_count > 0 || FAIL_AT(why, paths, "there are no cases in these files")) &&
         (!labels || read_label_table(labels, context, family->instance_count, &stored->labels, why));
}
