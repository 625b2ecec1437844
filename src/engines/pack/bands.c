#include "engines/pack/bands.h"

/* By clique, the band in which the middle of its placements lies. */
static int32_t *assign_cliques(pack_arena *arena, const pack_prices *whole, int32_t axis, int32_t count) {
  const pack_set_packing *sets = whole->sets;
  int32_t low = INT32_MAX, high = 0;
  int32_t *bands = PACK_TAKE(arena, int32_t, whole->cliques.count);
  int64_t *sums = PACK_TAKE(arena, int64_t, sets->count);
  for (int32_t p = 0; p < sets->count; p++)
    TB_FOR_EACH_IN (cell, &sets->matrix.options, p) {
      int32_t at = tb_cell_position(sets->board->cover, axis, sets->part->cells[*cell]).place;
      sums[p] += at;
      low = TB_MIN(low, at);
      high = TB_MAX(high, at);
    }
  for (int32_t c = 0; c < whole->cliques.count; c++) {
    int64_t sum = 0, cells = 0;
    TB_FOR_EACH_IN (p, &whole->cliques, c) {
      sum += sums[*p];
      cells += tb_list_length(&sets->matrix.options, *p);
    }
    /* The mean place, plus a half, as a fraction of the breadth. */
    int64_t numerator = 2 * (sum - low * cells) + cells;
    int64_t denominator = 2 * TB_MAX(cells, 1) * (high - low + 1);
    bands[c] = (int32_t)(count * numerator / denominator);
  }
  tb_pack_spend(sets->board, WORK_BAND_CELL * (uint64_t)tb_lists_total(&sets->matrix.options));
  return bands;
}

enum { BEFORE, WITHIN, AFTER, SIDES };

/* A band's portion of a placement's gain, given its price on each side. None exceeds the price within. */
typedef int64_t pack_portion(int64_t gain, const int64_t *paid);

static int64_t in_proportion(int64_t gain, const int64_t *paid) {
  return tb_pack_share(gain, paid[BEFORE], paid[WITHIN], paid[BEFORE] + paid[WITHIN] + paid[AFTER]);
}

static int64_t less_all_surplus(int64_t gain, const int64_t *paid) {
  return TB_MAX(gain - paid[BEFORE] - paid[AFTER], 0);
}

/* Returns, by placement of the whole, its number in the band. */
static int32_t *take_placements(pack_band *band, pack_arena *scratch, const pack_prices *whole,
                                const int32_t *bands, int32_t index, pack_portion *portion) {
  const pack_set_packing *sets = whole->sets;
  int64_t(*paid)[SIDES] = tb_pack_take(scratch, (size_t)sets->count, sizeof *paid);
  for (int32_t c = 0; c < whole->cliques.count; c++) {
    int32_t where = bands[c] < index ? BEFORE : bands[c] == index ? WITHIN : AFTER;
    TB_FOR_EACH_IN (p, &whole->cliques, c)
      paid[*p][where] += whole->clique_prices[c];
  }
  pack_arena *arena = &band->prices.arena;
  int32_t *numbers = PACK_TAKE(scratch, int32_t, sets->count);
  band->sets.matrix.options = tb_pack_lists(arena, sets->count, tb_lists_total(&sets->matrix.options));
  band->prices.gains = PACK_TAKE(arena, int32_t, sets->count);
  band->prices.whole_placements = PACK_TAKE(arena, int32_t, sets->count);
  for (int32_t p = 0; p < sets->count; p++) {
    if (paid[p][WITHIN] == 0)
      continue;
    numbers[p] = band->sets.count++;
    band->prices.gains[numbers[p]] = (int32_t)portion(whole->gains[p], paid[p]);
    band->prices.whole_placements[numbers[p]] = p;
    tb_lists_append(&band->sets.matrix.options, tb_list(&sets->matrix.options, p),
                    tb_list_length(&sets->matrix.options, p));
  }
  band->sets.matrix.over = tb_pack_invert(arena, &band->sets.matrix.options, sets->part->count);
  return numbers;
}

/* `bands` has the band of each clique. */
static void cut(pack_band *band, const pack_prices *whole, const int32_t *bands, int32_t index,
                pack_portion *portion) {
  pack_board *board = whole->sets->board;
  *band = (pack_band){
      .sets = {.board = board, .part = whole->sets->part},
      .prices = {.sets = &band->sets, .arena = {.board = board}, .unit = whole->unit, .is_fragment = true}};
  pack_arena scratch = {.board = board};
  pack_prices *prices = &band->prices;
  const int32_t *numbers = take_placements(band, &scratch, whole, bands, index, portion);
  tb_lists *cliques = &prices->cliques;
  *cliques = tb_pack_lists(&prices->arena, whole->cliques.count, tb_lists_total(&whole->cliques));
  prices->clique_prices = PACK_TAKE(&prices->arena, int32_t, whole->cliques.count);
  prices->whole_cliques = PACK_TAKE(&prices->arena, int32_t, whole->cliques.count);
  for (int32_t c = 0, end = 0; c < whole->cliques.count; c++) {
    if (bands[c] != index)
      continue;
    TB_FOR_EACH_IN (p, &whole->cliques, c)
      cliques->items[end++] = numbers[*p];
    prices->clique_prices[cliques->count] = whole->clique_prices[c];
    prices->total += whole->clique_prices[c];
    prices->whole_cliques[cliques->count] = c;
    cliques->starts[++cliques->count] = end;
  }
  tb_pack_release(&scratch);
}

void tb_pack_band(pack_band *band, const pack_prices *whole, int32_t axis, int32_t index, int32_t count) {
  pack_arena scratch = {.board = whole->sets->board};
  cut(band, whole, assign_cliques(&scratch, whole, axis, count), index, in_proportion);
  tb_pack_release(&scratch);
}

void tb_pack_tail(pack_band *band, const pack_sweep_order *order, int32_t step) {
  const pack_prices *whole = order->prices;
  pack_arena scratch = {.board = whole->sets->board};
  int32_t *is_in_tail = PACK_TAKE(&scratch, int32_t, whole->cliques.count);
  for (int32_t c = 0; c < whole->cliques.count; c++)
    is_in_tail[c] = order->earliest[c] >= step;
  cut(band, whole, is_in_tail, true, less_all_surplus);
  tb_pack_spend(scratch.board, WORK_BAND_CELL * (uint64_t)tb_lists_total(&whole->sets->matrix.options));
  tb_pack_release(&scratch);
}
