/* Telling code from data, by a file's name and if need be its first bytes. */
#ifndef BENCH_DRIVER_CODE_KINDS_H
#define BENCH_DRIVER_CODE_KINDS_H

#include <stdbool.h>

typedef enum {
  NOT_CODE,
  CODE_TO_COMPILE, /* a source such as sol.cpp */
  CODE_FOR_A_SHELL,
  CODE_TO_LOAD, /* any other script, bytecode or a library */
  CODE_NATIVE,  /* a compiled program */
} code_kind;

/* Whether the name alone shows that it is no code. That spares a look at each of a million instances. */
bool is_named_as_data(const char *name);
code_kind code_kind_of(const char *path);

#endif
