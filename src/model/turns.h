/* Cropping and turning, without allocation. */
#ifndef TB_MODEL_TURNS_H
#define TB_MODEL_TURNS_H

#include <tilebench/model.h>

typedef struct tb_box {
  int32_t top, left, height, width;
} tb_box;

/* The least box round the set cells; 0 by 0 if there are none. */
tb_box tb_grid_box(const tb_grid *grid);

/* Writes the part of `grid` in `box`, turned, to box.height * box.width `cells`, and makes them a grid. */
void tb_turn_into(const tb_grid *grid, tb_box box, int32_t turn, uint8_t *cells, tb_grid *turned);

/* Where a cell of a height by width box lands. */
static inline tb_cell tb_turn_cell(tb_cell cell, int32_t height, int32_t width, int32_t turn) {
  int32_t col = turn >= 4 ? width - 1 - cell.col : cell.col;
  switch (turn % 4) {
  case 0:
    return (tb_cell){cell.row, col};
  case 1:
    return (tb_cell){col, height - 1 - cell.row};
  case 2:
    return (tb_cell){height - 1 - cell.row, width - 1 - col};
  default:
    return (tb_cell){width - 1 - col, cell.row};
  }
}

/* The one turn that equals `first` followed by `second`. A mirror reverses the quarter turns before it. */
static inline int32_t tb_turn_then(int32_t first, int32_t second) {
  int32_t quarters = second >= 4 ? second - first : second + first;
  return ((first ^ second) & 4) | (quarters & 3);
}

static inline int32_t tb_turn_inverse(int32_t turn) {
  return turn >= 4 ? turn : -turn & 3;
}

/* An order to sort by. */
int tb_grid_compare(const tb_grid *a, const tb_grid *b);

static inline bool tb_grid_equal(const tb_grid *a, const tb_grid *b) {
  return a->width == b->width && tb_grid_compare(a, b) == 0;
}

#endif
