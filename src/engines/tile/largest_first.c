/* Where cells may stay empty: lays the pieces in order of size, each in every place, and backtracks. A search
 * on cells must try every pattern of gaps before it sees that two large pieces cannot both fit. */
#include "engines/tile/engines.h"
#include "engines/tile/task.h"

#include <stdlib.h>
#include <string.h>

enum { WORK_A_NODE = 16, WORK_A_MOVE = 4, WORK_A_COPY = 100 };

typedef struct {
  int32_t kind, size;
} loose_copy;

typedef struct {
  tb_task *task;
  uint8_t *open;
  loose_copy *copies; /* to be laid, the largest first */
  int32_t count;
  tb_move *path; /* by copy. That at `depth` is the next to try. */
  int32_t depth;
} largest_first;

static int larger_first(const void *left, const void *right) {
  const loose_copy *a = left, *b = right;
  return a->size != b->size ? b->size - a->size : a->kind - b->kind;
}

static void *start_largest_first(tb_task *task) {
  const tb_cover *cover = task->cover;
  if (!tb_tile_may_join(task))
    return NULL;
  largest_first *search = TB_NEW(cover->run, largest_first, 1);
  size_t most = (size_t)(tb_tile_most_moves(task) - tb_most_gaps(cover)) + 1;
  *search = (largest_first){.task = task,
                            .open = TB_NEW(cover->run, uint8_t, cover->room),
                            .copies = TB_NEW(cover->run, loose_copy, most),
                            .path = TB_NEW(cover->run, tb_move, most)};
  memcpy(search->open, cover->is_cell, (size_t)cover->room);
  for (int32_t kind = 0; kind < cover->kind_count; kind++)
    for (int32_t copy = 0; copy < tb_least_copies(cover, kind); copy++)
      search->copies[search->count++] = (loose_copy){kind, cover->kinds[kind].size};
  qsort(search->copies, (size_t)search->count, sizeof *search->copies, larger_first);
  tb_task_spend(task, WORK_A_COPY * (uint64_t)search->count);
  return search;
}

static void set_open(const largest_first *search, tb_move move, bool is_open) {
  const tb_stencil stencil = search->task->cover->stencils[move.stencil];
  for (int32_t i = 0; i < stencil.size; i++)
    search->open[move.anchor + stencil.offsets[i]] = is_open;
  tb_task_spend(search->task, (uint64_t)stencil.size);
}

/* Tries the stencils at the move's anchor, from its own on. If none fits, it goes on to the next anchor. */
static bool fit_at_anchor(const largest_first *search, tb_move *move) {
  const tb_cover *cover = search->task->cover;
  const loose_copy copy = search->copies[search->depth];
  tb_range range = search->open[move->anchor] ? tb_stencils_at(cover, move->anchor) : (tb_range){0};
  if (move->stencil < range.first)
    move->stencil = range.first;
  search->task->work += 1 + (uint64_t)(range.end - range.first) / 2;
  for (; move->stencil < range.end; move->stencil++) {
    if (cover->stencils[move->stencil].kind != copy.kind)
      continue;
    tb_task_spend(search->task, WORK_A_MOVE + (uint64_t)copy.size / 4);
    if (tb_move_lies_on(cover, *move, search->open))
      return true;
  }
  *move = (tb_move){move->anchor + 1, 0};
  return false;
}

static tb_outcome resume_largest_first(tb_task *task, void *state, uint64_t until) {
  largest_first *search = state;
  while (search->depth < search->count) {
    if (task->work >= until)
      return TB_UNFINISHED;
    tb_move *move = &search->path[search->depth];
    if (move->anchor == task->cover->end) {
      if (search->depth == 0)
        return TB_FINISHED;
      move = &search->path[--search->depth];
      set_open(search, *move, true);
      move->stencil++;
    } else if (fit_at_anchor(search, move)) {
      tb_task_visit(task, WORK_A_NODE);
      set_open(search, *move, false);
      const loose_copy *next = &search->copies[++search->depth];
      /* Copies of a kind lie in the order of their anchors, so that no set of them comes twice. */
      move[1] = (tb_move){.anchor = next->kind == next[-1].kind ? move->anchor : 0};
    }
  }
  tb_tile_finish(task, search->path, search->count);
}

const tb_engine tb_tile_largest_first_engine = {
    .name = "tile-largest-first",
    .summary = "depth-first search on the largest piece, where gaps may stay",
    .problems = 1 << TB_TILE,
    .needs = TB_NEEDS_NO_SIDE_ITEMS | TB_NEEDS_GAPS,
    .start = start_largest_first,
    .resume = resume_largest_first,
};
