/* Boards grown from pieces: the free cells are those of the pieces laid, so one tiling is known. */
#include "generate/box.h"
#include "generate/shapes.h"
#include "util/interrupt.h"
#include "util/memory.h"

#include <stdlib.h>
#include <string.h>
#include <tilebench/puzzle.h>

enum { FILL = LAYERS + 1 };
enum { TRIES_AT_A_CELL = 24, FRESH_STARTS = 20 };

typedef struct {
  const tb_grid *shape;
  tb_point *turned[TB_MOST_TURNS]; /* its points, for the turns that have been drawn */
  int32_t size, left;              /* copies still to lay, or TB_UNLIMITED */
  int32_t owed;                    /* those of them that a tiling must have */
  int32_t kind, laid;              /* its index in the instance, and its copies on the board */
} piece_supply;

typedef struct {
  tb_instance *instance;
  locator on;
  neighbourhood around;
  uint64_t *random;
  piece_supply *supplies; /* those that may be drawn come first */
  int32_t drawable, covered;
  /* The cells beside those covered, by their index in the board. The oldest come first, which keeps the board
   * compact. */
  int32_t *queue, head, tail;
  bool *was_queued;
} planting;

/* A piece, turned and then shifted. */
typedef struct {
  int32_t piece;
  const tb_point *points;
  tb_point shift;
} attempt;

/* In the order of the shape's own cells, on which seeded instances depend. */
static const tb_point *turned_points(const tb_lattice *lattice, piece_supply *piece, int32_t turn) {
  if (!piece->turned[turn]) {
    tb_point *points = piece->turned[turn] = tb_grid_points(piece->shape, &piece->size);
    if (!points)
      out_of_memory();
    tb_turn map = tb_lattice_turn(lattice, turn);
    for (int32_t i = 0; i < piece->size; i++)
      points[i] = tb_turn_point(lattice, &map, points[i]);
  }
  return piece->turned[turn];
}

static tb_point landing(const attempt *tried, int32_t i) {
  return tb_point_plus(tried->points[i], tried->shift);
}

static bool is_open(const planting *state, tb_point point) {
  int32_t index = locate(&state->on, point);
  return index >= 0 && !state->on.board->cells[index];
}

static void set_cells(planting *state, const attempt *tried, int32_t count, bool is_covered) {
  for (int32_t i = 0; i < count; i++)
    state->on.board->cells[locate(&state->on, landing(tried, i))] = is_covered;
}

/* Round a board that wraps, a piece can be in its own way. So its cells are covered for a moment. */
static bool fits(planting *state, const attempt *tried) {
  int32_t size = state->supplies[tried->piece].size, landed = 0;
  if (part_of(&state->around, tried->shift) != 0)
    return false;
  for (; landed < size && is_open(state, landing(tried, landed)); landed++)
    if (state->on.wrap)
      state->on.board->cells[locate(&state->on, landing(tried, landed))] = 1;
  if (state->on.wrap)
    set_cells(state, tried, landed, false);
  return landed == size;
}

/* How many of its sides would touch a piece or the rim, or -1 if it does not fit. */
static int32_t count_contacts(planting *state, const attempt *tried) {
  if (!fits(state, tried))
    return -1;
  int32_t touching = 0;
  for (int32_t i = 0; i < state->supplies[tried->piece].size; i++)
    for (int32_t side = 0; side < state->around.count; side++)
      touching += !is_open(state, neighbour_of(&state->around, landing(tried, i), side));
  return touching;
}

static void enqueue(planting *state, tb_point point) {
  int32_t index = locate(&state->on, point);
  if (index < 0 || state->was_queued[index] || !tb_lattice_has_point(state->around.lattice, point))
    return;
  state->was_queued[index] = true;
  state->queue[state->tail++] = index;
}

static void swap_supplies(planting *state, int32_t a, int32_t b) {
  piece_supply kept = state->supplies[a];
  state->supplies[a] = state->supplies[b];
  state->supplies[b] = kept;
}

static void lay(planting *state, const attempt *chosen) {
  piece_supply *piece = &state->supplies[chosen->piece];
  set_cells(state, chosen, piece->size, true);
  for (int32_t i = 0; i < piece->size; i++)
    for (int32_t side = 0; side < state->around.count; side++)
      enqueue(state, neighbour_of(&state->around, landing(chosen, i), side));
  state->covered += piece->size;
  piece->laid++;
  if (piece->left != TB_UNLIMITED)
    piece->left--;
  bool is_paid = piece->owed == 1;
  piece->owed = GREATER(piece->owed - 1, 0);
  if (piece->left == 0 || is_paid)
    swap_supplies(state, chosen->piece, --state->drawable);
}

static void lay_best_at(planting *state, tb_point target, int32_t most_cells) {
  attempt best = {0};
  int32_t most_contacts = -1;
  for (int i = 0; i < TRIES_AT_A_CELL; i++) {
    attempt tried = {.piece = tb_random_below(state->random, state->drawable)};
    piece_supply *piece = &state->supplies[tried.piece];
    int32_t anchor = tb_random_below(state->random, piece->size);
    tried.points = turned_points(state->around.lattice, piece, draw_turn(state->instance, state->random));
    tried.shift = tb_point_minus(target, tried.points[anchor]);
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
  int32_t area = grid_size(board), smallest = INT32_MAX, swept = 0;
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
      enqueue(state, point_of_index(board, swept));
    if (state->head == state->tail)
      break;
    int32_t target = state->queue[state->head++];
    if (!board->cells[target])
      lay_best_at(state, point_of_index(board, target), most_cells);
  }
}

static tb_point middle_cell(const tb_instance *instance) {
  tb_point sides = tb_grid_sides(&instance->board), middle = {sides.layer / 2, sides.row / 2, sides.col / 2};
  if (!tb_lattice_has_point(tb_instance_lattice(instance), middle))
    middle.col--;
  return middle;
}

/* The board's set cells are in the way, and those that get covered join them. `laid` may be NULL. */
static bool plant_once(tb_instance *instance, int32_t most_cells, int32_t *laid, uint64_t *random) {
  int32_t area = grid_size(&instance->board);
  planting state = {.instance = instance,
                    .on = locator_of(instance),
                    .around = neighbourhood_of(tb_instance_lattice(instance)),
                    .random = random,
                    .supplies = NEW(piece_supply, instance->piece_count),
                    .queue = NEW(int32_t, area),
                    .was_queued = NEW(bool, area)};
  for (int32_t i = 0; i < instance->piece_count; i++) {
    state.supplies[i].kind = i;
    state.supplies[i].left = instance->pieces[i].copies;
    state.supplies[i].owed =
        tb_problem_at(instance->problem)->is_exact_cover ? tb_piece_least(instance, i) : 0;
    state.supplies[i].shape = &instance->pieces[i].shape;
    state.supplies[i].size = tb_grid_count(&instance->pieces[i].shape);
  }
  enqueue(&state, middle_cell(instance));
  grow(&state, true, area);
  bool laid_all = state.drawable == 0;
  if (laid_all)
    grow(&state, false, most_cells);
  for (int32_t i = 0; laid && i < instance->piece_count; i++)
    laid[state.supplies[i].kind] = state.supplies[i].laid;
  for (int32_t i = 0; i < instance->piece_count; i++)
    for (int32_t turn = 0; turn < TB_MOST_TURNS; turn++)
      free(state.supplies[i].turned[turn]);
  free(state.supplies);
  free(state.queue);
  free(state.was_queued);
  return laid_all;
}

bool plant_pieces(tb_instance *instance, int32_t most_cells, uint64_t *random) {
  for (int start = 0; start < FRESH_STARTS && !interrupt_signal(); start++) {
    memset(instance->board.cells, 0, (size_t)grid_size(&instance->board));
    if (plant_once(instance, most_cells, NULL, random))
      return !interrupt_signal();
  }
  return false;
}

void plant_within(tb_instance *instance, const tb_grid *outline, int32_t *laid, uint64_t *random) {
  tb_grid *board = &instance->board;
  for (int32_t i = 0; i < grid_size(board); i++)
    board->cells[i] = !outline->cells[i];
  plant_once(instance, grid_size(board), laid, random);
  for (int32_t i = 0; i < grid_size(board); i++)
    board->cells[i] &= outline->cells[i];
}

static bool owes_copies(const tb_instance *prototype) {
  for (int32_t i = 0; tb_problem_at(prototype->problem)->is_exact_cover && i < prototype->piece_count; i++)
    if (tb_piece_least(prototype, i) > 0)
      return true;
  return false;
}

static bool make(const int32_t *values, uint64_t *random, tb_instance *instance) {
  instance->board = new_full_box(tb_instance_lattice(instance), values);
  return plant_pieces(instance, share_of(tb_grid_count(&instance->board), values[FILL]), random);
}

const generator PLANTED_GENERATOR = {
    .name = "planted",
    .summary = "A board grown from the pieces themselves, so that a tiling is known to exist.",
    .makes_boards = true,
    .is_random = true,
    .parameters = {BOX_PARAMETERS,
                   {.name = "fill",
                    .summary = "the share of cells to cover at most; exact copies are always laid",
                    .least = 0,
                    .most = CERTAIN,
                    .usual = CERTAIN / 10 * 8}},
    .may_fail = owes_copies,
    .failure = "found no room for all copies of the pieces; give a larger board",
    .make = make,
};
