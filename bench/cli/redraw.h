/* What a report asks of the program for the instances of which a result folder holds no picture. */
#ifndef BENCH_CLI_REDRAW_H
#define BENCH_CLI_REDRAW_H

/* Stdin is a JSON object: the `path` of a suite, optionally its `config` as text to use in place of
 * that file, the `names` of instances, and the `milliseconds` that the search on each may take. Prints a line
 * for each instance, as in solutions/, with its `hash` first and the `strategy` that was asked. */
int redraw(void);

#endif
