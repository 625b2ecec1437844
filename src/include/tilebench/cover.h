/* The cover: what a strategy sees of any instance with a board or with options. It has no coordinates.
 *
 * A solution is a set of options that uses each item a number of times within its range. The items are:
 *   cells       each used exactly once, or for pack at most once. Every option has one, so a search that
 *               branches on cells misses nothing.
 *   kinds       of piece. Every option is of one kind, which may have a limited number of copies.
 *   side items  whatever else an exact cover has: other ranges, and secondary items with their colours.
 * An exact cover's option that has no cell gets one of its own. A blank option covers that cell instead, when
 * the option is not chosen. An optional cell of a board has a blank too.
 *
 * A large board has too many options to list. So an option is a move: a stencil laid on an anchor, its lowest
 * cell. On a grid all cells share one stencil for each orientation, and the numbers between the rows are no
 * cells, so that a stencil cannot wrap round an edge. Elsewhere each cell has its own stencils.
 * tb_matrix_new lists it all, and that is the easier form to start with. */
#ifndef TILEBENCH_COVER_H
#define TILEBENCH_COVER_H

#include "exact_cover.h"
#include "strategy.h"

typedef struct tb_range {
  int32_t first, end;
} tb_range;

typedef struct tb_stencil {
  const int32_t *offsets; /* from the anchor to each cell: rising, and the first is 0 */
  int32_t size, kind, worth;
  int32_t more_copies; /* that a move uses after the first: 0, except in a quotient by a symmetry */
} tb_stencil;

typedef struct tb_move {
  int32_t anchor, stencil;
} tb_move;

typedef struct tb_cover tb_cover;

struct tb_cover {
  tb_run *run; /* it owns all that is here */
  int32_t cell_count;
  int32_t end;            /* every cell is a number below this */
  int32_t room;           /* the length of an array by cell, such that no stencil reaches past it */
  const uint8_t *is_cell; /* by number, up to `room` */

  const tb_kind *kinds; /* each is worth 1 or more */
  int32_t kind_count;
  bool has_copies;                /* whether any kind is limited */
  const int32_t *optional_copies; /* by kind: how many of its copies a tiling may leave over; NULL for none */
  int32_t gap_kind;               /* the unlimited single cell that stands for a gap, or -1 */

  const tb_item *side_items; /* options that give one the same colour use it once between them */
  int32_t side_item_count, colour_count;
  const tb_use *uses;      /* of side items */
  const tb_range *uses_of; /* by stencil: its own among those. NULL if there are no side items. */

  const tb_stencil *stencils; /* none is of a kind that has no copies; those of one anchor are by kind */
  int32_t stencil_count;
  const int32_t *first_stencil; /* by anchor, up to and including `end`; NULL if all cells share them all */
  int32_t most_stencils;        /* of one anchor */
  int32_t smallest_size, largest_size; /* of a stencil; 0 if there are none */
  int32_t most_more_copies;            /* of a stencil */

  /* Geometry is an extra: NULL unless the cover is a square grid. Cell (row, col) of the layout's board then
   * has the number row * stride + col, and stencil i is its orientation i. */
  const tb_layout *layout;
  int32_t stride;
  /* A board that is no plain square grid has these instead: the puzzle, and by cell its point on that
   * puzzle's board. Both are NULL for any other cover. */
  const tb_instance *puzzle;
  const tb_point *points;

  const struct tb_builder *builder; /* these two are the library's own */
  const tb_cover *whole;
};

/* For any instance but one of frame. `turn` and `dedupe` lay a puzzle out, as for tb_layout_new. */
TB_API const tb_cover *tb_cover_new(tb_run *run, const tb_instance *instance, int32_t turn, bool dedupe);

/* For a cover with `points`: the cell at a point, once that is wrapped, or -1 if there is none. */
TB_API int32_t tb_cell_at_point(const tb_cover *cover, tb_point point);

/* The stencils that a cell may anchor. */
static inline tb_range tb_stencils_at(const tb_cover *cover, int32_t anchor) {
  tb_range range = {0, cover->stencil_count};
  if (cover->first_stencil) {
    range.first = cover->first_stencil[anchor];
    range.end = cover->first_stencil[anchor + 1];
  }
  return range;
}

/* Whether the move, whose anchor is open, lies on open cells alone. With `is_cell`: whether it is an option.
 */
static inline bool tb_move_lies_on(const tb_cover *cover, tb_move move, const uint8_t *open) {
  const tb_stencil *stencil = &cover->stencils[move.stencil];
  for (int32_t i = 1; i < stencil->size; i++)
    if (!open[move.anchor + stencil->offsets[i]])
      return false;
  return true;
}

/* Reports a solution, or for pack a packing. For tile it then leaves the solver (by longjmp). */
TB_API void tb_report_moves(const tb_cover *cover, const tb_move *moves, int32_t count);

/* Lists of numbers, end to end: list i runs from items[starts[i]] up to items[starts[i + 1]]. */
typedef struct tb_lists {
  int32_t count;
  int32_t *starts, *items;
} tb_lists;

/* The cover listed in full, with cells, limited kinds and side items all alike. They are numbered in that
 * order, without gaps. Options are numbered by anchor, and then by stencil. */
typedef struct tb_matrix {
  tb_item *ranges;  /* by item */
  tb_lists options; /* by option: its items, the cells first and rising */
  tb_lists over;    /* by item: the options that have it, rising */
  int32_t *colours; /* beside `options.items`; NULL if the cover has none */
  int32_t *worths;  /* by option */
  tb_move *moves;   /* by option */
} tb_matrix;

/* Stops the run at its memory limit if the options have over 2^30 items in all. */
TB_API tb_matrix tb_matrix_new(const tb_cover *cover);

/* A symmetry is a permutation of the cells and one of the kinds, which together map the options onto
 * themselves, and so the solutions. It may swap kinds with the same copies and worth, as a mirror swaps L and
 * J. It moves no side item. The symmetries of a group are numbered from 0, which is the identity. */
typedef struct tb_group {
  const tb_cover *cover;
  int32_t order;
  int32_t *names, *kind_images; /* the library's own */
} tb_group;

enum { TB_KEEPING_KINDS = 1, TB_WITHOUT_MIRRORS = 2 };

/* The symmetries that the instance shows: on a board, its turns and mirrors; for an exact cover, the identity
 * alone. With `only` 0 they are those that `distinct` divides by. TB_KEEPING_KINDS leaves the moves that the
 * pieces may make themselves. On a square grid a group takes no memory by cell. */
TB_API tb_group tb_group_new(const tb_cover *cover, unsigned only);
TB_API void tb_group_free(tb_group *group);

TB_API int32_t tb_image_of_cell(const tb_group *group, int32_t symmetry, int32_t cell);
TB_API int32_t tb_image_of_kind(const tb_group *group, int32_t symmetry, int32_t kind);
/* The move must be an option. Of options that are alike, which `dedupe` avoids, it gives the first. */
TB_API tb_move tb_image_of_move(const tb_group *group, int32_t symmetry, tb_move move);

#endif
