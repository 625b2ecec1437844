/* The left-right planarity test of de Fraysseix and Rosenstiehl. A depth-first search makes each edge an arc:
 * up its tree, or back down. The graph is planar if each back arc can be put left or right of the tree. */
#ifndef TB_ENGINES_COUNT_PAIRS_SIDES_H
#define TB_ENGINES_COUNT_PAIRS_SIDES_H

#include <stdbool.h>
#include <stdint.h>

enum { TB_NO_ARC = -1 };

typedef struct tb_arc {
  int32_t dart; /* that runs its way */
  bool is_in_tree;
  int32_t low, second_low; /* the two least heights that back arcs lead to from it, or its tail's */
  int32_t nesting;         /* the order in which arcs leave a vertex */
  int32_t lowest_arc;      /* a back arc that reaches `low` */
  int32_t stack_base;      /* the conflicts that there were before it */
  int32_t leader;          /* its side is that of this arc, or without one the right, */
  bool is_opposite;        /* unless this is set */
} tb_arc;

/* Back arcs on one side, each of which has the next lower as its leader. */
typedef struct tb_bundle {
  int32_t lowest, highest;
} tb_bundle;

/* Two bundles that must lie on opposite sides. */
typedef struct tb_conflict {
  tb_bundle left, right;
} tb_conflict;

typedef struct tb_sides {
  tb_arc *arcs;           /* by edge */
  tb_conflict *conflicts; /* a stack, with room for one an arc */
  int32_t count;
} tb_sides;

/* Before the search follows an arc. */
void tb_sides_open(tb_sides *sides, int32_t arc);
/* When it has come back down a tree arc, to this height. */
void tb_sides_close(tb_sides *sides, int32_t arc, int32_t height);
/* Fits the back arcs from an arc among those from its elder siblings. False if they cannot. */
bool tb_sides_fit(tb_sides *sides, int32_t arc, int32_t parent);
/* Once all is searched. It leaves each arc without a leader, so that `is_opposite` means left. */
void tb_sides_settle(tb_sides *sides, int32_t arc_count);

#endif
