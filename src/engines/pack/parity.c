/* Colouring arguments, found by elimination modulo 2.
 *
 * A packing that reaches the bound has little loss to spare. It must use each clique whose price is more than
 * that exactly once, and no placement whose surplus is more than that. If those equations and the one for
 * its weight have no solution modulo 2, then there is no such packing. */
#include "engines/pack/prices.h"

#include "runtime/cpu.h"

enum { MOST_EQUATIONS = 1 << 13 }; /* elimination takes cubic time */

typedef struct pack_basis {
  pack_arena *arena;
  int32_t words;
  uint64_t **vectors; /* by lowest bit */
} pack_basis;

/* Returns the lowest bit that the basis cannot clear from the vector, or PACK_NONE. */
static int32_t reduce(const pack_basis *known, uint64_t *vector) {
  for (int32_t w = 0; w < known->words; w++)
    while (vector[w]) {
      int32_t bit = 64 * w + tb_lowest_bit(vector[w]);
      const uint64_t *other = known->vectors[bit];
      if (!other)
        return bit;
      for (int32_t i = w; i < known->words; i++)
        vector[i] ^= other[i];
      tb_pack_spend(known->arena->board,
                    WORK_PARITY_ROW + (uint64_t)(known->words - w) / PARITY_WORDS_A_WORK);
    }
  return PACK_NONE;
}

static void set_bit(uint64_t *vector, int32_t bit, int32_t value) {
  vector[bit / 64] |= (uint64_t)(value & 1) << (bit % 64);
}

/* Whether the placements' columns span the right-hand side. The last equation is the weight's. */
static bool is_solvable(pack_arena *arena, const pack_prices *prices, const tb_lists *tight, int32_t weight,
                        const int64_t *spare) {
  const pack_set_packing *sets = prices->sets;
  tb_lists columns = tb_pack_invert(arena, tight, sets->count);
  pack_basis known = {.arena = arena,
                      .words = tb_words_for(tight->count + 1),
                      .vectors = PACK_TAKE(arena, uint64_t *, tight->count + 1)};
  uint64_t *vector = PACK_TAKE(arena, uint64_t, known.words);
  for (int32_t p = 0; p < sets->count; p++) {
    if (spare[p] < 0)
      continue;
    TB_FOR_EACH_IN (equation, &columns, p)
      set_bit(vector, *equation, 1);
    set_bit(vector, tight->count, sets->matrix.worths[p]);
    int32_t bit = reduce(&known, vector);
    if (bit != PACK_NONE) {
      known.vectors[bit] = vector;
      vector = PACK_TAKE(arena, uint64_t, known.words);
    }
  }
  for (int32_t equation = 0; equation <= tight->count; equation++)
    set_bit(vector, equation, equation < tight->count ? 1 : weight);
  return reduce(&known, vector) == PACK_NONE;
}

void tb_pack_try_parity(const pack_prices *prices) {
  const pack_set_packing *sets = prices->sets;
  int32_t weight = (int32_t)(sets->part->bound / sets->board->worth_gcd);
  int32_t slack = prices->total - weight * prices->unit;
  if (slack >= prices->unit / 2 || prices->cliques.count > MOST_EQUATIONS ||
      tb_pack_is_solved(sets->board, sets->part))
    return;
  pack_arena arena = {.board = sets->board};
  tb_lists tight = tb_pack_lists(&arena, prices->cliques.count, tb_lists_total(&prices->cliques));
  int64_t *spare = PACK_TAKE(&arena, int64_t, sets->count); /* of the slack, once a placement is used */
  for (int32_t p = 0; p < sets->count; p++)
    spare[p] = (int64_t)slack + prices->gains[p];
  for (int32_t c = 0; c < prices->cliques.count; c++) {
    TB_FOR_EACH_IN (p, &prices->cliques, c)
      spare[*p] -= prices->clique_prices[c];
    if (prices->clique_prices[c] > slack)
      tb_lists_append(&tight, tb_list(&prices->cliques, c), tb_list_length(&prices->cliques, c));
  }
  if (!is_solvable(&arena, prices, &tight, weight, spare))
    tb_pack_tighten(sets->board, sets->part, (int64_t)(weight - 1) * sets->board->worth_gcd, PACK_BY_PARITY);
  tb_pack_release(&arena);
}
