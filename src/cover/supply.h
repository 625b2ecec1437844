/* What the area of a cover says about the copies that a tiling can use. */
#ifndef TB_COVER_SUPPLY_H
#define TB_COVER_SUPPLY_H

#include "cover/cover.h"

/* The fewest copies that a tiling uses. */
static inline int32_t tb_least_copies(const tb_cover *cover, int32_t kind) {
  int32_t copies = cover->kinds[kind].copies;
  return copies == TB_UNLIMITED ? 0 : copies - tb_optional_copies(cover, kind);
}

/* Whether the kind has a range whose high end does not matter, since the board holds no more. */
static inline bool tb_has_open_range(const tb_cover *cover, int32_t kind) {
  int32_t area = cover->whole ? cover->whole->cell_count : cover->cell_count;
  return tb_optional_copies(cover, kind) > 0 && cover->kinds[kind].copies >= area / cover->kinds[kind].size;
}

/* False if no choice of copies has this many cells in all. True proves nothing. */
bool tb_areas_add_up(const tb_cover *cover, int32_t cell_count);

/* A cover with the same tilings and fewer frontiers. Copies that rule nothing out become unlimited, and
 * gaps are limited to the cells that the pieces leave. Unlike other covers, it may have a stencil of a kind
 * without copies: the gap. */
const tb_cover *tb_tighten_supply(const tb_cover *cover);

#endif
