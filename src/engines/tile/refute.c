#include "engines/tile/refute.h"

#include "runtime/context.h"

/* On fewer cells than this, most searches end sooner than the look for a reason would. */
enum { LEAST_HARD_CELLS = 100 };

/* The reasons speak of pieces on a board, and an exact cover has neither. */
static bool is_puzzle(const tb_cover *cover) {
  return !tb_context_of(cover->run)->instance->exact_cover;
}

bool tb_refute_tiling(const tb_cover *cover) {
  if (cover->cell_count < LEAST_HARD_CELLS)
    return is_puzzle(cover) && tb_refute_by_area(cover);
  return tb_explain_no_tiling(cover);
}

/* The reasons that are easiest to see come first. */
bool tb_explain_no_tiling(const tb_cover *cover) {
  if (!is_puzzle(cover))
    return false;
  return tb_refute_by_area(cover) || tb_refute_by_dead_kind(cover) || tb_refute_by_dead_cell(cover) ||
         tb_refute_by_region_areas(cover) || tb_refute_by_colouring(cover);
}
