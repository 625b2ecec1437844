#ifndef TB_MODEL_ERROR_H
#define TB_MODEL_ERROR_H

#include <tilebench/base.h>

#define TB_OUT_OF_MEMORY "out of memory"

/* Fills `error`, which may be NULL. */
void tb_set_error(tb_error *error, int64_t line, int64_t column, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* These give false, so that a caller can `return TB_FAIL(...)`. */
#define TB_FAIL_AT(error, line, column, ...) (tb_set_error(error, line, column, __VA_ARGS__), false)
#define TB_FAIL(error, ...) TB_FAIL_AT(error, 0, 0, __VA_ARGS__)

#endif
