/* Two depth-first searches that need no tables, and differ in what they branch on.
 *
 * First fit covers the first open cell. It is the fastest on a task that is tiny or easy, and the last resort
 * on one whose pieces are huge. Largest first lays the largest piece that is left, in every place. Where
 * cells may stay empty, a search on cells must try every pattern of gaps before it sees that two large pieces
 * cannot both fit. */
#include "engines/tile/engines.h"
#include "engines/tile/task.h"

#include <stdlib.h>
#include <string.h>

enum {
  GAP = -1, /* as a stencil */
  WORK_A_NODE = 16,
  WORK_A_STENCIL = 4,
  WORK_A_COPY = 100,
  HEADWAY_WORK_A_CELL = 32, /* a turn is longer by so much for each cell that was never reached before */
};

typedef struct {
  int32_t kind, size;
} loose_copy;

typedef struct {
  tb_task *task;
  uint8_t *open;
  tile_copies *left; /* by kind; the least is negative once more are laid */
  int32_t gaps_left, open_cells, fewest_open;
  int64_t owed;
  tb_move *path;
  int32_t depth;
  tb_move next;       /* to try. For first fit, the stencil past the cell's last stands for a gap. */
  loose_copy *copies; /* for largest first: by depth */
} tile_search;

typedef enum { HAS_MOVE, HAS_NONE, STILL_LOOKING } tile_look;

static bool is_done(const tile_search *search) {
  return search->owed == 0 && search->open_cells <= search->gaps_left;
}

static void go_to_open_cell(tile_search *search, int32_t cell) {
  while (!search->open[cell])
    cell++;
  search->next = (tb_move){cell, tb_stencils_at(search->task->cover, cell).first};
}

static void *start_first_fit(tb_task *task) {
  const tb_cover *cover = task->cover;
  tile_search *search = TB_NEW(cover->run, tile_search, 1);
  *search = (tile_search){.task = task,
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

static int larger_first(const void *left, const void *right) {
  const loose_copy *a = left, *b = right;
  return a->size != b->size ? b->size - a->size : a->kind - b->kind;
}

static void *start_largest_first(tb_task *task) {
  if (!tb_tile_may_join(task))
    return NULL;
  const tb_cover *cover = task->cover;
  tile_search *search = start_first_fit(task);
  search->copies = TB_NEW(cover->run, loose_copy, tb_tile_most_moves(task) - search->gaps_left + 1);
  size_t count = 0;
  for (int32_t kind = 0; kind < cover->kind_count; kind++)
    for (int32_t copy = 0; copy < search->left[kind].least; copy++)
      search->copies[count++] = (loose_copy){kind, cover->kinds[kind].size};
  qsort(search->copies, count, sizeof *search->copies, larger_first);
  tb_task_spend(task, WORK_A_COPY * count);
  return search;
}

/* `change` is -1 to lay the move, and +1 to lift it. */
TB_KERNEL void apply(tile_search *search, tb_move move, int32_t change) {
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

static bool may_use(const tile_search *search, const tb_stencil *stencil) {
  tile_copies left = search->left[stencil->kind];
  return left.least > 0 || (left.most > 0 && search->open_cells - stencil->size >= search->owed);
}

/* Each of these two moves `next` on to what can be laid. */

static tile_look look_at_cell(tile_search *search) {
  const tb_cover *cover = search->task->cover;
  tb_move *move = &search->next;
  const int32_t end = tb_stencils_at(cover, move->anchor).end;
  for (; move->stencil < end; move->stencil++) {
    const tb_stencil *stencil = &cover->stencils[move->stencil];
    search->task->work += WORK_A_STENCIL + (uint64_t)stencil->size / 8;
    if (may_use(search, stencil) && tb_move_lies_on(cover, *move, search->open))
      return HAS_MOVE;
  }
  bool may_leave_gap = move->stencil == end && search->gaps_left > 0 && search->open_cells > search->owed;
  move->stencil = GAP;
  return may_leave_gap ? HAS_MOVE : HAS_NONE;
}

/* It looks at one anchor at a time, so that it can pause on a large board. */
static tile_look look_for_place(tile_search *search) {
  const tb_cover *cover = search->task->cover;
  const loose_copy copy = search->copies[search->depth];
  tb_move *move = &search->next;
  if (move->anchor == cover->end)
    return HAS_NONE;
  tb_range range = search->open[move->anchor] ? tb_stencils_at(cover, move->anchor) : (tb_range){0};
  search->task->work += 1 + (uint64_t)(range.end - range.first) / 2;
  for (move->stencil = TB_MAX(move->stencil, range.first); move->stencil < range.end; move->stencil++) {
    if (cover->stencils[move->stencil].kind != copy.kind)
      continue;
    search->task->work += WORK_A_STENCIL + (uint64_t)copy.size / 4;
    if (tb_move_lies_on(cover, *move, search->open))
      return HAS_MOVE;
  }
  *move = (tb_move){move->anchor + 1, 0};
  return STILL_LOOKING;
}

TB_KERNEL void go_down(tile_search *search, bool by_piece) {
  int32_t anchor = search->next.anchor;
  search->path[search->depth++] = search->next;
  apply(search, search->next, -1);
  if (by_piece) {
    /* Copies of a kind lie in the order of their anchors, so that no set of them comes twice. */
    const loose_copy *copy = &search->copies[search->depth];
    search->next = (tb_move){.anchor = copy->kind == copy[-1].kind ? anchor : 0};
    search->task->work += 2 * (uint64_t)copy[-1].size;
  } else if (search->open_cells > 0) {
    go_to_open_cell(search, anchor);
  }
}

TB_KERNEL void back_up(tile_search *search) {
  tb_move last = search->path[--search->depth];
  apply(search, last, +1);
  int32_t tried = last.stencil == GAP ? tb_stencils_at(search->task->cover, last.anchor).end : last.stencil;
  search->next = (tb_move){last.anchor, tried + 1};
}

TB_KERNEL tb_outcome search_until(tb_task *task, tile_search *search, uint64_t until, bool by_piece) {
  if (search->owed > search->open_cells)
    return TB_FINISHED;
  while (!is_done(search)) {
    if (task->work >= until)
      return TB_UNFINISHED;
    uint64_t before = task->work;
    tile_look look = by_piece ? look_for_place(search) : look_at_cell(search);
    tb_checkpoint(task->run, task->work - before);
    if (look == STILL_LOOKING)
      continue;
    tb_task_visit(task, WORK_A_NODE);
    if (look == HAS_MOVE)
      go_down(search, by_piece);
    else if (search->depth > 0)
      back_up(search);
    else
      return TB_FINISHED;
    if (search->open_cells < search->fewest_open && tb_tile_is_unlimited(task)) {
      until += HEADWAY_WORK_A_CELL * (uint64_t)(search->fewest_open - search->open_cells);
      search->fewest_open = search->open_cells;
    }
  }
  tb_tile_finish(task, search->path, search->depth);
}

static tb_outcome resume_first_fit(tb_task *task, void *state, uint64_t until) {
  return search_until(task, state, until, false);
}

static tb_outcome resume_largest_first(tb_task *task, void *state, uint64_t until) {
  return search_until(task, state, until, true);
}

const tb_engine tb_tile_first_fit_engine = {
    .name = "tile-first-fit",
    .summary = "depth-first search on the first open cell, with no tables",
    .problems = 1 << TB_TILE,
    .needs = TB_NEEDS_NO_SIDE_ITEMS,
    .start = start_first_fit,
    .resume = resume_first_fit,
};

const tb_engine tb_tile_largest_first_engine = {
    .name = "tile-largest-first",
    .summary = "depth-first search on the largest piece, where gaps may stay",
    .problems = 1 << TB_TILE,
    .needs = TB_NEEDS_NO_SIDE_ITEMS | TB_NEEDS_GAPS,
    .start = start_largest_first,
    .resume = resume_largest_first,
};
