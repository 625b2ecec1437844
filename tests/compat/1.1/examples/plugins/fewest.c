/* A branching order: the cell with the fewest options first, and there the piece that leaves the most.
 *
 *   cc -O2 -shared -fPIC $(pkg-config --cflags tilebench) fewest.c -o fewest.so
 *   tilebench solve pack cases.in --strategy memo:order=./fewest.so
 *
 * An order needs no argument for soundness: whatever it chooses, every child is still tried. */
#include <tilebench/order.h>

static void *prepare(tb_run *run, const tb_space *space) {
  (void)run;
  return (void *)tb_placements_of(space);
}

static int32_t choose_cell(const tb_state *state, void *data) {
  const tb_placements *placements = (const tb_placements *)data;
  int32_t chosen = state->first_open, fewest = INT32_MAX;
  for (int32_t cell = state->first_open; cell < state->space->cell_count && fewest > 0; cell++) {
    if (!tb_has_cell(state->open, cell))
      continue;
    int32_t options = tb_count_live(state, placements->over[cell], fewest);
    if (options < fewest) {
      fewest = options;
      chosen = cell;
    }
  }
  return chosen;
}

/* About how many other placements this one rules out, for each unit of its worth. */
static double cost(const tb_state *state, int32_t placement, void *data) {
  const tb_placements *placements = (const tb_placements *)data;
  double rivals = 0;
  TB_FOR_EACH_ID (cell, placements->cells[placement])
    rivals += tb_count_live(state, placements->over[cell], INT32_MAX);
  return rivals / placements->worth[placement];
}

TB_ORDER_PLUGIN(.name = "fewest", .summary = "fewest options first", .prepare = prepare, .cell = choose_cell,
                .cost = cost);
