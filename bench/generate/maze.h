/* Square rooms in rows and columns, with walls one cell thick, and doors in some of those. */
#ifndef BENCH_GENERATE_MAZE_H
#define BENCH_GENERATE_MAZE_H

#include <tilebench/model.h>

typedef struct {
  tb_grid *board;     /* flat and blocked, with space for a room */
  int32_t room, door; /* a room's side, and a door's breadth, which is no greater */
} maze;

/* Clears the rooms, and doors that join them into a tree. Returns how many rows and columns of rooms fit. */
tb_cell carve_maze(const maze *plan, uint64_t *random);
/* Between two rooms that share a wall. */
void open_door(const maze *plan, tb_cell a, tb_cell b);

#endif
