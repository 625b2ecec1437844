#include "solvers/java.h"

#include "util/memory.h"
#include "util/word_list.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define VARIABLE "JAVA_TOOL_OPTIONS"
/* These only steer its own choice of a heap, so an -Xmx or -Xms of the user's still counts. */
#define OPTIONS_START "-XX:MaxRAMPercentage=100 -XX:ErgoHeapSizeLimit="

/* What it needs beside the heap: for itself, and a part for the collector's tables and the compiler. */
enum { OWN_BYTES = 48 << 20, TABLE_PARTS = 8, LEAST_HEAP_BYTES = 8 << 20 };

static uint64_t heap_within(uint64_t memory_bytes) {
  uint64_t rest = GREATER(memory_bytes, OWN_BYTES) - OWN_BYTES;
  return GREATER(rest - rest / TABLE_PARTS, LEAST_HEAP_BYTES);
}

char **java_add_limit(char *const *variables, uint64_t memory_bytes) {
  word_list all = {0};
  const char *given = getenv(VARIABLE);
  for (; variables && *variables; variables++) {
    if (!strncmp(*variables, VARIABLE "=", strlen(VARIABLE "=")))
      given = *variables + strlen(VARIABLE "=");
    else
      *APPEND(all.items, all.count) = copy_string(*variables);
  }
  *APPEND(all.items, all.count) =
      format_string(VARIABLE "=" OPTIONS_START "%" PRIu64 "%s%s", heap_within(memory_bytes), given ? " " : "",
                    given ? given : "");
  *APPEND(all.items, all.count) = NULL;
  return all.items;
}

void java_drop_notice(char *errors) {
  for (char *line; errors && (line = strstr(errors, "Picked up " VARIABLE ": " OPTIONS_START));
       errors = line) {
    char *next = strchrnul(line, '\n');
    next += *next != '\0';
    memmove(line, next, strlen(next) + 1);
  }
}

bool java_ran_out(const char *errors) {
  return errors &&
         (strstr(errors, "java.lang.OutOfMemoryError: Java heap space") ||
          strstr(errors, "java.lang.OutOfMemoryError: GC overhead") ||
          strstr(errors, "java.lang.OutOfMemoryError thrown from")); /* with no room left to say which */
}
