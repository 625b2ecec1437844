/* Labels of strategies as --strategies lists them: joined by commas, though a label may have commas itself.
 */
#ifndef BENCH_UTIL_LABEL_LIST_H
#define BENCH_UTIL_LABEL_LIST_H

#include <stdbool.h>
#include <stddef.h>

/* A label is named whole, or by what stands before one of its slashes, as a sweep or an ablation is. */
static inline bool ends_a_name(const char *label, size_t length) {
  return label[length] == '/' || label[length] == '\0';
}

bool list_names_label(const char *list, const char *label);
/* The same for a label that is not expanded yet, so that LABEL/no-area counts too. */
bool list_may_name(const char *list, const char *label);

#endif
