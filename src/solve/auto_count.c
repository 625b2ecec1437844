/* The count engines as strategies, and `auto`, which chooses among them. */
#include "solve/auto_count.h"

#include "cover/grid.h"
#include "cover/supply.h"
#include "engines/count/tensor/network.h"
#include "engines/tile/refute.h"
#include "solve/auto.h"
#include "solve/count_dominoes.h"

static void refuse_if(const tb_cell_order *order, const char *reason) {
  if (reason)
    tb_refuse(order->cover->run, reason);
}

static void count_by_blocks_alone(const tb_cell_order *order, tb_tilings *tilings) {
  refuse_if(order, tb_count_blocks(order, tilings));
}

/* These two take no quotient, for `distinct`. One has about half the cells, so lists of frontiers will do. */
static void count_by_meeting_alone(const tb_cell_order *order, tb_tilings *tilings) {
  if (order->cover->whole)
    tb_count_frontier(order, tilings);
  else
    refuse_if(order, tb_count_meet(order, tilings));
}

static void count_by_tensor_alone(const tb_cell_order *order, tb_tilings *tilings) {
  if (order->cover->whole) {
    tb_count_frontier(order, tilings);
    return;
  }
  tb_network network;
  const char *reason = tb_network_new(order, &network);
  refuse_if(order, reason);
  if (reason)
    return;
  tb_count_network(&network, tilings);
  tb_network_free(&network);
}

static const tb_cover *prepare_for_sweeps(const tb_cover *grid) {
  tb_grid_drop_board(grid);
  return tb_tighten_supply(grid);
}

/* A sweep learns of a wrong balance of colours, say, only at its end. */
const tb_cover *tb_cover_to_count(tb_run *run, const tb_instance *instance) {
  const tb_cover *grid = tb_grid_cover(run, instance, 0, true);
  return tb_refute_tiling(grid) ? NULL : prepare_for_sweeps(grid);
}

static void solve_frontier(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  tb_count_classes(prepare_for_sweeps(tb_grid_cover(run, instance, 0, true)), tb_count_frontier);
}

static void solve_blocks(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  tb_count_classes(prepare_for_sweeps(tb_grid_cover(run, instance, 0, true)), count_by_blocks_alone);
}

static void solve_meet(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  tb_count_classes(prepare_for_sweeps(tb_grid_cover(run, instance, 0, true)), count_by_meeting_alone);
}

static void solve_tensor(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  tb_count_classes(prepare_for_sweeps(tb_grid_cover(run, instance, 0, true)), count_by_tensor_alone);
}

void tb_count_auto(tb_run *run, const tb_instance *instance, const tb_options *options) {
  if (tb_suits_determinant(instance)) {
    tb_count_dominoes(run, instance, options);
    return;
  }
  const tb_cover *cover = tb_cover_to_count(run, instance);
  if (cover)
    tb_count_classes(cover, tb_count_by_best_engine);
  else
    tb_visit(run); /* the root */
}

const tb_strategy tb_count_engines[] = {
    {.abi_version = TB_ABI_VERSION,
     .name = "count-frontier",
     .summary = "breadth first, merging equal frontiers",
     .solve = {[TB_COUNT] = solve_frontier},
     .features = TB_RANGES | TB_SWITCHES},
    {.abi_version = TB_ABI_VERSION,
     .name = "count-blocks",
     .summary = "frontiers as dense matrices, for wide boards and small pieces",
     .solve = {[TB_COUNT] = solve_blocks},
     .features = TB_RANGES | TB_SWITCHES},
    {.abi_version = TB_ABI_VERSION,
     .name = "count-meet",
     .summary = "from both ends of the board to the middle, for many limited pieces",
     .solve = {[TB_COUNT] = solve_meet},
     .features = TB_RANGES | TB_SWITCHES},
    {.abi_version = TB_ABI_VERSION,
     .name = "count-tensor",
     .summary = "labels on the edges between cells, for wide boards and many unlimited pieces",
     .solve = {[TB_COUNT] = solve_tensor},
     .features = TB_RANGES | TB_SWITCHES},
    {.abi_version = TB_ABI_VERSION,
     .name = "count-determinant",
     .summary = "dominoes alone, as a determinant, on a board of any width",
     .solve = {[TB_COUNT] = tb_count_dominoes}},
    {0},
};
