/* From a conflict to a nogood. Facts of the last level are replaced by their causes, the latest first, until
 * only one is left. Each cause implies its fact, so no tiling has all the facts that remain. */
#ifndef TB_ENGINES_DEDUCE_ANALYSIS_H
#define TB_ENGINES_DEDUCE_ANALYSIS_H

#include "engines/deduce/nogoods.h"

typedef struct tb_analysis {
  tb_nogoods *nogoods;
  /* The nogood, as tb_nogoods_add takes it, and the level at which it first denies a fact. */
  tb_fact *facts;
  int32_t size, levels, jump_level;
  int32_t *blamed, blamed_count; /* the items that starved or forced a move on the way */
  /* Scratch space. */
  int32_t *marked, marked_count;
  uint8_t *marks;      /* by option */
  bool *is_level_seen; /* by level */
} tb_analysis;

tb_analysis tb_analysis_new(tb_nogoods *nogoods);
void tb_analysis_free(tb_analysis *analysis);

/* For a starved item or a broken nogood, above level 0. */
void tb_analyse_conflict(tb_analysis *analysis);

#endif
