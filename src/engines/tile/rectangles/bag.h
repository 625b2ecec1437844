/* Rectangles and the box that they must go into. The box is filled from its floor, at y = 0, upwards. */
#ifndef TB_ENGINES_TILE_RECTANGLES_BAG_H
#define TB_ENGINES_TILE_RECTANGLES_BAG_H

#include "cover/cover.h"
#include "runtime/numbers.h"

enum { RECT_MOST_KINDS = 128 };

typedef enum { RECT_ACROSS, RECT_UP, RECT_AXES } rect_axis;

typedef struct {
  int32_t sides[RECT_AXES];
  int32_t area;
  int32_t least, most; /* copies. They differ only where no gap may stay. */
  int32_t index;       /* among the cover's kinds */
  bool turns;          /* it is no square, and may lie either way */
} rect_kind;

typedef struct {
  int32_t sides[RECT_AXES];
  int32_t units[RECT_AXES]; /* the sides of most pieces are multiples of these */
  int32_t gaps;             /* the cells that stay empty; negative if there can be no tiling */
  bool is_transposed;       /* x counts the board's rows, and y its columns */
  int32_t most_pieces;      /* that the box has the area for */
  int32_t kind_count;
  rect_kind kinds[RECT_MOST_KINDS]; /* the largest first */
} rect_bag;

typedef struct {
  int32_t kind, x, y, width, height;
} rect_piece;

/* False unless the pieces are rectangles, of not too many kinds. The box is that round the board, less the
 * margin that stays empty when all pieces are pushed into a corner. */
bool tb_rect_read_bag(const tb_cover *cover, rect_bag *bag);
void tb_rect_transpose(rect_bag *bag);
/* Whether transposing changes nothing. */
bool tb_rect_is_symmetric(const rect_bag *bag);
/* The move that lays a piece on the cover. */
tb_move tb_rect_move(const tb_cover *cover, const rect_bag *bag, rect_piece piece);

static inline int32_t tb_rect_box_area(const rect_bag *bag) {
  return bag->sides[RECT_ACROSS] * bag->sides[RECT_UP];
}

/* The side along an axis when the piece is turned, if it may be. */
static inline int32_t tb_rect_turned_side(const rect_kind *kind, rect_axis axis) {
  return kind->sides[kind->turns ? !axis : axis];
}

static inline int32_t tb_rect_shortest_side(const rect_kind *kind, rect_axis axis) {
  return TB_MIN(kind->sides[axis], tb_rect_turned_side(kind, axis));
}

#endif
