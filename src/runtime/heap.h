/* What the engines may ask of a run's allocator, beside what strategy.h offers. */
#ifndef TB_RUNTIME_HEAP_H
#define TB_RUNTIME_HEAP_H

#include "runtime/numbers.h"

#include <tilebench/strategy.h>

/* Whether that many more bytes are within the limit. Unlike tb_memory_left, it spares a small run without a
 * limit from finding out how much memory there is. */
bool tb_would_fit(tb_run *run, uint64_t bytes);
/* Whether they are within a share of the memory, which the caller has set aside. */
bool tb_fits_share(tb_run *run, uint64_t bytes, uint64_t share);

/* For an engine that can get no further. That is the memory limit if a wish for memory was denied on the way,
 * and else a refusal. */
void tb_give_up(tb_run *run, const char *reason);

/* Any thread. As tb_free, for each of the blocks. */
#define TB_FREE_ALL(run, ...)                                                                                \
  tb_free_all(run, (void *[]){__VA_ARGS__}, TB_COUNT_OF(((void *[]){__VA_ARGS__})))
void tb_free_all(tb_run *run, void *const *blocks, size_t count);

/* The system provides a page when it is first written to, and may take milliseconds for a huge one. Work that
 * strides through a new, zeroed block would wait for all of it between two looks at the clock. So this asks
 * for the pages in order, and leaves the solver at a limit. */
void tb_touch(tb_run *run, void *block, size_t bytes);

#endif
