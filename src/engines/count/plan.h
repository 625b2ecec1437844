/* How the blocks engine crosses half a line.
 *
 * The moves of half a line touch only part of a frontier. So frontiers are kept as matrices, the blocks: a
 * row is a pattern of the cells that were just touched, a column is a pattern of the rest, and an entry
 * counts the ways to reach the two together. The moves do the same to every column, so they are worked out
 * once, as a circuit of additions, and the circuit is run on a strip of columns at a time. */
#ifndef TB_ENGINES_COUNT_PLAN_H
#define TB_ENGINES_COUNT_PLAN_H

#include "engines/count/key_moves.h"
#include "engines/count/list.h"

enum {
  TB_LANES = 8,       /* columns in a strip: one cache line of each row */
  TB_DIGIT_BITS = 48, /* of a 64-bit lane; the rest lets a circuit add without carrying */
  /* A circuit works on registers of TB_LANES lanes, named by their first lane. These two are special. */
  TB_ZERO_REGISTER = 0,
  TB_WASTE_REGISTER = TB_LANES,
};

#define TB_DIGIT_MASK ((UINT64_C(1) << TB_DIGIT_BITS) - 1)

/* The rows of an earlier block that agree on the cells which both half lines touch. They are a matrix too,
 * whose transpose is part of a circuit's input. */
typedef struct tb_slice {
  uint32_t source; /* the earlier block */
  uint64_t shared; /* their pattern on those cells */
} tb_slice;

/* Its entries are stored strip by strip, each with a row of zeros after the last. */
typedef struct tb_block {
  size_t first_row, row_count, first_column, column_count;
  size_t first_entry, first_strip;
  size_t first_slice, slice_count;
  /* Positions in the plan's code. */
  size_t picks;   /* by strip, slice and lane: the row of the slice's source that goes to that lane */
  size_t inputs;  /* by slice and lane of its source: the register that it goes to */
  size_t adds;    /* registers in threes: a sum and its two terms */
  size_t outputs; /* by row, the zero row included: its register; the adds end here */
} tb_block;

typedef struct tb_plan {
  TB_LIST(tb_block) blocks;
  TB_LIST(tb_slice) slices;
  tb_words rows, columns; /* as keys; sorted within a block, so that equal frontiers give equal plans */
  tb_numbers code;
  size_t entries, strips;
  size_t register_lanes;
  uint64_t gain;      /* no sum is more than this many times the largest input */
  uint64_t frontiers; /* that the circuits pass through, over all columns */
  uint64_t additions; /* over all strips */
} tb_plan;

/* The moves of half a line: for each cell their number, then `clash` and `add` of each. */
typedef struct tb_half_line {
  tb_words moves;
  tb_words pockets; /* `cells` and `rim` of each, as the next half line sees them */
  /* In the band of a fold: the bits that hold records, as the next half line sees them, or else 0. They must
   * agree with a pattern of each list, on the bits that the list has. */
  uint64_t recorded;
  tb_words records[2];
  int32_t length;
  uint64_t window_mask;
  uint64_t touched; /* the bits of a key that they could read or change */
} tb_half_line;

/* Scratch space for making plans.  */
typedef struct tb_planner {
  tb_run *run;
  tb_index index, other_index;
  tb_numbers values, other_values; /* by number in those: what a circuit holds for the frontier */
  tb_numbers terms;                /* two for each addition */
  tb_numbers gains, registers;     /* by value */
  tb_numbers spare_registers;
  tb_numbers grouping;
  TB_LIST(tb_slice) slices;
} tb_planner;

static inline tb_planner tb_planner_new(tb_run *run) {
  return (tb_planner){.run = run, .index.key_words = 1, .other_index.key_words = 1};
}

static inline size_t tb_strips(const tb_block *block) {
  return (block->column_count + TB_LANES - 1) / TB_LANES;
}

static inline size_t tb_strip_entries(const tb_block *block) {
  return (block->row_count + 1) * TB_LANES;
}

static inline uint64_t tb_union_of(const uint64_t *keys, size_t count) {
  uint64_t all = 0;
  for (size_t i = 0; i < count; i++)
    all |= keys[i];
  return all;
}

/* Fills `plan`, whose lists are used again. Returns false if it would be too large. */
bool tb_plan_make(tb_planner *planner, const tb_plan *before, const tb_half_line *half, tb_plan *plan);
/* Adds a block's rows and circuit to a plan, given its slices. Returns false if it would be too large. */
bool tb_plan_circuit(tb_planner *planner, const tb_plan *before, const tb_half_line *half, tb_plan *plan,
                     tb_block *block);

typedef void tb_strip_visitor(void *subject, const tb_block *block, size_t strip, int32_t thread);
/* Visits each strip of each block, as the body of a shared loop would. */
void tb_share_strips(tb_run *run, const tb_plan *plan, int32_t threads, tb_strip_visitor *visit,
                     void *subject);

void tb_plan_free(tb_run *run, tb_plan *plan);
void tb_planner_free(tb_planner *planner);

#endif
