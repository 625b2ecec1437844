/* Answers by exhaustion on any lattice. It has its own point groups, and shares no code with a cover. */
#ifndef TESTS_SUPPORT_LATTICE_BRUTE_FORCE_H
#define TESTS_SUPPORT_LATTICE_BRUTE_FORCE_H

#include "support/brute_force.h"

enum { BRUTE_CELLS = 32, BRUTE_KINDS = 8, BRUTE_PIECE = 8, BRUTE_TURNS = 48 };

/* A cell as users write it. A triangle is three times its centroid, so that every turn is a matrix. */
typedef struct {
  int at[3];
} brute_cell;

typedef struct {
  brute_cell cells[BRUTE_CELLS];
  int count;
} brute_shape;

typedef struct {
  uint32_t cells;
  int kind;
} brute_placement;

typedef struct {
  int cells[BRUTE_CELLS], kinds[BRUTE_KINDS];
} brute_symmetry;

typedef struct {
  const tb_instance *instance;
  brute_shape board;
  int indices[BRUTE_CELLS]; /* by cell: in the board's grid */
  uint32_t optional;
  int kind[BRUTE_KINDS], least[BRUTE_KINDS], most[BRUTE_KINDS]; /* a kind goes by its first piece */
  brute_placement placements[BRUTE_CELLS * BRUTE_TURNS * BRUTE_KINDS];
  int placement_count;
  brute_symmetry symmetries[BRUTE_TURNS]; /* those that the instance divides by */
  int symmetry_count;
} brute_puzzle;

/* For free(). The instance must be within the limits above, and outlive it. */
brute_puzzle *brute_puzzle_new(const tb_instance *instance);
brute_answer brute_puzzle_answer(const brute_puzzle *puzzle);
/* A hash of a tiling, which is the same for all of its class. */
uint64_t brute_class_of(const brute_puzzle *puzzle, const tb_placement *placements, int32_t count);

#endif
