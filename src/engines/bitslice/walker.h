/* One thread's walk of the tree. It is depth first, but by windows of some thousand nodes: it expands a level
 * until the one below has a window full, and then goes down. So relatives share a block, and memory stays
 * small. */
#ifndef TB_ENGINES_BITSLICE_WALKER_H
#define TB_ENGINES_BITSLICE_WALKER_H

#include "cover/openings.h"
#include "engines/bitslice/slicer.h"

/* What merging has done at one depth, and what a node there costs. */
typedef struct tb_merge_record {
  uint64_t nodes, looked_at, merged;
  uint64_t work_below, work_at_entry;
} tb_merge_record;

typedef struct tb_walker {
  _Alignas(64) tb_slicer slicer; /* with what it has found */
  tb_node_level *levels;
  tb_merge_record *merges; /* beside them */
  tb_merge_table merge_table;
  int32_t depth; /* of the level that it is expanding; -1 when it has nothing to do */
  int32_t deepest;
  size_t most_nodes;          /* in the windows of all its levels together */
  tb_slicer_totals accounted; /* what the run knows of */
  bool lacks_memory;
  bool never_merges; /* so that each solution has a path of its own */
} tb_walker;

/* Its levels take about so many bytes at most. A failure, here and below, sets `lacks_memory`. */
void tb_walker_init(tb_walker *self, const tb_keys *keys, uint64_t most_bytes);
void tb_walker_free(tb_walker *self);
/* Makes these its roots, and forgets the solutions so far. */
void tb_walker_open(tb_walker *self, const tb_openings *openings);

static inline bool tb_walker_is_busy(const tb_walker *self) {
  return self->depth >= 0 && !self->lacks_memory;
}

static inline bool tb_walker_is_idle(const tb_walker *self) {
  return self->depth < 0 && !self->lacks_memory;
}

/* Any thread. Expands one block of the current level, or changes level. */
void tb_walker_step(tb_walker *self);
/* Gives an idle walker half of the shallowest nodes that are left, if there are any to spare. */
void tb_walker_share(tb_walker *self, tb_walker *idle);

/* Knuth's estimate, with a sample of each level in place of one node: Rubinstein's stochastic enumeration. */
typedef struct tb_estimate {
  size_t sample;
  double nodes;           /* in the levels so far */
  double stands_for;      /* each node of the current level */
  tb_node_level children; /* of that level, before they are sampled. The caller frees it. */
} tb_estimate;

/* For a walker that has just been opened. */
tb_estimate tb_walker_begin_estimate(tb_walker *self, size_t sample);
/* In place of tb_walker_step. The estimate is done when the walker is no longer busy. */
void tb_walker_estimate(tb_walker *self, tb_estimate *estimate);

/* For one of the slicer's `solutions`: writes its options, and returns their number. */
int32_t tb_walker_path(const tb_walker *self, size_t node, const tb_openings *openings, int32_t *options,
                       int32_t *opening);

#endif
