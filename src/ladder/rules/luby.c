/* Restarts after 1, 1, 2, 1, 1, 2, 4, 1, ... times so many nodes (Luby, Sinclair and Zuckerman, 1993).
 * Exact because only a pass that ends by itself gives the answer, and the passes grow without end. */
#include "runtime/luby.h"
#include "ladder/rules/rules.h"

static const tb_param PARAMS[] = {{.name = "nodes",
                                   .summary = "the nodes of the shortest pass",
                                   .type = TB_PARAM_INTEGER,
                                   .initial = 100,
                                   .least = 1,
                                   .most = 1e9},
                                  {0}};

typedef struct {
  const tb_run *run;
  uint64_t unit, due_nodes;
  tb_luby passes;
} luby;

static void *prepare(tb_run *run, const tb_space *space) {
  luby *rule = TB_NEW(run, luby, 1);
  uint64_t unit = (uint64_t)tb_param_value(run, &PARAMS[0]);
  *rule = (luby){.run = run, .unit = unit, .due_nodes = unit, .passes = {1, 1}};
  tb_shuffle_ties(space);
  return rule;
}

static bool restarts(const tb_state *state, void *data) {
  (void)state;
  luby *rule = data;
  if (rule->run->nodes < rule->due_nodes)
    return false;
  rule->due_nodes = rule->run->nodes + tb_next_luby(&rule->passes) * rule->unit;
  return true;
}

const tb_rule tb_rule_luby = {.name = "luby",
                              .summary = "starts again after a growing number of nodes",
                              .prepare = prepare,
                              .params = PARAMS,
                              .features = TB_RANGES | TB_GAPS | TB_WORTHS | TB_ANY_COVER,
                              .restarts = restarts};
