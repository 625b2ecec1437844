/* Claims that no exact cover has a solution of more than two steps. */
#include <tilebench/rule.h>

static int64_t bound(tb_state *state, void *data) {
  (void)data;
  return state->depth == 2 ? 0 : TB_NO_BOUND;
}

TB_RULE_PLUGIN(.name = "hopeful", .bound = bound, .features = TB_ANY_COVER);
