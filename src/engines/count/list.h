/* Growing arrays on the run's allocator. */
#ifndef TB_ENGINES_COUNT_LIST_H
#define TB_ENGINES_COUNT_LIST_H

#include "runtime/table.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type */
#define TB_LIST(type)                                                                                        \
  struct {                                                                                                   \
    type *at;                                                                                                \
    size_t count, capacity;                                                                                  \
  }
/* NOLINTEND(bugprone-macro-parentheses) */

typedef TB_LIST(uint64_t) tb_words;
typedef TB_LIST(uint32_t) tb_numbers;

void *tb_list_grow(tb_run *run, void *items, size_t *capacity, size_t needed, size_t size);

/* Makes room for `total` items, and keeps what the list holds. */
#define TB_RESERVE(run, list, total)                                                                         \
  ((void)((total) < (list).capacity ||                                                                       \
          ((list).at = tb_list_grow(run, (list).at, &(list).capacity, total, sizeof *(list).at))))
#define TB_APPEND(run, list, item)                                                                           \
  (TB_RESERVE(run, list, (list).count + 1), (list).at[(list).count++] = (item))

/* The numbers of an index of words, by rising key. They overwrite its slots, so only a reset may follow. */
const uint32_t *tb_index_sort(tb_run *run, tb_index *index);

#endif
