/* The order of a sweep, and the piece that it pins.
 *
 * Nothing says in advance what a sweep will cost, so it starts at once, in the given order. As its frontiers
 * show what is to come, a share of that goes into a better plan. It starts afresh when that promises less
 * work than going on. */
#ifndef TB_ENGINES_COUNT_SLOTS_SWEEP_PLAN_H
#define TB_ENGINES_COUNT_SLOTS_SWEEP_PLAN_H

#include "cover/automorphisms.h"
#include "engines/count/slots/forecast.h"

typedef struct tb_sweep_plan {
  const tb_cover *cover;
  tb_matrix matrix;
  tb_order_search search;
  tb_automorphisms group;
  bool may_seek_group;
  int32_t pinned_item; /* or -1 */
  uint64_t work;       /* but for the search's and the group's */
  /* Of the latest fields. */
  tb_guessed_order order;
  int32_t improvements; /* that the search had made by then */
  uint32_t *weights;
} tb_sweep_plan;

/* It must stay where it is. */
void tb_sweep_plan_init(tb_sweep_plan *plan, const tb_cover *cover);
void tb_sweep_plan_free(tb_sweep_plan *plan);

static inline uint64_t tb_planning_work(const tb_sweep_plan *plan) {
  return plan->work + plan->search.work + plan->group.work;
}

/* Whether the best order so far is too poor even to start with. */
bool tb_plan_is_too_wide(const tb_sweep_plan *plan);
/* The fields of the best plan so far. Earlier ones must no longer be in use. */
tb_fields tb_plan_fields(tb_sweep_plan *plan);
/* About the work of making those, and their moves. */
uint64_t tb_starting_work(const tb_sweep_plan *plan);

/* Whether the sweep is worth a try at another order. */
bool tb_plan_affords_try(const tb_sweep_plan *plan, const tb_slot_sweep *sweep, const tb_forecast *forecast);
/* Looks for a piece to pin, once the sweep is worth it. Returns whether a better plan pays for a new start.
 */
bool tb_plan_has_better(tb_sweep_plan *plan, const tb_slot_sweep *sweep, const tb_forecast *forecast);

#endif
