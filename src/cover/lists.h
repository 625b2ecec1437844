/* Working with a tb_lists. */
#ifndef TB_COVER_LISTS_H
#define TB_COVER_LISTS_H

#include <tilebench/cover.h>

/* No lists yet, and room for so many, with so many items in all. `starts` needs two more than the lists. */
tb_lists tb_lists_new(tb_run *run, int32_t lists, int32_t items);
void tb_lists_append(tb_lists *lists, const int32_t *items, int32_t length);
/* Gives `inverse`, which has room and no lists yet, for each number below `range` the lists that hold it,
 * rising. Any thread. It leaves the work undone if the run is stopped. */
void tb_lists_invert(tb_run *run, const tb_lists *lists, int32_t range, tb_lists *inverse);

void tb_matrix_free(tb_run *run, tb_matrix *matrix);

static inline const int32_t *tb_list(const tb_lists *lists, int32_t index) {
  return lists->items + lists->starts[index];
}

static inline int32_t tb_list_length(const tb_lists *lists, int32_t index) {
  return lists->starts[index + 1] - lists->starts[index];
}

static inline int32_t tb_lists_total(const tb_lists *lists) {
  return lists->starts[lists->count];
}

/* NOLINTBEGIN(bugprone-macro-parentheses): `item` is declared */

/* Runs a statement with the pointer `item` at each member of one list. */
#define TB_FOR_EACH_IN(item, lists, index)                                                                   \
  for (const int32_t *item = tb_list(lists, index), *item##_end = tb_list(lists, (index) + 1);               \
       item < item##_end; item++)

/* NOLINTEND(bugprone-macro-parentheses) */

#endif
