#include "cover/lists.h"

#include <string.h>

enum { ITEMS_A_POLL = 1 << 15 };

tb_lists tb_lists_new(tb_run *run, int32_t lists, int32_t items) {
  tb_lists made = {.starts = TB_NEW(run, int32_t, lists + 2)};
  made.items = TB_NEW(run, int32_t, items);
  return made;
}

void tb_lists_append(tb_lists *lists, const int32_t *items, int32_t length) {
  int32_t start = tb_lists_total(lists);
  memcpy(lists->items + start, items, (size_t)length * sizeof *items);
  lists->starts[++lists->count] = start + length;
}

/* Counted two places on, each start moves into its own place as its list is filled. */
void tb_lists_invert(tb_run *run, const tb_lists *lists, int32_t range, tb_lists *inverse) {
  inverse->count = range;
  for (int32_t i = 0, total = tb_lists_total(lists); i < total; i++) {
    inverse->starts[lists->items[i] + 2]++;
    if ((i + 1) % ITEMS_A_POLL == 0 && !tb_keep_going(run))
      return;
  }
  for (int32_t i = 0; i < range; i++)
    inverse->starts[i + 2] += inverse->starts[i + 1];
  for (int32_t i = 0, polled = 0; i < lists->count; i++) {
    TB_FOR_EACH_IN (item, lists, i)
      inverse->items[inverse->starts[*item + 1]++] = i;
    if (lists->starts[i] - polled < ITEMS_A_POLL)
      continue;
    polled = lists->starts[i];
    if (!tb_keep_going(run))
      return;
  }
}
