/* A Java machine sizes its heap by the RAM that it sees, and grows into it rather than collect garbage. So it
 * is told the limit, by a variable that reaches it through any wrapper and that other programs ignore. */
#ifndef BENCH_SOLVERS_JAVA_H
#define BENCH_SOLVERS_JAVA_H

#include <stdbool.h>
#include <stdint.h>

/* The variables of a command, which may be NULL, with that one added; for words_free. */
char **java_add_limit(char *const *variables, uint64_t memory_bytes);

/* Takes Java's mention of the variable out of what a program wrote on stderr. */
void java_drop_notice(char *errors);
/* Whether a program that failed, and wrote this on stderr, was Java at the end of its heap. */
bool java_ran_out(const char *errors);

#endif
