/* Separation: finds sets of placements that conflict pairwise, without a cell in common, and whose fractions
 * add up to more than 1. */
#include "engines/pack/relaxation.h"

#include "runtime/table.h"

#include <string.h>

/* Lower thresholds find more cliques, which tighten the bound but slow every iteration and every step. */
static const float SEED_FRACTION = 0.01F;  /* a clique is grown from a placement that has this much */
static const float USED_FRACTION = 0.002F; /* by adding those that have this much, */
static const float OVERFULL = 1.015F;      /* and kept if it then has this much */
static const float IDLE_PRICE = 1e-4F;     /* until its price falls to this */
enum { MOST_CLIQUES_A_SEED = 2 };
/* A score is raised at random by up to a fifth, so that each round finds other cliques. */
enum { NOISE_LEVELS = 256, NOISE_DIVISOR = 5 * NOISE_LEVELS };

typedef struct pack_separation {
  const pack_relaxation *relaxation;
  int32_t *clique, size;
  int32_t *candidates, candidate_count; /* each conflicts with the whole clique */
  float *scores;  /* by candidate: the fractions of the candidates that it conflicts with */
  float *surplus; /* by placement: the prices of its rows, less its weight */
  uint64_t *used; /* the placements that have a fraction */
  tb_index seen;  /* hashes of the cliques so far */
} pack_separation;

/* Lists the placements that conflict with all of the clique, and are in `among` if that is given. */
static void list_candidates(pack_separation *search, const uint64_t *among) {
  const pack_conflicts *conflicts = &search->relaxation->conflicts;
  tb_range near = tb_pack_conflict_words(conflicts, search->clique[0]);
  search->candidate_count = 0;
  for (int32_t w = near.first; w < near.end; w++) {
    uint64_t bits = among ? among[w] : UINT64_MAX;
    for (int32_t i = 0; i < search->size && bits; i++) {
      bits &= tb_pack_conflict_row(conflicts, search->clique[i])[w];
      if (search->clique[i] / 64 == w)
        bits &= ~(UINT64_C(1) << (search->clique[i] % 64));
    }
    for (; bits; bits &= bits - 1)
      search->candidates[search->candidate_count++] = 64 * w + tb_lowest_bit(bits);
  }
}

/* Moves a candidate into the clique. Those that do not conflict with it go to the end of the array. */
static void add_member(pack_separation *search, int32_t chosen) {
  int32_t placement = search->candidates[chosen], kept = 0;
  search->clique[search->size++] = placement;
  const uint64_t *row = tb_pack_conflict_row(&search->relaxation->conflicts, placement);
  for (int32_t i = 0; i < search->candidate_count; i++) {
    int32_t other = search->candidates[i];
    search->candidates[i] = search->candidates[kept];
    search->candidates[kept] = other;
    search->scores[kept] = search->scores[i];
    kept += tb_pack_has_bit(row, other) & (i != chosen);
  }
  search->candidate_count = kept;
}

/* Adds `sign` times the fraction of each of candidates[from..to) to the scores of those that it conflicts
 * with. */
static void score(pack_separation *search, int32_t from, int32_t to, float sign) {
  for (int32_t i = from; i < to; i++) {
    const uint64_t *row = tb_pack_conflict_row(&search->relaxation->conflicts, search->candidates[i]);
    float fraction = sign * search->relaxation->fractions[search->candidates[i]];
    for (int32_t j = 0; j < search->candidate_count; j++)
      search->scores[j] += fraction * (float)tb_pack_has_bit(row, search->candidates[j]);
  }
  tb_pack_spend(search->relaxation->sets->board,
                WORK_CLIQUE_PAIR * (uint64_t)(to - from) * (uint64_t)search->candidate_count);
}

/* Takes, with some noise, the candidate that leaves the most within reach. Returns the fractions taken. */
static float grow(pack_separation *search, int32_t seed) {
  const float *fractions = search->relaxation->fractions;
  search->clique[0] = seed;
  search->size = 1;
  list_candidates(search, search->used);
  memset(search->scores, 0, (size_t)search->candidate_count * sizeof *search->scores);
  score(search, 0, search->candidate_count, 1);
  float total = fractions[seed];
  while (search->candidate_count > 0) {
    int32_t best = 0, before = search->candidate_count;
    float best_score = 0, reachable = 0;
    for (int32_t i = 0; i < before; i++) {
      int32_t level = tb_pack_random_below(search->relaxation->sets->board, NOISE_LEVELS);
      float noise = 1 + (float)level / NOISE_DIVISOR;
      float noisy = (search->scores[i] + fractions[search->candidates[i]] / 2) * noise;
      reachable = TB_MAX(reachable, search->scores[i]);
      best = noisy > best_score ? i : best;
      best_score = TB_MAX(best_score, noisy);
    }
    if (total + reachable < OVERFULL)
      break;
    total += fractions[search->candidates[best]];
    add_member(search, best);
    score(search, search->candidate_count, before, -1);
  }
  return total;
}

/* Makes the clique maximal, first with the placements that are closest to being worth their price. */
static void complete(pack_separation *search) {
  list_candidates(search, NULL);
  while (search->candidate_count > 0) {
    int32_t best = 0;
    for (int32_t i = 1; i < search->candidate_count; i++)
      if (search->surplus[search->candidates[i]] < search->surplus[search->candidates[best]])
        best = i;
    tb_pack_spend(search->relaxation->sets->board, WORK_CLIQUE_CANDIDATE * (uint64_t)search->candidate_count);
    add_member(search, best);
  }
}

/* Returns whether the clique is new. A false match only loses a clique. */
static bool remember(pack_separation *search, const int32_t *members, int32_t size) {
  uint64_t hash = 0;
  for (int32_t i = 0; i < size; i++)
    hash += tb_mix((uint64_t)members[i] + 1);
  size_t known = search->seen.count;
  return tb_index_number(&search->seen, hash) == known;
}

static pack_separation start_separation(const pack_relaxation *relaxation, pack_arena *arena) {
  const pack_set_packing *sets = relaxation->sets;
  pack_separation search = {.relaxation = relaxation,
                            .clique = PACK_TAKE(arena, int32_t, sets->count),
                            .candidates = PACK_TAKE(arena, int32_t, sets->count),
                            .scores = PACK_TAKE(arena, float, sets->count),
                            .surplus = PACK_TAKE(arena, float, sets->count),
                            .used = PACK_TAKE(arena, uint64_t, tb_words_for(sets->count)),
                            .seen = {.key_words = 1}};
  if (!tb_index_try_reset(sets->board->run, &search.seen,
                          (size_t)relaxation->rows.count + (size_t)sets->count))
    tb_pack_stop(sets->board, TB_MEMORY_LIMIT);
  for (int32_t p = 0; p < sets->count; p++) {
    search.used[p / 64] |= (uint64_t)(relaxation->fractions[p] > USED_FRACTION) << (p % 64);
    search.surplus[p] = -(float)sets->matrix.worths[p] / (float)sets->heaviest;
    TB_FOR_EACH_IN (row, &relaxation->columns, p)
      search.surplus[p] += relaxation->prices[*row];
  }
  return search;
}

static int32_t separate(pack_separation *search, pack_arena *scratch, tb_lists *rows, int32_t room) {
  const pack_set_packing *sets = search->relaxation->sets;
  int32_t *joined = PACK_TAKE(scratch, int32_t, sets->count), before = rows->count;
  for (int32_t seed = 0; seed < sets->count; seed++) {
    if (search->relaxation->fractions[seed] < SEED_FRACTION || joined[seed] >= MOST_CLIQUES_A_SEED)
      continue;
    float filled = grow(search, seed);
    if (filled < OVERFULL)
      continue;
    complete(search);
    if (tb_lists_total(rows) + search->size > room)
      continue;
    bool is_new = remember(search, search->clique, search->size);
    if (!is_new)
      continue;
    tb_lists_append(rows, search->clique, search->size);
    for (int32_t i = 0; i < search->size; i++)
      joined[search->clique[i]]++;
  }
  return rows->count - before;
}

int32_t tb_pack_add_cliques(pack_relaxation *relaxation) {
  const pack_set_packing *sets = relaxation->sets;
  if (!relaxation->conflicts.bits)
    relaxation->conflicts = tb_pack_conflicts(&relaxation->lasting, sets);
  if (!relaxation->conflicts.bits)
    return 0;
  const tb_lists *old = &relaxation->rows;
  pack_arena scratch = {.board = sets->board}, arena = {.board = sets->board};
  pack_separation search = start_separation(relaxation, &scratch);
  int32_t room = tb_lists_total(old) + 2 * tb_lists_total(&sets->matrix.options);
  tb_lists rows = tb_pack_lists(&arena, old->count + sets->count, room);
  float *prices = PACK_TAKE(&arena, float, old->count + sets->count);
  for (int32_t row = 0; row < old->count; row++)
    if (row < relaxation->fixed_rows || relaxation->prices[row] > IDLE_PRICE) {
      prices[rows.count] = relaxation->prices[row];
      tb_lists_append(&rows, tb_list(old, row), tb_list_length(old, row));
      remember(&search, tb_list(old, row), tb_list_length(old, row));
    }
  int32_t added = separate(&search, &scratch, &rows, room);
  tb_index_free(sets->board->run, &search.seen);
  tb_pack_release(&scratch);
  tb_pack_release(&relaxation->arena);
  relaxation->columns = tb_pack_invert(&arena, &rows, sets->count);
  relaxation->arena = arena;
  relaxation->rows = rows;
  relaxation->prices = prices;
  return added;
}
