/* The keys that say whether a stored row is of this very run. Names and paths are no part of them. */
#ifndef BENCH_DRIVER_KEYS_H
#define BENCH_DRIVER_KEYS_H

#include "config/suite.h"
#include "driver/code_folder.h"
#include "util/text.h"

digest instance_hash(const tb_instance *instance, text *scratch);

/* Covers the solver's options and code: this build, its plug-ins, or its program and that one's files.
 * There is a key for each problem. The files that it reads are added to `files`, or taken from there.
 * `folders` is NULL once `files` has the code near a command. */
bool solver_keys(const solver_config *solver, const suite *loaded, const char *build_id,
                 code_folders *folders, code_files *files, digest keys[TB_PROBLEMS], fault *why);

/* The same as release 1.0 made them, for a strategy that is no command. False if 1.0 had no such strategy. */
bool solver_keys_of_first_release(const solver_config *solver, const suite *loaded, const char *build_id,
                                  code_files *files, digest keys[TB_PROBLEMS]);

#endif
