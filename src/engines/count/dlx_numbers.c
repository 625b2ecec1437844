#include "engines/count/dlx_numbers.h"

#include "engines/count/dlx.h"
#include "engines/schedule.h"
#include "runtime/heap.h"
#include "runtime/work.h"

#include <stdlib.h>
#include <string.h>

/* Which search is done first decides what a seed draws, so memory must not sway their turns. */
enum {
  HEAD_START = 1 << 25, /* some tens of milliseconds */
  SWEEP_WEIGHT = 16,    /* it turns its time into memory */
};

static bool count_one(const tb_cover *cover, const tb_move *moves, int32_t count, void *total) {
  (void)cover, (void)moves, (void)count;
  ++*(uint64_t *)total;
  return true;
}

bool tb_dlx_counts_first(const tb_cover *cover, tb_slot_count *sweep, uint64_t *total) {
  static const tb_engine DLX = {.resume = tb_dlx_resume};
  tb_engine sweeper = tb_count_slots_engine;
  sweeper.end = NULL; /* that is left to the caller, even if it gives up */
  *total = 0;
  tb_dlx *search = tb_dlx_new(cover, count_one, total);
  tb_cover_count swept = {.class_size = 1};
  tb_task task = tb_task_new(cover->run, cover);
  task.shared = &swept;
  tb_runner runners[] = {{.engine = &DLX, .state = search, .weight = 1},
                         {.engine = &sweeper, .state = sweep, .delay = HEAD_START, .weight = SWEEP_WEIGHT}};
  tb_run_to_the_end(&TB_SCHEDULE(&task, runners));
  tb_dlx_free(search);
  tb_free(cover->run, swept.tilings.limbs);
  return swept.tilings.limb_count == 0;
}

static int by_number(const void *left, const void *right) {
  uint64_t a = (*(tb_wanted_tiling *const *)left)->number, b = (*(tb_wanted_tiling *const *)right)->number;
  return (a > b) - (a < b);
}

bool tb_pick_tiling(const tb_cover *cover, const tb_move *moves, int32_t count, void *context) {
  (void)cover;
  tb_tiling_picker *self = context;
  for (; self->next < self->end && (*self->next)->number == self->number; self->next++) {
    memcpy((*self->next)->moves, moves, (size_t)count * sizeof *moves);
    (*self->next)->count = count;
  }
  self->number++;
  return self->next < self->end;
}

/* Each pass needs a new search, since undoing a choice leaves the options in another order. */
static void find_by_dlx(const tb_cover *cover, tb_tiling_picker picker) {
  tb_dlx *search = tb_dlx_new(cover, tb_pick_tiling, &picker);
  tb_dlx_resume(&(tb_task){.run = cover->run}, search, TB_ENDLESS);
  tb_dlx_free(search);
}

static void find_wanted(const tb_cover *cover, tb_tiling_finder *finder, tb_wanted_tiling *wanted,
                        size_t count) {
  tb_wanted_tiling **sorted = TB_NEW(cover->run, tb_wanted_tiling *, count);
  for (size_t i = 0; i < count; i++)
    sorted[i] = &wanted[i];
  qsort((void *)sorted, count, sizeof *sorted, by_number);
  tb_tiling_picker picker = {.next = sorted, .end = sorted + count};
  if (finder)
    finder->find(finder, picker);
  else
    find_by_dlx(cover, picker);
  tb_checkpoint(cover->run, TB_WORK_CACHE_MISS * count);
  tb_free(cover->run, (void *)sorted);
}

void tb_dlx_unrank(const tb_cover *cover, tb_tiling_finder *finder, uint64_t count, tb_number_source *next,
                   tb_moves_receiver *receiver, void *context) {
  size_t longest = (size_t)tb_most_moves(cover), bytes = sizeof(tb_wanted_tiling) + longest * sizeof(tb_move);
  uint64_t largest_batch = tb_batch_bytes(cover->run) / bytes + 1;
  while (count > 0) {
    size_t batch = TB_MIN(count, largest_batch);
    tb_wanted_tiling *wanted = tb_alloc(cover->run, batch, bytes);
    for (size_t i = 0; i < batch; i++) {
      wanted[i].moves = (tb_move *)(wanted + batch) + i * longest;
      next(&wanted[i].number, context);
    }
    find_wanted(cover, finder, wanted, batch);
    for (size_t i = 0; i < batch; i++)
      receiver(cover, wanted[i].moves, wanted[i].count, context);
    tb_free(cover->run, wanted);
    count -= batch;
  }
}
