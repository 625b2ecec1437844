#include "engines/count/dlx_numbers.h"

#include "engines/count/dlx.h"
#include "engines/count/layers.h"
#include "engines/schedule.h"
#include "runtime/heap.h"
#include "runtime/work.h"

#include <stdlib.h>
#include <string.h>

/* Which search is done first decides what a seed draws, so memory must not sway their turns. */
enum {
  HEAD_START = 1 << 25, /* some tens of milliseconds */
  FIRST_FRONTIERS = 1 << 10,
  GROWTH = 4,
  /* What `dlx` gets for each frontier of a sweep, and for each word that the frontier's moves may write. A
   * sweep turns its time into memory, so this is several times what they cost. */
  WORK_A_FRONTIER = 256,
  WORK_A_WORD = 128,
};

static bool count_one(const tb_cover *cover, const tb_move *moves, int32_t count, void *total) {
  (void)cover, (void)moves, (void)count;
  ++*(uint64_t *)total;
  return true;
}

typedef struct {
  const tb_cell_order *order;
  size_t most_frontiers;
  bool is_done;
} trial_sweep;

static tb_outcome try_sweep(tb_task *task, void *state, uint64_t until) {
  (void)until;
  trial_sweep *sweep = state;
  const tb_cell_order *order = sweep->order;
  uint64_t nodes_before = task->run->nodes;
  tb_tilings tilings = {0};
  sweep->is_done = tb_try_frontier(order, sweep->most_frontiers, &tilings);
  sweep->most_frontiers *= GROWTH;
  tb_layers_free(tilings.layers);
  tb_free(task->run, tilings.limbs);
  uint64_t words = (uint64_t)order->most_alignments * (uint64_t)tb_words_for(order->window);
  tb_task_spend(task, (task->run->nodes - nodes_before) * (WORK_A_FRONTIER + WORK_A_WORD * words));
  return sweep->is_done ? TB_FINISHED : TB_UNFINISHED;
}

bool tb_dlx_counts_first(const tb_cell_order *order, uint64_t *total) {
  static const tb_engine DLX = {.resume = tb_dlx_resume},
                         SWEEP = {.needs = TB_NEEDS_NO_SIDE_ITEMS, .resume = try_sweep};
  *total = 0;
  tb_dlx *search = tb_dlx_new(order->cover, count_one, total);
  trial_sweep sweep = {.order = order, .most_frontiers = FIRST_FRONTIERS};
  tb_task task = tb_task_new(order->cover->run, order->cover);
  tb_runner runners[] = {{.engine = &DLX, .state = search, .weight = 1},
                         {.engine = &SWEEP, .state = &sweep, .delay = HEAD_START, .weight = 1}};
  tb_run_to_the_end(&TB_SCHEDULE(&task, runners));
  tb_dlx_free(search);
  return !sweep.is_done;
}

typedef struct wanted_tiling {
  uint64_t number;
  tb_move *moves;
  int32_t count;
} wanted_tiling;

typedef struct tiling_picker {
  wanted_tiling **next, **end; /* by number */
  uint64_t number;             /* of the tiling that comes next */
} tiling_picker;

static int by_number(const void *left, const void *right) {
  uint64_t a = (*(wanted_tiling *const *)left)->number, b = (*(wanted_tiling *const *)right)->number;
  return (a > b) - (a < b);
}

static bool pick(const tb_cover *cover, const tb_move *moves, int32_t count, void *context) {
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
static void find_wanted(const tb_cover *cover, wanted_tiling *wanted, size_t count) {
  wanted_tiling **sorted = TB_NEW(cover->run, wanted_tiling *, count);
  for (size_t i = 0; i < count; i++)
    sorted[i] = &wanted[i];
  qsort((void *)sorted, count, sizeof *sorted, by_number);
  tiling_picker picker = {.next = sorted, .end = sorted + count};
  tb_dlx *search = tb_dlx_new(cover, pick, &picker);
  tb_dlx_resume(&(tb_task){.run = cover->run}, search, TB_ENDLESS);
  tb_checkpoint(cover->run, TB_WORK_CACHE_MISS * count);
  tb_dlx_free(search);
  tb_free(cover->run, (void *)sorted);
}

void tb_dlx_unrank(const tb_cover *cover, uint64_t count, tb_number_source *next, tb_moves_receiver *receiver,
                   void *context) {
  size_t longest = (size_t)tb_most_moves(cover), bytes = sizeof(wanted_tiling) + longest * sizeof(tb_move);
  uint64_t largest_batch = tb_batch_bytes(cover->run) / bytes + 1;
  while (count > 0) {
    size_t batch = TB_MIN(count, largest_batch);
    wanted_tiling *wanted = tb_alloc(cover->run, batch, bytes);
    for (size_t i = 0; i < batch; i++) {
      wanted[i].moves = (tb_move *)(wanted + batch) + i * longest;
      next(&wanted[i].number, context);
    }
    find_wanted(cover, wanted, batch);
    for (size_t i = 0; i < batch; i++)
      receiver(cover, wanted[i].moves, wanted[i].count, context);
    tb_free(cover->run, wanted);
    count -= batch;
  }
}
