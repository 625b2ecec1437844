#include "driver/code_files.h"

#include "util/memory.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FILE_CLOCK_TICK_US = 20000 };

/* 0 for what is no file. */
static uint64_t stamp_of(const char *path) {
  struct stat status;
  if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
    return 0;
  int64_t parts[] = {(int64_t)status.st_ino, status.st_size,        status.st_mtim.tv_sec,
                     status.st_mtim.tv_nsec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
  return digest_of(parts, sizeof parts).low;
}

bool code_file_read(const char *path, file_role role, code_file *file, fault *why) {
  /* The stamp comes first, so that no write can fall between the two unseen. */
  *file = (code_file){.role = role, .stamp = stamp_of(path)};
  file->is_absent = role == FILE_MAY_BE_OUTPUT && file->stamp == 0;
  if (!file->is_absent && !digest_file(path, &file->content, why))
    return false;
  file->path = copy_string(path);
  return true;
}

const code_file *code_files_add(code_files *files, const char *path, file_role role, fault *why) {
  for (code_file *each = files->items; each < files->items + files->count; each++)
    if (!strcmp(each->path, path)) {
      each->role = role == FILE_IS_CODE ? role : each->role;
      return each;
    }
  code_file file;
  if (!code_file_read(path, role, &file, why))
    return NULL;
  *APPEND(files->items, files->count) = file;
  return &files->items[files->count - 1];
}

static file_role role_of(const code_file *file) {
  return __atomic_load_n(&file->role, __ATOMIC_SEQ_CST);
}

static file_role role_after_change(code_file *file, uint64_t stamp, void (*run_again)(void *),
                                   void *context) {
  if (file->is_absent) {
    __atomic_store_n(&file->stamp, stamp, __ATOMIC_SEQ_CST);
    return role_of(file) == FILE_MAY_BE_OUTPUT ? FILE_WAS_MADE : FILE_IS_OUTPUT;
  }
  usleep(FILE_CLOCK_TICK_US); /* or the next write might leave the same stamp */
  run_again(context);
  return stamp_of(file->path) == stamp ? FILE_IS_CODE : FILE_IS_OUTPUT;
}

bool code_files_find_outputs(code_files *files, void (*run_again)(void *), void *context) {
  bool any = false;
  for (code_file *each = files->items; each < files->items + files->count; each++) {
    file_role unsure = role_of(each);
    if (unsure != FILE_MAY_BE_OUTPUT && unsure != FILE_WAS_MADE)
      continue;
    uint64_t stamp = stamp_of(each->path);
    if (stamp == __atomic_load_n(&each->stamp, __ATOMIC_SEQ_CST))
      continue;
    file_role found = role_after_change(each, stamp, run_again, context);
    bool is_first =
        __atomic_compare_exchange_n(&each->role, &unsure, found, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
    if (is_first && found == FILE_IS_OUTPUT && !each->is_absent)
      warn("%s changes with every run, so it is taken for the solver's output", each->path);
    any |= found != FILE_IS_CODE;
  }
  return any;
}

const char *code_files_review(code_files *files, uint32_t *touches) {
  for (size_t i = 0; i < files->count; i++) {
    code_file *each = &files->items[i];
    if (role_of(each) != FILE_IS_CODE)
      continue;
    uint64_t stamp = stamp_of(each->path);
    if (stamp == __atomic_load_n(&each->stamp, __ATOMIC_SEQ_CST))
      continue;
    digest content;
    fault unused;
    if (!digest_file(each->path, &content, &unused) || digest_compare(content, each->content) != 0)
      return each->path;
    __atomic_add_fetch(&files->touches, 1, __ATOMIC_SEQ_CST);
    __atomic_store_n(&each->stamp, stamp, __ATOMIC_SEQ_CST);
  }
  *touches = __atomic_load_n(&files->touches, __ATOMIC_SEQ_CST);
  return NULL;
}

void code_files_free(code_files *files) {
  for (size_t i = 0; i < files->count; i++)
    free(files->items[i].path);
  free(files->items);
  *files = (code_files){0};
}
