/* A sweep of such a puzzle fills the memory, and `dlx` is far slower than `auto` counts. So the tilings are
 * numbered by the move on one cell, then by that on another, and so on, and `auto` counts those of each move.
 * Once little is left, `dlx` lists it. The counts are kept in a tree, for later draws. */
#include "solve/counted_descent.h"

#include "cover/geometry.h"
#include "cover/lists.h"
#include "engines/count/dlx.h"
#include "solve/auto.h"
#include "solve/inner_run.h"

#include <internal/puzzle.h>
#include <string.h>

/* All three decide what a seed draws. */
enum {
  MOST_CELLS = 256,
  MOST_TILINGS = 1 << 22, /* of more, a sweep draws many much sooner */
  LEAF_NODES = 1 << 11,   /* about as long as the counts of one level take */
};

typedef struct branch {
  tb_move move;
  bool is_counted;
  uint64_t tilings;
  struct branch *children; /* NULL until `dlx` has found too much below it */
  int32_t child_count;
} branch;

typedef struct {
  tb_tiling_finder finder; /* first, so that it leads here */
  const tb_cover *cover;
  tb_matrix matrix;
  branch root;
  tb_instance rest; /* the puzzle that the path leaves */
  tb_move *path;
  int32_t depth;
  uint8_t *open; /* by cell */
  tb_tiling_picker picker;
} counted_descent;

static void pose_rest(counted_descent *self) {
  const tb_cover *cover = self->cover;
  const tb_instance *whole = cover->puzzle;
  memcpy(self->rest.pieces, whole->pieces, (size_t)whole->piece_count * sizeof *whole->pieces);
  memset(self->open, true, (size_t)cover->cell_count);
  for (const tb_move *move = self->path; move < self->path + self->depth; move++) {
    const tb_stencil *stencil = &cover->stencils[move->stencil];
    for (int32_t i = 0; i < stencil->size; i++)
      self->open[move->anchor + stencil->offsets[i]] = false;
    if (tb_lays_a_piece(cover, *move))
      tb_piece_take_copy(&self->rest, stencil->kind);
  }
  for (int32_t cell = 0; cell < cover->cell_count; cell++)
    self->rest.board.cells[tb_index_on_board(cover, cell)] = self->open[cell];
}

/* Returns its count, or UINT64_MAX if that is larger, or the nodes are too few. At any other limit it leaves
 * the solver. */
static uint64_t solve_rest(counted_descent *self, tb_solver *solver, uint64_t nodes) {
  tb_run *run = self->cover->run;
  pose_rest(self);
  tb_request request = tb_request_within(run, nodes, 0);
  request.threads = run->threads;
  request.observer_context = self;
  tb_context inner = {.instance = &self->rest, .request = &request};
  tb_status status = tb_run_inside(run, &inner, solver, 0);
  uint64_t count = inner.found.count_limbs > 0 ? inner.found.count[0] : 0;
  for (size_t i = 1; i < inner.found.count_limbs; i++)
    count = inner.found.count[i] ? UINT64_MAX : count;
  tb_findings_free(&inner.found);
  if (inner.lacks_memory || (status != TB_SOLVED && status != TB_NODE_LIMIT))
    tb_stop(run, inner.lacks_memory ? TB_MEMORY_LIMIT : status);
  if (tb_stopped(run))
    tb_escape(run);
  return status == TB_SOLVED ? count : UINT64_MAX;
}

/* It goes on past the last that is wanted, or whether it ends in time would depend on those. */
static bool pick_with_the_path(const tb_cover *rest, const tb_move *moves, int32_t count, void *context) {
  counted_descent *self = context;
  tb_tiling_picker *picker = &self->picker;
  bool is_wanted = picker->next < picker->end && (*picker->next)->number == picker->number;
  for (int32_t i = 0; is_wanted && i < count; i++)
    self->path[self->depth + i] = tb_lattice_move(self->cover, tb_move_placement(rest, moves[i]));
  tb_pick_tiling(self->cover, self->path, self->depth + count, picker);
  return true;
}

static void list_rest(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  void *self = tb_context_of(run)->request->observer_context;
  tb_dlx *search = tb_dlx_new(tb_cover_new(run, instance, 0, true), pick_with_the_path, self);
  tb_dlx_resume(&(tb_task){.run = run}, search, TB_ENDLESS);
}

static bool is_live(const counted_descent *self, tb_move move) {
  const tb_cover *cover = self->cover;
  bool is_used_up =
      tb_lays_a_piece(cover, move) && self->rest.pieces[cover->stencils[move.stencil].kind].copies == 0;
  return !is_used_up && self->open[move.anchor] && tb_move_lies_on(cover, move, self->open);
}

/* On the open cell with the fewest moves. */
static void branch_out(counted_descent *self, branch *node) {
  const tb_cover *cover = self->cover;
  int32_t best = 0, fewest = INT32_MAX;
  for (int32_t cell = 0; cell < cover->cell_count; cell++) {
    int32_t count = 0;
    TB_FOR_EACH_IN (option, &self->matrix.over, cell)
      count += is_live(self, self->matrix.moves[*option]);
    if (self->open[cell] && count < fewest) {
      best = cell;
      fewest = count;
    }
  }
  node->children = TB_NEW(cover->run, branch, fewest);
  TB_FOR_EACH_IN (option, &self->matrix.over, best)
    if (is_live(self, self->matrix.moves[*option]))
      node->children[node->child_count++].move = self->matrix.moves[*option];
}

/* `wanted` has the number of the node's first tiling, and those to find below it. */
static void descend(counted_descent *self, branch *node, tb_tiling_picker wanted) {
  self->picker = wanted;
  if (!node->children && solve_rest(self, list_rest, LEAF_NODES) != UINT64_MAX)
    return;
  if (!node->children)
    branch_out(self, node);
  for (branch *child = node->children; wanted.next < wanted.end; child++) {
    self->path[self->depth++] = child->move;
    if (!child->is_counted)
      child->tilings = solve_rest(self, tb_count_auto, UINT64_MAX);
    child->is_counted = true;
    tb_tiling_picker below = wanted;
    wanted.number += child->tilings;
    while (wanted.next < wanted.end && (*wanted.next)->number < wanted.number)
      wanted.next++;
    below.end = wanted.next;
    if (below.next < below.end)
      descend(self, child, below);
    self->depth--;
  }
}

static void find_tilings(tb_tiling_finder *finder, tb_tiling_picker wanted) {
  counted_descent *self = (counted_descent *)finder;
  descend(self, &self->root, wanted);
}

tb_tiling_finder *tb_counted_descent(const tb_cover *cover) {
  const tb_instance *whole = cover->puzzle;
  if (!whole || !cover->has_copies || cover->cell_count > MOST_CELLS)
    return NULL;
  tb_run *run = cover->run;
  counted_descent *self = TB_NEW(run, counted_descent, 1);
  *self = (counted_descent){.finder.find = find_tilings,
                            .cover = cover,
                            .rest = *whole,
                            .path = TB_NEW(run, tb_move, cover->cell_count),
                            .open = TB_NEW(run, uint8_t, cover->cell_count)};
  self->rest.switches &= TB_GAPS;
  self->rest.board.cells = TB_NEW(run, uint8_t, whole->board.height * whole->board.width);
  self->rest.pieces = TB_NEW(run, tb_piece, whole->piece_count);
  self->finder.total = solve_rest(self, tb_count_auto, UINT64_MAX);
  if (self->finder.total > MOST_TILINGS)
    return NULL;
  self->matrix = tb_matrix_new(cover);
  return &self->finder;
}
