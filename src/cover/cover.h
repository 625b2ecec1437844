/* The library's own side of <tilebench/cover.h>. */
#ifndef TB_COVER_COVER_H
#define TB_COVER_COVER_H

#include "runtime/cpu.h"

#include <tilebench/cover.h>

enum { TB_NO_CELL = -1 };

/* Where a cell lies along an axis. A sweep takes the cells by line, and within a line by place. */
typedef struct tb_position {
  int32_t line, place;
} tb_position;

/* What only the builder of a cover knows. One with data of its own keeps that behind this struct, so that a
 * copy of the cover still finds it. */
typedef struct tb_builder {
  /* The move, as a witness gives it. A blank has the piece -1, and the cell that it leaves, or as its row the
   * option.
   */
  tb_placement (*placement)(const tb_cover *cover, tb_move move);
  /* The candidate cell orders. Along axis 0, which every cover has, the cells come as they are numbered. */
  int32_t axis_count, slanted_axes; /* the last so many are slanted */
  tb_position (*position)(const tb_cover *cover, int32_t axis, int32_t cell);
  /* Adds to a group that has the identity alone, as for tb_group_new. It gives each symmetry a name, which is
   * for `image`, and if need be a row of `kind_images`. Both are NULL if it knows no symmetries. */
  void (*find_symmetries)(tb_group *group, unsigned only);
  int32_t (*image)(const tb_cover *cover, int32_t name, int32_t cell);
} tb_builder;

/* Gets a tiling, gaps and blanks included, which lasts for the call. Returning false ends the search. */
typedef bool tb_moves_receiver(const tb_cover *cover, const tb_move *moves, int32_t count, void *context);

/* No tiling has more. */
static inline int32_t tb_most_moves(const tb_cover *cover) {
  return cover->smallest_size ? cover->cell_count / cover->smallest_size : 0;
}

static inline tb_range tb_uses_of(const tb_cover *cover, int32_t stencil) {
  return cover->uses_of ? cover->uses_of[stencil] : (tb_range){0, 0};
}

static inline bool tb_has_offset(const tb_stencil *stencil, int32_t offset) {
  for (int32_t i = 0; i < stencil->size; i++)
    if (stencil->offsets[i] == offset)
      return true;
  return false;
}

static inline int32_t tb_optional_copies(const tb_cover *cover, int32_t kind) {
  return cover->optional_copies ? cover->optional_copies[kind] : 0;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): `move` is declared */

/* Runs a statement with `move` at each stencil that the cell may anchor, whether or not it fits. */
#define TB_FOR_EACH_MOVE(move, cover, cell)                                                                  \
  for (tb_move move = {cell, tb_stencils_at(cover, cell).first},                                             \
               move##_end = {0, tb_stencils_at(cover, cell).end};                                            \
       move.stencil < move##_end.stencil; move.stencil++)

/* NOLINTEND(bugprone-macro-parentheses) */

/* Looks the move's cells up in `ranks`, an array by cell. False if one is negative; `found` is then partial.
 */
TB_KERNEL bool tb_move_ranks(const tb_cover *cover, tb_move move, const int32_t *ranks, int32_t *found) {
  const tb_stencil stencil = cover->stencils[move.stencil];
  for (int32_t i = 0; i < stencil.size; i++) {
    found[i] = ranks[move.anchor + stencil.offsets[i]];
    if (found[i] < 0)
      return false;
  }
  return true;
}

static inline tb_placement tb_move_placement(const tb_cover *cover, tb_move move) {
  return cover->builder->placement(cover, move);
}

static inline tb_position tb_cell_position(const tb_cover *cover, int32_t axis, int32_t cell) {
  return cover->builder->position(cover, axis, cell);
}

static inline bool tb_comes_before(tb_position a, tb_position b) {
  return a.line < b.line || (a.line == b.line && a.place < b.place);
}

/* A new array by cell, with each cell's rank among the cells, and TB_NO_CELL for any other number. */
int32_t *tb_rank_cells(const tb_cover *cover);
/* The way back, for one cell. */
int32_t tb_cell_of_rank(const tb_cover *cover, int32_t rank);

/* For builders. */

/* For a cover that has axis 0 alone. */
tb_position tb_position_by_number(const tb_cover *cover, int32_t axis, int32_t cell);
/* Makes the numbers below `cell_count` the cells. */
void tb_number_cells_densely(tb_cover *cover);
/* Turns the cells of an option, in any order and perhaps repeated, into the stencil's offsets and size.
 * Returns the anchor. */
int32_t tb_cut_stencil(tb_stencil *stencil, int32_t *cells, int32_t count);
/* Works out the sizes and other limits of a cover that has its stencils. */
void tb_measure_stencils(tb_cover *cover);

#endif
