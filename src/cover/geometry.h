/* The board behind a cover, whether that is a plain square grid or any other. */
#ifndef TB_COVER_GEOMETRY_H
#define TB_COVER_GEOMETRY_H

#include "cover/grid.h"

/* NULL for an exact cover, of which nothing below may be asked. */
static inline const tb_instance *tb_puzzle_of(const tb_cover *cover) {
  return cover->layout ? cover->layout->instance : cover->puzzle;
}

/* Its place in the grid of the puzzle's own board. */
static inline tb_cell tb_cell_on_board(const tb_cover *cover, int32_t cell) {
  if (cover->layout)
    return tb_layout_cell(cover->layout, tb_cell_coordinates(cover, cell));
  tb_point point = cover->points[cell];
  return (tb_cell){point.layer * tb_grid_sides(&cover->puzzle->board).row + point.row, point.col};
}

/* Its index in that grid's cells. */
static inline int32_t tb_index_on_board(const tb_cover *cover, int32_t cell) {
  tb_cell at = tb_cell_on_board(cover, cell);
  return at.row * tb_puzzle_of(cover)->board.width + at.col;
}

static inline bool tb_is_optional(const tb_cover *cover, int32_t cell) {
  const uint8_t *optional = tb_puzzle_of(cover)->optional.cells;
  return optional && optional[tb_index_on_board(cover, cell)];
}

/* The kind that lies on an optional cell which no piece covers, or -1. Where there are gaps, they do that. */
static inline int32_t tb_blank_kind(const tb_cover *cover) {
  int32_t last = tb_puzzle_of(cover)->piece_count;
  return cover->kind_count > last && cover->gap_kind != last ? last : -1;
}

#endif
