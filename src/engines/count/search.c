#include "engines/count/search.h"

#include "cover/stock.h"
#include "runtime/heap.h"
#include "runtime/numbers.h"
#include "runtime/work.h"

/* More of any of these finds more witnesses, and adds to the cost of a count whose witness is hard to find.
 */
enum {
  TRIES_A_MOVE = 4,          /* at each cell that the search reaches for the first time */
  CELLS_ON_CREDIT = 1024,    /* whose tries it has from the start */
  STEPS_A_LOOK = 16,         /* at the limits; in a list, so many count as a node */
  LARGEST_BLAMED_PIECE = 12, /* finding the culprits takes the square of the size */
};

static const uint64_t ALL_CHOICES = UINT64_MAX;

typedef struct tiling_search {
  const tb_cell_order *order;
  int32_t *owners; /* by rank: the depth of the choice that covers it, from 1; or 0 */
  /* By depth: which of the last 64 choices are to blame for the failures there, with bit 0 for the one just
   * before. All earlier ones are taken to be. NULL if the search steps back one choice at a time. */
  uint64_t *culprits;
  int32_t depth;
  tb_stock stock;
  int32_t *ranks;         /* of the move at hand */
  tb_path_visitor *visit; /* NULL to stop at the first tiling */
  void *context;
} tiling_search;

/* Lays the piece on the cells in `ranks` (change 1), or lifts it (change -1). */
TB_KERNEL void lay(tiling_search *self, const tb_stencil *stencil, int32_t change) {
  for (int32_t i = 0; i < stencil->size; i++)
    self->owners[self->ranks[i]] = change > 0 ? self->depth + 1 : 0;
  tb_stock_change(&self->stock, stencil->kind, -change);
}

/* Returns whether it laid the piece. */
static bool try_choice(tiling_search *self, tb_choice choice) {
  tb_move move = tb_chosen_move(self->order, choice);
  const tb_stencil *stencil = &self->order->cover->stencils[move.stencil];
  if (!tb_stock_has(&self->stock, stencil->kind) || move.anchor < 0)
    return false;
  /* All earlier cells are covered, so a move that lies on open ones starts here. */
  const int32_t *ranks = self->order->ranks + move.anchor;
  for (int32_t i = stencil->size - 1; i >= 0; i--) {
    int32_t rank = ranks[stencil->offsets[i]];
    if (rank < 0 || self->owners[rank])
      return false;
    self->ranks[i] = rank;
  }
  lay(self, stencil, 1);
  return true;
}

static void undo_choice(tiling_search *self, tb_choice choice) {
  const tb_cover *cover = self->order->cover;
  tb_move move = tb_chosen_move(self->order, choice);
  tb_move_ranks(cover, move, self->order->ranks, self->ranks);
  lay(self, &cover->stencils[move.stencil], -1);
}

/* At the first open cell from this rank on. */
static tb_choice first_choice(const tiling_search *self, int32_t rank) {
  while (rank < self->order->cell_count && self->owners[rank])
    rank++;
  if (rank == self->order->cell_count)
    return (tb_choice){.rank = rank};
  return (tb_choice){rank, tb_alignments_at(self->order, rank).first};
}

static uint64_t steps_for(const tb_cell_order *order, int32_t cells) {
  return TRIES_A_MOVE * (uint64_t)cells * (uint64_t)(order->most_alignments + 1);
}

/* The depth of the earliest choice that overlaps the move, or -1 if there is none or it is no placement. */
static int32_t earliest_obstacle(const tiling_search *self, tb_move move) {
  const tb_cell_order *order = self->order;
  const tb_stencil *stencil = &order->cover->stencils[move.stencil];
  uint32_t earliest = UINT32_MAX;
  for (int32_t i = 0; i < stencil->size; i++) {
    int32_t rank = order->ranks[move.anchor + stencil->offsets[i]];
    if (rank < 0)
      return -1;
    earliest = TB_MIN(earliest, (uint32_t)self->owners[rank] - 1);
  }
  return (int32_t)earliest;
}

/* The choices that keep placements off this cell, as in `culprits`. */
static uint64_t obstacles_at(const tiling_search *self, int32_t rank) {
  const tb_cover *cover = self->order->cover;
  tb_spend(cover->run, (uint64_t)cover->stencil_count * LARGEST_BLAMED_PIECE * LARGEST_BLAMED_PIECE);
  uint64_t obstacles = 0;
  for (int32_t stencil = 0; stencil < cover->stencil_count; stencil++)
    for (int32_t i = 0; i < cover->stencils[stencil].size; i++) {
      tb_move move = {self->order->cells[rank] - cover->stencils[stencil].offsets[i], stencil};
      int32_t depth = move.anchor < 0 ? -1 : earliest_obstacle(self, move);
      if (depth >= 0 && self->depth - depth <= 64)
        obstacles |= UINT64_C(1) << (self->depth - 1 - depth);
    }
  return obstacles;
}

/* How many choices to take back at a dead end, or 0 if that cannot help. A mistake often shows only a line
 * later, so this passes over the choices that had no part in it (Prosser's conflict-directed backjumping). */
static int32_t choices_to_undo(tiling_search *self, int32_t rank) {
  if (!self->culprits)
    return self->depth > 0;
  uint64_t culprits = self->culprits[self->depth];
  if (culprits != ALL_CHOICES)
    culprits |= obstacles_at(self, rank);
  int32_t passed = tb_lowest_bit(culprits | UINT64_C(1) << 63);
  if (passed >= self->depth)
    return 0;
  self->culprits[self->depth - 1 - passed] |= ~(~culprits >> passed >> 1);
  return passed + 1;
}

enum { GAVE_UP = -1, EXHAUSTED = -2 };

/* Returns the length of a path, or why it has none. Each new furthest cell or tiling earns more steps. */
static int32_t search(tiling_search *self, tb_choice *path, uint64_t steps) {
  const tb_cell_order *order = self->order;
  uint64_t step_work = TB_WORK_LOOK_UP * (uint64_t)order->cover->largest_size;
  tb_choice next = first_choice(self, 0);
  int32_t furthest = 0;
  for (uint64_t step = 0; step < steps; step++) {
    if (step % STEPS_A_LOOK == 0 && !tb_spend(order->cover->run, STEPS_A_LOOK * step_work))
      break;
    if (step % STEPS_A_LOOK == 0 && self->visit && !tb_visit(order->cover->run))
      break;
    bool is_full = next.rank == order->cell_count;
    if (is_full && tb_stock_is_met(&self->stock)) {
      if (!self->visit)
        return self->depth;
      self->visit(path, self->depth, self->context);
      steps += steps_for(order, order->cell_count);
      if (self->culprits) /* any other choice could give another tiling */
        self->culprits[self->depth] = ALL_CHOICES;
    }
    if (is_full || next.alignment == tb_alignments_at(order, next.rank).end) {
      int32_t undone = choices_to_undo(self, next.rank);
      if (undone == 0)
        return EXHAUSTED;
      for (; undone > 0; undone--) {
        next = path[--self->depth];
        undo_choice(self, next);
      }
      next.alignment++;
      continue;
    }
    bool is_laid = try_choice(self, next);
    if (!is_laid) {
      next.alignment++;
      continue;
    }
    path[self->depth++] = next;
    if (self->culprits)
      self->culprits[self->depth] = 0;
    next = first_choice(self, next.rank);
    steps += steps_for(order, TB_MAX(next.rank - furthest, 0));
    furthest = TB_MAX(furthest, next.rank);
  }
  return GAVE_UP;
}

static int32_t search_once(const tb_cell_order *order, uint64_t steps, tb_path_visitor *visit, void *context,
                           tb_choice *path) {
  const tb_cover *cover = order->cover;
  tb_run *run = cover->run;
  /* Where copies can run out, every choice is to blame. */
  bool jumps = cover->layout && !cover->has_copies && cover->largest_size <= LARGEST_BLAMED_PIECE;
  tiling_search self = {.order = order,
                        .owners = TB_NEW(run, int32_t, order->cell_count),
                        .culprits = jumps ? TB_NEW(run, uint64_t, tb_longest_path(order) + 1) : NULL,
                        .stock = tb_stock_new(cover),
                        .ranks = TB_NEW(run, int32_t, cover->largest_size),
                        .visit = visit,
                        .context = context};
  int32_t length = search(&self, path, steps);
  TB_FREE_ALL(run, self.owners, self.culprits, self.stock.copies_left, self.ranks);
  return length;
}

int32_t tb_search_for_tiling(const tb_cell_order *order, uint64_t spare_steps, tb_choice *path) {
  uint64_t steps = spare_steps + steps_for(order, TB_MIN(order->cell_count, CELLS_ON_CREDIT));
  int32_t length = search_once(order, steps, NULL, NULL, path);
  return TB_MAX(length, -1);
}

bool tb_search_all_tilings(const tb_cell_order *order, uint64_t spare_steps, tb_path_visitor *visit,
                           void *context) {
  tb_choice *path = TB_NEW(order->cover->run, tb_choice, tb_longest_path(order));
  bool is_done = search_once(order, spare_steps, visit, context, path) == EXHAUSTED;
  tb_free(order->cover->run, path);
  return is_done;
}
