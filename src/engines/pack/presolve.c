/* Presolve. If everything that conflicts with `better` also conflicts with `worse`, and `better` is worth no
 * less and needs no scarcer copy, then it can take the place of `worse` in any packing. */
#include "engines/pack/conflicts.h"
#include "engines/pack/half_turn.h"

#include "runtime/cpu.h"
#include <string.h>

enum { PLACEMENTS_A_CHARGE = 16 };

typedef struct pack_presolve {
  pack_set_packing *sets;
  pack_conflicts conflicts;
  const int32_t *images; /* under a half turn, or NULL. They are dropped in pairs, to keep the symmetry. */
  uint64_t *kept;
  uint64_t *due; /* not yet tried as the better one, since it last lost a neighbour */
} pack_presolve;

/* Whether all the neighbours of `better` are those of `other` too. */
static bool is_no_freer(const pack_presolve *presolve, int32_t other, const uint64_t *neighbours,
                        tb_range near) {
  const uint64_t *row = tb_pack_conflict_row(&presolve->conflicts, other);
  uint64_t spared = 0;
  for (int32_t w = near.first; w < near.end; w++)
    spared |= neighbours[w] & ~row[w];
  return !spared;
}

static bool is_no_better(const pack_set_packing *sets, int32_t other, int32_t better) {
  int32_t cap = sets->cap_of[better];
  bool is_no_scarcer = cap == PACK_NONE || cap == sets->cap_of[other];
  return other != better && is_no_scarcer && sets->matrix.worths[other] <= sets->matrix.worths[better];
}

static void drop(pack_presolve *presolve, int32_t placement) {
  tb_range near = tb_pack_conflict_words(&presolve->conflicts, placement);
  const uint64_t *row = tb_pack_conflict_row(&presolve->conflicts, placement);
  for (int32_t w = near.first; w < near.end; w++)
    presolve->due[w] |= row[w];
  presolve->kept[placement / 64] &= ~(UINT64_C(1) << (placement % 64));
}

/* Drops the placements that `better` replaces: those that conflict with all that it conflicts with. Few
 * conflict with both the first of those and the last. */
static bool drop_worse(pack_presolve *presolve, int32_t better, uint64_t *neighbours) {
  const pack_set_packing *sets = presolve->sets;
  tb_range near = tb_pack_conflict_words(&presolve->conflicts, better);
  const uint64_t *own = tb_pack_conflict_row(&presolve->conflicts, better);
  for (int32_t w = near.first; w < near.end; w++)
    neighbours[w] = own[w] & presolve->kept[w];
  while (!neighbours[near.first])
    near.first++;
  while (!neighbours[near.end - 1])
    near.end--;
  int32_t first = 64 * near.first + tb_lowest_bit(neighbours[near.first]);
  int32_t last = 64 * (near.end - 1) + tb_bit_length(neighbours[near.end - 1]) - 1;
  const uint64_t *first_row = tb_pack_conflict_row(&presolve->conflicts, first);
  const uint64_t *last_row = tb_pack_conflict_row(&presolve->conflicts, last);
  bool dropped = false;
  for (int32_t w = near.first; w < near.end; w++)
    for (uint64_t rest = neighbours[w] & first_row[w] & last_row[w]; rest; rest &= rest - 1) {
      int32_t other = 64 * w + tb_lowest_bit(rest);
      if (!is_no_freer(presolve, other, neighbours, near) || !is_no_better(sets, other, better))
        continue;
      int32_t image = presolve->images ? presolve->images[other] : other;
      if (image == better)
        continue;
      drop(presolve, other);
      drop(presolve, image);
      dropped = true;
    }
  return dropped;
}

static void keep_only(pack_set_packing *sets, pack_arena *arena, const uint64_t *kept) {
  tb_lists cells = tb_pack_lists(arena, sets->count, tb_lists_total(&sets->matrix.options));
  for (int32_t p = 0; p < sets->count; p++)
    if (tb_pack_has_bit(kept, p)) {
      sets->matrix.moves[cells.count] = sets->matrix.moves[p];
      sets->matrix.worths[cells.count] = sets->matrix.worths[p];
      sets->cap_of[cells.count] = sets->cap_of[p];
      tb_lists_append(&cells, tb_list(&sets->matrix.options, p), tb_list_length(&sets->matrix.options, p));
    }
  sets->count = cells.count;
  sets->matrix.options = cells;
  sets->matrix.over = tb_pack_invert(arena, &cells, sets->part->count);
}

void tb_pack_presolve(pack_set_packing *sets, pack_arena *arena) {
  pack_arena scratch = {.board = sets->board};
  pack_presolve presolve = {.sets = sets, .conflicts = tb_pack_conflicts(&scratch, sets)};
  int32_t words = presolve.conflicts.words;
  if (!presolve.conflicts.bits)
    return;
  presolve.images = tb_pack_turn_placements(&scratch, sets);
  presolve.kept = PACK_TAKE(&scratch, uint64_t, words);
  memset(presolve.kept, 0xff, (size_t)words * sizeof *presolve.kept);
  presolve.due = PACK_TAKE(&scratch, uint64_t, words);
  memset(presolve.due, 0xff, (size_t)words * sizeof *presolve.due);
  uint64_t *neighbours = PACK_TAKE(&scratch, uint64_t, words);
  int32_t passes = 0;
  for (bool dropped = true; dropped; passes++) {
    dropped = false;
    for (int32_t p = 0; p < sets->count; p++) {
      if (!tb_pack_has_bit(presolve.due, p) || !tb_pack_has_bit(presolve.kept, p))
        continue;
      presolve.due[p / 64] &= ~(UINT64_C(1) << (p % 64));
      dropped |= drop_worse(&presolve, p, neighbours);
      if (p % PLACEMENTS_A_CHARGE == 0)
        tb_pack_spend(sets->board,
                      (uint64_t)presolve.conflicts.stride * PLACEMENTS_A_CHARGE * WORK_PRESOLVE_WORD);
    }
  }
  if (passes > 1)
    keep_only(sets, arena, presolve.kept);
  tb_pack_release(&scratch);
}
