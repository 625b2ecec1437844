/* Lays every piece in every place on the board of a lattice. */
#ifndef TB_COVER_LATTICE_STENCILS_H
#define TB_COVER_LATTICE_STENCILS_H

#include "cover/lattice.h"

#include <internal/lattice.h>

/* Cells are numbered unit by unit, along one axis after another. */
typedef struct tb_cell_numbering {
  int32_t axes[TB_AXES]; /* from the slowest to the fastest */
  int32_t *cells;        /* by index in the board's grid */
} tb_cell_numbering;

typedef struct tb_stencil_origins {
  tb_turned_piece *orientations;
  int32_t orientation_count;
  struct tb_stencil_origin *by_stencil;
} tb_stencil_origins;

/* Gives its stencils to a cover that has its cells and kinds. */
tb_stencil_origins tb_cut_lattice_stencils(tb_cover *cover, const tb_cell_numbering *numbering, bool dedupe);

tb_placement tb_stencil_placement(const tb_cover *cover, const tb_stencil_origins *origins, int32_t stencil);

#endif
