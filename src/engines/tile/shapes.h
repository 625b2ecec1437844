/* A grid's board and pieces as bit strings. A cell's bit is margin + row * stride + col. The stride is odd,
 * so a bit's parity is its colour on a chessboard, and some blocked bits lie between the rows. */
#ifndef TB_ENGINES_TILE_SHAPES_H
#define TB_ENGINES_TILE_SHAPES_H

#include "engines/tile/task.h"

enum { TILE_GAP = -1 };

/* Some of the 64 bits from `offset` on, which is counted from a shape's anchor. */
typedef struct tile_mask {
  uint64_t bits;
  int32_t offset;
} tile_mask;

typedef struct tile_shape {
  int32_t stencil; /* or TILE_GAP */
  int32_t piece;
  int32_t opposite;       /* the shape that is its half turn, or -1 */
  const int32_t *offsets; /* rising, from 0 */
  int32_t balance;        /* its cells of the anchor's colour, less the others */
  /* Its cells are in the masks from `body` to `halo`. Those from `halo` to `end` have each cell outside it
   * once for each edge that the two share. */
  const tile_mask *body, *halo, *end;
} tile_shape;

/* A kind that may be laid, or the gap. */
typedef struct tile_piece {
  int32_t size, imbalance;
  tile_copies copies;
  tb_range shapes;
  /* Where a position counts its copies. An unlimited piece has a mask of 0. */
  int32_t counter_word, counter_shift;
  uint64_t counter_mask;
  int32_t perimeter, vertices, notches; /* a notch is a cell outside it with three or four edges on it */
} tile_piece;

typedef struct tile_shapes {
  tb_task *task;
  int32_t stride, margin, words;
  int32_t reach; /* no shape has an offset this large */
  tile_piece *pieces;
  int32_t piece_count;
  int32_t gap_piece; /* or -1 */
  tile_shape *list;
  int32_t count;
  int32_t counter_words;
  bool is_counted; /* every piece is limited */
} tile_shapes;

/* A shape, with its anchor on a bit. */
typedef struct tile_step {
  int32_t shape, anchor;
} tile_step;

static inline bool tb_tile_same_step(tile_step a, tile_step b) {
  return a.shape == b.shape && a.anchor == b.anchor;
}

/* The cover's number for the cell of a bit. */
static inline int32_t tb_tile_cell_of(const tile_shapes *shapes, int32_t bit) {
  int32_t row = (bit - shapes->margin) / shapes->stride, col = (bit - shapes->margin) % shapes->stride;
  return row * shapes->task->cover->stride + col;
}

static inline tb_move tb_tile_move_of(const tile_shapes *shapes, tile_step step) {
  return (tb_move){tb_tile_cell_of(shapes, step.anchor), shapes->list[step.shape].stencil};
}

/* The cover must be a grid. */
tile_shapes tb_tile_shapes(tb_task *task);

/* As tb_tile_finish. */
_Noreturn void tb_tile_finish_steps(const tile_shapes *shapes, const tile_step *steps, int32_t count);

#endif
