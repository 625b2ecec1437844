/* The inner loops of the frontier engine: merge one part of a bucket, and make every move from it. */
#ifndef TB_ENGINES_COUNT_EXPAND_H
#define TB_ENGINES_COUNT_EXPAND_H

#include "engines/count/merge.h"
#include "engines/count/pattern_table.h"

/* A level of the breadth-first search: what all workers read while they expand the frontiers of one rank. */
typedef struct tb_level {
  int32_t rank;
  const tb_buckets *buckets;
  const tb_key_moves *moves;
  const tb_rank_tables *tables; /* NULL where there are too few frontiers to repay them */
} tb_level;

/* Empties one part of the level's bucket into later ones. Any thread; it may stop the run. */
void tb_expand_part(const tb_level *level, tb_expander *expander, tb_queue_set *set, int32_t part);

#endif
