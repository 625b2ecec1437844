/* A few limited pieces among gaps. A tiling is then just a placement for each, of which no two overlap. */
#ifndef TB_ENGINES_COUNT_FEW_BAG_H
#define TB_ENGINES_COUNT_FEW_BAG_H

#include "cover/cover.h"

typedef struct tb_few_kind {
  int32_t least, most, size;
  int32_t count;  /* of its placements */
  tb_move *moves; /* those, by anchor and then by stencil. NULL until they are listed. */
} tb_few_kind;

typedef struct tb_few {
  const tb_cover *cover;
  int32_t filler;     /* the kind that lies on any cell that is left: the gap, or an unlimited single cell */
  tb_few_kind *kinds; /* as in the cover. The filler has no copies here. */
} tb_few;

/* False unless the cover is of this sort, with no more pieces than that. It takes no quotient. */
bool tb_few_new(const tb_cover *cover, int32_t most_pieces, tb_few *bag);
void tb_few_list_moves(tb_few *bag);
void tb_few_free(tb_few *bag);

/* Its stencil is negative if the filler cannot lie on the cell. */
tb_move tb_filler_move(const tb_few *bag, int32_t cell);

#endif
