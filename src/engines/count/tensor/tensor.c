/* The tensor engine: a sweep of the network for each prime, and the count from the residues. */
#include "engines/count/tensor/array.h"
#include "runtime/residues.h"

/* As slow as one step of a plain search; fewer gives the witness more time. */
enum { NODES_A_STEP = 256 };

static uint32_t count_modulo(tb_label_array *array, uint32_t prime) {
  const tb_network *network = array->network;
  int32_t cells = network->height * network->width, axes = array->axis_count;
  int32_t end = network->folds ? (cells - 1) / 2 : cells, rounds = (end + axes - 1) / axes;
  array->prime = prime;
  array->is_at_start = true;
  array->free_cells = 0;
  /* The first round starts early, so that the last one ends with the last axis. */
  for (int32_t first = end - rounds * axes; first < end; first += axes) {
    uint8_t gates[TB_WIDEST_NETWORK];
    for (int32_t axis = 0; axis < axes; axis++)
      gates[axis] = first + axis < 0 ? TB_GATE_IDLE : network->gates[first + axis];
    if (first + array->halves[0].end_axis > 0)
      tb_array_pass(array, 0, gates);
    tb_array_pass(array, 1, gates);
  }
  if (network->folds)
    return tb_join_halves(array);
  return array->free_cells % network->modulus == 0 ? array->entries[0] : 0;
}

static void *start_tensor(tb_task *task) {
  tb_region_count *region = task->shared;
  if (!region->has_network) {
    task->refusal = tb_network_new(region->order, region->network);
    region->has_network = !task->refusal;
  }
  return region->has_network ? region : NULL;
}

static tb_outcome count_network(tb_task *task, void *state, uint64_t until) {
  (void)state, (void)until;
  const tb_region_count *region = task->shared;
  const tb_network *network = region->network;
  tb_run *run = network->run;
  uint64_t nodes_before = run->nodes;
  tb_label_array array = tb_label_array_new(network);
  int32_t count = 0;
  uint64_t *primes = tb_primes_new(run, TB_RESIDUE_BITS, tb_network_bits(network), &count);
  uint64_t *residues = TB_NEW(run, uint64_t, count);
  for (int32_t i = 0; i < count; i++)
    residues[i] = count_modulo(&array, (uint32_t)primes[i]);
  tb_label_array_free(&array);
  tb_count number = tb_from_residues(run, primes, residues, count, false);
  *region->tilings = (tb_tilings){.limbs = (uint64_t *)number.limbs,
                                  .limb_count = (int32_t)number.size,
                                  .effort = (run->nodes - nodes_before) / NODES_A_STEP};
  tb_free(run, primes);
  tb_free(run, residues);
  return TB_FINISHED;
}

const tb_engine tb_count_tensor_engine = {
    .name = "count-tensor",
    .summary = "labels on the edges between cells, for wide boards and many unlimited pieces",
    .problems = 1 << TB_COUNT,
    .needs = TB_NEEDS_GRID | TB_NEEDS_UNLIMITED,
    .by_regions = true,
    .start = start_tensor,
    .resume = count_network,
};
