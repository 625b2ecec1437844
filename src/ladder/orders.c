#include "ladder/orders.h"

static void *list_placements(tb_run *run, const tb_space *space) {
  (void)run;
  return (void *)tb_placements_of(space);
}

/* The open cell with the fewest live placements over it; the first of them in a tie. */
static int32_t most_constrained(const tb_state *state, void *data) {
  const tb_placements *placements = data;
  int32_t chosen = state->first_open, fewest = INT32_MAX;
  for (int32_t word = state->first_word; word < state->space->words && fewest > 0; word++)
    TB_FOR_EACH_BIT (bit, state->open[word]) {
      int32_t cell = 64 * word + (int32_t)bit, count = tb_count_live(state, placements->over[cell], fewest);
      if (count < fewest) {
        fewest = count;
        chosen = cell;
      }
    }
  return chosen;
}

static const tb_branching CONSTRAINED = {
    .name = "constrained", .prepare = list_placements, .cell = most_constrained, .features = TB_ANY_COVER};

const tb_branching *tb_branching_of(const tb_options *options) {
  if (options->branching)
    return options->branching;
  return options->order == TB_ORDER_CONSTRAINED ? &CONSTRAINED : NULL;
}
