/* One complete search for a packing of a bag. */
#ifndef TB_ENGINES_TILE_RECTANGLES_PACKER_H
#define TB_ENGINES_TILE_RECTANGLES_PACKER_H

#include "engines/engine.h"
#include "engines/tile/rectangles/bag.h"

typedef struct {
  bool by_levels; /* or else by valleys */
  bool is_transposed;
  /* Small pieces multiply the positions, and are seldom why a bag does not fit. So it packs only the largest
   * kinds, and drops the rest into the holes. When one finds no hole, it starts again with that kind too. */
  bool largest_first;
} rect_plan;

typedef struct rect_packer rect_packer;

/* NULL if the plan does not suit the bag, or memory is short. */
rect_packer *tb_rect_packer_new(tb_task *task, const rect_bag *bag, rect_plan plan);
/* As an engine's `resume`. */
tb_outcome tb_rect_pack(rect_packer *packer, uint64_t until);
void tb_rect_packer_free(rect_packer *packer);

#endif
