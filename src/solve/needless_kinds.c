#include "solve/needless_kinds.h"

enum { MOST_STENCILS = 1 << 11 }; /* every pair of them is compared */

/* The margin of a grid's rows keeps a stencil from wrapping round, so offsets tell as much as coordinates. */
static bool contains_at(const tb_stencil *outer, int32_t first, const tb_stencil *inner) {
  int32_t found = 0;
  for (int32_t i = first; i < outer->size && found < inner->size; i++) {
    int32_t offset = outer->offsets[i] - outer->offsets[first];
    if (offset > inner->offsets[found])
      return false;
    found += offset == inner->offsets[found];
  }
  return found == inner->size;
}

/* Only a smaller piece counts, so that no two kinds can push each other out. */
static bool can_be_replaced(const tb_cover *grid, const tb_stencil *outer) {
  for (const tb_stencil *inner = grid->stencils; inner < grid->stencils + grid->stencil_count; inner++) {
    if (inner->size >= outer->size || inner->worth < outer->worth ||
        grid->kinds[inner->kind].copies != TB_UNLIMITED)
      continue;
    for (int32_t first = 0; first + inner->size <= outer->size; first++) {
      tb_checkpoint(grid->run, (uint64_t)outer->size);
      if (contains_at(outer, first, inner))
        return true;
    }
  }
  return false;
}

const tb_cover *tb_drop_needless_kinds(const tb_cover *grid) {
  if (!grid->layout || grid->smallest_size == grid->largest_size || grid->stencil_count > MOST_STENCILS)
    return grid;
  const tb_instance *given = grid->layout->instance;
  tb_piece *pieces = TB_NEW(grid->run, tb_piece, given->piece_count);
  for (int32_t k = 0; k < given->piece_count; k++) {
    pieces[k] = given->pieces[k];
    pieces[k].copies = 0;
  }
  for (const tb_stencil *stencil = grid->stencils; stencil < grid->stencils + grid->stencil_count; stencil++)
    if (pieces[stencil->kind].copies == 0 && !can_be_replaced(grid, stencil))
      pieces[stencil->kind].copies = given->pieces[stencil->kind].copies;
  bool has_dropped = false;
  for (int32_t s = 0; s < grid->stencil_count; s++)
    has_dropped |= pieces[grid->stencils[s].kind].copies == 0;
  if (!has_dropped)
    return grid;
  tb_instance *fewer = TB_NEW(grid->run, tb_instance, 1);
  *fewer = *given;
  fewer->pieces = pieces;
  return tb_cover_new(grid->run, fewer, grid->layout->turn, true);
}
