/* The library's own side of <tilebench/geometry.h>. Only tb_blank_kind takes a cover without a board. */
#ifndef TB_COVER_GEOMETRY_H
#define TB_COVER_GEOMETRY_H

#include "cover/grid.h"
#include "cover/lattice.h"

#include <tilebench/geometry.h>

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
  bool has_blanks = cover->puzzle && cover->kind_count > cover->puzzle->piece_count && cover->gap_kind < 0;
  return has_blanks ? cover->kind_count - 1 : -1;
}

/* False for a gap and for a blank. */
static inline bool tb_lays_a_piece(const tb_cover *cover, tb_move move) {
  return cover->stencils[move.stencil].kind < tb_puzzle_of(cover)->piece_count;
}

static inline bool tb_is_within(tb_range range, int32_t coordinate) {
  return coordinate >= range.first && coordinate < range.end;
}

static inline tb_point tb_cell_point(const tb_cover *cover, int32_t cell) {
  if (!cover->layout)
    return cover->points[cell];
  tb_cell at = tb_cell_coordinates(cover, cell);
  return (tb_point){0, at.row, at.col};
}

static inline tb_point tb_board_sides(const tb_cover *cover) {
  return tb_grid_sides(cover->layout ? &cover->layout->board : &cover->puzzle->board);
}

/* One of the lattice's neighbours of the cell, or TB_NO_CELL where the board has none. */
int32_t tb_cell_beside(const tb_cover *cover, int32_t cell, int32_t which);
/* Whether neighbours join the cells of each piece. */
bool tb_pieces_connected(const tb_cover *cover);

/* Whether it has two colours, and no neighbours have the same. */
bool tb_is_chessboard(const tb_lattice *lattice, tb_colouring colouring);
/* Of such stripes, or -1 if the lattice has none. */
int32_t tb_chessboard_direction(const tb_cover *cover);

#endif
