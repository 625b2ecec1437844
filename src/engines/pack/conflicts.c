#include "engines/pack/conflicts.h"

#include "runtime/heap.h"

#include <string.h>

enum { MOST_WORDS = 1 << 22 };

pack_conflicts tb_pack_conflicts(pack_arena *arena, const pack_set_packing *sets) {
  const tb_lists *on_cell = &sets->matrix.over;
  int32_t span = 0;
  for (int32_t cell = 0; cell < on_cell->count; cell++) {
    const int32_t *placements = tb_list(on_cell, cell);
    int32_t length = tb_list_length(on_cell, cell);
    if (length > 0)
      span = TB_MAX(span, placements[length - 1] / 64 - placements[0] / 64);
  }
  pack_conflicts conflicts = {.reach = 2 * span, .stride = 4 * span + 1, .words = tb_words_for(sets->count)};
  uint64_t words = (uint64_t)sets->count * (uint64_t)conflicts.stride;
  if (words > MOST_WORDS || !tb_would_fit(sets->board->run, words * PACK_MEMORY_A_TABLE_WORD))
    return conflicts;
  conflicts.bits = PACK_TAKE(arena, uint64_t, words);
  uint64_t *sharers = PACK_TAKE(arena, uint64_t, span + 1);
  for (int32_t cell = 0; cell < on_cell->count; cell++) {
    if (tb_list_length(on_cell, cell) == 0)
      continue;
    int32_t first = tb_list(on_cell, cell)[0] / 64;
    memset(sharers, 0, (size_t)(span + 1) * sizeof *sharers);
    TB_FOR_EACH_IN (placement, on_cell, cell)
      sharers[*placement / 64 - first] |= UINT64_C(1) << (*placement % 64);
    TB_FOR_EACH_IN (placement, on_cell, cell) {
      uint64_t *row = (uint64_t *)tb_pack_conflict_row(&conflicts, *placement) + first;
      for (int32_t w = 0; w <= span; w++)
        row[w] |= sharers[w];
    }
    tb_pack_spend(sets->board,
                  (uint64_t)tb_list_length(on_cell, cell) * (uint64_t)(span + WORK_CONFLICT_ROW));
  }
  return conflicts;
}
