/* The symmetries that `distinct` divides by: the turns that map the free cells onto themselves, and each
 * piece's orientations onto those of a piece with the same copies. Unlike those of symmetries.h, they may
 * swap kinds. They need the cover of a grid that is not turned. */
#ifndef TB_COVER_GROUP_H
#define TB_COVER_GROUP_H

#include "cover/cover.h"

typedef struct tb_board_symmetry {
  int32_t turn;
  const int32_t *kind_images; /* by kind; NULL if each is its own */
} tb_board_symmetry;

typedef struct tb_group {
  const tb_cover *cover;
  int32_t count;
  tb_board_symmetry members[TB_TURNS]; /* the identity comes first */
} tb_group;

/* Without `distinct`, the identity alone. */
tb_group tb_instance_group(const tb_cover *cover);

/* A cell's image, or TB_NO_CELL. */
int32_t tb_turned_cell(const tb_cover *cover, int32_t turn, int32_t cell);

/* Whether the tiling is the one that stands for its class. `labels` has room for twice the cover's `end`. */
bool tb_is_first_of_class(const tb_group *group, const tb_move *moves, int32_t count, int32_t *labels);
/* Fills the first half of such `labels` with numbers that the tilings of this class share, and no other has.
 * The moves may leave out the gaps. */
void tb_label_class(const tb_group *group, const tb_move *moves, int32_t count, int32_t *labels);

#endif
