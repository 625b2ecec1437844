/* A row's check of its own cells. docs/results.md defines it. */
#ifndef BENCH_RECORD_ROW_CHECK_H
#define BENCH_RECORD_ROW_CHECK_H

#include "record/columns.h"

#include <stddef.h>
#include <stdint.h>

/* Starts a cell of hexadecimal digits, which a spreadsheet could otherwise take for a number. */
#define HEX_MARK "x"

typedef struct {
  char string[sizeof HEX_MARK + 8];
} check_text;

typedef enum { CHECK_HOLDS, CHECK_FAILS, CHECK_ABSENT } check_state;

/* `cells` are by `column`. Empty ones at the end do not count, so a new column breaks no stored check. */
uint32_t row_check_of(const char *const *cells);
/* The same, from the cells that it covers in `length` bytes, in which a NUL ends each. */
uint32_t row_check_of_adjacent(const char *cells, size_t length);
check_text row_check_show(uint32_t check);
/* Of a cell that row_check_show made; 0 for an empty one. */
uint32_t row_check_parse(const char *cell);

/* Only a row of 1.0, which names no build either, may lack a check. */
check_state row_check_verify(const char *const *cells);

#endif
