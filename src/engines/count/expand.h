/* The inner loops of the frontier engine: merge one part of a bucket, and make every move from it. */
#ifndef TB_ENGINES_COUNT_EXPAND_H
#define TB_ENGINES_COUNT_EXPAND_H

#include "engines/count/buckets.h"
#include "engines/count/pattern_table.h"

/* A level of the breadth-first search: what all workers read while they expand the frontiers of one rank. */
typedef struct tb_level {
  int32_t rank;
  const tb_buckets *buckets;
  const tb_key_moves *moves;
  const tb_rank_tables *tables; /* NULL where there are too few frontiers to repay them */
} tb_level;

typedef struct tb_expander {
  _Alignas(64) tb_index merged; /* the records of one part */
  uint64_t unpolled;            /* work since it last read the clock */
  /* Totals, which the caller takes and clears. */
  uint64_t nodes, prunes, merges;
  uint64_t top_limbs; /* every merged count's highest limb, or-ed */
} tb_expander;

/* Empties one part of the level's bucket into later ones. Any thread; it may stop the run. */
void tb_expand_part(const tb_level *level, tb_expander *expander, tb_queue_set *set, int32_t part);

#endif
