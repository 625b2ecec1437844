/* A pruning rule as a plug-in.
 *
 *   cc -O2 -shared -fPIC $(pkg-config --cflags tilebench) lonely.c -o lonely.so
 *   tilebench solve pack cases.in --strategy bound:rules=area+./lonely.so
 *
 * Sound because a piece in which every cell has a neighbour cannot cover an open cell that has none. */
#include <tilebench/rule.h>

static bool has_neighbour(const tb_orientation *shape, tb_cell cell) {
  for (int32_t i = 0; i < shape->size; i++) {
    int32_t down = shape->cells[i].row - cell.row, across = shape->cells[i].col - cell.col;
    if (down * down + across * across == 1)
      return true;
  }
  return false;
}

/* Once a run: does the argument hold for these pieces? */
static void *prepare(tb_run *run, const tb_space *space) {
  bool *holds = TB_NEW(run, bool, 1);
  *holds = true;
  for (int32_t i = 0; i < space->layout->orientation_count; i++) {
    const tb_orientation *shape = &space->layout->orientations[i];
    for (int32_t k = 0; k < shape->size; k++)
      *holds &= has_neighbour(shape, shape->cells[k]);
  }
  return holds;
}

/* At each node: what can the open cells still yield, at most? */
static int64_t bound(tb_state *state, void *holds) {
  if (!*(bool *)holds)
    return TB_NO_BOUND;
  int32_t lonely = 0;
  for (int32_t word = state->first_word; word < state->end_word; word++)
    TB_FOR_EACH_BIT (bit, state->open[word]) {
      tb_cell at = state->space->cells[64 * word + (int32_t)bit];
      lonely += !tb_is_open(state, at.row - 1, at.col) && !tb_is_open(state, at.row + 1, at.col) &&
                !tb_is_open(state, at.row, at.col - 1) && !tb_is_open(state, at.row, at.col + 1);
    }
  return tb_capacity(state, state->open_count - lonely);
}

TB_RULE_PLUGIN(.name = "lonely", .summary = "open cells without an open neighbour are lost",
               .prepare = prepare, .bound = bound);
