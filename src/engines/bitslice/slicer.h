/* Expanding a block of nodes at once. kernel.h does it, in a build for each width of vector. All builds give
 * the same children in the same order. */
#ifndef TB_ENGINES_BITSLICE_SLICER_H
#define TB_ENGINES_BITSLICE_SLICER_H

#include "engines/bitslice/levels.h"
#include "runtime/cpu.h"

/* Up to 64 children: one option, taken in some of 64 nodes in a row. */
typedef struct tb_brood {
  union {
    uint64_t lanes; /* from `first_lane` on */
    uint64_t lane;  /* once it is split, and has one child */
  };
  int32_t option, first_lane;
} tb_brood;

typedef struct tb_slicer_totals {
  unsigned __int128 solutions; /* the sum of their weights */
  uint64_t nodes, dead_ends, merged;
  uint64_t work; /* in units of about a nanosecond */
} tb_slicer_totals;

typedef struct tb_slicer tb_slicer;

/* Expands these nodes of one block. It leaves the work half done, and returns false, if memory is short or
 * `below` would have more than `most_below` nodes. */
typedef bool tb_expansion(tb_slicer *self, const tb_node_level *level, size_t first, size_t end,
                          tb_node_level *below, size_t most_below);
tb_expansion tb_expand_portably, tb_expand_with_avx2, tb_expand_with_avx512;

/* A thread's scratch space, and what it has found. */
struct tb_slicer {
  const tb_keys *keys;
  tb_expansion *build;   /* the best for this CPU */
  void *slices;          /* as keys.h numbers them */
  void *live;            /* for each option that is live in any node: those nodes. Slice 0 is empty. */
  int32_t *live_options; /* beside those */
  uint64_t *live_set;    /* the same options, as bits */
  void *taken;           /* as `live`, for the nodes that branch on each */
  void *chosen;          /* by demand: the nodes that branch on it */
  int32_t **list_starts, **list_ends; /* by demand: its options, as places in `live` */
  tb_brood *broods;
  size_t brood_room;

  tb_slicer_totals totals;
  uint32_t solutions[TB_BLOCK]; /* of the last step, as rising indices in their level */
  int32_t solution_count;
};

/* False at the memory limit. */
bool tb_slicer_init(tb_slicer *self, const tb_keys *keys);
void tb_slicer_free(tb_slicer *self);

/* Any thread. Expands the next nodes of a level, and adds their children to the level below. It takes the
 * rest of a block, unless that gives far more children than are `wanted`. False at the memory limit. */
bool tb_expand(tb_slicer *self, tb_node_level *level, size_t wanted, tb_node_level *below);

/* For kernel.h. Keeps the first so many broods. */
bool tb_grow_broods(tb_slicer *self, size_t kept, size_t room);

#endif
