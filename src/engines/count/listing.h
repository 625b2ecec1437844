/* Handing over the tilings of a cover, or with `distinct` the first of each class. See tilings.h. */
#ifndef TB_ENGINES_COUNT_LISTING_H
#define TB_ENGINES_COUNT_LISTING_H

#include "cover/cover.h"

/* A way to draw tilings one at a time, without numbering them all. */
typedef struct tb_drawer {
  /* Writes a uniformly random tiling, perhaps without its gaps. Returns its length, or -1 if there is none.
   */
  int32_t (*draw)(struct tb_drawer *drawer, uint64_t *random, tb_move *moves);
} tb_drawer;

typedef struct tb_listing_job {
  tb_moves_receiver *receiver;
  void *context;
  bool is_sample;
  uint64_t draws, seed; /* of a sample */
  uint64_t spare_steps; /* of a list: how long its search may make no headway before a sweep takes over */
  bool is_brief;        /* of a list: it will be stopped before `bitslice` could pay */
} tb_listing_job;

void tb_hand_over_tilings(const tb_cover *cover, const tb_listing_job *job);

#endif
