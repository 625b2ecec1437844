/* Handing over the tilings of a cover, or with `distinct` the first of each class. See tilings.h. */
#ifndef TB_ENGINES_COUNT_LISTING_H
#define TB_ENGINES_COUNT_LISTING_H

#include "cover/cover.h"

typedef struct tb_listing_job {
  tb_moves_receiver *receiver;
  void *context;
  bool is_sample;
  uint64_t draws, seed;            /* of a sample */
  struct tb_tiling_finder *finder; /* of a sample, if it has one */
  uint64_t spare_steps; /* of a list: how long its search may make no headway before a sweep takes over */
} tb_listing_job;

void tb_hand_over_tilings(const tb_cover *cover, const tb_listing_job *job);

#endif
