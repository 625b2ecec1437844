/* Sound because pieces do not overlap. Give each open cell a price, and each copy of a limited piece too, so
 * that no live placement is worth more than it costs. Then no packing is worth more than all the prices.
 *
 * The least such total is the bound of the linear relaxation. Each node takes the prices a few steps towards
 * it, from where the last node left them, by the primal-dual hybrid gradient method (Chambolle and Pock).
 * They are then raised wherever a placement is still short, so poor steps weaken the bound and never break
 * it. */
#include "ladder/rules/rules.h"
#include "runtime/numbers.h"
#include "runtime/work.h"

#include <math.h>

enum { ITERATIONS };
static const tb_param PARAMS[] = {
    [ITERATIONS] = {.name = "iterations",
                    .summary = "steps on the prices at each node; more give tighter bounds, and take longer",
                    .type = TB_PARAM_INTEGER,
                    .initial = 16,
                    .least = 0,
                    .most = 100000},
    {0},
};

enum {
  ROOT_EFFORT = 32, /* times the steps: the root has no prices to start from, and its bound can end the run */
  STEPS_BETWEEN_TESTS = 4 /* a test costs about one step, and may save all the rest */
};

/* Far above the rounding error of a sum of doubles, and far below one piece. */
static const double MARGIN = 1e-9;

/* A row is a cell, or after those a piece. Each has a price, and room for so many placements. */
typedef struct {
  tb_run *run;
  const tb_placements *placements;
  int32_t iterations;
  int32_t cell_count, worth_gcd;
  double heaviest;
  double *prices, *raised; /* by row: as the method has them, and as the bound takes them */
  double *loads, *steps;   /* by row */
  double *shares;          /* by placement: how much of it the fractional packing uses */
  int32_t *live, live_count;
  int32_t *rows, row_count; /* those that can bind at this node */
  uint64_t *iterations_made;
} pricing;

static void *prepare(tb_run *run, const tb_space *space) {
  int32_t rows = space->cell_count + space->cover->kind_count;
  pricing *rule = TB_NEW(run, pricing, 1);
  *rule = (pricing){.run = run,
                    .placements = tb_placements_of(space),
                    .iterations = (int32_t)tb_param_value(run, &PARAMS[ITERATIONS]),
                    .cell_count = space->cell_count,
                    .prices = TB_NEW(run, double, rows),
                    .raised = TB_NEW(run, double, rows),
                    .loads = TB_NEW(run, double, rows),
                    .steps = TB_NEW(run, double, rows),
                    .shares = TB_NEW(run, double, space->placement_count),
                    .live = TB_NEW(run, int32_t, space->placement_count),
                    .rows = TB_NEW(run, int32_t, rows),
                    .iterations_made = tb_counter(run, "iterations")};
  for (int32_t i = 0; i < space->cover->stencil_count; i++) {
    int32_t worth = space->cover->stencils[i].worth;
    rule->worth_gcd = tb_gcd(rule->worth_gcd, worth);
    rule->heaviest = TB_MAX(rule->heaviest, worth);
  }
  return rule;
}

static int32_t piece_row(const pricing *rule, int32_t placement) {
  return rule->cell_count + rule->placements->piece[placement];
}

static double room_in(const pricing *rule, const tb_state *state, int32_t row) {
  return row < rule->cell_count ? 1 : state->copies_left[row - rule->cell_count];
}

static double cost_of(const pricing *rule, const double *prices, int32_t placement) {
  double cost = prices[piece_row(rule, placement)];
  TB_FOR_EACH_ID (cell, rule->placements->cells[placement])
    cost += prices[cell];
  return cost;
}

static void add_load(pricing *rule, int32_t placement, double share) {
  rule->loads[piece_row(rule, placement)] += share;
  TB_FOR_EACH_ID (cell, rule->placements->cells[placement])
    rule->loads[cell] += share;
}

/* A row's step is one over its length, and a placement's too, which keeps the method stable. */
static void list_rows(pricing *rule, const tb_state *state) {
  const tb_space *space = state->space;
  int32_t end = space->cell_count + space->cover->kind_count;
  rule->live_count =
      tb_list_live(state, space->first_placement[state->first_open], space->placement_count, rule->live);
  for (int32_t row = state->first_open; row < end; row++)
    rule->loads[row] = rule->raised[row] = 0;
  for (int32_t i = 0; i < rule->live_count; i++)
    add_load(rule, rule->live[i], 1);
  rule->row_count = 0;
  for (int32_t row = state->first_open; row < end; row++) {
    bool is_cell = row < rule->cell_count;
    if (is_cell ? rule->loads[row] > 0 : rule->loads[row] > room_in(rule, state, row)) {
      rule->steps[row] = rule->heaviest / rule->loads[row];
      rule->rows[rule->row_count++] = row;
    } else if (!is_cell) {
      rule->prices[row] = 0;
    }
  }
}

/* Placements that are worth more than they cost gain share, and rows that are then overfull get dearer. */
static void iterate(pricing *rule, const tb_state *state) {
  for (int32_t i = 0; i < rule->row_count; i++)
    rule->loads[rule->rows[i]] = 0;
  for (int32_t i = 0; i < rule->live_count; i++) {
    int32_t placement = rule->live[i];
    double profit = rule->placements->worth[placement] - cost_of(rule, rule->prices, placement);
    double before = rule->shares[placement];
    double after = before + profit / (rule->heaviest * (rule->placements->cells[placement].count + 1));
    rule->shares[placement] = TB_MAX(after, 0);
    add_load(rule, placement, 2 * rule->shares[placement] - before);
  }
  for (int32_t i = 0; i < rule->row_count; i++) {
    int32_t row = rule->rows[i];
    double price = rule->prices[row] + rule->steps[row] * (rule->loads[row] - room_in(rule, state, row));
    rule->prices[row] = TB_MAX(price, 0);
  }
  ++*rule->iterations_made;
}

static int64_t raise_and_total(pricing *rule, const tb_state *state) {
  for (int32_t i = 0; i < rule->row_count; i++)
    rule->raised[rule->rows[i]] = rule->prices[rule->rows[i]];
  for (int32_t i = 0; i < rule->live_count; i++) {
    int32_t placement = rule->live[i];
    tb_ids cells = rule->placements->cells[placement];
    double lack = rule->placements->worth[placement] - cost_of(rule, rule->raised, placement);
    if (lack > 0)
      TB_FOR_EACH_ID (cell, cells)
        rule->raised[cell] += lack / cells.count;
  }
  double total = 0;
  for (int32_t i = 0; i < rule->row_count; i++)
    total += rule->raised[rule->rows[i]] * room_in(rule, state, rule->rows[i]);
  double most = floor(total * (1 + MARGIN) / rule->worth_gcd) * rule->worth_gcd;
  return most < 0x1p62 ? (int64_t)most : TB_NO_BOUND;
}

static bool prices_any_piece(const pricing *rule) {
  for (int32_t i = rule->row_count - 1; i >= 0 && rule->rows[i] >= rule->cell_count; i--)
    if (rule->raised[rule->rows[i]] > 0)
      return true;
  return false;
}

static int64_t bound(tb_state *state, void *data) {
  pricing *rule = data;
  list_rows(rule, state);
  if (rule->live_count == 0)
    return 0;
  uint64_t work = TB_WORK_CALL * (uint64_t)rule->live_count;
  int64_t steps_left = (int64_t)rule->iterations * (state->depth == 0 ? ROOT_EFFORT : 1);
  int64_t tightest = raise_and_total(rule, state);
  while (steps_left > 0 && tightest >= state->needed && tb_spend(rule->run, STEPS_BETWEEN_TESTS * work)) {
    for (int32_t step = 0; step < STEPS_BETWEEN_TESTS && steps_left > 0; step++, steps_left--)
      iterate(rule, state);
    int64_t total = raise_and_total(rule, state);
    tightest = TB_MIN(tightest, total);
  }
  if (!prices_any_piece(rule))
    state->prices = rule->raised;
  return tightest;
}

const tb_rule tb_rule_prices = {
    .name = "prices",
    .summary = "opt-in: Lagrangian prices on the cells, which near the bound of the linear relaxation",
    .prepare = prepare,
    .bound = bound,
    .params = PARAMS,
    .features = TB_RANGES | TB_GAPS | TB_WORTHS | TB_ANY_COVER};
