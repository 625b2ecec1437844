/* Herding. Once gaps are few, the broom would carry each a long way before it met another. So a gap is drawn
 * at random as the goal, and its nearest neighbours are driven to it, the farthest first. */
#include "cover/grid.h"
#include "engines/pack/gaps.h"
#include "engines/pack/windows.h"

#include <math.h>
#include <stdlib.h>

enum {
  MOST_STRAYS = 64,
  MOST_WINDOWS = 1 << 10,           /* for one herd, whose gaps might wander to and fro for ever */
  BEHIND_PARTS = 4,                 /* a window reaches up to 1/N of its narrow side further back */
  LEEWAY = 2 * PACK_DISTANCE_PARTS, /* a gap that falls further behind the herd is left there */
};

typedef struct pack_stray {
  int32_t cell;
  int32_t distance; /* from the goal */
  int32_t level;    /* of its next window */
} pack_stray;

typedef struct pack_herd {
  pack_board *board;
  pack_part *part;
  pack_stray strays[MOST_STRAYS]; /* the nearest first */
  int32_t count;
} pack_herd;

static tb_cell way_to_goal(const pack_board *board, int32_t cell) {
  tb_cell at = tb_cell_coordinates(board->cover, cell), goal = tb_cell_coordinates(board->cover, board->goal);
  return (tb_cell){.row = goal.row - at.row, .col = goal.col - at.col};
}

static int32_t distance_from_goal(const pack_board *board, int32_t cell) {
  tb_cell way = way_to_goal(board, cell);
  return (int32_t)(PACK_DISTANCE_PARTS * sqrt((double)way.row * way.row + (double)way.col * way.col));
}

/* The herd keeps the nearest `room` of its strays. */
static void admit(pack_herd *herd, int32_t cell, int32_t level, int32_t room) {
  pack_stray stray = {.cell = cell, .distance = distance_from_goal(herd->board, cell), .level = level};
  if (herd->count == room && herd->strays[room - 1].distance <= stray.distance)
    return;
  herd->count = TB_MIN(herd->count + 1, room);
  int32_t at = herd->count - 1;
  for (; at > 0 && herd->strays[at - 1].distance > stray.distance; at--)
    herd->strays[at] = herd->strays[at - 1];
  herd->strays[at] = stray;
}

/* One side of a window, on a board that ends at `limit`. */
static tb_range side_round(pack_board *board, int32_t middle, int32_t length, int32_t limit) {
  int32_t first = middle - length / 2 + tb_pack_random_below(board, 3) - 1;
  first = TB_MAX(TB_MIN(first, limit - length), 0);
  return (tb_range){first, TB_MIN(first + length, limit)};
}

/* It lies along the way to the goal, with the stray a little over a piece's length from its back. */
static pack_window window_toward_goal(pack_board *board, pack_stray stray) {
  const tb_grid *grid = &board->cover->layout->board;
  tb_cell at = tb_cell_coordinates(board->cover, stray.cell), way = way_to_goal(board, stray.cell);
  pack_window_size size = tb_pack_window_size(board, stray.level);
  bool is_tall = abs(way.row) > abs(way.col);
  int32_t height = is_tall ? size.wide : size.narrow, width = is_tall ? size.narrow : size.wide;
  int32_t behind = tb_pack_longest_side(board) + tb_pack_random_below(board, size.narrow / BEHIND_PARTS + 1);
  int32_t steps = TB_MAX(TB_MAX(abs(way.row), abs(way.col)), 1);
  int32_t down = way.row * TB_MIN(TB_MAX(height / 2 - behind, 0), steps) / steps;
  int32_t across = way.col * TB_MIN(TB_MAX(width / 2 - behind, 0), steps) / steps;
  tb_range rows = side_round(board, at.row + down, height, grid->height);
  tb_range cols = side_round(board, at.col + across, width, grid->width);
  return (pack_window){.top = rows.first, .left = cols.first, .bottom = rows.end, .right = cols.end};
}

static int64_t total_distance(const pack_board *board, const pack_part *gaps) {
  int64_t sum = 0;
  for (int32_t i = 0; i < gaps->count; i++)
    sum += distance_from_goal(board, gaps->cells[i]);
  return sum;
}

static void dismiss(pack_herd *herd, const pack_part *gaps) {
  int32_t kept = 0;
  for (int32_t i = 0; i < herd->count; i++) {
    int32_t at = tb_pack_first_from(gaps, herd->strays[i].cell);
    if (at == gaps->count || gaps->cells[at] != herd->strays[i].cell)
      herd->strays[kept++] = herd->strays[i];
  }
  herd->count = kept;
}

/* Gaps that come no nearer get a window of a higher level, and past the top one are left where they are. */
static void drive_farthest(pack_herd *herd, int32_t top_level) {
  pack_board *board = herd->board;
  pack_stray stray = herd->strays[--herd->count];
  pack_window window = window_toward_goal(board, stray);
  pack_arena arena = {.board = board};
  pack_part cells = tb_pack_cells_in(&arena, herd->part, window);
  pack_part before = tb_pack_list_gaps(&arena, &cells);
  tb_pack_sweep_window(board, herd->part, window, tb_pack_effort(stray.level));
  pack_part after = tb_pack_list_gaps(&arena, &cells);
  bool came_nearer = total_distance(board, &after) < total_distance(board, &before);
  int32_t level = came_nearer ? stray.level / 2 : stray.level + stray.level / 2 + 1;
  dismiss(herd, &before);
  for (int32_t i = 0; i < after.count && level <= top_level; i++)
    if (distance_from_goal(board, after.cells[i]) <= stray.distance + LEEWAY)
      admit(herd, after.cells[i], level, MOST_STRAYS);
  tb_pack_release(&arena);
}

/* Those that are not known to be waste. */
static pack_part list_loose_gaps(pack_arena *arena, const pack_part *part) {
  const bool *passed_over = arena->board->passed_over;
  pack_part gaps = tb_pack_list_gaps(arena, part);
  int32_t kept = 0;
  for (int32_t i = 0; i < gaps.count; i++)
    if (!passed_over || !passed_over[gaps.cells[i]])
      gaps.cells[kept++] = gaps.cells[i];
  gaps.count = kept;
  return gaps;
}

/* Enough gaps for one piece may be of the wrong colours, so it takes up to twice as many. */
int32_t tb_pack_herd(pack_board *board, pack_part *part, int32_t top_level) {
  pack_herd herd = {.board = board, .part = part};
  int32_t size = board->kinds[0].size;
  int32_t drawn = size + tb_pack_random_below(board, size + 1), wanted = TB_MIN(drawn, MOST_STRAYS);
  pack_arena arena = {.board = board};
  pack_part gaps = list_loose_gaps(&arena, part);
  if (gaps.count > 0)
    board->goal = gaps.cells[tb_pack_random_below(board, gaps.count)];
  for (int32_t i = 0; i < gaps.count; i++)
    admit(&herd, gaps.cells[i], 0, wanted);
  tb_pack_release(&arena);
  uint64_t last_window = board->windows + MOST_WINDOWS;
  for (int64_t worth = part->worth; herd.count > 0 && part->worth == worth && board->windows < last_window;)
    drive_farthest(&herd, top_level);
  return wanted;
}
