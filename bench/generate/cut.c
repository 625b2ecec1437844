/* A rectangle cut into a bag of pieces. The first cut follows a snake through the rows, which gives any sizes
 * that add up. Then neighbours are joined and cut anew, until nothing of the snake is left. */
#include "generate/shapes.h"
#include "util/interrupt.h"
#include "util/memory.h"

#include <stdlib.h>
#include <string.h>
#include <tilebench/puzzle.h>

enum { SMALLEST = WIDTH + 1, LARGEST, GAPS };
enum { MOST_CELLS = 100 /* of a piece */, RECUTS_A_PART = 100, UNCLAIMED = -1 };

/* A piece, or one cell of a gap. */
typedef struct {
  int32_t size;
  bool is_gap;
  tb_cell *cells;
} cut_part;

typedef struct {
  const tb_grid *board;
  uint64_t *random;
  cut_part *parts;
  int32_t part_count;
  tb_cell *cells;  /* of all parts */
  int32_t *owners; /* by cell: the index of its part */
} cutting;

static int32_t cells_to_cover(const int32_t *values) {
  int32_t area = values[HEIGHT] * values[WIDTH];
  return area - share_of(area, values[GAPS]);
}

static bool sizes_add_up_to(const int32_t *values, int32_t cells) {
  int32_t fewest_pieces = (cells + values[LARGEST] - 1) / values[LARGEST];
  return cells >= 0 && fewest_pieces * values[SMALLEST] <= cells;
}

static bool check(const int32_t *values, fault *why) {
  int32_t cells = cells_to_cover(values);
  if (values[SMALLEST] > values[LARGEST])
    return FAIL(why, "'smallest' is %d, which is above 'largest', %d", values[SMALLEST], values[LARGEST]);
  if (cells == 0)
    return FAIL(why, "the gaps leave no cell for a piece");
  if (cells / values[SMALLEST] > TB_MAX_KINDS)
    return FAIL(why, "%d cells could give more than the limit of %d pieces", cells, TB_MAX_KINDS);
  return sizes_add_up_to(values, cells) ||
         FAIL(why, "pieces of %d to %d cells cannot add up to %d", values[SMALLEST], values[LARGEST], cells);
}

static void draw_sizes(cutting *state, const int32_t *values) {
  for (int32_t left = cells_to_cover(values); left > 0;) {
    int32_t size = uniform_between(state->random, values[SMALLEST], values[LARGEST]);
    if (!sizes_add_up_to(values, left - size))
      continue;
    *APPEND(state->parts, state->part_count) = (cut_part){.size = size};
    left -= size;
  }
  for (int32_t i = cells_to_cover(values); i < values[HEIGHT] * values[WIDTH]; i++)
    *APPEND(state->parts, state->part_count) = (cut_part){.size = 1, .is_gap = true};
  for (int32_t i = state->part_count - 1; i > 0; i--) {
    int32_t other = tb_random_below(state->random, i + 1);
    cut_part kept = state->parts[i];
    state->parts[i] = state->parts[other];
    state->parts[other] = kept;
  }
}

static int32_t *owner_at(const cutting *state, tb_cell cell) {
  return &state->owners[cell.row * state->board->width + cell.col];
}

static void claim_cells(cutting *state, const cut_part *part, int32_t owner) {
  for (int32_t i = 0; i < part->size; i++)
    *owner_at(state, part->cells[i]) = owner;
}

static void cut_along_snake(cutting *state) {
  int32_t width = state->board->width;
  for (int32_t i = 0; i < state->board->height * width; i++) {
    int32_t row = i / width, col = i % width;
    state->cells[i] = (tb_cell){row, row % 2 ? width - 1 - col : col};
  }
  tb_cell *next = state->cells;
  for (int32_t i = 0; i < state->part_count; i++) {
    state->parts[i].cells = next;
    claim_cells(state, &state->parts[i], i);
    next += state->parts[i].size;
  }
}

/* Grows a part at random over unclaimed cells, into `cells`. Fails if too few hang together with `start`. */
static bool regrow(cutting *state, int32_t part, tb_cell start, tb_cell *cells) {
  tb_cell border[SIDES * MOST_CELLS + 1];
  int32_t border_count = 0, grown = 0;
  border[border_count++] = start;
  while (grown < state->parts[part].size && border_count > 0) {
    int32_t chosen = tb_random_below(state->random, border_count);
    tb_cell cell = border[chosen];
    border[chosen] = border[--border_count];
    if (!is_inside(state->board, cell.row, cell.col) || *owner_at(state, cell) != UNCLAIMED)
      continue;
    *owner_at(state, cell) = part;
    cells[grown++] = cell;
    for (int side = 0; side < SIDES; side++)
      border[border_count++] = cell_beside(cell, side);
  }
  return grown == state->parts[part].size;
}

static tb_cell draw_unclaimed(cutting *state, const cut_part *one, const cut_part *other) {
  for (;;) {
    int32_t index = tb_random_below(state->random, one->size + other->size);
    tb_cell cell = index < one->size ? one->cells[index] : other->cells[index - one->size];
    if (*owner_at(state, cell) == UNCLAIMED)
      return cell;
  }
}

/* Joins a part with a neighbour, and cuts the two anew. They stay as they were if one would fall apart. */
static void recut(cutting *state, int32_t first) {
  cut_part *one = &state->parts[first];
  tb_cell own = one->cells[tb_random_below(state->random, one->size)];
  tb_cell beside = cell_beside(own, tb_random_below(state->random, SIDES));
  if (!is_inside(state->board, beside.row, beside.col) || *owner_at(state, beside) == first)
    return;
  int32_t second = *owner_at(state, beside);
  cut_part *other = &state->parts[second];
  tb_cell cells[2][MOST_CELLS];
  claim_cells(state, one, UNCLAIMED);
  claim_cells(state, other, UNCLAIMED);
  if (regrow(state, first, draw_unclaimed(state, one, other), cells[0]) &&
      regrow(state, second, draw_unclaimed(state, one, other), cells[1])) {
    memcpy(one->cells, cells[0], one->size * sizeof(tb_cell));
    memcpy(other->cells, cells[1], other->size * sizeof(tb_cell));
  }
  claim_cells(state, one, first);
  claim_cells(state, other, second);
}

static int compare_shapes(const void *left, const void *right) {
  return compare_grids(left, right);
}

/* The least of the part's allowed turns, so that equal pieces are equal grids, and none shows how it lay. */
static tb_grid shape_of(const cut_part *part, const tb_instance *instance) {
  tb_cell corner = part->cells[0];
  for (int32_t i = 1; i < part->size; i++)
    corner = (tb_cell){LESSER(corner.row, part->cells[i].row), LESSER(corner.col, part->cells[i].col)};
  tb_grid canvas = new_grid(part->size, part->size, 0), least = {0};
  for (int32_t i = 0; i < part->size; i++)
    *cell_at(&canvas, part->cells[i].row - corner.row, part->cells[i].col - corner.col) = 1;
  for (int32_t turn = 0; turn < TB_TURNS; turn++) {
    if (!tb_instance_allows_turn(instance, turn))
      continue;
    tb_grid turned;
    must_allocate(tb_grid_turn(&canvas, turn, &turned));
    bool is_less = !least.cells || compare_grids(&turned, &least) < 0;
    tb_grid_free(is_less ? &least : &turned);
    if (is_less)
      least = turned;
  }
  tb_grid_free(&canvas);
  return least;
}

static void add_pieces(const cutting *state, tb_instance *instance) {
  tb_grid *shapes = NEW(tb_grid, state->part_count);
  int32_t count = 0;
  for (int32_t i = 0; i < state->part_count; i++)
    if (!state->parts[i].is_gap)
      shapes[count++] = shape_of(&state->parts[i], instance);
  qsort(shapes, count, sizeof *shapes, compare_shapes);
  for (int32_t i = 0; i < count; i++) {
    if (i == 0 || compare_grids(&shapes[i - 1], &shapes[i]) != 0)
      must_allocate(tb_instance_add_piece(instance, &shapes[i], 0));
    instance->pieces[instance->piece_count - 1].copies++;
  }
  for (int32_t i = 0; i < count; i++)
    tb_grid_free(&shapes[i]);
  free(shapes);
}

static bool make(const int32_t *values, uint64_t *random, tb_instance *instance) {
  int32_t area = values[HEIGHT] * values[WIDTH];
  instance->board = new_grid(values[HEIGHT], values[WIDTH], 1);
  cutting state = {
      .board = &instance->board, .random = random, .cells = NEW(tb_cell, area), .owners = NEW(int32_t, area)};
  draw_sizes(&state, values);
  cut_along_snake(&state);
  for (int round = 0; round < RECUTS_A_PART && !interrupt_signal(); round++)
    for (int32_t part = 0; part < state.part_count; part++)
      recut(&state, part);
  add_pieces(&state, instance);
  if (cells_to_cover(values) < area && tb_problem_at(instance->problem)->is_exact_cover)
    must_allocate(tb_instance_set_gaps(instance, true));
  free(state.parts);
  free(state.cells);
  free(state.owners);
  return !interrupt_signal();
}

const generator CUT_GENERATOR = {
    .name = "cut",
    .summary =
        "A rectangle, and the bag of pieces that it was cut into, so that all of them are known to fit.",
    .makes_boards = true,
    .is_random = true,
    .makes_pieces = true,
    .parameters = {SIDE_PARAMETERS,
                   {.name = "smallest",
                    .summary = "cells of a piece, at least",
                    .least = 1,
                    .most = MOST_CELLS,
                    .usual = 4},
                   {.name = "largest",
                    .summary = "cells of a piece, at most",
                    .least = 1,
                    .most = MOST_CELLS,
                    .usual = 6},
                   {.name = "gaps",
                    .summary = "the share of cells that stay empty",
                    .least = 0,
                    .most = CERTAIN,
                    .usual = 0}},
    .check = check,
    .make = make,
};
