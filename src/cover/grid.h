/* The cover of a grid. This is the one place that turns pieces into placements. */
#ifndef TB_COVER_GRID_H
#define TB_COVER_GRID_H

#include "cover/cover.h"

typedef enum tb_grid_axis {
  TB_ALONG_ROWS,
  TB_ALONG_COLUMNS,
  TB_ALONG_DIAGONALS,     /* lines of equal row + col */
  TB_ALONG_ANTIDIAGONALS, /* lines of equal row - col */
  TB_GRID_AXES
} tb_grid_axis;

enum { TB_MOST_NEIGHBOURS = 4 };

/* tb_cover_new, for a puzzle. */
const tb_cover *tb_grid_cover(tb_run *run, const tb_instance *instance, int32_t turn, bool dedupe);

/* Whether it is a grid with no cell blocked. */
static inline bool tb_is_rectangle(const tb_cover *cover) {
  const tb_layout *layout = cover->layout;
  return layout && layout->free_cells == layout->board.height * layout->board.width;
}

/* The number of a cell of the layout's board, and the way back. */
static inline int32_t tb_cell_number(const tb_cover *cover, tb_cell cell) {
  return cell.row * cover->stride + cell.col;
}

static inline tb_cell tb_cell_coordinates(const tb_cover *cover, int32_t cell) {
  return (tb_cell){cell / cover->stride, cell % cover->stride};
}

/* The cell at these coordinates, or TB_NO_CELL where it is blocked or off the board. */
static inline int32_t tb_cell_at(const tb_cover *cover, int32_t row, int32_t col) {
  const tb_grid *board = &cover->layout->board;
  if (row < 0 || row >= board->height || col < 0 || col >= board->width)
    return TB_NO_CELL;
  int32_t cell = tb_cell_number(cover, (tb_cell){row, col});
  return cover->is_cell[cell] ? cell : TB_NO_CELL;
}

/* A cell, or a step between two, as an axis sees it. */
static inline tb_position tb_grid_position(int32_t axis, tb_cell cell) {
  switch (axis) {
  case TB_ALONG_ROWS:
    return (tb_position){cell.row, cell.col};
  case TB_ALONG_COLUMNS:
    return (tb_position){cell.col, cell.row};
  case TB_ALONG_DIAGONALS:
    return (tb_position){cell.row + cell.col, cell.row - cell.col};
  default:
    return (tb_position){cell.row - cell.col, cell.row + cell.col};
  }
}

/* Lists the cells that share an edge with this one, clockwise from the right, and returns how many. */
static inline int32_t tb_cell_neighbours(const tb_cover *cover, int32_t cell,
                                         int32_t found[TB_MOST_NEIGHBOURS]) {
  const tb_grid *board = &cover->layout->board;
  tb_cell at = tb_cell_coordinates(cover, cell);
  int32_t count = 0;
  if (at.col + 1 < board->width && cover->is_cell[cell + 1])
    found[count++] = cell + 1;
  if (at.row + 1 < board->height && cover->is_cell[cell + cover->stride])
    found[count++] = cell + cover->stride;
  if (at.col > 0 && cover->is_cell[cell - 1])
    found[count++] = cell - 1;
  if (at.row > 0 && cover->is_cell[cell - cover->stride])
    found[count++] = cell - cover->stride;
  return count;
}

/* How a stencil lies along an axis, which on a grid is the same at every anchor. */
typedef struct tb_stencil_reach {
  int32_t first_offset; /* of the cell that a sweep meets first */
  tb_position step;     /* from that cell to the one that it meets last */
} tb_stencil_reach;

tb_stencil_reach tb_grid_reach(const tb_cover *cover, int32_t axis, int32_t stencil);

/* Whether edges join the cells of each stencil. */
bool tb_grid_pieces_connected(const tb_cover *cover);

/* Frees the cells of the layout's board, if there is one, and leaves its size. A search that asks `is_cell`
 * saves a byte a cell. */
void tb_grid_drop_board(const tb_cover *cover);

#endif
