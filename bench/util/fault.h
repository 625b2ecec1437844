/* Failures on their way to the user, and the exit codes they end in. */
#ifndef BENCH_UTIL_FAULT_H
#define BENCH_UTIL_FAULT_H

#include <tilebench/base.h>

enum {
  EXIT_DONE = 0,
  EXIT_WRONG = 1,
  EXIT_BAD_INPUT = 2,
  EXIT_CANNOT_WRITE = 3,
  EXIT_AT_LIMIT = 4,
  EXIT_BY_SIGNAL = 128,
};

typedef struct fault {
  char message[2048];
  bool is_missing_file; /* set where that is the cause, and cleared by whoever wants to know */
} fault;

void fault_set(fault *why, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Gives "FILE:LINE:COLUMN: MESSAGE", or "FILE: MESSAGE" if the error has no place. */
void fault_set_in_file(fault *why, const char *file, const tb_error *error);

/* These give false, so that a caller can `return FAIL(...)`. */
#define FAIL(why, ...) (fault_set(why, __VA_ARGS__), false)
#define FAIL_IN_FILE(why, file, error) (fault_set_in_file(why, file, error), false)

/* Prints the fault on stderr, and returns `exit_code`. */
int complain(const fault *why, int exit_code);
void warn(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
