#include "engines/count/search_numbers.h"

#include "engines/bitslice/list.h"
#include "engines/count/dlx.h"
#include "engines/schedule.h"
#include "runtime/heap.h"
#include "runtime/work.h"

#include <stdlib.h>
#include <string.h>

/* Which search is done first decides what a seed draws, so memory must not sway their turns. */
enum {
  HEAD_START = 1 << 22, /* for `dlx`: a few milliseconds */
  DLX_WEIGHT = 16,      /* after that */
  SWEEP_WEIGHT = 2,
};

typedef struct {
  uint64_t number;
  tb_move *moves;
  int32_t count;
} wanted_tiling;

typedef struct {
  wanted_tiling **next, **end; /* by number */
  uint64_t number;             /* of the tiling that comes next */
} tiling_picker;

static bool count_one(const tb_cover *cover, const tb_move *moves, int32_t count, void *total) {
  (void)cover, (void)moves, (void)count;
  ++*(uint64_t *)total;
  return true;
}

/* A search that has finished has passed no fewer than its rival. */
bool tb_search_counts_first(const tb_cover *cover, tb_slot_count *sweep, tb_search_numbers *numbers) {
  static const tb_engine DLX = {.resume = tb_dlx_resume};
  tb_engine sweeper = tb_count_slots_engine;
  sweeper.end = NULL; /* that is left to the caller, even if it gives up */
  uint64_t by_dlx = 0, by_slices = 0, delay = DLX_WEIGHT * (uint64_t)HEAD_START;
  tb_dlx *search = tb_dlx_new(cover, count_one, &by_dlx);
  void *sliced = tb_sliced_list_new(cover, count_one, &by_slices);
  tb_cover_count swept = {.class_size = 1};
  tb_task task = tb_task_new(cover->run, cover);
  task.shared = &swept;
  tb_runner runners[] = {{.engine = &DLX, .state = search, .weight = DLX_WEIGHT},
                         {.engine = &tb_sliced_list_engine, .state = sliced, .delay = delay, .weight = 1},
                         {.engine = &sweeper, .state = sweep, .delay = delay, .weight = SWEEP_WEIGHT}};
  tb_run_to_the_end(&TB_SCHEDULE(&task, runners));
  tb_end_schedule(&TB_SCHEDULE(&task, runners));
  tb_dlx_free(search);
  tb_free(cover->run, swept.tilings.limbs);
  *numbers = (tb_search_numbers){
      .cover = cover, .is_sliced = by_slices > by_dlx, .total = TB_MAX(by_dlx, by_slices)};
  return swept.tilings.limb_count == 0;
}

static int by_number(const void *left, const void *right) {
  uint64_t a = (*(wanted_tiling *const *)left)->number, b = (*(wanted_tiling *const *)right)->number;
  return (a > b) - (a < b);
}

static bool pick_tiling(const tb_cover *cover, const tb_move *moves, int32_t count, void *context) {
  (void)cover;
  tiling_picker *self = context;
  for (; self->next < self->end && (*self->next)->number == self->number; self->next++) {
    memcpy((*self->next)->moves, moves, (size_t)count * sizeof *moves);
    (*self->next)->count = count;
  }
  self->number++;
  return self->next < self->end;
}

/* Each pass needs a new search, since undoing a choice leaves the options in another order. */
static void search_again(const tb_search_numbers *numbers, tiling_picker picker) {
  const tb_cover *cover = numbers->cover;
  tb_task task = {.run = cover->run};
  if (numbers->is_sliced) {
    void *search = tb_sliced_list_new(cover, pick_tiling, &picker);
    tb_sliced_list_engine.resume(&task, search, TB_ENDLESS);
    tb_sliced_list_engine.end(search);
  } else {
    tb_dlx *search = tb_dlx_new(cover, pick_tiling, &picker);
    tb_dlx_resume(&task, search, TB_ENDLESS);
    tb_dlx_free(search);
  }
}

static void find_wanted(const tb_search_numbers *numbers, wanted_tiling *wanted, size_t count) {
  const tb_cover *cover = numbers->cover;
  wanted_tiling **sorted = TB_NEW(cover->run, wanted_tiling *, count);
  for (size_t i = 0; i < count; i++)
    sorted[i] = &wanted[i];
  qsort((void *)sorted, count, sizeof *sorted, by_number);
  search_again(numbers, (tiling_picker){.next = sorted, .end = sorted + count});
  tb_checkpoint(cover->run, TB_WORK_CACHE_MISS * count);
  tb_free(cover->run, (void *)sorted);
}

void tb_unrank_by_search(const tb_search_numbers *numbers, uint64_t count, tb_number_source *next,
                         tb_moves_receiver *receiver, void *context) {
  const tb_cover *cover = numbers->cover;
  size_t longest = (size_t)tb_most_moves(cover), bytes = sizeof(wanted_tiling) + longest * sizeof(tb_move);
  uint64_t largest_batch = tb_batch_bytes(cover->run) / bytes + 1;
  while (count > 0) {
    size_t batch = TB_MIN(count, largest_batch);
    wanted_tiling *wanted = tb_alloc(cover->run, batch, bytes);
    for (size_t i = 0; i < batch; i++) {
      wanted[i].moves = (tb_move *)(wanted + batch) + i * longest;
      next(&wanted[i].number, context);
    }
    find_wanted(numbers, wanted, batch);
    for (size_t i = 0; i < batch; i++)
      receiver(cover, wanted[i].moves, wanted[i].count, context);
    tb_free(cover->run, wanted);
    count -= batch;
  }
}
