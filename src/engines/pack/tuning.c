#include "engines/pack/tuning.h"

#include "engines/pack/jobs.h"
#include "engines/pack/sweep.h"

#include <string.h>

enum {
  SHARES = 1 << 10,       /* of a weight of 1 */
  LEAST_SHARE_PRICE = 16, /* with less, rounding the prices would lose more than tuning gains */
  MOST_WORDS = 1 << 10,   /* of a sweep's masks */
  LAST_STEP_PERCENT = 30, /* of the first */
};

/* More iterations make a band's prices better, and so its sweeps. */
enum { CLIQUE_ROUNDS = 6, ROUND_ITERATIONS = 80, STEP_ITERATIONS = 30, LAST_ITERATIONS = 600 };

/* A band as a set packing of its own, whose weights are its shares. */
typedef struct pack_tuned_band {
  pack_board board;
  pack_set_packing sets;
  pack_relaxation relaxation;
  pack_prices prices;
  int32_t *numbers; /* by placement of the whole: its number here, or PACK_NONE */
  int32_t *chosen;  /* room for a packing */
  bool *uses;       /* by placement of the whole: whether the last packing has it */
  int64_t *sums;    /* by placement: its shares, over the steps that are averaged */
  bool has_failed;
} pack_tuned_band;

typedef struct pack_tuning {
  pack_board *board;
  pack_arena arena;
  const pack_set_packing *whole;
  pack_tuning_request request;
  pack_tuned_band *bands;
  pack_job *jobs;
  int32_t count, step;
  int32_t *excess; /* by cell: how much more one band covers it with shared placements than the next does */
} pack_tuning;

static void open_band(pack_tuning *tuning, pack_tuned_band *own, const pack_band *band, int32_t unit) {
  pack_arena *arena = &tuning->arena;
  int32_t count = band->sets.count, whole_count = tuning->whole->count;
  *own = (pack_tuned_band){.board = *tuning->board,
                           .sets = band->sets,
                           .prices = {.sets = &own->sets,
                                      .arena = {.board = &own->board},
                                      .unit = unit / SHARES,
                                      .is_fragment = true,
                                      .whole_placements = band->prices.whole_placements},
                           .numbers = PACK_TAKE(arena, int32_t, whole_count),
                           .chosen = PACK_TAKE(arena, int32_t, count),
                           .uses = PACK_TAKE(arena, bool, whole_count),
                           .sums = PACK_TAKE(arena, int64_t, count)};
  own->board.random = tb_random(&tuning->board->random);
  own->sets.board = &own->board;
  own->sets.matrix.worths = PACK_TAKE(arena, int32_t, count);
  own->sets.heaviest = tuning->whole->heaviest * SHARES;
  memset(own->numbers, 0xff, (size_t)whole_count * sizeof *own->numbers);
  for (int32_t p = 0; p < count; p++) {
    own->numbers[band->prices.whole_placements[p]] = p;
    own->sums[p] = band->prices.gains[p];
  }
}

/* Shares out each weight in proportion to `sums`, and clears these. */
static void share_by_sums(pack_tuning *tuning) {
  pack_tuned_band *end = tuning->bands + tuning->count;
  for (int32_t p = 0; p < tuning->whole->count; p++) {
    int64_t all = 0, before = 0, shares = (int64_t)tuning->whole->matrix.worths[p] * SHARES;
    for (pack_tuned_band *band = tuning->bands; band < end; band++)
      all += band->numbers[p] == PACK_NONE ? 0 : band->sums[band->numbers[p]];
    for (pack_tuned_band *band = tuning->bands; band < end; band++) {
      int32_t own = band->numbers[p];
      if (own == PACK_NONE)
        continue;
      band->sets.matrix.worths[own] = (int32_t)tb_pack_share(shares, before, band->sums[own], TB_MAX(all, 1));
      before += band->sums[own];
      band->sums[own] = 0;
    }
  }
}

static void reprice(pack_tuned_band *band, int32_t clique_rounds, int32_t iterations) {
  for (int32_t round = 0; round < clique_rounds; round++) {
    tb_pack_iterate(&band->relaxation, ROUND_ITERATIONS);
    tb_pack_add_cliques(&band->relaxation);
  }
  tb_pack_iterate(&band->relaxation, iterations);
  band->prices.total = INT32_MAX; /* the last prices were for other shares */
  band->has_failed |= !tb_pack_reprice(&band->prices, &band->relaxation);
}

static void price_first(void *subject, int32_t index) {
  pack_tuned_band *band = &((pack_tuning *)subject)->bands[index];
  tb_pack_relax(&band->relaxation, &band->sets);
  reprice(band, CLIQUE_ROUNDS, ROUND_ITERATIONS);
}

static void price_last(void *subject, int32_t index) {
  reprice(&((pack_tuning *)subject)->bands[index], CLIQUE_ROUNDS, LAST_ITERATIONS);
}

/* A beam search is no proof, but its packing is near enough to the best to show the way. */
static void pack_band_anew(void *subject, int32_t index) {
  const pack_tuning *tuning = subject;
  pack_tuned_band *band = &tuning->bands[index];
  reprice(band, 0, STEP_ITERATIONS);
  pack_sweep_order order;
  int32_t direction = tuning->step % PACK_DIRECTIONS;
  if (!band->has_failed)
    band->has_failed =
        !tb_pack_order_sweep(&order, &band->prices, tuning->request.axis, direction, MOST_WORDS);
  if (band->has_failed)
    return;
  pack_sweep_request request = {
      .beam = tuning->request.beam, .slack = band->prices.total, .chosen = band->chosen};
  pack_outcome outcome = tb_pack_sweep(&order, request);
  tb_pack_release(&order.arena);
  memset(band->uses, 0, (size_t)tuning->whole->count * sizeof *band->uses);
  for (int32_t i = 0; i < outcome.chosen_count; i++)
    band->uses[band->prices.whole_placements[band->chosen[i]]] = true;
}

/* Returns false if some band has failed. */
static bool for_each_band(pack_tuning *tuning, pack_task_of_job *task) {
  for (int32_t b = 0; b < tuning->count; b++)
    tuning->jobs[b] =
        (pack_job){.board = &tuning->bands[b].board, .run = task, .subject = tuning, .index = b};
  tb_pack_run_jobs(tuning->board, tuning->jobs, tuning->count);
  tb_pack_spend(tuning->board, 0);
  for (int32_t b = 0; b < tuning->count; b++)
    if (tuning->bands[b].has_failed)
      return false;
  return true;
}

static bool is_shared(const pack_tuned_band *band, int32_t placement) {
  return band[0].numbers[placement] != PACK_NONE && band[1].numbers[placement] != PACK_NONE;
}

/* Between a band and the next. A step also moves the placements that lie on the same cells as those in
 * dispute, which would otherwise be the next to be disputed. */
static void move_shares(pack_tuning *tuning, pack_tuned_band *band, int32_t length) {
  const pack_set_packing *whole = tuning->whole;
  memset(tuning->excess, 0, (size_t)whole->part->count * sizeof *tuning->excess);
  for (int32_t p = 0; p < whole->count; p++)
    if (is_shared(band, p))
      TB_FOR_EACH_IN (cell, &whole->matrix.options, p)
        tuning->excess[*cell] += band[0].uses[p] - band[1].uses[p];
  for (int32_t p = 0; p < whole->count; p++) {
    if (!is_shared(band, p))
      continue;
    int64_t size = tb_list_length(&whole->matrix.options, p);
    int64_t excess = size * (band[0].uses[p] - band[1].uses[p]);
    TB_FOR_EACH_IN (cell, &whole->matrix.options, p)
      excess += tuning->excess[*cell];
    int32_t *from = &band[0].sets.matrix.worths[band[0].numbers[p]];
    int32_t *to = &band[1].sets.matrix.worths[band[1].numbers[p]];
    int64_t wanted = length * excess / size;
    int32_t moved = (int32_t)(wanted > 0 ? TB_MIN(wanted, *from) : TB_MAX(wanted, -*to));
    *from -= moved;
    *to += moved;
  }
  tb_pack_spend(tuning->board, (uint64_t)tb_lists_total(&whole->matrix.options));
}

/* The shares swing about the best ones, so the mean over the later half of the steps is kept. */
static bool take_steps(pack_tuning *tuning) {
  const int32_t steps = tuning->request.steps;
  int64_t first_length = tuning->whole->heaviest * SHARES / tuning->request.step_parts;
  for (tuning->step = 0; tuning->step < steps; tuning->step++) {
    if (!for_each_band(tuning, pack_band_anew))
      return false;
    int32_t percent = 100 - (100 - LAST_STEP_PERCENT) * tuning->step / steps;
    for (int32_t b = 0; b + 1 < tuning->count; b++)
      move_shares(tuning, &tuning->bands[b], (int32_t)(first_length * percent / 100));
    for (int32_t b = 0; b < tuning->count && tuning->step >= steps / 2; b++)
      for (int32_t p = 0; p < tuning->bands[b].sets.count; p++)
        tuning->bands[b].sums[p] += tuning->bands[b].sets.matrix.worths[p];
  }
  share_by_sums(tuning);
  return for_each_band(tuning, price_last);
}

/* Copies a band's prices to where they last. */
static void hand_over(const pack_prices *own, pack_prices *band) {
  band->unit = own->unit * SHARES;
  band->total = own->total;
  memcpy(band->gains, own->gains, (size_t)own->sets->count * sizeof *band->gains);
  band->cliques = tb_pack_lists(&band->arena, own->cliques.count, tb_lists_total(&own->cliques));
  band->clique_prices = PACK_TAKE(&band->arena, int32_t, own->cliques.count);
  for (int32_t c = 0; c < own->cliques.count; c++) {
    tb_lists_append(&band->cliques, tb_list(&own->cliques, c), tb_list_length(&own->cliques, c));
    band->clique_prices[c] = own->clique_prices[c];
  }
}

/* Adds a band's cliques and gains to those of the whole. */
static void add_to_sum(pack_prices *sum, pack_prices *band) {
  band->whole_cliques = PACK_TAKE(&band->arena, int32_t, band->cliques.count);
  tb_lists *cliques = &sum->cliques;
  for (int32_t c = 0; c < band->cliques.count; c++) {
    int32_t end = tb_lists_total(cliques);
    TB_FOR_EACH_IN (p, &band->cliques, c)
      cliques->items[end++] = band->whole_placements[*p];
    band->whole_cliques[c] = cliques->count;
    sum->clique_prices[cliques->count] = band->clique_prices[c];
    cliques->starts[++cliques->count] = end;
  }
  for (int32_t p = 0; p < band->sets->count; p++)
    sum->gains[band->whole_placements[p]] += band->gains[p];
}

/* Each band's prices pay for its shares, so together they pay for every placement. */
static bool add_up_prices(const pack_tuning *tuning, pack_prices *sum, pack_band *bands) {
  int64_t total = 0;
  for (int32_t b = 0; b < tuning->count; b++)
    total += tuning->bands[b].prices.total;
  if (total > 2 * (int64_t)PACK_MOST_TOTAL)
    return false;
  int32_t cliques = 0, members = 0;
  for (int32_t b = 0; b < tuning->count; b++) {
    hand_over(&tuning->bands[b].prices, &bands[b].prices);
    cliques += bands[b].prices.cliques.count;
    members += tb_lists_total(&bands[b].prices.cliques);
  }
  pack_arena *arena = &bands->prices.arena;
  *sum = (pack_prices){.sets = tuning->whole,
                       .unit = bands->prices.unit,
                       .total = (int32_t)total,
                       .cliques = tb_pack_lists(arena, cliques, members),
                       .clique_prices = PACK_TAKE(arena, int32_t, cliques),
                       .gains = PACK_TAKE(arena, int32_t, tuning->whole->count)};
  for (int32_t b = 0; b < tuning->count; b++)
    add_to_sum(sum, &bands[b].prices);
  return true;
}

bool tb_pack_tune(pack_board *board, pack_prices *sum, const pack_prices *whole, pack_band *bands,
                  int32_t count, pack_tuning_request request) {
  if (whole->unit < SHARES * LEAST_SHARE_PRICE)
    return false;
  pack_tuning tuning = {
      .board = board, .arena = {.board = board}, .whole = whole->sets, .request = request, .count = count};
  tuning.bands = PACK_TAKE(&tuning.arena, pack_tuned_band, count);
  tuning.jobs = PACK_TAKE(&tuning.arena, pack_job, count);
  tuning.excess = PACK_TAKE(&tuning.arena, int32_t, whole->sets->part->count);
  for (int32_t b = 0; b < count; b++)
    open_band(&tuning, &tuning.bands[b], &bands[b], whole->unit);
  share_by_sums(&tuning);
  bool is_tuned =
      for_each_band(&tuning, price_first) && take_steps(&tuning) && add_up_prices(&tuning, sum, bands);
  for (int32_t b = 0; b < count; b++) {
    tb_pack_relaxation_free(&tuning.bands[b].relaxation);
    tb_pack_release(&tuning.bands[b].prices.arena);
  }
  tb_pack_release(&tuning.arena);
  return is_tuned;
}
