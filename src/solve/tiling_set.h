/* The tilings of an instance that were seen so far, or with `distinct` their classes. */
#ifndef TB_SOLVE_TILING_SET_H
#define TB_SOLVE_TILING_SET_H

#include "cover/group.h"

typedef struct tb_tiling_set {
  tb_group group;
  int32_t *stencils; /* by piece and turn */
  tb_move *moves;
  int32_t *labels;
  void *root;          /* for tsearch, whose nodes are not the run's */
  uint64_t bytes_left; /* of those that it may take */
  bool is_full;        /* the last tiling that it added, or any later one, is not kept */
} tb_tiling_set;

/* The set must be zeroed, and be closed when the run is over. */
void tb_tiling_set_open(tb_tiling_set *set, tb_run *run, const tb_instance *instance, uint64_t most_bytes);
void tb_tiling_set_close(tb_tiling_set *set);

/* The cells of a placement of some tiling. */
static inline const tb_orientation *tb_tiling_set_shape(const tb_tiling_set *set, tb_placement placement) {
  return &set->group.cover->layout->orientations[set->stencils[TB_TURNS * placement.piece + placement.turn]];
}

/* Returns whether the tiling is new. It never leaves the solver. */
bool tb_tiling_set_add(tb_tiling_set *set, const tb_placement *placements, int32_t count);

#endif
