/* Regions: the sets of cells that placements join. No placement lies in two. */
#ifndef TB_COVER_REGIONS_H
#define TB_COVER_REGIONS_H

#include "cover/cover.h"

/* Fills `labels`, by number up to the cover's `end`, with each cell's region, or with TB_NO_CELL where no
 * placement lies. Regions are numbered in the order of their lowest cells. Returns how many there are. */
int32_t tb_label_regions(const tb_cover *cover, int32_t *labels);

/* In a union-find forest, where a root is its own parent. It halves the path on the way. */
static inline int32_t tb_find_root(int32_t *parents, int32_t member) {
  while (parents[member] != member) {
    parents[member] = parents[parents[member]];
    member = parents[member];
  }
  return member;
}

#endif
