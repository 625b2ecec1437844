#include "generate/maze.h"
#include "generate/shapes.h"
#include "util/memory.h"

enum { BREADTH = WIDTH + 1, LOOPS, MULTIPLE };

static bool check(const int32_t *values, const tb_instance *prototype, fault *why) {
  (void)prototype;
  return values[BREADTH] <= LESSER(values[HEIGHT], values[WIDTH]) ||
         FAIL(why, "corridors of breadth %d do not fit a board of %dx%d", values[BREADTH], values[HEIGHT],
              values[WIDTH]);
}

static bool make(const int32_t *values, uint64_t *random, tb_instance *instance) {
  tb_grid *board = &instance->board;
  *board = new_grid(values[HEIGHT], values[WIDTH], 0);
  maze plan = {.board = board, .room = values[BREADTH], .door = values[BREADTH]};
  tb_cell rooms = carve_maze(&plan, random);
  for (int32_t row = 0; row < rooms.row; row++)
    for (int32_t col = 0; col < rooms.col; col++) {
      if (row > 0 && random_chance(random, values[LOOPS]))
        open_door(&plan, (tb_cell){row - 1, col}, (tb_cell){row, col});
      if (col > 0 && random_chance(random, values[LOOPS]))
        open_door(&plan, (tb_cell){row, col - 1}, (tb_cell){row, col});
    }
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
