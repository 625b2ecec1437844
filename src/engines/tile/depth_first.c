/* Two depth-first searches that need no tables, and differ in what they branch on.
 *
 * First fit covers the first open cell. It is the fastest on a task that is tiny or easy, and the last resort
 * on one whose pieces are huge. Largest first lays the largest piece that is left, in every place. Where
 * cells may stay empty, a search on cells must try every pattern of gaps before it sees that two large pieces
 * cannot both fit. */
#include "cover/array_walk.h"
#include "engines/tile/engines.h"
#include "engines/tile/task.h"

#include <stdlib.h>

enum {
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
  tb_array_walk walk;
  int32_t open_cells, fewest_open;
  tb_move next;       /* to try */
  loose_copy *copies; /* for largest first: by depth */
} tile_search;

typedef enum { HAS_MOVE, HAS_NONE, STILL_LOOKING } tile_look;

static bool is_done(const tile_search *search) {
  return tb_stock_is_met(&search->walk.stock) &&
         (search->open_cells == 0 || search->walk.cover.gap_kind >= 0);
}

static void go_to_open_cell(tile_search *search, int32_t after) {
  int32_t cell = tb_array_next_open(&search->walk, after);
  search->next = (tb_move){cell, cell == TB_NO_CELL ? 0 : tb_stencils_at(&search->walk.cover, cell).first};
}

static void *start_first_fit(tb_task *task) {
  const tb_cover *cover = task->cover;
  tile_search *search = TB_NEW(cover->run, tile_search, 1);
  *search = (tile_search){.task = task,
                          .walk = tb_array_walk_over(cover, tb_tile_most_moves(task)),
                          .open_cells = cover->cell_count,
                          .fewest_open = cover->cell_count};
  go_to_open_cell(search, -1);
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
  search->copies = TB_NEW(cover->run, loose_copy, tb_tile_most_moves(task) - tb_most_gaps(cover) + 1);
  size_t count = 0;
  for (int32_t kind = 0; kind < cover->kind_count; kind++)
    for (int32_t copy = 0; copy < tb_least_copies(cover, kind); copy++)
      search->copies[count++] = (loose_copy){kind, cover->kinds[kind].size};
  qsort(search->copies, count, sizeof *search->copies, larger_first);
  tb_task_spend(task, WORK_A_COPY * count);
  return search;
}

/* Any piece that is not owed must leave room for those that are. Where gaps may stay, they can take its
 * place. */
TB_KERNEL bool may_use(const tile_search *search, const tb_stencil *stencil) {
  const tb_array_walk *walk = &search->walk;
  if (!tb_stock_has(&walk->stock, stencil->kind))
    return false;
  if (tb_stock_owes(&walk->stock, stencil->kind))
    return true;
  bool is_needless = walk->cover.gap_kind >= 0 && stencil->kind != walk->cover.gap_kind;
  return !is_needless && search->open_cells - stencil->size >= walk->stock.owed;
}

/* Each of these two moves `next` on to what can be laid. */

static tile_look look_at_cell(tile_search *search) {
  const tb_array_walk *walk = &search->walk;
  tb_move move = search->next;
  const int32_t end = move.anchor == TB_NO_CELL ? 0 : tb_stencils_at(&walk->cover, move.anchor).end;
  uint64_t work = 0;
  for (; move.stencil < end; move.stencil++) {
    const tb_stencil *stencil = &walk->cover.stencils[move.stencil];
    work += WORK_A_STENCIL + (uint32_t)stencil->size / 8;
    if (may_use(search, stencil) && tb_array_fits(walk, move))
      break;
  }
  search->task->work += work;
  search->next = move;
  return move.stencil < end ? HAS_MOVE : HAS_NONE;
}

/* It looks at one anchor at a time, so that it can pause on a large board. */
static tile_look look_for_place(tile_search *search) {
  const tb_cover *cover = search->task->cover;
  const loose_copy copy = search->copies[search->walk.depth];
  tb_move *move = &search->next;
  if (move->anchor == cover->end)
    return HAS_NONE;
  tb_range range = search->walk.open[move->anchor] ? tb_stencils_at(cover, move->anchor) : (tb_range){0};
  search->task->work += 1 + (uint64_t)(range.end - range.first) / 2;
  for (move->stencil = TB_MAX(move->stencil, range.first); move->stencil < range.end; move->stencil++) {
    if (cover->stencils[move->stencil].kind != copy.kind)
      continue;
    search->task->work += WORK_A_STENCIL + (uint64_t)copy.size / 4;
    if (tb_move_lies_on(cover, *move, search->walk.open))
      return HAS_MOVE;
  }
  *move = (tb_move){move->anchor + 1, 0};
  return STILL_LOOKING;
}

TB_KERNEL void go_down(tile_search *search, bool by_piece) {
  tb_array_walk *walk = &search->walk;
  int32_t anchor = search->next.anchor;
  walk->path[walk->depth++] = search->next;
  tb_array_apply(walk, search->next, +1);
  search->open_cells -= walk->cover.stencils[search->next.stencil].size;
  if (by_piece) {
    /* Copies of a kind lie in the order of their anchors, so that no set of them comes twice. */
    const loose_copy *copy = &search->copies[search->walk.depth];
    search->next = (tb_move){.anchor = copy->kind == copy[-1].kind ? anchor : 0};
    search->task->work += 2 * (uint64_t)copy[-1].size;
  } else {
    go_to_open_cell(search, anchor);
  }
}

TB_KERNEL void back_up(tile_search *search) {
  tb_array_walk *walk = &search->walk;
  tb_move last = walk->path[--walk->depth];
  tb_array_apply(walk, last, -1);
  search->open_cells += walk->cover.stencils[last.stencil].size;
  search->next = (tb_move){last.anchor, last.stencil + 1};
}

TB_KERNEL tb_outcome search_until(tb_task *task, tile_search *search, uint64_t until, bool by_piece) {
  if (search->walk.stock.owed > search->open_cells)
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
    else if (search->walk.depth > 0)
      back_up(search);
    else
      return TB_FINISHED;
    if (search->open_cells < search->fewest_open && tb_tile_is_unlimited(task)) {
      until += HEADWAY_WORK_A_CELL * (uint64_t)(search->fewest_open - search->open_cells);
      search->fewest_open = search->open_cells;
    }
  }
  tb_tile_finish(task, search->walk.path, search->walk.depth);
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
