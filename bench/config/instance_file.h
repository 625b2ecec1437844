/* Instances in files: a judge's format, YAML for what that cannot say, the rows of a board alone, or DLX. */
#ifndef BENCH_CONFIG_INSTANCE_FILE_H
#define BENCH_CONFIG_INSTANCE_FILE_H

#include "config/case_changes.h"
#include "util/text.h"

#include <tilebench/judge.h>

/* Reads DLX if the name or `changes` say so, and tells the other formats apart by content; "-" is stdin.
 * Warnings go to stderr. `changes` may be NULL; if not, changes_build makes each case whole. On failure there
 * are no cases to free. */
bool instance_file_read(const char *path, tb_problem problem, case_changes *changes, tb_cases *cases,
                        fault *why);
/* The same, for the content of a file that messages call `name`. */
bool instance_dlx_read(const char *name, const text *file, tb_problem problem, tb_cases *cases, fault *why);
bool instance_bytes_read(const char *name, const text *file, tb_problem problem, case_changes *changes,
                         tb_cases *cases, fault *why);
/* The same, for one board: its size, such as 6x10, or its rows. */
bool instance_board_read(const char *name, const char *board, tb_problem problem, case_changes *changes,
                         tb_cases *cases, fault *why);

#endif
