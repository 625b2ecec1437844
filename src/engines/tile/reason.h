/* Putting a reason into the user's terms. */
#ifndef TB_ENGINES_TILE_REASON_H
#define TB_ENGINES_TILE_REASON_H

#include "cover/geometry.h"

typedef struct tile_phrase {
  char text[64];
} tile_phrase;

/* As in "the cell at row 1, column 2" or "the cell [0, 1, -4]", on the instance's own board. */
tile_phrase tb_name_cell(const tb_cover *cover, int32_t cell);
/* As in "piece 3", or "piece 3 (L4)". */
tile_phrase tb_name_kind(const tb_cover *cover, int32_t kind);

/* Reports the reason, and returns true. */
__attribute__((format(printf, 2, 3))) bool tb_give_reason(const tb_cover *cover, const char *format, ...);
/* The same, for stripes of which the pieces cannot cover the `shaded` cells that have this colour. */
bool tb_give_shading_as_reason(const tb_cover *cover, tb_colouring stripes, int32_t colour, int32_t shaded);

#endif
