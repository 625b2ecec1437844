/* Writing a branching order for `bound` and `memo`, on count and pack.
 *
 * An order changes the tree and never the answer: a node's children are all the live placements over one open
 * cell, and for pack last leaving that cell empty. */
#ifndef TILEBENCH_ORDER_H
#define TILEBENCH_ORDER_H

#include "state.h"

/* Every function is optional. What `prepare` returns, once a run, is passed on as `data`. */
struct tb_branching {
  int32_t abi_version; /* the macro below sets it */
  const char *name, *summary;

  void *(*prepare)(tb_run *run, const tb_space *space);
  /* The open cell to branch on. Without this it is the first, which lets `memo` use a shorter key. */
  int32_t (*cell)(const tb_state *state, void *data);
  /* The live placements over that cell are tried by rising cost, and in a tie by their numbers. */
  double (*cost)(const tb_state *state, int32_t placement, void *data);

  tb_step_hook *laid, *lifted;
  const tb_param *params;
  uint64_t features; /* TB_ANY_COVER if it needs no geometry; any order takes the other features */
};

/* Defines the order of a plug-in: TB_ORDER_PLUGIN(.name = "mine", .cell = cell);
 * In C++, give the members in the order above. */
#define TB_ORDER_PLUGIN(...)                                                                                 \
  TB_API const tb_branching tilebench_order;                                                                 \
  const tb_branching tilebench_order = {.abi_version = TB_ABI_VERSION, __VA_ARGS__}

#endif
