/* What the count engines share: the tilings of a board are the product of those of its regions. */
#include "cover/supply.h"
#include "engines/count/engines.h"
#include "engines/count/layers.h"
#include "engines/count/search.h"
#include "engines/count/unrank.h"
#include "runtime/context.h"
#include "runtime/numbers.h"
#include "runtime/work.h"

#include <gmp.h>

_Static_assert(GMP_NUMB_BITS == 64, "counts are kept in 64-bit limbs");

enum {
  LONG_FRONTIER = 50, /* breadth times piece size; from here on, a limit may well stop the count */
  /* The search for a witness may take one part in this many of the count's effort. More saves more sweeps. */
  WITNESS_SHARE = 8,
};

/* A tiling, put together region by region. */
typedef struct partial_witness {
  tb_placement *placements;
  int32_t count;
  tb_choice *path; /* scratch space */
  bool *is_tiled;  /* by region */
  int32_t regions_left;
} partial_witness;

/* Row by row, because mpn_mul may allocate behind the run's back. Neither number is 0. */
static void multiply(tb_run *run, tb_tilings *product, const tb_tilings *factor) {
  int32_t length = product->limb_count;
  uint64_t *limbs = TB_NEW(run, uint64_t, length + factor->limb_count);
  for (int32_t i = 0; i < factor->limb_count; i++) {
    limbs[length + i] = mpn_addmul_1((mp_ptr)limbs + i, (mp_srcptr)product->limbs, length, factor->limbs[i]);
    tb_checkpoint(run, TB_WORK_COPY * (uint64_t)length);
  }
  tb_free(run, product->limbs);
  *product = (tb_tilings){.limbs = limbs, .limb_count = length + factor->limb_count};
  tb_trim(product);
}

void tb_report_classes(tb_run *run, tb_tilings tilings, int32_t class_size) {
  if (class_size == 1) {
    tb_raise_count(run, tilings.limbs, (size_t)tilings.limb_count);
    return;
  }
  mp_ptr classes = TB_NEW(run, mp_limb_t, tilings.limb_count);
  mp_limb_t rest =
      mpn_divrem_1(classes, 0, (mp_srcptr)tilings.limbs, tilings.limb_count, (mp_limb_t)class_size);
  mpn_add_1(classes, classes, tilings.limb_count, rest != 0);
  tb_raise_count(run, (const uint64_t *)classes, (size_t)tilings.limb_count);
  tb_free(run, classes);
}

/* The frontiers multiply with the board's breadth and with the pieces' size. */
static bool may_take_long(const tb_partition *partition) {
  int64_t breadth = 0, size = 0;
  for (int32_t region = 0; region < partition->region_count; region++)
    breadth = TB_MAX(breadth, partition->regions[region].breadth);
  for (int32_t kind = 0; kind < partition->cover->kind_count; kind++)
    size = TB_MAX(size, partition->cover->kinds[kind].size);
  return breadth * size >= LONG_FRONTIER;
}

static tb_cell_order order_region(tb_partition *partition, int32_t region) {
  return tb_cell_order_new(partition, region, tb_choose_axis(partition, region));
}

static partial_witness new_witness(const tb_partition *partition) {
  const tb_cover *cover = partition->cover;
  int32_t most = tb_most_moves(cover);
  size_t bytes = (size_t)most * (sizeof(tb_placement) + sizeof(tb_choice)) + (size_t)partition->region_count;
  partial_witness self = {.placements = tb_alloc(cover->run, bytes, 1),
                          .regions_left = partition->region_count};
  self.path = (tb_choice *)(self.placements + most);
  self.is_tiled = (bool *)(self.path + most);
  if (self.regions_left == 0)
    tb_report_tiling(cover->run, self.placements, 0);
  return self;
}

/* Adds the region's tiling from `path`, unless `length` is -1, and reports the whole with the last. */
static void add_region(partial_witness *self, const tb_cell_order *order, int32_t region, int32_t length) {
  if (length < 0)
    return;
  for (int32_t i = 0; i < length; i++)
    self->placements[self->count++] = tb_move_placement(order->cover, tb_chosen_move(order, self->path[i]));
  self->is_tiled[region] = true;
  self->regions_left--;
  if (self->regions_left == 0)
    tb_report_tiling(order->cover->run, self->placements, self->count);
}

/* A sweep completes no tiling before its last cell, so a limit would leave it empty-handed. */
static void search_early(partial_witness *self, tb_partition *partition) {
  for (int32_t region = 0; region < partition->region_count; region++) {
    tb_cell_order order = order_region(partition, region);
    add_region(self, &order, region, tb_search_for_tiling(&order, 0, self->path));
    tb_cell_order_free(&order);
  }
}

static void sweep_untiled_regions(partial_witness *self, tb_partition *partition) {
  for (int32_t region = 0; region < partition->region_count; region++) {
    if (self->is_tiled[region])
      continue;
    tb_cell_order order = order_region(partition, region);
    add_region(self, &order, region, tb_sweep_for_tiling(&order, self->path));
    tb_cell_order_free(&order);
  }
}

/* Without a `witness`, it reports nothing. */
static tb_tilings multiply_regions(tb_partition *partition, tb_region_counter *counter, int32_t class_size,
                                   partial_witness *witness) {
  tb_run *run = partition->cover->run;
  bool has_tiling = witness && witness->regions_left == 0;
  tb_tilings product = {.limbs = TB_NEW(run, uint64_t, 1), .limb_count = 1};
  product.limbs[0] = 1;
  for (int32_t region = 0; region < partition->region_count; region++) {
    if (has_tiling) /* each region still to count has at least that one */
      tb_report_classes(run, product, class_size);
    tb_cell_order order = order_region(partition, region);
    tb_tilings factor = {0};
    counter(&order, &factor);
    tb_checkpoint(run, 0);
    tb_trim(&factor);
    if (factor.limb_count == 0)
      return factor;
    multiply(run, &product, &factor);
    tb_free(run, factor.limbs);
    if (witness && !witness->is_tiled[region]) {
      int32_t length = factor.layers
                           ? tb_tiling_from_layers(factor.layers, witness->path)
                           : tb_search_for_tiling(&order, factor.effort / WITNESS_SHARE, witness->path);
      add_region(witness, &order, region, length);
    } else {
      tb_layers_free(factor.layers);
    }
    tb_cell_order_free(&order);
  }
  return product;
}

static bool regions_add_up(const tb_partition *partition) {
  for (int32_t region = 0; region < partition->region_count; region++)
    if (!tb_areas_add_up(partition->cover, partition->regions[region].count))
      return false;
  return true;
}

static tb_tilings count_quotient(const tb_cover *cover, tb_region_counter *counter) {
  tb_partition partition = tb_partition_new(cover);
  tb_tilings product = {0};
  if (!partition.has_dead_cell)
    product = multiply_regions(&partition, counter, 1, NULL);
  tb_partition_free(&partition);
  return product;
}

tb_tilings tb_count_regions(const tb_cover *cover, tb_region_counter *counter, int32_t class_size) {
  if (cover->whole)
    return count_quotient(cover, counter);
  if (!tb_visit(cover->run) || !tb_areas_add_up(cover, cover->cell_count))
    return (tb_tilings){0};
  tb_partition partition = tb_partition_new(cover);
  if (partition.has_dead_cell || !regions_add_up(&partition))
    return (tb_tilings){0};
  partial_witness witness = new_witness(&partition);
  if (may_take_long(&partition))
    search_early(&witness, &partition);
  tb_tilings product = multiply_regions(&partition, counter, class_size, &witness);
  if (product.limb_count == 0)
    return product;
  tb_report_classes(cover->run, product, class_size);
  sweep_untiled_regions(&witness, &partition);
  return product;
}
