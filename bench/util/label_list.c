#include "util/label_list.h"

#include <string.h>

/* Whether an item of the list starts with the word, and has one of `ends` or the list's end after that. */
static bool list_has(const char *list, const char *word, size_t length, const char *ends) {
  for (const char *at = list; at; at = strchr(at, ',') ? strchr(at, ',') + 1 : NULL)
    if (!strncmp(at, word, length) && strchr(ends, at[length]))
      return true;
  return false;
}

bool list_names_label(const char *list, const char *label) {
  for (size_t length = 1; label[length - 1]; length++)
    if (ends_a_name(label, length) && list_has(list, label, length, ","))
      return true;
  return false;
}

bool list_may_name(const char *list, const char *label) {
  return list_names_label(list, label) || list_has(list, label, strlen(label), "/");
}
