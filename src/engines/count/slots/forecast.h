/* What a sweep under way says about the work to come, in its own order or another. */
#ifndef TB_ENGINES_COUNT_SLOTS_FORECAST_H
#define TB_ENGINES_COUNT_SLOTS_FORECAST_H

#include "cover/graph_order.h"
#include "engines/count/slots/slot_sweep.h"

/* Work is in units of about a nanosecond. */
typedef struct tb_forecast {
  double scale; /* how often a bit of doubt has doubled the frontiers: 1 if every pattern occurs */
  double work_a_frontier;
  double work_left;
  double sure_work_left; /* even if the frontiers grow no more */
  uint64_t waiting;      /* records */
} tb_forecast;

/* `order` is the sweep's. */
tb_forecast tb_forecast_sweep(const tb_slot_sweep *sweep, const tb_guessed_order *order);
/* The work of a sweep in any order, from this step on. */
double tb_forecast_work(const tb_forecast *forecast, const tb_guessed_order *order, int32_t step);

#endif
