#include "engines/pack/sweep_order.h"

#include "engines/pack/axes.h"
#include "runtime/heap.h"

#include <string.h>

enum {
  MOST_CHOICES = 63,   /* of one step, so that they lie in the first word of a mask */
  NEAR_STEPS = 2,      /* more would let dominance drop more states, but make its bins larger */
  CLIQUES_A_STEP = 24, /* a guess, to turn down tables that are too large before they are built */
  MOST_TABLE_WORDS = 1 << 24
};

/* The ranks in a cell or a clique, as words of one long bit string. */
typedef struct pack_span {
  int32_t low, high; /* ranks; low > high if there are none */
  uint64_t *bits;    /* from the word of `low`, with a zero word before and after */
} pack_span;

static void rank_placements(pack_sweep_order *order, pack_arena *scratch, int32_t axis, int32_t direction) {
  const pack_set_packing *sets = order->prices->sets;
  const int32_t *cells = tb_pack_cells_along(scratch, sets->part, axis);
  int32_t ranked = 0, cell_count = sets->part->count;
  order->steps = PACK_TAKE(&order->arena, pack_step, cell_count + sets->count / MOST_CHOICES + 2);
  order->placement_at = PACK_TAKE(&order->arena, int32_t, sets->count);
  order->rank_of = PACK_TAKE(&order->arena, int32_t, sets->count);
  memset(order->rank_of, 0xff, (size_t)sets->count * sizeof *order->rank_of);
  for (int32_t i = 0; i < cell_count; i++) {
    int32_t choices = 0, cell = cells[direction == PACK_BACKWARD ? cell_count - 1 - i : i];
    TB_FOR_EACH_IN (p, &sets->matrix.over, cell) {
      if (order->rank_of[*p] != PACK_NONE)
        continue;
      if (choices % MOST_CHOICES == 0)
        order->steps[order->step_count++].first = ranked;
      choices++;
      order->placement_at[ranked] = *p;
      order->rank_of[*p] = ranked++;
    }
    tb_pack_spend(sets->board, WORK_RANK_ITEM * (uint64_t)tb_list_length(&sets->matrix.over, cell));
  }
  order->steps[order->step_count].first = ranked;
}

static pack_span *measure_spans(const pack_sweep_order *order, pack_arena *arena, const tb_lists *lists) {
  pack_span *spans = PACK_TAKE(arena, pack_span, lists->count);
  for (int32_t i = 0; i < lists->count; i++) {
    int32_t low = INT32_MAX, high = -1;
    TB_FOR_EACH_IN (p, lists, i) {
      low = TB_MIN(low, order->rank_of[*p]);
      high = TB_MAX(high, order->rank_of[*p]);
    }
    spans[i] = (pack_span){.low = low, .high = high};
  }
  tb_pack_spend(arena->board, WORK_SPAN_ITEM * (uint64_t)tb_lists_total(lists));
  return spans;
}

static void fill_spans(const pack_sweep_order *order, pack_arena *arena, const tb_lists *lists,
                       pack_span *spans) {
  for (int32_t i = 0; i < lists->count; i++) {
    if (spans[i].high < 0)
      continue;
    int32_t base = spans[i].low / 64;
    spans[i].bits = PACK_TAKE(arena, uint64_t, spans[i].high / 64 - base + 3) + 1;
    TB_FOR_EACH_IN (p, lists, i)
      spans[i].bits[order->rank_of[*p] / 64 - base] |= UINT64_C(1) << (order->rank_of[*p] % 64);
    tb_pack_spend(arena->board, WORK_SPAN + WORK_SPAN_ITEM * (uint64_t)tb_list_length(lists, i));
  }
}

/* The 64 bits from rank `from` on. */
static inline uint64_t word_from(const pack_span *ranks, int32_t from) {
  if (from > ranks->high || from + 63 < ranks->low)
    return 0;
  const uint64_t *bits = ranks->bits + (from / 64 - ranks->low / 64);
  return tb_pack_shift_down(bits[0], bits[1], from % 64);
}

/* The widest mask: from a step's first rank to the last that anything decided so far conflicts with. */
static int32_t count_words(const pack_sweep_order *order, const pack_span *cells) {
  int32_t reach = 0, widest = 1;
  for (int32_t s = 0; s < order->step_count; s++) {
    for (int32_t rank = order->steps[s].first; rank < order->steps[s + 1].first; rank++)
      TB_FOR_EACH_IN (cell, &order->prices->sets->matrix.options, order->placement_at[rank])
        reach = TB_MAX(reach, cells[*cell].high);
    widest = TB_MAX(widest, reach - order->steps[s].first + 1);
  }
  tb_pack_spend(order->arena.board, (uint64_t)tb_lists_total(&order->prices->sets->matrix.options));
  return tb_words_for(widest);
}

/* Returns, by placement, the first step that can rule it out. */
static const int32_t *list_conflicts(pack_sweep_order *order, pack_arena *scratch, const pack_span *cells) {
  const pack_set_packing *sets = order->prices->sets;
  int32_t words = order->words, ranks = sets->count + 64 * words + 64;
  order->step_at = PACK_TAKE(&order->arena, int32_t, ranks);
  order->gains = PACK_TAKE(&order->arena, int32_t, sets->count);
  order->conflicts = PACK_TAKE(&order->arena, uint64_t, (size_t)sets->count * (size_t)words);
  int32_t *threats = PACK_TAKE(scratch, int32_t, sets->count);
  for (int32_t rank = 0, s = 0; rank < ranks; rank++) {
    if (s < order->step_count && rank == order->steps[s + 1].first)
      s++;
    order->step_at[rank] = s;
  }
  for (int32_t rank = 0; rank < sets->count; rank++) {
    int32_t p = order->placement_at[rank], lowest = rank;
    int32_t first = order->steps[order->step_at[rank]].first;
    uint64_t *mask = order->conflicts + (size_t)rank * (size_t)words;
    TB_FOR_EACH_IN (cell, &sets->matrix.options, p) {
      lowest = TB_MIN(lowest, cells[*cell].low);
      for (int32_t w = 0; w < words; w++)
        mask[w] |= word_from(&cells[*cell], first + 64 * w);
    }
    threats[p] = order->step_at[lowest];
    order->gains[rank] = order->prices->gains[p];
    tb_pack_spend(sets->board,
                  WORK_MASK_WORD * (uint64_t)tb_list_length(&sets->matrix.options, p) * (uint64_t)words);
  }
  return threats;
}

/* By step, the cliques that it might exhaust, judged only by when their members can be ruled out. */
static tb_lists list_exposed(pack_sweep_order *order, pack_arena *scratch, const pack_span *cliques,
                             const int32_t *threats) {
  const tb_lists *members = &order->prices->cliques;
  order->earliest = PACK_TAKE(&order->arena, int32_t, members->count);
  int64_t total = 0;
  for (int32_t c = 0; c < members->count; c++) {
    TB_FOR_EACH_IN (p, members, c)
      order->earliest[c] = TB_MAX(order->earliest[c], threats[*p]);
    total += order->step_at[cliques[c].high] - order->earliest[c] + 1;
  }
  if (total > MOST_TABLE_WORDS)
    return (tb_lists){0};
  tb_lists steps = tb_pack_lists(scratch, members->count, (int32_t)total);
  for (int32_t c = 0, end = 0; c < members->count; c++) {
    for (int32_t s = order->earliest[c]; s <= order->step_at[cliques[c].high]; s++)
      steps.items[end++] = s;
    steps.starts[++steps.count] = end;
  }
  return tb_pack_invert(scratch, &steps, order->step_count);
}

/* Keeps the exposed cliques that the step's placements conflict with. `hit` has room for a mask. */
static void fill_table(pack_sweep_order *order, int32_t s, const pack_span *cliques, tb_lists *exposed,
                       uint64_t *hit) {
  pack_step *step = &order->steps[s];
  int32_t words = order->words, count = 0;
  int32_t *chosen = exposed->items + exposed->starts[s];
  memset(hit, 0, (size_t)words * sizeof *hit);
  for (int32_t rank = step->first; rank < step[1].first; rank++)
    for (int32_t w = 0; w < words; w++)
      hit[w] |= order->conflicts[(size_t)rank * (size_t)words + (size_t)w];
  TB_FOR_EACH_IN (c, exposed, s) {
    uint64_t shared = 0;
    for (int32_t w = 0; w < words; w++)
      shared |= hit[w] ? hit[w] & word_from(&cliques[*c], step->first + 64 * w) : 0;
    chosen[count] = *c;
    count += shared != 0;
  }
  step->groups = (count + PACK_LANES - 1) / PACK_LANES;
  step->table = PACK_TAKE(&order->arena, uint64_t, step->groups * (words + 1) * PACK_LANES);
  step->priced = PACK_TAKE(&order->arena, uint64_t, words);
  step->decided = (UINT64_C(1) << (step[1].first - step->first)) - 1;
  step->priced[0] = step->decided;
  for (int32_t i = 0; i < count; i++) {
    uint64_t *lane = step->table + i / PACK_LANES * (words + 1) * PACK_LANES + i % PACK_LANES;
    for (int32_t w = 0; w < words; w++) {
      lane[w * PACK_LANES] = word_from(&cliques[chosen[i]], step->first + 64 * w);
      step->priced[w] |= lane[w * PACK_LANES];
    }
    lane[words * PACK_LANES] = (uint64_t)order->prices->clique_prices[chosen[i]];
  }
  tb_pack_spend(order->arena.board, WORK_TABLE_WORD * (uint64_t)tb_list_length(exposed, s) * (uint64_t)words);
}

static void place_counters(pack_sweep_order *order) {
  const pack_set_packing *sets = order->prices->sets;
  order->counters = PACK_TAKE(&order->arena, pack_counter, sets->cap_count);
  for (int32_t cap = 0, used = 0; cap < sets->cap_count; cap++) {
    int32_t bits = tb_bit_length((uint32_t)sets->caps[cap]);
    if (cap == 0 || used + bits >= 64) {
      order->counter_words++;
      used = 0;
    }
    order->counters[cap] = (pack_counter){.word = order->words + order->counter_words - 1,
                                          .one = UINT64_C(1) << used,
                                          .mask = ((UINT64_C(1) << bits) - 1) << used};
    used += bits;
  }
}

static void mark_near(pack_sweep_order *order) {
  int32_t words = order->words;
  for (int32_t s = 0; s < order->step_count; s++) {
    pack_step *step = &order->steps[s];
    step->near = PACK_TAKE(&order->arena, uint64_t, words + order->counter_words);
    for (int32_t rank = order->steps[TB_MAX(s - NEAR_STEPS, 0)].first; rank < step->first; rank++) {
      const uint64_t *mask = order->conflicts + (size_t)rank * (size_t)words;
      int32_t shift = step->first - order->steps[order->step_at[rank]].first;
      for (int32_t w = 0, from = shift / 64; from < words; w++, from++) {
        uint64_t above = from + 1 < words ? mask[from + 1] : 0;
        step->near[w] |= tb_pack_shift_down(mask[from], above, shift % 64);
      }
    }
    tb_pack_spend(order->arena.board,
                  WORK_NEAR_WORD * (uint64_t)(step[1].first - step->first) * (uint64_t)words);
  }
}

static bool fill_tables(pack_sweep_order *order, pack_arena *scratch, int32_t most_words) {
  const pack_set_packing *sets = order->prices->sets;
  pack_span *cells = measure_spans(order, scratch, &sets->matrix.over);
  order->words = count_words(order, cells);
  uint64_t estimate =
      ((uint64_t)sets->count + CLIQUES_A_STEP * (uint64_t)order->step_count) * (uint64_t)(order->words + 1);
  if (order->words > most_words || estimate > MOST_TABLE_WORDS)
    return false;
  order->lacks_memory = !tb_would_fit(sets->board->run, PACK_MEMORY_A_TABLE_WORD * estimate);
  if (order->lacks_memory)
    return false;
  pack_span *cliques = measure_spans(order, scratch, &order->prices->cliques);
  fill_spans(order, scratch, &sets->matrix.over, cells);
  fill_spans(order, scratch, &order->prices->cliques, cliques);
  const int32_t *threats = list_conflicts(order, scratch, cells);
  tb_lists exposed = list_exposed(order, scratch, cliques, threats);
  if (!exposed.starts)
    return false;
  uint64_t *hit = PACK_TAKE(scratch, uint64_t, order->words);
  for (int32_t s = 0; s < order->step_count; s++)
    fill_table(order, s, cliques, &exposed, hit);
  place_counters(order);
  mark_near(order);
  return true;
}

bool tb_pack_order_sweep(pack_sweep_order *order, const pack_prices *prices, int32_t axis, int32_t direction,
                         int32_t most_words) {
  *order = (pack_sweep_order){.prices = prices, .arena = {.board = prices->sets->board}};
  pack_arena scratch = {.board = prices->sets->board};
  rank_placements(order, &scratch, axis, direction);
  bool made = fill_tables(order, &scratch, most_words);
  tb_pack_release(&scratch);
  if (!made)
    tb_pack_release(&order->arena);
  return made;
}

/* Losses are those of cliques and of placements. What one order has lost before a step adds to what the other
 * has lost before one of its own, as long as no clique and no placement can have counted for both. Returns
 * the last such step of the opposite for each of the order's, in a block for tb_free. */
static int32_t *find_meetings(const pack_sweep_order *order, const pack_sweep_order *opposite) {
  const pack_prices *prices = opposite->prices;
  bool is_band = prices != order->prices;
  int32_t *meets = tb_pack_alloc(prices->sets->board, (size_t)order->step_count + 1, sizeof *meets);
  for (int32_t s = 0; s <= order->step_count; s++)
    meets[s] = opposite->step_count;
  for (int32_t c = 0; c < prices->cliques.count; c++) {
    int32_t after = 1 + order->earliest[is_band ? prices->whole_cliques[c] : c];
    meets[after] = TB_MIN(meets[after], opposite->earliest[c]);
  }
  for (int32_t p = 0; p < prices->sets->count; p++) {
    int32_t after = 1 + order->step_at[order->rank_of[is_band ? prices->whole_placements[p] : p]];
    meets[after] = TB_MIN(meets[after], opposite->step_at[opposite->rank_of[p]]);
  }
  for (int32_t s = 1; s <= order->step_count; s++)
    meets[s] = TB_MIN(meets[s], meets[s - 1]);
  return meets;
}

static void add_prefix_bounds(const pack_sweep_order *order, const pack_sweep_order *opposite,
                              int32_t *suffix_bound) {
  int32_t *meets = find_meetings(order, opposite);
  for (int32_t s = 0; s < order->step_count; s++)
    suffix_bound[s] += opposite->steps[meets[s]].prefix_bound;
  tb_free(order->arena.board->run, meets);
}

void tb_pack_find_middles(pack_sweep_order *order, pack_sweep_order *opposite) {
  int32_t *meets = find_meetings(order, opposite);
  /* The last step at which this order is no further along than the opposite is where they meet. */
  int32_t s = 0;
  while (s + 1 < order->step_count &&
         (int64_t)(s + 1) * opposite->step_count <= (int64_t)meets[s + 1] * order->step_count)
    s++;
  order->middle = s;
  opposite->middle = meets[s];
  tb_free(order->arena.board->run, meets);
}

void tb_pack_bound_suffixes(pack_sweep_order *order, const pack_sweep_order *const *opposites,
                            int32_t count) {
  pack_board *board = order->arena.board;
  int32_t *suffix_bound = tb_pack_alloc(board, (size_t)order->step_count, sizeof *suffix_bound);
  for (int32_t i = 0; i < count; i++)
    add_prefix_bounds(order, opposites[i], suffix_bound);
  for (int32_t s = 0; s < order->step_count; s++)
    order->steps[s].suffix_bound = TB_MAX(order->steps[s].suffix_bound, suffix_bound[s]);
  tb_free(board->run, suffix_bound);
}
