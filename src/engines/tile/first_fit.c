/* Covers the first open cell with the first stencil that fits, and backtracks. It needs no tables, so it is
 * the fastest on a task that is tiny or easy, and the last resort on one whose pieces are huge. */
#include "engines/tile/engines.h"
#include "engines/tile/task.h"

#include <string.h>

enum {
  GAP = -1, /* as a stencil */
  WORK_A_NODE = 16,
  WORK_A_STENCIL = 4,
  HEADWAY_WORK_A_CELL = 32, /* a turn is longer by so much for each cell that was never reached before */
};

typedef struct {
  tb_task *task;
  uint8_t *open;
  tile_copies *left; /* by kind; the least is negative once more are laid */
  int32_t gaps_left, open_cells, fewest_open;
  int64_t owed;
  tb_move *path;
  int32_t depth;
  tb_move next; /* to try, on the first open cell. The stencil past the cell's last stands for a gap. */
} first_fit;

static bool is_done(const first_fit *search) {
  return search->owed == 0 && search->open_cells <= search->gaps_left;
}

static void go_to_open_cell(first_fit *search, int32_t cell) {
  while (!search->open[cell])
    cell++;
  search->next = (tb_move){cell, tb_stencils_at(search->task->cover, cell).first};
}

static void *start_first_fit(tb_task *task) {
  const tb_cover *cover = task->cover;
  first_fit *search = TB_NEW(cover->run, first_fit, 1);
  *search = (first_fit){.task = task,
                        .open = TB_NEW(cover->run, uint8_t, cover->room),
                        .left = TB_NEW(cover->run, tile_copies, cover->kind_count),
                        .gaps_left = tb_most_gaps(cover),
                        .open_cells = cover->cell_count,
                        .fewest_open = cover->cell_count,
                        .owed = tb_tile_owed(task),
                        .path = TB_NEW(cover->run, tb_move, tb_tile_most_moves(task))};
  memcpy(search->open, cover->is_cell, (size_t)cover->room);
  for (int32_t kind = 0; kind < cover->kind_count; kind++)
    search->left[kind] = tb_tile_copies(task, kind);
  if (cover->cell_count > 0)
    go_to_open_cell(search, 0);
  return search;
}

/* `change` is -1 to lay the move, and +1 to lift it. */
static void apply(first_fit *search, tb_move move, int32_t change) {
  if (move.stencil == GAP) {
    search->open[move.anchor] = change > 0;
    search->open_cells += change;
    search->gaps_left += change;
    return;
  }
  const tb_stencil stencil = search->task->cover->stencils[move.stencil];
  for (int32_t i = 0; i < stencil.size; i++)
    search->open[move.anchor + stencil.offsets[i]] = change > 0;
  search->open_cells += change * stencil.size;
  tile_copies *left = &search->left[stencil.kind];
  bool is_owed = left->least + (change > 0) > 0;
  left->least += change;
  left->most += change;
  if (is_owed)
    search->owed += change * stencil.size;
}

static bool may_use(const first_fit *search, const tb_stencil *stencil) {
  tile_copies left = search->left[stencil->kind];
  return left.least > 0 || (left.most > 0 && search->open_cells - stencil->size >= search->owed);
}

/* Moves `next` on to what can be laid, and returns false if nothing can. */
static bool find_move(first_fit *search) {
  const tb_cover *cover = search->task->cover;
  tb_move *move = &search->next;
  const int32_t end = tb_stencils_at(cover, move->anchor).end;
  for (; move->stencil < end; move->stencil++) {
    const tb_stencil *stencil = &cover->stencils[move->stencil];
    search->task->work += WORK_A_STENCIL + (uint64_t)stencil->size / 8;
    if (may_use(search, stencil) && tb_move_lies_on(cover, *move, search->open))
      return true;
  }
  bool may_leave_gap = move->stencil == end && search->gaps_left > 0 && search->open_cells > search->owed;
  move->stencil = GAP;
  return may_leave_gap;
}

static void back_up(first_fit *search) {
  tb_move last = search->path[--search->depth];
  apply(search, last, +1);
  int32_t tried = last.stencil == GAP ? tb_stencils_at(search->task->cover, last.anchor).end : last.stencil;
  search->next = (tb_move){last.anchor, tried + 1};
}

static tb_outcome resume_first_fit(tb_task *task, void *state, uint64_t until) {
  first_fit *search = state;
  if (search->owed > search->open_cells)
    return TB_FINISHED;
  while (!is_done(search)) {
    if (task->work >= until)
      return TB_UNFINISHED;
    uint64_t before = task->work;
    bool has_move = find_move(search);
    tb_spend(task->run, task->work - before);
    tb_task_visit(task, WORK_A_NODE);
    if (!has_move && search->depth == 0)
      return TB_FINISHED;
    if (!has_move) {
      back_up(search);
      continue;
    }
    search->path[search->depth++] = search->next;
    apply(search, search->next, -1);
    if (search->open_cells > 0)
      go_to_open_cell(search, search->next.anchor);
    if (search->open_cells < search->fewest_open && tb_tile_is_unlimited(task)) {
      until += HEADWAY_WORK_A_CELL * (uint64_t)(search->fewest_open - search->open_cells);
      search->fewest_open = search->open_cells;
    }
  }
  tb_tile_finish(task, search->path, search->depth);
}

const tb_engine tb_tile_first_fit_engine = {
    .name = "tile-first-fit",
    .summary = "depth-first search on the first open cell, with no tables",
    .problems = 1 << TB_TILE,
    .needs = TB_NEEDS_NO_SIDE_ITEMS,
    .start = start_first_fit,
    .resume = resume_first_fit,
};
