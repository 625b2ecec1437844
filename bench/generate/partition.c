/* The first cut follows a snake through the rows and layers. Then neighbours are joined and cut anew, until
 * nothing of the snake is left.
 *
 * Where each cell of the snake touches the next, it gives any sizes that add up. Among triangles or balls a
 * part can be walled in. It then evicts a neighbour, which waits for another place. */
#include "generate/partition.h"

#include "generate/box.h"
#include "util/interrupt.h"
#include "util/memory.h"

#include <stdlib.h>
#include <string.h>

enum { RECUTS_A_PART = 100, EVICTIONS_A_PART = 50, SPARE_EVICTIONS = 5000 };
enum { UNCLAIMED = -1, NO_CELL = -2 };
enum { LONGEST_BORDER = TB_MOST_TOUCHING * LARGEST_PART + 1 };

/* A part while it is being cut. A cell is its index in the board, and the one past the last is the outside.
 */
typedef struct {
  int32_t size, *cells;
} patch;

typedef struct {
  const tb_grid *board;
  neighbourhood around;
  int32_t *neighbours; /* by cell and side, with room to read past the last */
  uint64_t *random;
  patch *parts;
  int32_t *owners; /* by cell: the index of its part */

  int32_t *waiting, waiting_count; /* the parts that have no place, the next one last */
  int32_t claimed_up_to;           /* along the snake */
  int64_t evictions_left;
} cutting;

static int32_t *list_neighbours(const tb_instance *instance, const neighbourhood *around) {
  locator on = locator_of(instance);
  int32_t outside = grid_size(on.board);
  int32_t *neighbours = NEW(int32_t, (size_t)outside * around->count + TB_MOST_TOUCHING);
  for (int32_t cell = 0; cell < outside; cell++)
    for (int32_t side = 0; side < around->count; side++) {
      int32_t beside = locate(&on, neighbour_of(around, point_of_index(on.board, cell), side));
      neighbours[cell * around->count + side] = beside < 0 ? outside : beside;
    }
  return neighbours;
}

static const int32_t *neighbours_of(const cutting *state, int32_t cell) {
  return state->neighbours + cell * state->around.count;
}

/* Returns the new length of the border. It copies more than it keeps, since a fixed size needs no call. */
static int32_t extend_border(const cutting *state, int32_t cell, int32_t *border, int32_t length) {
  memcpy(border + length, neighbours_of(state, cell), TB_MOST_TOUCHING * sizeof *border);
  return length + state->around.count;
}

static void claim(cutting *state, patch part, int32_t owner) {
  for (int32_t i = 0; i < part.size; i++)
    state->owners[part.cells[i]] = owner;
}

static int32_t cell_on_snake(const tb_grid *board, int32_t place) {
  tb_point sides = tb_grid_sides(board), point = point_of_index(board, place);
  if (place / sides.col % 2)
    point.col = sides.col - 1 - point.col;
  if (point.layer % 2)
    point.row = sides.row - 1 - point.row;
  return tb_grid_index(board, 0, point);
}

static int32_t place_on_snake(const tb_grid *board, int32_t cell) {
  tb_point sides = tb_grid_sides(board), point = point_of_index(board, cell);
  int32_t line = point.layer * sides.row + (point.layer % 2 ? sides.row - 1 - point.row : point.row);
  return line * sides.col + (line % 2 ? sides.col - 1 - point.col : point.col);
}

/* Of the unclaimed cells on the border, the one that comes first on the snake; or NO_CELL. */
static int32_t first_unclaimed(const cutting *state, const int32_t *border, int32_t length) {
  int32_t first = INT32_MAX;
  for (int32_t i = 0; i < length; i++)
    if (state->owners[border[i]] == UNCLAIMED)
      first = LESSER(first, place_on_snake(state->board, border[i]));
  return first == INT32_MAX ? NO_CELL : cell_on_snake(state->board, first);
}

static bool evict_a_neighbour(cutting *state, int32_t part, const int32_t *border, int32_t length) {
  int32_t evicted = UNCLAIMED, seen = 0;
  for (int32_t i = 0; i < length; i++) {
    int32_t owner = state->owners[border[i]];
    if (owner >= 0 && owner != part && tb_random_below(state->random, ++seen) == 0)
      evicted = owner;
  }
  if (evicted == UNCLAIMED || state->evictions_left-- == 0)
    return false;
  patch gone = state->parts[evicted];
  claim(state, gone, UNCLAIMED);
  for (int32_t i = 0; i < gone.size; i++)
    state->claimed_up_to = LESSER(state->claimed_up_to, place_on_snake(state->board, gone.cells[i]));
  state->waiting[state->waiting_count++] = evicted;
  return true;
}

static bool grow_along_snake(cutting *state, int32_t part) {
  while (state->owners[cell_on_snake(state->board, state->claimed_up_to)] != UNCLAIMED)
    state->claimed_up_to++;
  int32_t border[LONGEST_BORDER], length = 0;
  border[length++] = cell_on_snake(state->board, state->claimed_up_to);
  for (int32_t grown = 0; grown < state->parts[part].size;) {
    int32_t cell = first_unclaimed(state, border, length);
    if (cell == NO_CELL) {
      if (!evict_a_neighbour(state, part, border, length))
        return false;
      continue;
    }
    state->owners[cell] = part;
    state->parts[part].cells[grown++] = cell;
    length = extend_border(state, cell, border, length);
  }
  return true;
}

static bool cut_along_snake(cutting *state, int32_t part_count) {
  int32_t outside = grid_size(state->board);
  for (int32_t cell = 0; cell <= outside; cell++)
    state->owners[cell] = cell < outside && state->board->cells[cell] ? UNCLAIMED : NO_CELL;
  for (int32_t part = part_count - 1; part >= 0; part--)
    state->waiting[state->waiting_count++] = part;
  while (state->waiting_count > 0)
    if (interrupt_signal() || !grow_along_snake(state, state->waiting[--state->waiting_count]))
      return false;
  return true;
}

/* Grows a part at random over unclaimed cells, into `cells`. Fails if too few hang together with `start`. */
static bool regrow(cutting *state, int32_t part, int32_t start, int32_t *cells) {
  int32_t border[LONGEST_BORDER], length = 0, grown = 0, size = state->parts[part].size;
  border[length++] = start;
  while (grown < size && length > 0) {
    int32_t chosen = tb_random_below(state->random, length), cell = border[chosen];
    border[chosen] = border[--length];
    if (state->owners[cell] != UNCLAIMED)
      continue;
    state->owners[cell] = part;
    cells[grown++] = cell;
    length = extend_border(state, cell, border, length);
  }
  return grown == size;
}

static int32_t draw_unclaimed(cutting *state, patch one, patch other) {
  for (;;) {
    int32_t index = tb_random_below(state->random, one.size + other.size);
    int32_t cell = index < one.size ? one.cells[index] : other.cells[index - one.size];
    if (state->owners[cell] == UNCLAIMED)
      return cell;
  }
}

/* Joins a part with a neighbour, and cuts the two anew. They stay as they were if one would fall apart. */
static void recut(cutting *state, int32_t first) {
  patch one = state->parts[first];
  int32_t own = one.cells[tb_random_below(state->random, one.size)];
  int32_t side = tb_random_below(state->random, state->around.count);
  int32_t second = state->owners[neighbours_of(state, own)[side]];
  if (second == NO_CELL || second == first)
    return;
  patch other = state->parts[second];
  int32_t cells[2][LARGEST_PART];
  claim(state, one, UNCLAIMED);
  claim(state, other, UNCLAIMED);
  if (regrow(state, first, draw_unclaimed(state, one, other), cells[0]) &&
      regrow(state, second, draw_unclaimed(state, one, other), cells[1])) {
    memcpy(one.cells, cells[0], one.size * sizeof *one.cells);
    memcpy(other.cells, cells[1], other.size * sizeof *other.cells);
  } else {
    claim(state, one, first);
    claim(state, other, second);
  }
}

/* Takes a part off the board step by step, so that it hangs together even where it went round. */
static void unroll(cutting *state, int32_t part, tb_point *points) {
  int32_t *cells = state->parts[part].cells, count = 0;
  state->owners[cells[0]] = UNCLAIMED;
  points[count++] = point_of_index(state->board, cells[0]);
  for (int32_t i = 0; i < count; i++)
    for (int32_t side = 0; side < state->around.count; side++) {
      int32_t beside = neighbours_of(state, cells[i])[side];
      if (state->owners[beside] != part)
        continue;
      state->owners[beside] = UNCLAIMED;
      cells[count] = beside;
      points[count++] = neighbour_of(&state->around, points[i], side);
    }
}

bool partition_board(const tb_instance *instance, board_part *parts, int32_t part_count, uint64_t *random) {
  int32_t *cells = NEW(int32_t, grid_size(&instance->board));
  cutting state = {.board = &instance->board,
                   .around = neighbourhood_of(tb_instance_lattice(instance)),
                   .random = random,
                   .parts = NEW(patch, part_count),
                   .owners = NEW(int32_t, grid_size(&instance->board) + 1),
                   .waiting = NEW(int32_t, part_count),
                   .evictions_left = SPARE_EVICTIONS + (int64_t)EVICTIONS_A_PART * part_count};
  state.neighbours = list_neighbours(instance, &state.around);
  for (int32_t part = 0, first = 0; part < part_count; first += parts[part++].size)
    state.parts[part] = (patch){parts[part].size, cells + first};

  bool is_cut = cut_along_snake(&state, part_count);
  for (int round = 0; is_cut && round < RECUTS_A_PART && !interrupt_signal(); round++)
    for (int32_t part = 0; part < part_count; part++)
      recut(&state, part);
  for (int32_t part = 0; is_cut && part < part_count; part++)
    unroll(&state, part, parts[part].points);
  free(cells);
  free(state.neighbours);
  free(state.parts);
  free(state.owners);
  free(state.waiting);
  return is_cut && !interrupt_signal();
}
