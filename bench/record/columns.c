#include "record/columns.h"

#include "util/memory.h"

#include <stdlib.h>
#include <string.h>

const char *const COLUMN_NAMES[] = {
#define COLUMN(id, name, meaning, write) name,
#include "record/columns.def"
};

const char *const COLUMN_MEANINGS[] = {
#define COLUMN(id, name, meaning, write) meaning,
#include "record/columns.def"
};

const char *const STATUS_WORDS[] = {"solved",      "timeout", "node_limit", "memory_limit",
                                    "unsupported", "skipped", "crashed",    NULL};
const char *const VERDICT_WORDS[] = {"unchecked", "ok", "wrong", NULL};
const char *const KIND_WORDS[] = {"builtin", "plugin", "command", NULL};
const char *const WITNESS_WORDS[] = {"", "valid", "invalid", NULL};

header header_new(void) {
  header columns = {0};
  for (size_t i = 0; i < FIXED_COLUMNS; i++)
    header_add(&columns, COLUMN_NAMES[i]);
  return columns;
}

size_t header_add(header *columns, const char *name) {
  for (size_t i = 0; i < columns->count; i++)
    if (!strcmp(columns->names[i], name))
      return i;
  *APPEND(columns->names, columns->count) = copy_string(name);
  return columns->count - 1;
}

void header_free(header *columns) {
  for (size_t i = 0; i < columns->count; i++)
    free(columns->names[i]);
  free(columns->names);
  *columns = (header){0};
}
