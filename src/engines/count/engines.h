/* The engines behind `auto` for count. docs/engines-count.md explains them. */
#ifndef TB_ENGINES_COUNT_ENGINES_H
#define TB_ENGINES_COUNT_ENGINES_H

#include "cover/cell_order.h"
#include "engines/engine.h"

/* A number of tilings. */
typedef struct tb_tilings {
  uint64_t *limbs; /* lowest first, in a block for tb_free */
  int32_t limb_count;
  uint64_t effort; /* from a region counter: about what it took, in steps of a plain search */
  /* From a region counter: NULL, or its way to a tiling, for tb_tiling_from_layers. */
  struct tb_layers *layers;
} tb_tilings;

/* Drops the leading zero limbs, so that 0 has none. */
static inline void tb_trim(tb_tilings *number) {
  while (number->limb_count > 0 && number->limbs[number->limb_count - 1] == 0)
    number->limb_count--;
}

/* Counts one region, unless it stops the run. It may leave `tilings` zeroed if there are none. */
typedef void tb_region_counter(const tb_cell_order *order, tb_tilings *tilings);

/* The tilings of a cover, trimmed, by a counter for its regions. It reports a tiling, and lower bounds on the
 * classes, of which none has more than `class_size` tilings. For a quotient it reports nothing. At a limit it
 * leaves the solver (by longjmp). */
tb_tilings tb_count_regions(const tb_cover *cover, tb_region_counter *counter, int32_t class_size);

/* Reports the quotient, rounded up. */
void tb_report_classes(tb_run *run, tb_tilings tilings, int32_t class_size);

/* Counts a cover or a quotient, and reports as tb_count_regions does. */
typedef tb_tilings tb_cover_counter(const tb_cover *cover, int32_t class_size);

/* Counts the tilings of a cover, or with `distinct` their classes, and reports to its run. */
void tb_count_classes(const tb_cover *cover, tb_cover_counter *counter);

/* What an engine that counts whole covers finds in its task. It reports as a tb_cover_counter does. */
typedef struct tb_cover_count {
  int32_t class_size;
  bool is_for_numbers; /* so `elimination` alone may count, and keeps its counts */
  tb_tilings tilings;  /* trimmed, once it has finished */
} tb_cover_count;

/* What an engine that counts by regions finds in its task. One that gives up leaves nothing allocated. */
typedef struct tb_region_count {
  const tb_cell_order *order;
  tb_tilings *tilings;
  size_t most_frontiers, most_block_entries; /* at which those engines give way, if they are not alone */
  bool has_network;
  struct tb_network *network; /* room for one */
} tb_region_count;

extern const tb_engine tb_count_frontier_engine, tb_count_blocks_engine, tb_count_meet_engine,
    tb_count_tensor_engine;

/* Its refusal at `most_block_entries`. */
extern const char TB_BLOCKS_OUTGREW_CAP[];

/* count-frontier, by covers, for one that is no grid. It takes side items, and can pause. Unless it starts
 * alone, it hands dense frontiers over to count-blocks. */
extern const tb_engine tb_count_slots_engine;

/* False if more than so many frontiers wait at one cell; it then leaves nothing allocated. */
bool tb_try_frontier(const tb_cell_order *order, size_t most_frontiers, tb_tilings *tilings);

/* False if count-meet would give up at once. */
bool tb_may_meet(const tb_cell_order *order);

#endif
