/* Boards grown from pieces: the free cells are those of the pieces laid, so one tiling is known. */
#include "generate/shapes.h"
#include "util/interrupt.h"
#include "util/memory.h"

#include <stdlib.h>
#include <tilebench/puzzle.h>

enum { FILL = WIDTH + 1 };
enum { TRIES_AT_A_CELL = 24, FRESH_STARTS = 20 };

typedef struct {
  tb_cell *cells;
  int32_t size, left; /* copies still to lay, or TB_UNLIMITED */
  int32_t owed;       /* those of them that a tiling must have */
} piece_supply;

typedef struct {
  tb_instance *instance;
  uint64_t *random;
  piece_supply *supplies; /* those that may be drawn come first */
  int32_t drawable, covered;
  tb_grid queued;
  tb_cell *queue; /* cells beside those covered, oldest first, which keeps the board compact */
  int32_t head, tail;
} planting;

/* A piece, turned about its cell `anchor`, which lands on `target`. */
typedef struct {
  int32_t piece, turn;
  tb_cell anchor, target;
} attempt;

static tb_cell landing(const planting *state, const attempt *tried, int32_t index) {
  tb_cell cell = state->supplies[tried->piece].cells[index];
  int32_t down = cell.row - tried->anchor.row,
          across = (cell.col - tried->anchor.col) * (tried->turn >= 4 ? -1 : 1);
  const tb_cell turned[] = {{down, across}, {across, -down}, {-down, -across}, {-across, down}};
  return (tb_cell){tried->target.row + turned[tried->turn % 4].row,
                   tried->target.col + turned[tried->turn % 4].col};
}

/* How many of its sides would touch a piece or the rim, or -1 if it does not fit. */
static int32_t count_contacts(const planting *state, const attempt *tried) {
  const tb_grid *board = &state->instance->board;
  int32_t touching = 0;
  for (int32_t i = 0; i < state->supplies[tried->piece].size; i++) {
    tb_cell cell = landing(state, tried, i);
    if (!is_inside(board, cell.row, cell.col) || *cell_at(board, cell.row, cell.col))
      return -1;
    for (int side = 0; side < SIDES; side++) {
      tb_cell beside = cell_beside(cell, side);
      touching += !is_inside(board, beside.row, beside.col) || *cell_at(board, beside.row, beside.col);
    }
  }
  return touching;
}

static void enqueue(planting *state, tb_cell cell) {
  if (!is_inside(&state->queued, cell.row, cell.col) || *cell_at(&state->queued, cell.row, cell.col))
    return;
  *cell_at(&state->queued, cell.row, cell.col) = 1;
  state->queue[state->tail++] = cell;
}

static void swap_supplies(planting *state, int32_t a, int32_t b) {
  piece_supply kept = state->supplies[a];
  state->supplies[a] = state->supplies[b];
  state->supplies[b] = kept;
}

static void lay(planting *state, const attempt *chosen) {
  piece_supply *piece = &state->supplies[chosen->piece];
  for (int32_t i = 0; i < piece->size; i++) {
    tb_cell cell = landing(state, chosen, i);
    *cell_at(&state->instance->board, cell.row, cell.col) = 1;
    for (int side = 0; side < SIDES; side++)
      enqueue(state, cell_beside(cell, side));
  }
  state->covered += piece->size;
  if (piece->left != TB_UNLIMITED)
    piece->left--;
  bool is_paid = piece->owed == 1;
  piece->owed = GREATER(piece->owed - 1, 0);
  if (piece->left == 0 || is_paid)
    swap_supplies(state, chosen->piece, --state->drawable);
}

static void lay_best_at(planting *state, tb_cell target, int32_t most_cells) {
  attempt best = {0};
  int32_t most_contacts = -1;
  for (int i = 0; i < TRIES_AT_A_CELL; i++) {
    attempt tried = {.piece = tb_random_below(state->random, state->drawable), .target = target};
    const piece_supply *piece = &state->supplies[tried.piece];
    tried.anchor = piece->cells[tb_random_below(state->random, piece->size)];
    do
      tried.turn = tb_random_below(state->random, TB_TURNS);
    while (!tb_instance_allows_turn(state->instance, tried.turn));
    int32_t contacts = state->covered + piece->size <= most_cells ? count_contacts(state, &tried) : -1;
    if (contacts > most_contacts) {
      best = tried;
      most_contacts = contacts;
    }
  }
  if (most_contacts >= 0)
    lay(state, &best);
}

/* Draws from the copies that are owed, or from the others, until they or the board run out. */
static void grow(planting *state, bool draws_owed, int32_t most_cells) {
  const tb_grid *board = &state->instance->board;
  int32_t area = board->height * board->width, smallest = INT32_MAX, swept = 0;
  state->drawable = 0;
  for (int32_t i = 0; i < state->instance->piece_count; i++) {
    const piece_supply *piece = &state->supplies[i];
    if (draws_owed ? piece->owed > 0 : piece->left != 0) {
      smallest = LESSER(smallest, piece->size);
      swap_supplies(state, i, state->drawable++);
    }
  }
  while (state->drawable > 0 && smallest <= most_cells - state->covered && !interrupt_signal()) {
    for (; state->head == state->tail && swept < area; swept++)
      enqueue(state, (tb_cell){swept / board->width, swept % board->width});
    if (state->head == state->tail)
      break;
    tb_cell target = state->queue[state->head++];
    if (!*cell_at(board, target.row, target.col))
      lay_best_at(state, target, most_cells);
  }
}

static bool plant_once(tb_instance *instance, int32_t most_cells, uint64_t *random) {
  tb_grid *board = &instance->board;
  int32_t area = board->height * board->width;
  planting state = {.instance = instance,
                    .random = random,
                    .supplies = NEW(piece_supply, instance->piece_count),
                    .queued = new_grid(board->height, board->width, 0),
                    .queue = NEW(tb_cell, area)};
  for (int32_t i = 0; i < instance->piece_count; i++) {
    state.supplies[i].left = instance->pieces[i].copies;
    state.supplies[i].owed =
        tb_problem_at(instance->problem)->is_exact_cover ? tb_piece_least(instance, i) : 0;
    state.supplies[i].cells =
        tb_placement_cells(instance, (tb_placement){.piece = i}, &state.supplies[i].size);
    must_allocate(state.supplies[i].cells != NULL);
  }
  fill_box(board, 0, 0, board->height, board->width, 0);
  enqueue(&state, (tb_cell){board->height / 2, board->width / 2});
  grow(&state, true, area);
  bool laid_all = state.drawable == 0;
  if (laid_all)
    grow(&state, false, most_cells);
  for (int32_t i = 0; i < instance->piece_count; i++)
    free(state.supplies[i].cells);
  free(state.supplies);
  free(state.queue);
  tb_grid_free(&state.queued);
  return laid_all;
}

bool plant_pieces(tb_instance *instance, int32_t most_cells, uint64_t *random) {
  for (int start = 0; start < FRESH_STARTS && !interrupt_signal(); start++)
    if (plant_once(instance, most_cells, random))
      return !interrupt_signal();
  return false;
}

static bool make(const int32_t *values, uint64_t *random, tb_instance *instance) {
  instance->board = new_grid(values[HEIGHT], values[WIDTH], 0);
  return plant_pieces(instance, share_of(values[HEIGHT] * values[WIDTH], values[FILL]), random);
}

const generator PLANTED_GENERATOR = {
    .name = "planted",
    .summary = "A board grown from the pieces themselves, so that a tiling is known to exist.",
    .makes_boards = true,
    .is_random = true,
    .places_pieces = true,
    .parameters = {SIDE_PARAMETERS,
                   {.name = "fill",
                    .summary = "the share of cells to cover at most; exact copies are always laid",
                    .least = 0,
                    .most = CERTAIN,
                    .usual = CERTAIN / 10 * 8}},
    .make = make,
};
