/* A region as a network of tensors: the cells of the box round it, row by row, and labels on their edges.
 *
 * The number of tilings is the sum, over all ways to label the edges, of the product of the cells' weights.
 */
#ifndef TB_ENGINES_COUNT_TENSOR_NETWORK_H
#define TB_ENGINES_COUNT_TENSOR_NETWORK_H

#include "engines/count/engines.h"
#include "engines/count/tensor/labels.h"

enum { TB_WIDEST_NETWORK = 64, TB_LARGEST_MODULUS = 16 };

/* What a step of the sweep does to the corner label and one other. The first three are cells. */
typedef enum tb_gate {
  TB_GATE_BLOCKED,
  TB_GATE_LAST, /* a free cell with none after it */
  TB_GATE_INNER,
  TB_GATE_PAIR, /* applies `down_pairs` */
  TB_GATE_IDLE,
  TB_GATES
} tb_gate;

typedef struct tb_network {
  tb_run *run;
  int32_t height, width; /* rows run along the narrow side, and have at least three cells */
  uint8_t *gates;        /* by cell */
  bool folds;            /* a half turn maps it onto itself; the modulus is then 1 */
  double entries;        /* of the array that a sweep needs */
  tb_cell_tensor tensor;
  /* If this divides every piece's size, then modulo it, the sizes of the labels on a cut add up to the free
   * cells behind it. So the other labels fix the corner's size, and corner labels of different sizes can
   * share a slot. */
  int32_t modulus;
  int32_t slot_count, slots[TB_MOST_LABELS]; /* by corner label */
} tb_network;

static inline bool tb_is_free_cell(tb_gate gate) {
  return gate == TB_GATE_LAST || gate == TB_GATE_INNER;
}

/* Returns NULL, or why the region makes no network; nothing is then left to free. */
const char *tb_network_new(const tb_cell_order *order, tb_network *network);
void tb_network_free(tb_network *network);

/* No less than a count takes. */
double tb_network_bytes(const tb_network *network);
/* The tilings are fewer than 2 to this power. */
int64_t tb_network_bits(const tb_network *network);

#endif
