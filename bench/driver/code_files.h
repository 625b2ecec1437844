/* The files that a solver's key covers, and whether they are still what they were. Zeroed, there are none. */
#ifndef BENCH_DRIVER_CODE_FILES_H
#define BENCH_DRIVER_CODE_FILES_H

#include "record/digest.h"

/* An argument such as --log=FILE names a file that the solver writes. Only running it tells. */
typedef enum {
  FILE_IS_CODE,
  FILE_MAY_BE_OUTPUT,
  FILE_WAS_MADE,     /* by a run, and not written to since */
  FILE_IS_OUTPUT,    /* of run after run */
  FILE_IS_INSTALLED, /* a whole environment, which is not watched */
} file_role;

typedef struct {
  char *path;
  file_role role;
  bool is_absent; /* an argument that named no file when the key was made */
  bool is_nearby; /* the command does not name it */
  digest content;
  uint64_t stamp; /* of what stat() says, which changes with every write */
} code_file;

typedef struct {
  code_file *items;
  size_t count;
  digest nearby;    /* of those that are; 0 for none */
  uint32_t touches; /* how often one was found written to, but the same as before */
} code_files;

/* On failure there is no path to free. */
bool code_file_read(const char *path, file_role role, code_file *file, fault *why);

/* Gives the file as it was when it was first added, until the next is; NULL on failure. Only one that may be
 * output can be absent. */
const code_file *code_files_add(code_files *files, const char *path, file_role role, fault *why);

/* Finds out which of the files that may be output are. One that has changed is output if `run_again` writes
 * to it too, and else was edited. Returns whether it found any. Thread-safe. */
bool code_files_find_outputs(code_files *files, void (*run_again)(void *), void *context);

/* Returns the path of code that has other content by now, or else NULL and the touches so far. Thread-safe.
 */
const char *code_files_review(code_files *files, uint32_t *touches);

void code_files_free(code_files *files);

#endif
