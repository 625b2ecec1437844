/* Sound because open cells only ever get fewer: a cell that no placement can cover now is never covered.
 * So only the other cells count towards the area bound, and one dead cell rules out a tiling. */
#include "ladder/rules/rules.h"

/* On a huge board, the clock is read between two batches of placements. */
enum { BATCH = 4096, WORK_A_BATCH = 16 * BATCH };

typedef struct {
  tb_run *run;
  uint64_t *covered;
  const int32_t *coverable_from_word; /* at the root, which is how it still is past the window */
} dead_cells;

static int32_t lesser(int32_t a, int32_t b) {
  return a < b ? a : b;
}

static void *prepare(tb_run *run, const tb_space *space) {
  dead_cells *rule = TB_NEW(run, dead_cells, 1);
  *rule = (dead_cells){.run = run, .covered = tb_cell_set_new(space)};
  return rule;
}

static int64_t bound(tb_state *state, void *data) {
  dead_cells *rule = data;
  const tb_space *space = state->space;
  for (int32_t word = state->first_word; word < state->end_word; word++)
    rule->covered[word] = 0;
  int32_t start = space->first_placement[state->first_open];
  int32_t end = space->first_placement[lesser(64 * state->end_word, space->cell_count)];
  for (int32_t first = start; first < end; first += BATCH) {
    if (first > start && !tb_spend(rule->run, WORK_A_BATCH))
      return TB_NO_BOUND;
    tb_add_live_cells(state, first, lesser(first + BATCH, end), rule->covered);
  }
  if (!rule->coverable_from_word)
    rule->coverable_from_word = tb_count_from_each_word(space, rule->covered);
  for (int32_t word = state->first_word; word < state->end_word; word++)
    state->usable[word] &= rule->covered[word];
  state->usable_beyond = lesser(state->usable_beyond, rule->coverable_from_word[state->end_word]);
  return tb_capacity(state, tb_usable_count(state));
}

const tb_rule tb_rule_dead_cells = {.name = "dead-cells",
                                    .summary = "cells that no placement can still cover do not count as area",
                                    .prepare = prepare,
                                    .bound = bound,
                                    .features = TB_RANGES | TB_GAPS | TB_WORTHS | TB_ANY_COVER};
