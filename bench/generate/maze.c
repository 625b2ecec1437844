#include "generate/maze.h"

#include "generate/shapes.h"
#include "util/memory.h"

#include <stdlib.h>

void open_door(const maze *plan, tb_cell a, tb_cell b) {
  int32_t pitch = plan->room + 1, margin = (plan->room - plan->door) / 2;
  int32_t top = LESSER(a.row, b.row) * pitch, left = LESSER(a.col, b.col) * pitch;
  if (a.row == b.row)
    fill_box(plan->board, top + margin, left + plan->room, plan->door, 1, 1);
  else
    fill_box(plan->board, top + plan->room, left + margin, 1, plan->door, 1);
}

/* A depth-first walk, which reaches every room by exactly one way. */
static void walk_rooms(const maze *plan, tb_grid *visited, uint64_t *random) {
  tb_cell *path = NEW(tb_cell, (size_t)visited->height * visited->width);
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
    open_door(plan, room, next);
  }
  free(path);
}

tb_cell carve_maze(const maze *plan, uint64_t *random) {
  int32_t pitch = plan->room + 1;
  tb_cell rooms = {(plan->board->height + 1) / pitch, (plan->board->width + 1) / pitch};
  for (int32_t row = 0; row < rooms.row; row++)
    for (int32_t col = 0; col < rooms.col; col++)
      fill_box(plan->board, row * pitch, col * pitch, plan->room, plan->room, 1);
  tb_grid visited = new_grid(rooms.row, rooms.col, 0);
  walk_rooms(plan, &visited, random);
  tb_grid_free(&visited);
  return rooms;
}
