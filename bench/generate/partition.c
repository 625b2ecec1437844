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

typedef struct {
  const tb_grid *board;
  unsigned wrap;
  neighbourhood around;
  uint64_t *random;
  board_part *parts;
  int32_t *owners; /* by index in the board: that of its part */

  int32_t *waiting, waiting_count; /* the parts that have no place, the next one last */
  int32_t claimed_up_to;           /* along the snake */
  int64_t evictions_left;
} cutting;

static int32_t index_of(const cutting *state, tb_point point) {
  return tb_grid_index(state->board, state->wrap, point);
}

static int32_t owner_at(const cutting *state, tb_point point) {
  int32_t index = index_of(state, point);
  return index < 0 ? NO_CELL : state->owners[index];
}

static void claim(cutting *state, const board_part *part, int32_t owner) {
  for (int32_t i = 0; i < part->size; i++)
    state->owners[index_of(state, part->points[i])] = owner;
}

static tb_point point_on_snake(const tb_grid *board, int32_t place) {
  tb_point sides = tb_grid_sides(board), point = point_of_index(board, place);
  if (place / sides.col % 2)
    point.col = sides.col - 1 - point.col;
  if (point.layer % 2)
    point.row = sides.row - 1 - point.row;
  return point;
}

static int32_t place_on_snake(const cutting *state, tb_point point) {
  tb_point sides = tb_grid_sides(state->board);
  point = point_of_index(state->board, index_of(state, point));
  int32_t line = point.layer * sides.row + (point.layer % 2 ? sides.row - 1 - point.row : point.row);
  return line * sides.col + (line % 2 ? sides.col - 1 - point.col : point.col);
}

/* Of the unclaimed cells on the border, the one that comes first on the snake; or NULL. */
static const tb_point *first_unclaimed(const cutting *state, const tb_point *border, int32_t count) {
  const tb_point *first = NULL;
  for (const tb_point *each = border; each < border + count; each++)
    if (owner_at(state, *each) == UNCLAIMED &&
        (!first || place_on_snake(state, *each) < place_on_snake(state, *first)))
      first = each;
  return first;
}

static bool evict_a_neighbour(cutting *state, int32_t part, const tb_point *border, int32_t count) {
  int32_t evicted = UNCLAIMED, seen = 0;
  for (const tb_point *each = border; each < border + count; each++) {
    int32_t owner = owner_at(state, *each);
    if (owner >= 0 && owner != part && tb_random_below(state->random, ++seen) == 0)
      evicted = owner;
  }
  if (evicted == UNCLAIMED || state->evictions_left-- == 0)
    return false;
  const board_part *gone = &state->parts[evicted];
  claim(state, gone, UNCLAIMED);
  for (int32_t i = 0; i < gone->size; i++)
    state->claimed_up_to = LESSER(state->claimed_up_to, place_on_snake(state, gone->points[i]));
  state->waiting[state->waiting_count++] = evicted;
  return true;
}

static bool grow_along_snake(cutting *state, int32_t part) {
  while (owner_at(state, point_on_snake(state->board, state->claimed_up_to)) != UNCLAIMED)
    state->claimed_up_to++;
  tb_point border[LONGEST_BORDER];
  int32_t border_count = 0;
  border[border_count++] = point_on_snake(state->board, state->claimed_up_to);
  for (int32_t grown = 0; grown < state->parts[part].size;) {
    const tb_point *next = first_unclaimed(state, border, border_count);
    if (!next) {
      if (!evict_a_neighbour(state, part, border, border_count))
        return false;
      continue;
    }
    state->owners[index_of(state, *next)] = part;
    state->parts[part].points[grown++] = *next;
    for (int32_t side = 0; side < state->around.count; side++)
      border[border_count++] = neighbour_of(&state->around, *next, side);
  }
  return true;
}

static bool cut_along_snake(cutting *state, int32_t part_count) {
  for (int32_t i = 0; i < grid_size(state->board); i++)
    state->owners[i] = state->board->cells[i] ? UNCLAIMED : NO_CELL;
  for (int32_t part = part_count - 1; part >= 0; part--)
    state->waiting[state->waiting_count++] = part;
  while (state->waiting_count > 0)
    if (interrupt_signal() || !grow_along_snake(state, state->waiting[--state->waiting_count]))
      return false;
  return true;
}

/* Grows a part at random over unclaimed cells, into `points`. Fails if too few hang together with `start`. */
static bool regrow(cutting *state, int32_t part, tb_point start, tb_point *points) {
  tb_point border[LONGEST_BORDER];
  int32_t border_count = 0, grown = 0;
  border[border_count++] = start;
  while (grown < state->parts[part].size && border_count > 0) {
    int32_t chosen = tb_random_below(state->random, border_count);
    tb_point point = border[chosen];
    border[chosen] = border[--border_count];
    int32_t index = index_of(state, point);
    if (index < 0 || state->owners[index] != UNCLAIMED)
      continue;
    state->owners[index] = part;
    points[grown++] = point;
    for (int32_t side = 0; side < state->around.count; side++)
      border[border_count++] = neighbour_of(&state->around, point, side);
  }
  return grown == state->parts[part].size;
}

static tb_point draw_unclaimed(cutting *state, const board_part *one, const board_part *other) {
  for (;;) {
    int32_t index = tb_random_below(state->random, one->size + other->size);
    tb_point point = index < one->size ? one->points[index] : other->points[index - one->size];
    if (owner_at(state, point) == UNCLAIMED)
      return point;
  }
}

/* Joins a part with a neighbour, and cuts the two anew. They stay as they were if one would fall apart. */
static void recut(cutting *state, int32_t first) {
  board_part *one = &state->parts[first];
  tb_point own = one->points[tb_random_below(state->random, one->size)];
  int32_t side = tb_random_below(state->random, state->around.count);
  int32_t second = owner_at(state, neighbour_of(&state->around, own, side));
  if (second == NO_CELL || second == first)
    return;
  board_part *other = &state->parts[second];
  tb_point points[2][LARGEST_PART];
  claim(state, one, UNCLAIMED);
  claim(state, other, UNCLAIMED);
  if (regrow(state, first, draw_unclaimed(state, one, other), points[0]) &&
      regrow(state, second, draw_unclaimed(state, one, other), points[1])) {
    memcpy(one->points, points[0], one->size * sizeof(tb_point));
    memcpy(other->points, points[1], other->size * sizeof(tb_point));
  }
  claim(state, one, first);
  claim(state, other, second);
}

bool partition_board(const tb_instance *instance, board_part *parts, int32_t part_count, uint64_t *random) {
  cutting state = {.board = &instance->board,
                   .wrap = instance->wrap,
                   .around = neighbourhood_of(tb_instance_lattice(instance)),
                   .random = random,
                   .parts = parts,
                   .owners = NEW(int32_t, grid_size(&instance->board)),
                   .waiting = NEW(int32_t, part_count),
                   .evictions_left = SPARE_EVICTIONS + (int64_t)EVICTIONS_A_PART * part_count};
  bool is_cut = cut_along_snake(&state, part_count);
  for (int round = 0; is_cut && round < RECUTS_A_PART && !interrupt_signal(); round++)
    for (int32_t part = 0; part < part_count; part++)
      recut(&state, part);
  free(state.owners);
  free(state.waiting);
  return is_cut && !interrupt_signal();
}
