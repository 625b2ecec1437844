/* A rule with a parameter, for a suite to sweep: how far ahead does it pay to look?
 *
 *   cc -O2 -shared -fPIC $(pkg-config --cflags tilebench) lookahead.c -o lookahead.so
 *
 * Sound because open cells only ever get fewer: one that no live placement covers now is lost for good. */
#include <tilebench/rule.h>

static const tb_param PARAMS[] = {
    {.name = "cells",
     .summary = "how many open cells to look at",
     .type = TB_PARAM_INTEGER,
     .initial = 16,
     .least = 0,
     .most = 4096},
    {0},
};

typedef struct {
  const tb_placements *placements;
  int32_t cells;
  uint64_t *looks;
} lookahead;

static void *prepare(tb_run *run, const tb_space *space) {
  lookahead *rule = TB_NEW(run, lookahead, 1);
  rule->placements = tb_placements_of(space);
  rule->cells = (int32_t)tb_param_value(run, &PARAMS[0]);
  rule->looks = tb_counter(run, "looks");
  return rule;
}

static int64_t bound(tb_state *state, void *data) {
  const lookahead *rule = (const lookahead *)data;
  int32_t lost = 0, looks = 0;
  for (int32_t cell = state->first_open; cell < state->space->cell_count && looks < rule->cells; cell++) {
    if (!tb_has_cell(state->open, cell))
      continue;
    looks++;
    if (tb_count_live(state, rule->placements->over[cell], 1) > 0)
      continue;
    lost++;
    if (tb_capacity(state, state->open_count - lost) < state->needed) /* enough to cut, so look no further */
      break;
  }
  *rule->looks += (uint64_t)looks;
  return tb_capacity(state, state->open_count - lost);
}

TB_RULE_PLUGIN(.name = "lookahead", .summary = "cells just ahead that nothing can cover are lost",
               .prepare = prepare, .bound = bound, .params = PARAMS,
               .features = TB_RANGES | TB_GAPS | TB_WORTHS);
