/* The board behind a cover, whether that is a plain square grid or any other. */
#ifndef TB_COVER_GEOMETRY_H
#define TB_COVER_GEOMETRY_H

#include "cover/grid.h"
#include "cover/lattice.h"

/* NULL for a cover without a board, of which only tb_blank_kind may be asked. */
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
  bool has_blanks = cover->puzzle && cover->kind_count > cover->puzzle->piece_count && cover->gap_kind < 0;
  return has_blanks ? cover->kind_count - 1 : -1;
}

/* False for a gap and for a blank. */
static inline bool tb_lays_a_piece(const tb_cover *cover, tb_move move) {
  return cover->stencils[move.stencil].kind < tb_puzzle_of(cover)->piece_count;
}

/* Points and steps are on the board as the cover has laid it out, which on a grid may be turned. */

static inline bool tb_is_within(tb_range range, int32_t coordinate) {
  return coordinate >= range.first && coordinate < range.end;
}

static inline int32_t tb_dot(tb_point a, tb_point b) {
  return a.layer * b.layer + a.row * b.row + a.col * b.col;
}

static inline tb_point tb_cell_point(const tb_cover *cover, int32_t cell) {
  if (!cover->layout)
    return cover->points[cell];
  tb_cell at = tb_cell_coordinates(cover, cell);
  return (tb_point){0, at.row, at.col};
}

static inline tb_point tb_neighbour(const tb_lattice *lattice, tb_point point, int32_t which) {
  return tb_point_plus(point, lattice->parts[tb_point_part(lattice, point)].neighbours[which]);
}

static inline tb_point tb_board_sides(const tb_cover *cover) {
  return tb_grid_sides(cover->layout ? &cover->layout->board : &cover->puzzle->board);
}

/* One orientation of a piece. Those of a kind come together. */
typedef struct tb_shape {
  int32_t kind, size;
  int32_t part;          /* of its first cell */
  const tb_cell *cells;  /* on a grid, */
  const tb_point *steps; /* and elsewhere */
} tb_shape;

static inline int32_t tb_shape_count(const tb_cover *cover) {
  int32_t count = cover->stencil_count;
  if (!cover->layout)
    tb_lattice_orientations(cover, &count);
  return count;
}

static inline tb_shape tb_shape_at(const tb_cover *cover, int32_t index) {
  if (cover->layout) {
    const tb_orientation *shape = &cover->layout->orientations[index];
    return (tb_shape){.kind = shape->piece, .size = shape->size, .cells = shape->cells};
  }
  int32_t count;
  const tb_turned_piece *shape = &tb_lattice_orientations(cover, &count)[index];
  int32_t part = tb_point_part(tb_instance_lattice(cover->puzzle), shape->first);
  return (tb_shape){.kind = shape->kind, .size = shape->size, .part = part, .steps = shape->steps};
}

/* From the shape's first cell to this one. */
static inline tb_point tb_shape_step(const tb_shape *shape, int32_t cell) {
  return shape->cells ? (tb_point){0, shape->cells[cell].row, shape->cells[cell].col} : shape->steps[cell];
}

#endif
