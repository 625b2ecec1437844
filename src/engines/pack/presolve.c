/* Presolve. If everything that conflicts with `better` also conflicts with `worse`, and `better` is worth no
 * less and needs no scarcer copy, then it can take the place of `worse` in any packing. */
#include "engines/pack/conflicts.h"

#include "runtime/cpu.h"
#include <string.h>

enum { PLACEMENTS_A_CHARGE = 16 };

typedef struct pack_presolve {
  pack_set_packing *sets;
  pack_conflicts conflicts;
  uint64_t *kept;
} pack_presolve;

/* Drops the placements that `better` replaces: those that conflict with all that it conflicts with. */
static bool drop_worse(pack_presolve *presolve, int32_t better, uint64_t *worse) {
  const pack_set_packing *sets = presolve->sets;
  tb_range near = tb_pack_conflict_words(&presolve->conflicts, better);
  int32_t first = near.first, end = near.end;
  const uint64_t *own = tb_pack_conflict_row(&presolve->conflicts, better);
  for (int32_t w = first; w < end; w++)
    worse[w] = own[w] & presolve->kept[w];
  worse[better / 64] &= ~(UINT64_C(1) << (better % 64));
  for (int32_t at = first; at < end; at++)
    for (uint64_t rest = own[at] & presolve->kept[at]; rest; rest &= rest - 1) {
      const uint64_t *row = tb_pack_conflict_row(&presolve->conflicts, 64 * at + tb_lowest_bit(rest));
      uint64_t any = 0;
      for (int32_t w = first; w < end; w++) {
        worse[w] &= row[w];
        any |= worse[w];
      }
      if (!any)
        return false;
    }
  bool dropped = false;
  for (int32_t w = first; w < end; w++)
    for (uint64_t rest = worse[w]; rest; rest &= rest - 1) {
      int32_t other = 64 * w + tb_lowest_bit(rest), cap = sets->cap_of[better];
      if (sets->matrix.worths[other] <= sets->matrix.worths[better] &&
          (cap == PACK_NONE || cap == sets->cap_of[other])) {
        presolve->kept[w] &= ~(rest & -rest);
        dropped = true;
      }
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
  presolve.kept = PACK_TAKE(&scratch, uint64_t, words);
  memset(presolve.kept, 0xff, (size_t)words * sizeof *presolve.kept);
  uint64_t *worse = PACK_TAKE(&scratch, uint64_t, words);
  int32_t passes = 0;
  for (bool dropped = true; dropped; passes++) {
    dropped = false;
    for (int32_t p = 0; p < sets->count; p++) {
      if (tb_pack_has_bit(presolve.kept, p))
        dropped |= drop_worse(&presolve, p, worse);
      if (p % PLACEMENTS_A_CHARGE == 0)
        tb_pack_spend(sets->board,
                      (uint64_t)presolve.conflicts.stride * PLACEMENTS_A_CHARGE * WORK_PRESOLVE_WORD);
    }
  }
  if (passes > 1)
    keep_only(sets, arena, presolve.kept);
  tb_pack_release(&scratch);
}
