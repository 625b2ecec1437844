#include "generate/shapes.h"
#include "util/memory.h"

#include <stdlib.h>

enum { BREADTH = WIDTH + 1, LOOPS, MULTIPLE };

static bool check(const int32_t *values, const tb_instance *prototype, fault *why) {
  (void)prototype;
  return values[BREADTH] <= LESSER(values[HEIGHT], values[WIDTH]) ||
         FAIL(why, "corridors of breadth %d do not fit a board of %dx%d", values[BREADTH], values[HEIGHT],
              values[WIDTH]);
}

/* Rooms are squares of the corridors' breadth, one cell apart. This clears two of them and what lies between.
 */
static void join(tb_grid *board, int32_t breadth, tb_cell a, tb_cell b) {
  int32_t pitch = breadth + 1;
  fill_box(board, LESSER(a.row, b.row) * pitch, LESSER(a.col, b.col) * pitch,
           breadth + abs(a.row - b.row) * pitch, breadth + abs(a.col - b.col) * pitch, 1);
}

/* A depth-first walk, which reaches every room by exactly one way. */
static void carve_maze(tb_grid *board, int32_t breadth, tb_grid *visited, uint64_t *random) {
  tb_cell *path = NEW(tb_cell, (size_t)visited->height * visited->width);
  join(board, breadth, path[0], path[0]);
  visited->cells[0] = 1;
  for (int32_t length = 1; length > 0;) {
    tb_cell room = path[length - 1], open[4];
    const tb_cell beside[] = {{room.row - 1, room.col},
                              {room.row, room.col - 1},
                              {room.row, room.col + 1},
                              {room.row + 1, room.col}};
    int32_t open_count = 0;
    for (size_t i = 0; i < COUNT_OF(beside); i++)
      if (is_inside(visited, beside[i].row, beside[i].col) &&
          !*cell_at(visited, beside[i].row, beside[i].col))
        open[open_count++] = beside[i];
    if (open_count == 0) {
      length--;
      continue;
    }
    tb_cell next = path[length++] = open[tb_random_below(random, open_count)];
    *cell_at(visited, next.row, next.col) = 1;
    join(board, breadth, room, next);
  }
  free(path);
}

static bool make(const int32_t *values, uint64_t *random, tb_instance *instance) {
  int32_t breadth = values[BREADTH];
  tb_grid *board = &instance->board;
  *board = new_grid(values[HEIGHT], values[WIDTH], 0);
  tb_grid rooms = new_grid((board->height + 1) / (breadth + 1), (board->width + 1) / (breadth + 1), 0);
  carve_maze(board, breadth, &rooms, random);
  for (int32_t row = 0; row < rooms.height; row++)
    for (int32_t col = 0; col < rooms.width; col++) {
      if (row > 0 && random_chance(random, values[LOOPS]))
        join(board, breadth, (tb_cell){row - 1, col}, (tb_cell){row, col});
      if (col > 0 && random_chance(random, values[LOOPS]))
        join(board, breadth, (tb_cell){row, col - 1}, (tb_cell){row, col});
    }
  tb_grid_free(&rooms);
  block_to_multiple(board, values[MULTIPLE], random);
  return true;
}

const generator CORRIDORS_GENERATOR = {
    .name = "corridors",
    .summary = "A connected maze, with walls one cell thick.",
    .makes_boards = true,
    .is_random = true,
    .parameters =
        {SIDE_PARAMETERS,
         {.name = "breadth", .summary = "of a corridor", .least = 1, .most = TB_MAX_SIDE, .usual = 2},
         {.name = "loops",
          .summary = "the chance that a wall of the maze is opened too",
          .least = 0,
          .most = CERTAIN,
          .usual = CERTAIN / 10},
         MULTIPLE_PARAMETER},
    .check = check,
    .make = make,
};
