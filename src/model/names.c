/* Suggestions for mistyped names. */
#include "model/error.h"
#include "runtime/numbers.h"

#include <internal/text.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_NAME = 40 };

static int fold(char c) {
  return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c == '_' ? '-' : c;
}

/* Edit distance, in which swapping two neighbours is one slip, and case is none. */
static int distance(const char *a, int a_length, const char *b, int b_length) {
  int cost[LONGEST_NAME + 1][LONGEST_NAME + 1] = {{0}};
  for (int i = 0; i <= a_length; i++)
    for (int j = 0; j <= b_length; j++) {
      if (i == 0 || j == 0) {
        cost[i][j] = i + j;
        continue;
      }
      int best = TB_MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
      best = TB_MIN(best, cost[i - 1][j - 1] + (fold(a[i - 1]) != fold(b[j - 1])));
      if (i > 1 && j > 1 && fold(a[i - 1]) == fold(b[j - 2]) && fold(a[i - 2]) == fold(b[j - 1]))
        best = TB_MIN(best, cost[i - 2][j - 2] + 1);
      cost[i][j] = best;
    }
  return cost[a_length][b_length];
}

const char *tb_nearest_name(const char *typed, const char *const *names, size_t count) {
  int length = (int)strnlen(typed, LONGEST_NAME);
  int least = TB_MAX(1, (length + 1) / 3) + 1;
  const char *nearest = NULL, *extends = NULL;
  for (size_t i = 0; i < count && length > 0; i++) {
    int name_length = (int)strnlen(names[i], LONGEST_NAME), common = TB_MIN(length, name_length);
    int gap = abs(length - name_length); /* each is a slip at least */
    int slips = gap < least ? distance(typed, length, names[i], name_length) : gap;
    if (slips < least) {
      least = slips;
      nearest = names[i];
    }
    if (!extends && common >= 3 && distance(typed, common, names[i], common) == 0)
      extends = names[i];
  }
  return nearest ? nearest : extends;
}

bool tb_unknown_name(tb_error *error, const char *what, const char *typed, const char *const *names,
                     size_t count) {
  if (!error)
    return false;
  const char *nearest = tb_nearest_name(typed, names, count);
  if (nearest)
    return TB_FAIL(error, "unknown %s '%.60s'; did you mean '%s'?", what, typed, nearest);
  char list[280] = "";
  size_t used = 0;
  for (size_t i = 0; i < count; i++) {
    if (used + strlen(names[i]) + sizeof ", , ..." > sizeof list) {
      snprintf(list + used, sizeof list - used, ", ...");
      break;
    }
    used += (size_t)snprintf(list + used, sizeof list - used, "%s%s", i ? ", " : "", names[i]);
  }
  return TB_FAIL(error, "unknown %s '%.60s'; choose from %s", what, typed, list);
}
