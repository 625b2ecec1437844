#include "engines/count/plain.h"

#include "cover/array_walk.h"
#include "cover/report.h"
#include "runtime/heap.h"

enum { WORK_A_NODE = 16, WORK_A_STENCIL = 8, LEAST_BYTES = 1 << 20, BYTES_AN_ITEM = 16 };

typedef struct {
  tb_array_walk walk;
  tb_moves_receiver *receiver;
  void *context;
  uint64_t tilings;
} plain_search;

void *tb_plain_new(const tb_cover *cover, tb_moves_receiver *receiver, void *context) {
  plain_search *search = TB_NEW(cover->run, plain_search, 1);
  *search = (plain_search){
      .walk = tb_array_walk_over(cover, tb_most_moves(cover)), .receiver = receiver, .context = context};
  return search;
}

/* Returns whether the search is to go on. */
static bool take_tiling(const tb_cover *cover, plain_search *search) {
  if (search->receiver)
    return search->receiver(cover, search->walk.path, search->walk.depth, search->context);
  if (search->tilings == 0)
    tb_report_moves(cover, search->walk.path, search->walk.depth);
  search->tilings = tb_one_more_tiling(cover->run, search->tilings);
  return true;
}

/* The walk has passed over the covered cells since its last move, and will try each stencil at the open one.
 */
static uint64_t node_work(const tb_array_walk *walk) {
  int32_t from = walk->depth > 0 ? walk->path[walk->depth - 1].anchor : 0;
  if (walk->first_open == TB_NO_CELL)
    return WORK_A_NODE + (uint64_t)(walk->cover.end - from);
  tb_range stencils = tb_stencils_at(&walk->cover, walk->first_open);
  return WORK_A_NODE + (uint64_t)(walk->first_open - from) +
         WORK_A_STENCIL * (uint64_t)(stencils.end - stencils.first);
}

tb_outcome tb_plain_resume(tb_task *task, void *state, uint64_t until) {
  plain_search *search = state;
  tb_array_walk *walk = &search->walk;
  do {
    if (task->work >= until)
      return TB_UNFINISHED;
    tb_task_visit(task, node_work(walk));
    if (tb_array_is_tiling(walk) && !take_tiling(task->cover, search))
      break;
  } while (tb_array_descend(walk, false) || tb_array_backtrack(walk, false));
  if (!search->receiver)
    tb_report_count(task->run, &search->tilings, 1);
  return TB_FINISHED;
}

/* To run out of memory would end the run, which `dlx` can still finish. */
static void *start_plain(tb_task *task) {
  uint64_t items = (uint64_t)task->cover->room + (uint64_t)task->cover->side_item_count;
  return tb_would_fit(task->run, LEAST_BYTES + BYTES_AN_ITEM * items) ? tb_plain_new(task->cover, NULL, NULL)
                                                                      : NULL;
}

const tb_engine tb_plain_engine = {
    .name = "plain", .needs = TB_NEEDS_NO_CLASSES, .start = start_plain, .resume = tb_plain_resume};
