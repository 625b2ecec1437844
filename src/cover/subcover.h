/* A cover with only some of the options of another. It has the same items and no geometry, and its moves
 * make the same witnesses. */
#ifndef TB_COVER_SUBCOVER_H
#define TB_COVER_SUBCOVER_H

#include "cover/cover.h"

typedef struct tb_subcover {
  tb_builder builder; /* first, so that the cover leads here */
  tb_cover cover;
  const tb_cover *parent;
  tb_move *moves; /* of the parent, by stencil */
  int32_t *offsets;
} tb_subcover;

/* Of some options of the parent's matrix, which must be rising. */
tb_subcover *tb_subcover_new(const tb_cover *parent, const tb_matrix *matrix, const int32_t *options,
                             int32_t count);
void tb_subcover_free(tb_subcover *self);

#endif
