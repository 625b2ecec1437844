/* Sound because of what a packing that reaches the bound must do. Under prices on the cells, its worth is
 * their total less its loss: the cells that it leaves empty, and what its placements cost above their worth.
 * So it covers every cell that is dearer than the slack, exactly once, and uses no placement that loses more.
 * If these equations and the one for its worth have no solution modulo 2, the bound falls by one step.
 *
 * This finds every argument by two colours, such as that an odd number of L-tetrominoes tile no rectangle.
 * It takes the prices that an earlier rule left, or else one price for all usable cells. */
#include "ladder/rules/rules.h"
#include "runtime/cpu.h"
#include "runtime/numbers.h"
#include "runtime/work.h"

#include <math.h>
#include <string.h>

enum {
  MOST_EQUATIONS =
      2048, /* elimination takes their number cubed; any that are left out only weaken the rule */
  MOST_WORDS = MOST_EQUATIONS / 64,
  NO_EQUATION = -1,
};

/* Far above the rounding error of a sum of doubles, and far below one piece. */
static const double MARGIN = 1e-9;

typedef struct {
  tb_run *run;
  const tb_placements *placements;
  int32_t worth_gcd;
  double *even_prices, best_density;
  int32_t *live;
  int32_t *equation_of; /* by cell; the last equation is that for the worth */
  int32_t words;        /* of a vector, which has a bit for each equation */
  uint64_t *basis;      /* by its lowest bit, a vector that the placements span */
  bool *has_basis;
  uint64_t *systems_solved;
} parity;

static void *prepare(tb_run *run, const tb_space *space) {
  int32_t equations = TB_MIN(space->cell_count + 1, MOST_EQUATIONS);
  parity *rule = TB_NEW(run, parity, 1);
  *rule = (parity){.run = run,
                   .placements = tb_placements_of(space),
                   .even_prices = TB_NEW(run, double, space->cell_count),
                   .live = TB_NEW(run, int32_t, space->placement_count),
                   .equation_of = TB_NEW(run, int32_t, space->cell_count),
                   .basis = TB_NEW(run, uint64_t, equations * tb_words_for(equations)),
                   .has_basis = TB_NEW(run, bool, equations),
                   .systems_solved = tb_counter(run, "systems")};
  for (int32_t i = 0; i < space->cover->stencil_count; i++) {
    const tb_kind *kind = &space->cover->kinds[space->cover->stencils[i].kind];
    rule->worth_gcd = tb_gcd(rule->worth_gcd, kind->worth);
    rule->best_density = TB_MAX(rule->best_density, (double)kind->worth / kind->size);
  }
  return rule;
}

static const double *price_evenly(const parity *rule, const tb_state *state) {
  for (int32_t cell = state->first_open; cell < state->space->cell_count; cell++) {
    const uint64_t *set = cell / 64 < state->end_word ? state->usable : state->open;
    rule->even_prices[cell] = tb_has_cell(set, cell) ? rule->best_density : 0;
  }
  return rule->even_prices;
}

static void flip(uint64_t *vector, int32_t bit) {
  vector[bit / 64] ^= (uint64_t)1 << bit % 64;
}

/* Takes basis vectors off it for as long as it can. Returns its lowest bit then, or NO_EQUATION if it is 0.
 */
static int32_t reduce(const parity *rule, uint64_t *vector) {
  for (int32_t word = 0; word < rule->words; word++)
    while (vector[word]) {
      int32_t lowest = 64 * word + tb_lowest_bit(vector[word]);
      if (!rule->has_basis[lowest])
        return lowest;
      for (int32_t k = word; k < rule->words; k++)
        vector[k] ^= rule->basis[lowest * rule->words + k];
    }
  return NO_EQUATION;
}

/* Adds the placement's vector to the basis, unless it loses more than the slack. */
static void span(parity *rule, const double *prices, double slack, int32_t placement,
                 int32_t worth_equation) {
  uint64_t vector[MOST_WORDS] = {0};
  double loss = -rule->placements->worth[placement];
  TB_FOR_EACH_ID (cell, rule->placements->cells[placement]) {
    loss += prices[cell];
    if (rule->equation_of[cell] != NO_EQUATION)
      flip(vector, rule->equation_of[cell]);
  }
  if (loss > slack)
    return;
  if (rule->placements->worth[placement] / rule->worth_gcd % 2)
    flip(vector, worth_equation);
  int32_t lowest = reduce(rule, vector);
  if (lowest == NO_EQUATION)
    return;
  memcpy(rule->basis + lowest * rule->words, vector, (size_t)rule->words * sizeof *vector);
  rule->has_basis[lowest] = true;
}

/* False only if no packing of the open cells is worth exactly so much. */
static bool is_solvable(parity *rule, const tb_state *state, const double *prices, double slack,
                        int64_t worth) {
  const tb_space *space = state->space;
  uint64_t wanted[MOST_WORDS] = {0};
  int32_t cells = 0;
  for (int32_t cell = state->first_open; cell < space->cell_count; cell++) {
    bool must_cover = tb_has_cell(state->open, cell) && prices[cell] > slack && cells + 1 < MOST_EQUATIONS;
    rule->equation_of[cell] = must_cover ? cells : NO_EQUATION;
    if (must_cover)
      flip(wanted, cells++);
  }
  if (cells == 0)
    return true;
  if (worth / rule->worth_gcd % 2)
    flip(wanted, cells);
  rule->words = tb_words_for(cells + 1);
  memset(rule->has_basis, 0, (size_t)cells + 1);
  ++*rule->systems_solved;
  int32_t count =
      tb_list_live(state, space->first_placement[state->first_open], space->placement_count, rule->live);
  for (int32_t i = 0; i < count; i++) {
    span(rule, prices, slack, rule->live[i], cells);
    if (!tb_spend(rule->run, TB_WORK_CALL * (uint64_t)(rule->words * rule->words)))
      return true;
  }
  return reduce(rule, wanted) == NO_EQUATION;
}

static int64_t bound(tb_state *state, void *data) {
  parity *rule = data;
  if (rule->worth_gcd == 0)
    return 0;
  const double *prices = state->prices ? state->prices : price_evenly(rule, state);
  double total = 0;
  for (int32_t cell = state->first_open; cell < state->space->cell_count; cell++)
    total += tb_has_cell(state->open, cell) ? prices[cell] : 0;
  total *= 1 + MARGIN;
  if (!(total < 0x1p62))
    return TB_NO_BOUND;
  int64_t most = (int64_t)floor(total / rule->worth_gcd) * rule->worth_gcd;
  bool would_cut = most >= state->needed && most - rule->worth_gcd < state->needed;
  if (!would_cut && state->depth > 0)
    return most;
  return is_solvable(rule, state, prices, total - (double)most, most) ? most : most - rule->worth_gcd;
}

const tb_rule tb_rule_parity = {
    .name = "parity",
    .summary = "opt-in: every argument by two colours at once, by solving the cover modulo 2",
    .prepare = prepare,
    .bound = bound,
    .features = TB_RANGES | TB_GAPS | TB_WORTHS | TB_ANY_COVER};
