/* The inner loops of a sweep by slots: make every move from the frontiers of one part of a bucket. */
#ifndef TB_ENGINES_COUNT_SLOTS_ADVANCE_H
#define TB_ENGINES_COUNT_SLOTS_ADVANCE_H

#include "engines/count/merge.h"
#include "engines/count/slots/rank_table.h"

/* What all workers read while they advance the frontiers of one rank. */
typedef struct tb_slot_level {
  int32_t rank;
  const tb_buckets *buckets;
  const tb_slot_moves *moves;
  const tb_rank_table *table; /* NULL to merge them, and make no move */
} tb_slot_level;

typedef struct tb_advancer {
  tb_expander expander;
  tb_words rows, pairs; /* scratch space */
  uint64_t moves_tried; /* a total, as in the expander */
} tb_advancer;

void tb_advancer_make_room(tb_advancer *advancer, const tb_slot_level *level, size_t records);
void tb_advancer_free(tb_run *run, tb_advancer *advancer);

/* Empties one part of the level's bucket into later ones. Any thread. */
void tb_advance_part(const tb_slot_level *level, tb_advancer *advancer, tb_queue_set *set, int32_t part);

#endif
