#include "driver/outputs.h"

#include "driver/keys.h"
#include "record/build_info.h"
#include "record/folder.h"
#include "util/files.h"
#include "util/memory.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* By label: a `key`, and by path the `content` of each output, which is null if there was none. One that was
 * only made, as a cache is, also has its `stamp`, and is no output once something else has written to it. */
static json_object *read_notes(const char *folder) {
  char *path = path_join(folder, OUTPUTS_FILE);
  text content = {0};
  fault unused;
  json_object *notes = read_file(path, SIZE_MAX, &content, &unused)
                           ? json_read(path, content.bytes, content.length, &unused)
                           : NULL;
  text_free(&content);
  free(path);
  return notes ? notes : json_new_object();
}

static json_object *note_of(const plan *runs, const planned_solver *writer) {
  json_object *note = json_new_object(), *outputs = json_new_object();
  for (const code_file *each = writer->files.items; each < writer->files.items + writer->files.count;
       each++) {
    file_role role = __atomic_load_n(&each->role, __ATOMIC_SEQ_CST);
    if (role != FILE_WAS_MADE && role != FILE_IS_OUTPUT)
      continue;
    json_object *output = json_new_object();
    json_set(output, "content", each->is_absent ? NULL : json_new_string(digest_show(each->content).string));
    if (role == FILE_WAS_MADE)
      json_set(output, "stamp", json_new_whole(__atomic_load_n(&each->stamp, __ATOMIC_SEQ_CST)));
    char *path = path_relative(runs->loaded.folder, each->path);
    json_set(outputs, path, output);
    free(path);
  }
  json_set(note, "key", json_new_string(digest_show(writer->code[0]).string));
  json_set(note, "outputs", outputs);
  return note;
}

bool outputs_note(const plan *runs, const planned_solver *writer, const char *folder, fault *why) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  pthread_mutex_lock(&lock);
  json_object *notes = read_notes(folder);
  json_set(notes, writer->solver->label, note_of(runs, writer));
  char *path = path_join(folder, OUTPUTS_FILE);
  const char *content = json_indented(notes);
  bool ok = write_file(path, content, strlen(content), why);
  free(path);
  json_object_put(notes);
  pthread_mutex_unlock(&lock);
  return ok;
}

static void restore(code_file *file, json_object *output) {
  json_object *content = json_member(output, "content"), *stamp = json_member(output, "stamp");
  if (!output || file->role != FILE_MAY_BE_OUTPUT || (stamp && json_object_get_uint64(stamp) != file->stamp))
    return;
  file->is_absent = !content || !digest_parse(json_object_get_string(content), &file->content);
  file->role = stamp ? FILE_WAS_MADE : FILE_IS_OUTPUT;
}

static void recall(const plan *runs, planned_solver *writer, json_object *note) {
  digest keys[TB_PROBLEMS] = {0};
  size_t bytes = writer->files.count * sizeof *writer->files.items;
  code_file *now = memcpy(allocate(bytes, 1), writer->files.items, bytes);
  for (code_file *each = writer->files.items; each < writer->files.items + writer->files.count; each++) {
    char *path = path_relative(runs->loaded.folder, each->path);
    restore(each, json_member(json_member(note, "outputs"), path));
    free(path);
  }
  json_object *key = json_member(note, "key");
  fault unused;
  bool is_same =
      solver_keys(writer->solver, &runs->loaded, THIS_BUILD.id, NULL, &writer->files, keys, &unused) && key &&
      !strcmp(json_object_get_string(key), digest_show(keys[0]).string);
  if (is_same)
    memcpy(writer->code, keys, sizeof writer->code);
  else
    memcpy(writer->files.items, now, bytes);
  free(now);
}

void outputs_recall(plan *runs, const char *folder) {
  json_object *notes = read_notes(folder);
  for (planned_solver *each = runs->solvers; each < runs->solvers + runs->solver_count; each++) {
    json_object *note = json_member(notes, each->solver->label);
    if (note && each->is_selected && each->solver->kind == KIND_COMMAND)
      recall(runs, each, note);
  }
  json_object_put(notes);
}
