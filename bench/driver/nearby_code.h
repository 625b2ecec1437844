/* The code that a command could load without naming it: all that lies in its folder, beside its scripts, or
 * on a search path that it is given. */
#ifndef BENCH_DRIVER_NEARBY_CODE_H
#define BENCH_DRIVER_NEARBY_CODE_H

#include "driver/code_folder.h"
#include "solvers/command.h"

/* Adds it to `files`, which has those that the command names, and sets their `nearby`. */
void add_nearby_code(const command *external, code_folders *known, code_files *files);

#endif
