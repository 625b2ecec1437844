#include "engines/pack/half_turn.h"

static bool is_image(const pack_set_packing *sets, int32_t placement, int32_t other) {
  const tb_lists *options = &sets->matrix.options;
  int32_t size = tb_list_length(options, placement);
  if (tb_list_length(options, other) != size)
    return false;
  for (int32_t i = 0; i < size; i++)
    if (tb_list(options, placement)[i] + tb_list(options, other)[size - 1 - i] != sets->part->count - 1)
      return false;
  return sets->matrix.worths[placement] == sets->matrix.worths[other] &&
         sets->cap_of[placement] == sets->cap_of[other];
}

static int32_t find_image(const pack_set_packing *sets, int32_t placement) {
  int32_t cell = sets->part->count - 1 - tb_list(&sets->matrix.options, placement)[0];
  TB_FOR_EACH_IN (other, &sets->matrix.over, cell)
    if (is_image(sets, placement, *other))
      return *other;
  return PACK_NONE;
}

/* Two placements that are alike find the same image, so it must find them in return. */
const int32_t *tb_pack_turn_placements(pack_arena *arena, const pack_set_packing *sets) {
  int32_t *images = PACK_TAKE(arena, int32_t, sets->count);
  for (int32_t p = 0; p < sets->count; p++) {
    images[p] = find_image(sets, p);
    if (images[p] == PACK_NONE)
      return NULL;
    tb_pack_spend(sets->board, WORK_IMAGE);
  }
  for (int32_t p = 0; p < sets->count; p++)
    if (images[images[p]] != p)
      return NULL;
  return images;
}

typedef struct pack_clique_finder {
  const pack_prices *prices;
  tb_lists cliques_of; /* by placement */
  int32_t *members;    /* of the image at hand */
  int32_t *marks;      /* by placement: 1 more than the last clique whose image has it */
} pack_clique_finder;

/* Fills `members` with the clique's image, and returns the first clique that is the same, or PACK_NONE. */
static int32_t turn_clique(pack_clique_finder *finder, int32_t clique) {
  const tb_lists *cliques = &finder->prices->cliques;
  int32_t size = 0;
  TB_FOR_EACH_IN (p, cliques, clique) {
    finder->members[size++] = finder->prices->images[*p];
    finder->marks[finder->prices->images[*p]] = clique + 1;
  }
  TB_FOR_EACH_IN (other, &finder->cliques_of, finder->members[0]) {
    int32_t shared = 0;
    TB_FOR_EACH_IN (p, cliques, *other)
      shared += finder->marks[*p] == clique + 1;
    tb_pack_spend(finder->prices->sets->board, (uint64_t)tb_list_length(cliques, *other));
    if (shared == size && tb_list_length(cliques, *other) == size)
      return *other;
  }
  return PACK_NONE;
}

/* Each clique gives half of its price to its image. Halves are rounded up, so every placement stays paid for.
 */
static void halve_prices(pack_prices *prices, pack_arena *scratch) {
  const tb_lists *old = &prices->cliques;
  int32_t count = prices->sets->count;
  pack_clique_finder finder = {.prices = prices,
                               .cliques_of = tb_pack_invert(scratch, old, count),
                               .members = PACK_TAKE(scratch, int32_t, count),
                               .marks = PACK_TAKE(scratch, int32_t, count)};
  tb_lists cliques = tb_pack_lists(&prices->arena, 2 * old->count, 2 * tb_lists_total(old));
  int32_t *halves = PACK_TAKE(&prices->arena, int32_t, 2 * old->count);
  for (int32_t c = 0; c < old->count; c++)
    tb_lists_append(&cliques, tb_list(old, c), tb_list_length(old, c));
  for (int32_t c = 0; c < old->count; c++) {
    int32_t image = turn_clique(&finder, c), half = (prices->clique_prices[c] + 1) / 2;
    if (image == PACK_NONE) {
      image = cliques.count;
      tb_lists_append(&cliques, finder.members, tb_list_length(old, c));
    }
    halves[c] += half;
    halves[image] += half;
    prices->total += 2 * half - prices->clique_prices[c];
  }
  prices->cliques = cliques;
  prices->clique_prices = halves;
}

bool tb_pack_symmetrize(pack_prices *prices) {
  prices->images = tb_pack_turn_placements(&prices->arena, prices->sets);
  if (!prices->images)
    return false;
  pack_arena scratch = {.board = prices->sets->board};
  halve_prices(prices, &scratch);
  tb_pack_release(&scratch);
  return true;
}

static bool are_images(const pack_sweep_order *order, const pack_sweep_order *opposite) {
  const int32_t *images = order->prices->images;
  if (!images || order->step_count != opposite->step_count)
    return false;
  for (int32_t p = 0; p < order->prices->sets->count; p++)
    if (order->step_at[order->rank_of[p]] != opposite->step_at[opposite->rank_of[images[p]]])
      return false;
  return true;
}

bool tb_pack_share_bounds(pack_sweep_order *order, pack_sweep_order *opposite) {
  if (!are_images(order, opposite))
    return false;
  for (int32_t s = 0; s <= order->step_count; s++) {
    pack_step *step = &order->steps[s], *image = &opposite->steps[s];
    step->prefix_bound = image->prefix_bound = TB_MAX(step->prefix_bound, image->prefix_bound);
    step->suffix_bound = image->suffix_bound = TB_MAX(step->suffix_bound, image->suffix_bound);
  }
  /* A shorter first half loses no more, so the two still have no loss in common. */
  order->middle = opposite->middle = TB_MIN(order->middle, opposite->middle);
  return true;
}
