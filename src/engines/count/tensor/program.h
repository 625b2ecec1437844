/* A few gates in a row, as additions.
 *
 * Gate i acts on the corner label and on label i. So together they mix a small set of entries, the values,
 * and do the same for every pattern of the other labels. Value number `pattern * corner_labels + corner` has
 * label i as digit i of its pattern. */
#ifndef TB_ENGINES_COUNT_TENSOR_PROGRAM_H
#define TB_ENGINES_COUNT_TENSOR_PROGRAM_H

#include "engines/count/list.h"
#include "engines/count/tensor/network.h"

enum {
  TB_MOST_GATES_A_PROGRAM = 8,
  /* More spread the cost of reading a program, and fill the cache. A register is named by its first lane. */
  TB_REGISTER_LANES = 32,
};

typedef struct tb_transfer {
  uint32_t value, name; /* the name of a register */
} tb_transfer;

typedef struct tb_addition {
  uint32_t sum, first, second;
  uint32_t subtracts;
} tb_addition;

/* Register 0 always holds 0. */
typedef struct tb_gate_program {
  TB_LIST(tb_transfer) loads, stores;
  TB_LIST(tb_addition) additions;
  uint32_t lanes; /* of all its registers */
} tb_gate_program;

/* The programs made so far. */
typedef struct tb_gate_programs {
  const tb_network *network;
  tb_index numbers;
  TB_LIST(tb_gate_program) list;
} tb_gate_programs;

/* For the values whose labels' sizes add up to `size`, by the network's modulus. Its lists last as long as
 * `programs`. */
tb_gate_program tb_program_for(tb_gate_programs *programs, const uint8_t *gates, int32_t count, int32_t size);
void tb_gate_programs_free(tb_gate_programs *programs);

#endif
