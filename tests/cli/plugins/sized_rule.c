/* Cuts nothing, and reports the size that it was given. */
#include <tilebench/rule.h>

static const tb_param PARAMS[] = {
    {.name = "room", .type = TB_PARAM_BYTES, .initial = 1 << 20, .least = 1 << 10, .most = 1 << 30}, {0}};

static void *prepare(tb_run *run, const tb_space *space) {
  (void)space;
  *tb_counter(run, "room") = (uint64_t)tb_param_value(run, PARAMS);
  return NULL;
}

static int64_t bound(tb_state *state, void *data) {
  (void)state, (void)data;
  return TB_NO_BOUND;
}

TB_RULE_PLUGIN(.name = "sized", .prepare = prepare, .bound = bound, .params = PARAMS);
