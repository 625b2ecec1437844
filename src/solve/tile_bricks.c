/* Tiles a full box on any lattice with smaller ones, which are called bricks. `dlx` tiles those, the smallest
 * first, and round by round with more nodes. A box is tiled once it splits into two that are.
 *
 * Along an axis that wraps, every brick wraps too. Its pieces then reach into the next brick, which must be a
 * copy of it. */
#include "cover/geometry.h"
#include "engines/schedule.h"
#include "engines/tile/refute.h"
#include "engines/tile/task.h"
#include "runtime/heap.h"
#include "runtime/numbers.h"
#include "solve/auto.h"
#include "solve/inner_run.h"

#include <internal/lattice.h>
#include <string.h>

enum {
  MOST_SIDE = 31, /* of a brick, in units */
  MOST_CELLS = 1024,
  CELLS_A_ROUND = 64, /* small bricks are the cheapest to tile and the most use, so larger ones join later */
  FIRST_NODES = 256,
  NODE_DOUBLINGS = 2, /* in each round */
  MOST_ROUNDS = 24,
  WORK_A_BRICK = 20000, /* and for each of its cells, once to set up, and once for each node: */
  WORK_A_SET_UP_CELL = 2000,
  WORK_A_NODE_CELL = 16,
  WORK_A_BOX = 16,
};

typedef struct {
  int32_t sides[TB_AXES]; /* in units */
} box;

typedef enum { UNDECIDED, HOPELESS, BRICK, SPLIT } box_state;

typedef struct {
  uint8_t state;
  uint8_t axis, length; /* of the first part of a split */
} box_plan;

typedef struct brick {
  box size;
  struct brick *next;
  int32_t count;
  tb_placement placements[];
} brick;

typedef struct {
  tb_task *task;
  const tb_lattice *lattice;
  tb_instance instance; /* of the brick at hand */
  box whole;
  int32_t step;              /* a shift by a multiple of this keeps the lattice */
  box_plan *plans;           /* for each box that fits in the whole */
  uint32_t lengths[TB_AXES]; /* bit n is set if some brick is n long */
  brick *bricks;
  int32_t area_step; /* the size of every piece is a multiple of this */
  int32_t round, volume;
  bool has_hope; /* some brick of this round is undecided */
  uint64_t random;
  tb_move *moves;
  int32_t move_count;
} bricklayer;

static int32_t volume_of(box size) {
  return size.sides[0] * size.sides[1] * size.sides[2];
}

static box with_side(box size, int32_t axis, int32_t side) {
  size.sides[axis] = side;
  return size;
}

static box_plan *plan_of(const bricklayer *self, box size) {
  int32_t row = (size.sides[0] - 1) * self->whole.sides[1] + size.sides[1] - 1;
  return &self->plans[row * self->whole.sides[2] + size.sides[2] - 1];
}

static bool is_tiled(const bricklayer *self, box size) {
  return plan_of(self, size)->state >= BRICK;
}

static bool wraps(const bricklayer *self, int32_t axis) {
  return self->instance.wrap >> axis & 1;
}

/* A board's cells lie on its lattice, so it is full if no cell differs from the one a step before. */
static bool is_full(const tb_grid *board, int32_t step) {
  for (int32_t i = 0; i < board->height * board->width; i++) {
    tb_point at = tb_grid_point(board, (tb_cell){i / board->width, i % board->width});
    tb_point first = {at.layer % step, at.row % step, at.col % step};
    if (board->cells[i] != board->cells[tb_grid_index(board, 0, first)])
      return false;
  }
  return true;
}

/* A tiling that covers the optional cells is as good as any. */
static void pose_bricks(bricklayer *self) {
  const tb_cover *cover = self->task->cover;
  const tb_instance *puzzle = cover->puzzle;
  self->instance = (tb_instance){.problem = TB_TILE,
                                 .board.cells = TB_NEW(cover->run, uint8_t, MOST_CELLS * self->step),
                                 .pieces = TB_NEW(cover->run, tb_piece, puzzle->piece_count),
                                 .piece_count = puzzle->piece_count,
                                 .reflect = puzzle->reflect,
                                 .no_rotate = puzzle->no_rotate,
                                 .lattice = puzzle->lattice,
                                 .wrap = puzzle->wrap};
  for (int32_t i = 0; i < puzzle->piece_count; i++) {
    bool is_used = cover->kinds[i].copies != 0;
    self->instance.pieces[i] =
        (tb_piece){.shape = puzzle->pieces[i].shape, .copies = is_used ? TB_UNLIMITED : 0};
    self->area_step = is_used ? tb_gcd(self->area_step, cover->kinds[i].size) : self->area_step;
  }
}

static void *start_bricks(tb_task *task) {
  const tb_instance *puzzle = task->cover->puzzle;
  if (!puzzle || task->cover->cell_count == 0 || !tb_tile_may_join(task))
    return NULL;
  const tb_lattice *lattice = tb_instance_lattice(puzzle);
  tb_point sides = tb_grid_sides(&puzzle->board);
  box whole = {{sides.layer, sides.row, sides.col / lattice->part_count}};
  int32_t step = lattice->is_chequered ? 2 : 1;
  tb_task_spend(task, WORK_A_BOX * (uint64_t)volume_of(whole));
  if (!is_full(&puzzle->board, step))
    return NULL;
  bricklayer *self = TB_NEW(task->run, bricklayer, 1);
  *self = (bricklayer){.task = task,
                       .lattice = lattice,
                       .whole = whole,
                       .step = step,
                       .random = task->salt,
                       .plans = TB_NEW(task->run, box_plan, volume_of(whole))};
  pose_bricks(self);
  return self->area_step > 0 && task->cover->cell_count % self->area_step == 0 ? self : NULL;
}

/* Finding bricks. */

/* It is the corner of the whole board. Returns its cells. */
static int32_t cut_brick(bricklayer *self, box size) {
  const tb_grid *whole = &self->task->cover->puzzle->board;
  tb_grid *board = &self->instance.board;
  board->layers = whole->layers ? size.sides[0] : 0;
  board->height = size.sides[0] * size.sides[1];
  board->width = size.sides[2] * self->lattice->part_count;
  for (int32_t row = 0; row < board->height; row++) {
    int32_t first = tb_grid_index(whole, 0, tb_grid_point(board, (tb_cell){row, 0}));
    memcpy(board->cells + row * board->width, whole->cells + first, (size_t)board->width);
  }
  return tb_grid_count(board);
}

/* The board is not turned, so that each orientation has the turn that it has in the whole. */
static void tile_a_brick(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  tb_task task = tb_task_new(run, tb_cover_new(run, instance, 0, true));
  if (!tb_refute_by_dead_cell(task.cover))
    tb_run_alone(&task, &tb_dlx_engine);
}

static bool keep_brick(bricklayer *self, box size, const tb_findings *found) {
  size_t bytes = (size_t)found->witness_count * sizeof *found->witness;
  brick *kept = tb_try_alloc(self->task->run, 1, sizeof *kept + bytes);
  if (!kept)
    return false;
  *kept = (brick){.size = size, .next = self->bricks, .count = found->witness_count};
  memcpy(kept->placements, found->witness, bytes);
  self->bricks = kept;
  for (int32_t axis = 0; axis < TB_AXES; axis++)
    self->lengths[axis] |= 1U << size.sides[axis];
  return true;
}

static void try_brick(bricklayer *self, box size) {
  int32_t cells = cut_brick(self, size);
  box_plan *plan = plan_of(self, size);
  if (cells == 0 || cells % self->area_step != 0)
    return;
  if (self->task->salt && tb_random_below(&self->random, 2)) { /* other bricks make other patterns */
    plan->state = HOPELESS;
    return;
  }
  int32_t rounds_in = TB_MAX(self->round - (cells - 1) / CELLS_A_ROUND, 0);
  tb_run *run = self->task->run;
  tb_request request = tb_request_within(run, (uint64_t)FIRST_NODES << NODE_DOUBLINGS * rounds_in, 0);
  tb_context inner = {.instance = &self->instance, .request = &request};
  tb_status status = tb_run_inside(run, &inner, tile_a_brick, 0);
  if (status == TB_NODE_LIMIT)
    self->has_hope = true;
  else
    plan->state = inner.found.has_witness && keep_brick(self, size, &inner.found) ? BRICK : HOPELESS;
  tb_findings_free(&inner.found);
  uint64_t work_a_cell = WORK_A_SET_UP_CELL + WORK_A_NODE_CELL * inner.run.nodes;
  tb_task_spend(self->task, WORK_A_BRICK + work_a_cell * (uint64_t)cells);
}

static bool could_be_brick(const bricklayer *self, box size) {
  for (int32_t axis = 0; axis < TB_AXES; axis++) {
    int32_t side = size.sides[axis], most = self->whole.sides[axis];
    if (side > TB_MIN(most, MOST_SIDE) || (side % self->step != 0 && most % self->step == 0))
      return false;
    if (wraps(self, axis) && (most % side != 0 || side % self->step != 0))
      return false;
  }
  return plan_of(self, size)->state == UNDECIDED;
}

static void try_bricks_of_volume(bricklayer *self) {
  for (int32_t layers = 1; layers <= MOST_SIDE; layers++)
    for (int32_t rows = 1; rows <= MOST_SIDE && self->volume % layers == 0; rows++) {
      box size = {{layers, rows, self->volume / layers / rows}};
      if (volume_of(size) == self->volume && could_be_brick(self, size))
        try_brick(self, size);
    }
  tb_task_spend(self->task, WORK_A_BOX * (uint64_t)MOST_SIDE);
}

/* Putting them together. */

static bool splits_at(const bricklayer *self, box size, int32_t axis, int32_t length) {
  int32_t side = size.sides[axis];
  if (length >= side || length % self->step != 0 || !is_tiled(self, with_side(size, axis, length)))
    return false;
  return wraps(self, axis) ? side % length == 0 : is_tiled(self, with_side(size, axis, side - length));
}

static void plan_split(bricklayer *self, box size) {
  for (int32_t axis = 0; axis < TB_AXES; axis++)
    for (uint32_t rest = self->lengths[axis]; rest && !is_tiled(self, size); rest &= rest - 1)
      if (splits_at(self, size, axis, __builtin_ctz(rest)))
        *plan_of(self, size) = (box_plan){SPLIT, (uint8_t)axis, (uint8_t)__builtin_ctz(rest)};
}

static void plan_splits(bricklayer *self) {
  const int32_t *most = self->whole.sides;
  for (int32_t layers = 1; layers <= most[0]; layers++)
    for (int32_t rows = 1; rows <= most[1]; rows++) {
      for (int32_t cols = 1; cols <= most[2]; cols++)
        plan_split(self, (box){{layers, rows, cols}});
      tb_task_spend(self->task, WORK_A_BOX * (uint64_t)most[2]);
    }
}

static void lay_brick(bricklayer *self, box size, box from) {
  const tb_cover *cover = self->task->cover;
  const brick *found = self->bricks;
  while (memcmp(&found->size, &size, sizeof size) != 0)
    found = found->next;
  const tb_grid *board = &cover->puzzle->board;
  tb_point shift = {from.sides[0], from.sides[1], from.sides[2] * self->lattice->part_count};
  for (int32_t i = 0; i < found->count; i++) {
    tb_placement laid = found->placements[i];
    tb_point corner = {laid.row / size.sides[1], laid.row % size.sides[1], laid.col};
    int32_t index = tb_grid_index(board, cover->puzzle->wrap, tb_point_plus(corner, shift));
    laid.row = index / board->width;
    laid.col = index % board->width;
    self->moves[self->move_count++] = tb_lattice_move(cover, laid);
  }
  tb_task_spend(self->task, WORK_A_BOX * (uint64_t)found->count * (uint64_t)cover->most_stencils);
}

/* It calls itself only for a part that is no longer than a brick, so it does not go deep. */
static void lay_box(bricklayer *self, box size, box from) {
  box_plan plan = *plan_of(self, size);
  while (plan.state == SPLIT) {
    lay_box(self, with_side(size, plan.axis, plan.length), from);
    from.sides[plan.axis] += plan.length;
    size.sides[plan.axis] -= plan.length;
    bool repeats = wraps(self, plan.axis) && size.sides[plan.axis] > plan.length;
    if (!repeats)
      plan = *plan_of(self, size);
  }
  lay_brick(self, size, from);
}

/* A salt shifts the pattern round the axes that wrap. */
static box first_corner(bricklayer *self) {
  box from = {{0}};
  for (int32_t axis = 0; axis < TB_AXES; axis++)
    if (self->task->salt && wraps(self, axis))
      from.sides[axis] = self->step * tb_random_below(&self->random, self->whole.sides[axis]);
  return from;
}

/* In units. No brick is more than half of the whole. */
static int32_t most_volume(const bricklayer *self, int32_t cells) {
  return TB_MIN(cells * self->step / self->lattice->part_count, volume_of(self->whole) / 2);
}

static tb_outcome resume_bricks(tb_task *task, void *state, uint64_t until) {
  bricklayer *self = state;
  while (task->work < until) {
    if (++self->volume > most_volume(self, TB_MIN(CELLS_A_ROUND * (self->round + 1), MOST_CELLS))) {
      bool has_larger = self->volume <= most_volume(self, MOST_CELLS);
      if (!(self->has_hope || has_larger) || ++self->round == MOST_ROUNDS)
        return TB_GAVE_UP;
      self->volume = 1;
      self->has_hope = false;
    }
    const brick *latest = self->bricks;
    try_bricks_of_volume(self);
    if (self->bricks == latest)
      continue;
    plan_splits(self);
    if (!is_tiled(self, self->whole))
      continue;
    self->moves = TB_NEW(task->run, tb_move, tb_most_moves(task->cover));
    lay_box(self, self->whole, first_corner(self));
    tb_tile_finish(task, self->moves, self->move_count);
  }
  return TB_UNFINISHED;
}

const tb_engine tb_tile_bricks_engine = {
    .name = "tile-bricks",
    .summary = "a large box on any lattice, or a torus, from tilings of small ones",
    .problems = 1 << TB_TILE,
    .needs = TB_NEEDS_NO_SIDE_ITEMS | TILE_NEEDS_UNLIMITED,
    .limits = "it takes a full box that is no plain square grid, and finds only tilings that split into "
              "smaller boxes",
    .start = start_bricks,
    .resume = resume_bricks,
};
