/* An incremental rule: it keeps its state from node to node, and so costs almost nothing at each.
 *
 *   cc -O2 -shared -fPIC $(pkg-config --cflags tilebench) balance.c -o balance.so
 *
 * Colour the board as a chessboard. Sound because if no placement yields more than so much for each black
 * cell that it covers, then the open cells yield no more than that for each black one; and the same for
 * white. */
#include <tilebench/rule.h>

typedef struct {
  int32_t open[2];            /* by colour */
  int64_t worth[2], cells[2]; /* by colour: the best yield is `worth` for so many `cells` */
  uint64_t *steps;
} balance;

static int colour_of(const tb_space *space, int32_t cell) {
  return (space->cells[cell].row + space->cells[cell].col) % 2;
}

static void *prepare(tb_run *run, const tb_space *space) {
  const tb_placements *placements = tb_placements_of(space);
  balance *rule = TB_NEW(run, balance, 1);
  rule->steps = tb_counter(run, "steps"); /* it ends up in counters.csv */
  rule->cells[0] = rule->cells[1] = 1;
  for (int32_t cell = 0; cell < space->cell_count; cell++)
    rule->open[colour_of(space, cell)]++;
  for (int32_t placement = 0; placement < space->placement_count; placement++) {
    int32_t covered[2] = {0, 0};
    TB_FOR_EACH_ID (cell, placements->cells[placement])
      covered[colour_of(space, cell)]++;
    for (int colour = 0; colour < 2; colour++)
      if (placements->worth[placement] * rule->cells[colour] > rule->worth[colour] * covered[colour]) {
        rule->worth[colour] = placements->worth[placement];
        rule->cells[colour] = covered[colour];
      }
  }
  return rule;
}

/* A step lays a piece, or leaves one cell empty. */
static void laid(const tb_state *state, tb_step step, void *data) {
  balance *rule = (balance *)data;
  TB_FOR_EACH_ID (cell, step.cells)
    rule->open[colour_of(state->space, cell)]--;
  *rule->steps += 1;
}

static void lifted(const tb_state *state, tb_step step, void *data) {
  balance *rule = (balance *)data;
  TB_FOR_EACH_ID (cell, step.cells)
    rule->open[colour_of(state->space, cell)]++;
}

static int64_t bound(tb_state *state, void *data) {
  (void)state;
  const balance *rule = (const balance *)data;
  int64_t least = TB_NO_BOUND;
  for (int colour = 0; colour < 2; colour++) {
    if (rule->cells[colour] == 0) /* some piece does without this colour */
      continue;
    int64_t most = rule->open[colour] * rule->worth[colour] / rule->cells[colour];
    least = most < least ? most : least;
  }
  return least;
}

TB_RULE_PLUGIN(.name = "balance", .summary = "the rarer colour of a chessboard bounds the pieces",
               .prepare = prepare, .bound = bound, .laid = laid, .lifted = lifted,
               .features = TB_RANGES | TB_GAPS | TB_WORTHS);
