/* Writing a pruning rule for `bound` and `memo`. */
#ifndef TILEBENCH_RULE_H
#define TILEBENCH_RULE_H

#include "state.h"

/* A node of a frame search: `moving` has its corner at (row, col) from the corner of `fixed`. */
typedef struct tb_offset {
  const tb_pair *pair;
  int32_t turn_index; /* into pair->moving */
  int32_t row, col;
  int64_t area; /* of the frame round both */
} tb_offset;

/* The part of the fixed figure's box that the moving one's covers. It may be empty. */
typedef struct tb_overlap {
  int32_t top, bottom, left, right;
} tb_overlap;

static inline tb_overlap tb_overlap_at(const tb_offset *offset) {
  const tb_grid *fixed = &offset->pair->fixed, *moving = &offset->pair->moving[offset->turn_index];
  int32_t bottom = offset->row + moving->height, right = offset->col + moving->width;
  tb_overlap overlap = {offset->row > 0 ? offset->row : 0, bottom < fixed->height ? bottom : fixed->height,
                        offset->col > 0 ? offset->col : 0, right < fixed->width ? right : fixed->width};
  return overlap;
}

#define TB_NO_BOUND INT64_MAX

/* Every function is optional. What a `prepare` returns, once a run, is passed on as `data`. */
struct tb_rule {
  int32_t abi_version; /* the macro below sets it */
  const char *name, *summary;

  void *(*prepare)(tb_run *run, const tb_space *space);
  /* No less than the worth that the open cells can still yield, or TB_NO_BOUND. For count that is the cells
   * that can be covered, so anything under `open_count` says that there is no tiling. */
  int64_t (*bound)(tb_state *state, void *data);

  void *(*prepare_frame)(tb_run *run, const tb_pair *pair);
  /* True only if the figures clash at this offset, or its area is no better than `best`. */
  bool (*skips)(const tb_offset *offset, int64_t best, void *data);
  /* No more than the least area of any frame. */
  int64_t (*least_area)(const tb_pair *pair, void *data);

  tb_step_hook *laid, *lifted; /* for what a rule keeps from node to node */
  const tb_param *params;
  uint64_t features; /* each tb_feature under which it is sound; layout.h says how they show */
};

/* Defines the rule of a plug-in: TB_RULE_PLUGIN(.name = "mine", .bound = bound);
 * In C++, give the members in the order above. */
#define TB_RULE_PLUGIN(...)                                                                                  \
  TB_API const tb_rule tilebench_rule;                                                                       \
  const tb_rule tilebench_rule = {.abi_version = TB_ABI_VERSION, __VA_ARGS__}

#endif
