/* The state of the engine: a search, and the openings that it has found best so far. */
#ifndef TB_ENGINES_BITSLICE_COUNTER_H
#define TB_ENGINES_BITSLICE_COUNTER_H

#include "engines/bitslice/search.h"

enum { TB_MOST_PLANS = 16 };

typedef enum tb_sliced_stage {
  TB_TRYING,   /* it searches from the root, in the hope of a small tree */
  TB_MEASURED, /* so it does still, with an estimate of that tree */
  TB_PLANNING, /* it has the group, and estimates the tree of each plan */
  TB_PLANNED,  /* it searches to the end */
} tb_sliced_stage;

typedef struct tb_sliced_count {
  tb_sliced_search *search;
  tb_openings openings;
  const tb_opening_plan *plan; /* that they follow, or NULL for the root alone */
  tb_sliced_stage stage;
  double nodes;          /* estimated, below the openings */
  uint64_t work_at_open; /* the search's */

  tb_automorphisms group; /* a list keeps it once all is planned */
  tb_opening_plan plans[TB_MOST_PLANS];
  int32_t plan_count, plans_tried, most_openings;
  uint64_t planning_work;
} tb_sliced_count;

/* NULL if the cover is too large. `class_size` is as for tb_sliced_search_new. */
tb_sliced_count *tb_sliced_count_new(tb_task *task, int32_t class_size);

#endif
