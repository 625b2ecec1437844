/* All the code in a folder and below it. */
#ifndef BENCH_DRIVER_CODE_FOLDER_H
#define BENCH_DRIVER_CODE_FOLDER_H

#include "driver/code_files.h"
#include "driver/code_kinds.h"
#include "util/name_map.h"

typedef struct {
  code_file file; /* its path is normal, and starts with the folder's */
  code_kind kind;
} found_code;

typedef struct {
  found_code *items; /* in the order of their paths */
  size_t count;
} code_folder;

/* Each folder is read once, however many solvers it has. Zeroed, none has been. */
typedef struct {
  name_map by_path;
  code_folder **folders;
  size_t count;
} code_folders;

/* `path` is normal. An installed environment, such as a venv, counts as one file. */
const code_folder *code_folder_at(code_folders *known, const char *path);
void code_folders_free(code_folders *known);

#endif
