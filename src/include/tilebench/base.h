/* What every tilebench header needs: linkage, versions and errors. */
#ifndef TILEBENCH_BASE_H
#define TILEBENCH_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define TB_API extern "C" __attribute__((visibility("default")))
#else
#define TB_API extern __attribute__((visibility("default")))
#endif

/* Raised whenever a public struct changes. A plug-in that was built with another is told to rebuild. */
#define TB_ABI_VERSION 3

/* Why a call failed. `line` and `column` count from 1, and are 0 where there is no place to name. */
typedef struct tb_error {
  int64_t line, column;
  char message[400];
} tb_error;

/* The library's release, such as "2.0.0". */
TB_API const char *tb_version(void);

#endif
