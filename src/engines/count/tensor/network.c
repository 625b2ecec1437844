#include "engines/count/tensor/network.h"

#include "cover/grid.h"
#include "runtime/numbers.h"
#include "runtime/work.h"

#include <math.h>

enum { NARROWEST = 3 }; /* a corner, and a label for each half of the array */

typedef struct region_box {
  tb_cell first, last;
} region_box;

static region_box box_round(const tb_cell_order *order) {
  region_box box = {.first = {INT32_MAX, INT32_MAX}};
  for (int32_t rank = 0; rank < order->cell_count; rank++) {
    tb_cell at = tb_cell_coordinates(order->cover, order->cells[rank]);
    box.first = (tb_cell){TB_MIN(box.first.row, at.row), TB_MIN(box.first.col, at.col)};
    box.last = (tb_cell){TB_MAX(box.last.row, at.row), TB_MAX(box.last.col, at.col)};
  }
  tb_checkpoint(order->cover->run, TB_WORK_SCATTER * (uint64_t)order->cell_count);
  return box;
}

static void list_gates(const tb_cell_order *order, tb_cell origin, bool transposed, tb_network *network) {
  int32_t count = network->height * network->width;
  uint8_t *gates = network->gates = TB_NEW(network->run, uint8_t, count);
  for (int32_t rank = 0; rank < order->cell_count; rank++) {
    tb_cell at = tb_cell_coordinates(order->cover, order->cells[rank]);
    int32_t row = at.row - origin.row, col = at.col - origin.col;
    gates[transposed ? col * network->width + row : row * network->width + col] = TB_GATE_LAST;
  }
  network->folds = network->tensor.is_symmetric;
  for (int32_t cell = 0; cell < count; cell++)
    network->folds &= gates[cell] == gates[count - 1 - cell];
  for (int32_t cell = 0; cell < count; cell++)
    if ((cell + 1) % network->width > 0 && gates[cell] == TB_GATE_LAST && gates[cell + 1] == TB_GATE_LAST)
      gates[cell] = TB_GATE_INNER;
  tb_checkpoint(network->run, TB_WORK_SCATTER * (uint64_t)count);
}

/* A fold halves the time. A modulus divides it, and the memory too, so any but 2 is worth more. */
static void share_slots(const tb_cover *cover, tb_network *network) {
  int32_t modulus = 0, taken[TB_LARGEST_MODULUS] = {0};
  for (int32_t i = 0; i < cover->stencil_count; i++)
    modulus = tb_gcd(modulus, cover->stencils[i].size);
  network->folds &= modulus <= 2;
  network->modulus = network->folds ? 1 : TB_MAX(modulus, 1);
  network->slot_count = 0;
  for (int32_t corner = 0; corner < network->tensor.corner_labels; corner++) {
    network->slots[corner] = taken[network->tensor.corner_sizes[corner] % network->modulus]++;
    network->slot_count = TB_MAX(network->slot_count, network->slots[corner] + 1);
  }
}

const char *tb_network_new(const tb_cell_order *order, tb_network *network) {
  const tb_cover *cover = order->cover;
  if (!cover->layout || cover->has_copies || !order->pieces_connected)
    return "count-tensor needs pieces that are connected and unlimited";
  region_box box = box_round(order);
  int32_t rows = box.last.row - box.first.row + 1, cols = box.last.col - box.first.col + 1;
  network->run = cover->run;
  network->height = TB_MAX(rows, cols);
  network->width = TB_MAX(TB_MIN(rows, cols), NARROWEST);
  if (network->width > TB_WIDEST_NETWORK)
    return "this board is too wide for count-tensor";
  if (!tb_find_labels(cover, cols > rows, &network->tensor))
    return "these pieces cross an edge in too many ways for count-tensor";
  list_gates(order, box.first, cols > rows, network);
  share_slots(cover, network);
  network->entries = network->slot_count * pow(network->tensor.down_labels, network->width - 1);
  return NULL;
}

void tb_network_free(tb_network *network) {
  tb_free(network->run, network->gates);
}
