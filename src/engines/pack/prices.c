/* All that follows the first rounding is in integers, so the bound holds whatever the floats were. */
#include "engines/pack/prices.h"

/* They divide evenly among the cells of small pieces. What is rounded up on every cell would add up. */
enum { FINEST_UNIT = 720720, ROUND_UNIT = 60 };

typedef struct pack_rounding {
  const pack_relaxation *relaxation;
  int64_t *prices;  /* by row */
  int64_t *surplus; /* by placement: its price less its weight */
} pack_rounding;

static void raise_row(pack_rounding *rounding, int32_t row, int64_t change) {
  rounding->prices[row] += change;
  TB_FOR_EACH_IN (p, &rounding->relaxation->rows, row)
    rounding->surplus[*p] += change;
}

/* Makes up a placement's shortfall on the clique where that helps the most others too. */
static void repair(pack_rounding *rounding, int32_t placement) {
  const pack_relaxation *relaxation = rounding->relaxation;
  int64_t shortfall = -rounding->surplus[placement], most_help = 0;
  int32_t best = 0;
  uint64_t work = 0;
  TB_FOR_EACH_IN (row, &relaxation->columns, placement) {
    if (*row < relaxation->sets->cap_count)
      continue;
    int64_t help = 0;
    TB_FOR_EACH_IN (p, &relaxation->rows, *row)
      help += TB_MIN(TB_MAX(-rounding->surplus[*p], 0), shortfall);
    best = help > most_help ? *row : best;
    most_help = TB_MAX(most_help, help);
    work += (uint64_t)tb_list_length(&relaxation->rows, *row);
  }
  raise_row(rounding, best, shortfall);
  tb_pack_spend(relaxation->sets->board, WORK_ROUND_ITEM * work);
}

/* Returns the total, once every placement is paid for and no single price can fall. */
static int64_t balance(pack_rounding *rounding, int32_t unit) {
  const pack_relaxation *relaxation = rounding->relaxation;
  const pack_set_packing *sets = relaxation->sets;
  for (int32_t p = 0; p < sets->count; p++)
    rounding->surplus[p] = -(int64_t)sets->matrix.worths[p] * unit;
  for (int32_t row = 0; row < relaxation->rows.count; row++) {
    double price = relaxation->prices[row] < 1 ? relaxation->prices[row] : 1;
    raise_row(rounding, row, (int64_t)(price * sets->heaviest * unit + 0.5));
    tb_pack_spend(sets->board, WORK_ROUND_ITEM * (uint64_t)tb_list_length(&relaxation->rows, row));
  }
  for (int32_t p = 0; p < sets->count; p++)
    if (rounding->surplus[p] < 0)
      repair(rounding, p);
  int64_t total = 0;
  for (int32_t row = 0; row < relaxation->rows.count; row++) {
    int64_t excess = rounding->prices[row];
    TB_FOR_EACH_IN (p, &relaxation->rows, row)
      excess = TB_MIN(excess, rounding->surplus[*p]);
    if (excess > 0)
      raise_row(rounding, row, -excess);
    total += rounding->prices[row] * (row < sets->cap_count ? sets->caps[row] : 1);
    tb_pack_spend(sets->board, WORK_ROUND_ITEM * (uint64_t)tb_list_length(&relaxation->rows, row));
  }
  return total;
}

static void copy_prices(pack_prices *prices, const pack_rounding *rounding) {
  const tb_lists *rows = &rounding->relaxation->rows;
  int32_t cap_count = prices->sets->cap_count;
  tb_pack_release(&prices->arena);
  prices->images = NULL;
  prices->cliques = tb_pack_lists(&prices->arena, rows->count, tb_lists_total(rows));
  prices->clique_prices = PACK_TAKE(&prices->arena, int32_t, rows->count);
  prices->cap_prices = PACK_TAKE(&prices->arena, int32_t, cap_count);
  for (int32_t row = 0; row < rows->count; row++)
    if (row < cap_count) {
      prices->cap_prices[row] = (int32_t)rounding->prices[row];
    } else if (rounding->prices[row] > 0) {
      prices->clique_prices[prices->cliques.count] = (int32_t)rounding->prices[row];
      tb_lists_append(&prices->cliques, tb_list(rows, row), tb_list_length(rows, row));
    }
  const pack_set_packing *sets = prices->sets;
  prices->gains = PACK_TAKE(&prices->arena, int32_t, sets->count);
  for (int32_t p = 0; p < sets->count; p++) {
    int32_t copy_price =
        cap_count == 0 || sets->cap_of[p] == PACK_NONE ? 0 : prices->cap_prices[sets->cap_of[p]];
    prices->gains[p] = sets->matrix.worths[p] * prices->unit - copy_price;
  }
}

void tb_pack_must_lose(const pack_prices *prices, int32_t loss) {
  const pack_set_packing *sets = prices->sets;
  int64_t weight = TB_MAX(prices->total - loss, 0) / prices->unit;
  int64_t bound = TB_MAX(weight * sets->board->worth_gcd, sets->part->worth);
  tb_pack_tighten(sets->board, sets->part, bound, loss == 0 ? PACK_BY_PRICES : PACK_BY_SEARCH);
}

int32_t tb_pack_finest_unit(int64_t most_weight) {
  enum { LEAST_ROUNDED_WEIGHT = 1600 }; /* with less, all the cells together lose under 1% of a unit */
  int32_t unit = (int32_t)TB_MIN(FINEST_UNIT, PACK_MOST_TOTAL / most_weight);
  return most_weight < LEAST_ROUNDED_WEIGHT || unit < ROUND_UNIT ? unit : unit - unit % ROUND_UNIT;
}

bool tb_pack_reprice(pack_prices *prices, const pack_relaxation *relaxation) {
  const pack_set_packing *sets = relaxation->sets;
  if (!prices->sets) {
    int32_t unit = tb_pack_finest_unit(tb_pack_most_weight(sets));
    *prices = (pack_prices){.sets = sets, .arena = {.board = sets->board}, .unit = unit, .total = INT32_MAX};
  }
  pack_arena scratch = {.board = sets->board};
  pack_rounding rounding = {.relaxation = relaxation,
                            .prices = PACK_TAKE(&scratch, int64_t, relaxation->rows.count),
                            .surplus = PACK_TAKE(&scratch, int64_t, sets->count)};
  int64_t total = balance(&rounding, prices->unit);
  bool better = total < prices->total;
  if (better) {
    prices->total = (int32_t)total;
    copy_prices(prices, &rounding);
    if (!prices->is_fragment)
      tb_pack_must_lose(prices, 0);
  }
  tb_pack_release(&scratch);
  return better;
}
