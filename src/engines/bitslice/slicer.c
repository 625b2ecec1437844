#include "engines/bitslice/slicer.h"

#include "runtime/heap.h"

#include <gmp.h>
#include <string.h>

enum {
  SLICE_BYTES = TB_BLOCK / 8,
  LIST_PADDING = 8,    /* the kernel reads a list so many at a time */
  MOST_OVERSHOOT = 16, /* times the children that are wanted; a lone node may have any number */
  RETRY_PARTS = 8,     /* a step that has too many is tried again with one part in so many of its nodes */
};

static tb_expansion *best_build(void) {
#if TB_HAS_FAST_TARGET
  if (tb_cpu_is_fast())
    return __builtin_cpu_supports("avx512vl") ? tb_expand_with_avx512 : tb_expand_with_avx2;
#endif
  return tb_expand_portably;
}

bool tb_slicer_init(tb_slicer *self, const tb_keys *keys) {
  tb_run *run = keys->cover->run;
  size_t options = (size_t)keys->matrix.options.count + 2; /* with the empty slice, and one to write over */
  size_t demands = (size_t)keys->demand_count + 1;         /* with the dummy */
  size_t entries = 0;
  for (size_t i = 0; i < demands; i++)
    entries += (size_t)keys->demands[i].degree + LIST_PADDING;
  *self = (tb_slicer){
      .keys = keys,
      .build = best_build(),
      .slices = tb_try_alloc(run, (size_t)keys->empty_slice + 1 + (size_t)keys->gate_count, SLICE_BYTES),
      .live = tb_try_alloc(run, options, SLICE_BYTES),
      .live_options = tb_try_alloc(run, options + entries, sizeof(int32_t)),
      .live_set = tb_try_alloc(run, (size_t)keys->option_words, sizeof(uint64_t)),
      .taken = tb_try_alloc(run, options, SLICE_BYTES),
      .chosen = tb_try_alloc(run, demands, SLICE_BYTES),
      .list_starts = tb_try_alloc(run, 2 * demands, sizeof(int32_t *))};
  if (!self->slices || !self->live || !self->live_options || !self->live_set || !self->taken ||
      !self->chosen || !self->list_starts)
    return false;
  self->list_ends = self->list_starts + demands;
  int32_t *start = self->live_options + options;
  for (size_t i = 0; i < demands; i++) {
    self->list_starts[i] = start;
    start += keys->demands[i].degree + LIST_PADDING;
  }
  return true;
}

void tb_slicer_free(tb_slicer *self) {
  TB_FREE_ALL(self->keys->cover->run, self->slices, self->live, self->live_options, self->live_set,
              self->taken, self->chosen, self->list_starts, self->broods);
}

bool tb_grow_broods(tb_slicer *self, size_t kept, size_t room) {
  tb_run *run = self->keys->cover->run;
  tb_brood *broods = tb_try_alloc(run, 2 * room, sizeof *broods);
  if (!broods)
    return false;
  if (kept > 0)
    memcpy(broods, self->broods, kept * sizeof *broods);
  tb_free(run, self->broods);
  self->broods = broods;
  self->brood_room = 2 * room;
  return true;
}

/* In nanoseconds, roughly. It steers the turns, so it must not depend on the build. */
static uint64_t work_of_block(const tb_keys *keys, const uint64_t *candidates, size_t children) {
  enum { A_KEY_WORD = 150, A_DEMAND = 10, A_GATE = 2, AN_ENTRY = 2, A_CHILD = 3 };
  uint64_t options = mpn_popcount((mp_srcptr)candidates, keys->option_words);
  uint64_t entries =
      options * (uint64_t)tb_lists_total(&keys->blockers) / (uint64_t)(keys->blockers.count + 1);
  return (uint64_t)(A_KEY_WORD * keys->key_words + A_DEMAND * keys->demand_count +
                    A_GATE * keys->gate_count) +
         AN_ENTRY * entries + (uint64_t)(A_CHILD + keys->record_words / TB_RECORD_GRAIN) * children;
}

/* Expands the level's next nodes, or else undoes what it has done. */
static bool try_to_expand(tb_slicer *self, const tb_node_level *level, size_t count, size_t wanted,
                          tb_node_level *below) {
  const tb_keys *keys = self->keys;
  const tb_slicer_totals totals = self->totals;
  const size_t before = below->count;
  const uint64_t *candidates = tb_candidates_at(keys, level, level->next);
  size_t most_below = count > 1 ? before + MOST_OVERSHOOT * wanted : SIZE_MAX;
  if (self->build(self, level, level->next, level->next + count, below, most_below)) {
    self->totals.work += work_of_block(keys, candidates, below->count - before);
    return true;
  }
  self->totals = totals;
  self->totals.work += work_of_block(keys, candidates, 0);
  self->solution_count = 0;
  below->count = before;
  if (before % TB_BLOCK != 0) { /* each build has passed on other candidates by now: cover them all */
    uint64_t *passed_on = tb_candidates_at(keys, below, before);
    for (int32_t word = 0; word < keys->option_words; word++)
      passed_on[word] |= candidates[word];
  }
  return false;
}

bool tb_expand(tb_slicer *self, tb_node_level *level, size_t wanted, tb_node_level *below) {
  size_t fan_out = below->fan_out ? below->fan_out : TB_MAX(level->fan_out, 1);
  size_t in_block = TB_MIN(level->count - level->next, TB_BLOCK - level->next % TB_BLOCK);
  size_t count = TB_MIN(in_block, 1 + 2 * wanted / fan_out);
  size_t before = below->count;
  self->solution_count = 0;
  while (!try_to_expand(self, level, count, wanted, below)) {
    if (count == 1)
      return false;
    count = TB_MAX(count / RETRY_PARTS, 1);
  }
  level->next += count;
  below->fan_out = 1 + (below->count - before) / count;
  self->totals.nodes += count;
  return true;
}
