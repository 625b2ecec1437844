/* The columns of runs.csv, and the words in them. */
#ifndef BENCH_RECORD_COLUMNS_H
#define BENCH_RECORD_COLUMNS_H

#include "util/word_list.h"
#include <stddef.h>

enum { FORMAT_VERSION = 1 };

typedef enum {
#define COLUMN(id, name, meaning, write) COLUMN_##id,
#include "record/columns.def"
  FIXED_COLUMNS
} column;

extern const char *const COLUMN_NAMES[FIXED_COLUMNS], *const COLUMN_MEANINGS[FIXED_COLUMNS];

#define PARAM_PREFIX "param_"
#define OPTION_PREFIX "option_"

/* The first five are those of tb_status. */
typedef enum {
  STATUS_SOLVED,
  STATUS_TIMEOUT,
  STATUS_NODE_LIMIT,
  STATUS_MEMORY_LIMIT,
  STATUS_UNSUPPORTED,
  STATUS_SKIPPED,
  STATUS_CRASHED,
} run_status;

typedef enum { VERDICT_UNCHECKED, VERDICT_OK, VERDICT_WRONG } verdict;

/* Each list ends with NULL. The last two are by solver_kind and tb_witness_state. */
extern const char *const STATUS_WORDS[], *const VERDICT_WORDS[], *const KIND_WORDS[], *const WITNESS_WORDS[];

/* The fixed columns, and then any others: parameters, and what people added themselves. */
typedef struct {
  char **names;
  size_t count;
} header;

header header_new(void);
/* Adds the column if it is new. Returns its index. */
size_t header_add(header *columns, const char *name);
void header_free(header *columns);

#endif
