/* One step of Algorithm X for a block of nodes: find the live options, count those of each item, and branch
 * on the item with the fewest. Each node has a lane, so one vector operation serves them all, and no branch
 * of the code depends on any one node. The file that includes this has named it as EXPANSION. */
#include "engines/bitslice/slicer.h"
#include "engines/bitslice/slices.h"
#include "runtime/numbers.h"

#include <string.h>

#define STAGE KERNEL_TARGET __attribute__((noinline)) static

typedef uint64_t record_part __attribute__((vector_size(8 * TB_RECORD_GRAIN), aligned(8), may_alias));

_Static_assert(TB_LIST_GRAIN == 3, "the loops over an option's lists take three at a time");

/* As many nodes as a slice has lanes, or fewer. */
typedef struct {
  const tb_node_level *level;
  size_t first;
  int32_t count;
  int32_t live_count; /* one past the last place in `live` */
  slice alive;        /* those that are no dead ends */
} lane_group;

STAGE void slice_keys(const tb_slicer *self, const lane_group *group) {
  const tb_keys *keys = self->keys;
  slice *slices = self->slices;
  const size_t stride = (size_t)keys->record_words;
  for (int32_t word = 0; word < keys->key_words; word++) {
    uint64_t *rows = (uint64_t *)(slices + 64 * word);
    const uint64_t *from = tb_node_at(keys, group->level, group->first) + word;
    for (int32_t first = 0; first < group->count; first += 64, rows++)
      for (int32_t row = 0, end = TB_MIN(64, group->count - first); row < end; row++, from += stride)
        rows[row * SLICE_WORDS] = *from;
    transpose(slices + 64 * word);
  }
  slices[keys->empty_slice] = (slice){0};
  for (int32_t i = 0; i < keys->gate_count; i++) {
    tb_field_test gate = keys->gates[i];
    slices[keys->empty_slice + 1 + i] =
        gate.is_colour ? is_other_than(slices + gate.field.bit, gate.field.width, gate.value)
                       : is_at_least(slices + gate.field.bit, gate.field.width, gate.value);
  }
}

/* An option that is live in no node is written too, and then written over: that spares a jump. */
STAGE void find_live_options(const tb_slicer *self, lane_group *group) {
  const tb_keys *keys = self->keys;
  const uint64_t *candidates = tb_candidates_at(keys, group->level, group->first);
  const int32_t *starts = keys->blockers.starts, *blockers = keys->blockers.items;
  const slice *slices = self->slices, no_node = ~lanes_below(group->count);
  slice *live = self->live;
  int32_t *options = self->live_options;
  size_t count = 1;
  live[0] = (slice){0};
  for (int32_t word = 0, words = keys->option_words; word < words; word++) {
    uint64_t kept = 0;
    for (uint64_t rest = candidates[word]; rest; rest &= rest - 1) {
      int32_t option = 64 * word + tb_lowest_bit(rest);
      const int32_t *at = blockers + starts[option], *end = blockers + starts[option + 1];
      slice blocked = no_node;
      do {
        blocked |= slices[at[0]] | slices[at[1]] | slices[at[2]];
        at += TB_LIST_GRAIN;
      } while (at < end);
      live[count] = ~blocked;
      options[count] = option;
      count += has_any(~blocked);
      kept |= rest & -rest & -(uint64_t)has_any(~blocked);
    }
    self->live_set[word] = kept;
  }
  group->live_count = (int32_t)count;
}

STAGE void list_by_demand(const tb_slicer *self, const lane_group *group) {
  const int32_t *starts = self->keys->demands_of.starts, *demands = self->keys->demands_of.items;
  const int32_t *options = self->live_options;
  int32_t **ends = self->list_ends;
  memcpy(ends, self->list_starts, ((size_t)self->keys->demand_count + 1) * sizeof *ends);
  for (int32_t place = 1, count = group->live_count; place < count; place++) {
    const int32_t *at = demands + starts[options[place]], *end = demands + starts[options[place] + 1];
    do {
      int32_t a = at[0], b = at[1], c = at[2];
      *ends[a]++ = place;
      *ends[b]++ = place;
      *ends[c]++ = place;
      at += TB_LIST_GRAIN;
    } while (at < end);
  }
}

SLICED lane_counts count_options(const tb_slicer *self, int32_t demand) {
  lane_counts count = {0};
  int32_t *end = self->list_ends[demand];
  memset(end, 0, 8 * sizeof *end);
  for (const int32_t *at = self->list_starts[demand]; at < end; at += 8)
    tally_eight(&count, self->live, at);
  return count;
}

SLICED void take_solutions(tb_slicer *self, const lane_group *group, slice solved) {
  for (int32_t word = 0; word < SLICE_WORDS; word++)
    for (uint64_t rest = solved[word]; rest; rest &= rest - 1) {
      size_t node = group->first + (size_t)(64 * word + tb_lowest_bit(rest));
      self->totals.solutions += *tb_weight_of(self->keys, tb_node_at(self->keys, group->level, node));
      self->solutions[self->solution_count++] = (uint32_t)node;
    }
}

/* Each node chooses the demand with the fewest options, and the first in a tie. `chosen` first has the nodes
 * in which a demand is the best so far, and then keeps the last such demand of each. */
STAGE void choose_demands(tb_slicer *self, lane_group *group) {
  const tb_keys *keys = self->keys;
  const slice *slices = self->slices, nodes = lanes_below(group->count);
  const int32_t item_demands = keys->demand_count - keys->has_extras;
  slice *chosen = self->chosen, alive = nodes, unsolved = {0}, branches = {0};
  lane_counts least = {0};
  for (int32_t i = 0; i < item_demands; i++) {
    const tb_demand *demand = &keys->demands[i];
    slice wanting = alive & ~slices[demand->met];
    chosen[i] = (slice){0};
    if (!has_any(wanting))
      continue;
    lane_counts count = count_options(self, i);
    alive &= ~wanting | is_positive(&count);
    if (demand->least > 1)
      alive &= may_reach(count, slices + demand->uses.bit, demand->uses.width, demand->least);
    unsolved |= wanting;
    if (!demand->may_branch)
      continue;
    slice is_first = wanting & ~branches;
    for (int bit = 0; bit < TALLY_BITS; bit++)
      least.bits[bit] |= is_first;
    chosen[i] = take_lower(&least, &count, wanting) | is_first;
    branches |= wanting;
  }
  slice open = alive;
  for (int32_t i = item_demands - 1; i >= 0; i--) {
    chosen[i] &= open;
    open &= ~chosen[i];
  }
  if (keys->has_extras)
    chosen[item_demands] = open;
  group->alive = alive;
  for (int32_t word = 0; word < SLICE_WORDS; word++)
    self->totals.dead_ends += (uint64_t)tb_popcount(nodes[word] & ~alive[word]);
  take_solutions(self, group, alive & ~unsolved);
}

/* Returns how many there are. */
STAGE size_t list_broods(const tb_slicer *self, const lane_group *group) {
  const int32_t *starts = self->keys->demands_of.starts, *demands = self->keys->demands_of.items;
  const int32_t *options = self->live_options;
  const slice *live = self->live, *chosen = self->chosen;
  slice *taken = self->taken;
  int32_t *taken_options = self->list_starts[self->keys->demand_count]; /* the dummy's list is free by now */
  size_t count = 0;
  for (int32_t place = 1, live_count = group->live_count; place < live_count; place++) {
    int32_t option = options[place];
    const int32_t *at = demands + starts[option], *end = demands + starts[option + 1];
    slice lanes = {0};
    do {
      lanes |= chosen[at[0]] | chosen[at[1]] | chosen[at[2]];
      at += TB_LIST_GRAIN;
    } while (at < end);
    lanes &= live[place];
    taken[count] = lanes;
    taken_options[count] = option;
    count += has_any(lanes);
  }
  tb_brood *brood = self->broods;
  for (size_t i = 0; i < count; i++) {
    int32_t option = taken_options[i];
#pragma GCC unroll 8
    for (int32_t word = 0; word < SLICE_WORDS; word++) {
      uint64_t lanes = ((const uint64_t *)&taken[i])[word];
      *brood = (tb_brood){.lanes = lanes, .option = option, .first_lane = 64 * word};
      brood += lanes != 0;
    }
  }
  return (size_t)(brood - self->broods);
}

/* Leaves one child in each brood: the rest go to the end of the list. `sizes` counts them by lane. */
STAGE void split_broods(tb_brood *broods, size_t count, uint32_t *sizes) {
  for (size_t i = 0; i < count; i++) {
    tb_brood brood = broods[i];
    int32_t lane = brood.first_lane + tb_lowest_bit(brood.lanes);
    sizes[lane]++;
    broods[i].lane = (uint64_t)lane;
    brood.lanes &= brood.lanes - 1;
    broods[count] = brood;
    count += brood.lanes != 0;
  }
}

/* By lane: the own cells of the demand that it branches on. */
SLICED void find_own_cells(const tb_slicer *self, const uint64_t **by_lane) {
  const uint64_t *chosen = self->chosen;
  for (int32_t demand = 0; demand < self->keys->demand_count; demand++)
    for (int32_t word = 0; word < SLICE_WORDS; word++)
      for (uint64_t rest = *chosen++; rest; rest &= rest - 1)
        by_lane[64 * word + tb_lowest_bit(rest)] = self->keys->demands[demand].own_cells;
}

/* Of these cells, it closes those below the own cell of the option. */
SLICED void close_earlier_cells(const tb_keys *keys, tb_brood brood, const uint64_t *cells, uint64_t *child) {
  uint32_t own = (uint32_t)*tb_list(&keys->matrix.options, brood.option);
  for (uint32_t word = 0; word < own / 64; word++)
    child[word] |= cells[word];
  child[own / 64] |= cells[own / 64] & ((UINT64_C(1) << own % 64) - 1);
}

/* `places` has, by lane, where its next child goes. So the children of relatives stay together. */
SLICED void write_children(const tb_slicer *self, const lane_group *group, size_t count, uint32_t *places,
                           uint64_t *children, size_t words, bool is_simple) {
  const tb_keys *keys = self->keys;
  const uint64_t *parents = tb_node_at(keys, group->level, group->first), *sets = keys->sets,
                 *adds = keys->adds;
  const size_t first = group->first;
  const uint64_t *own_cells[LANES];
  if (!is_simple && keys->has_extras)
    find_own_cells(self, own_cells);
  for (const tb_brood *at = self->broods, *end = at + count; at < end; at++) {
    size_t lane = at->lane, effect = (size_t)at->option * words;
    uint64_t *child = children + words * places[lane]++;
    for (size_t word = 0; word < words; word += TB_RECORD_GRAIN) {
      record_part part = *(const record_part *)(parents + lane * words + word) |
                         *(const record_part *)(sets + effect + word);
      if (!is_simple && adds)
        part += *(const record_part *)(adds + effect + word);
      *(record_part *)(child + word) = part;
    }
    child[words - 1] = (first + lane) << 32 | (uint32_t)at->option;
    if (!is_simple && keys->has_extras && own_cells[lane])
      close_earlier_cells(keys, *at, own_cells[lane], child);
  }
}

STAGE bool add_children(tb_slicer *self, const lane_group *group, tb_node_level *below, size_t most_below) {
  const tb_keys *keys = self->keys;
  size_t most_broods = SLICE_WORDS * (size_t)group->live_count;
  if (most_broods > self->brood_room && !tb_grow_broods(self, 0, most_broods))
    return false;
  size_t broods = list_broods(self, group), count = 0, before = below->count;
  for (size_t i = 0; i < broods; i++)
    count += (size_t)tb_popcount(self->broods[i].lanes);
  if (count == 0)
    return true;
  if (before + count > most_below)
    return false;
  if (count >= self->brood_room && !tb_grow_broods(self, broods, count))
    return false;
  if (!tb_level_extend(keys, below, count))
    return false;
  uint32_t places[LANES] = {0};
  split_broods(self->broods, broods, places);
  for (uint32_t lane = 0, place = 0; lane < (uint32_t)group->count; lane++) {
    uint32_t size = places[lane];
    places[lane] = place;
    place += size;
  }
  uint64_t *children = tb_node_at(keys, below, before);
  if (keys->record_words == TB_RECORD_GRAIN && !keys->adds && !keys->has_extras)
    write_children(self, group, count, places, children, TB_RECORD_GRAIN, true);
  else
    write_children(self, group, count, places, children, (size_t)keys->record_words, false);
  return true;
}

SLICED int64_t parent_lane(const tb_keys *keys, const lane_group *group, const tb_node_level *below,
                           size_t child) {
  return (int64_t)((*tb_link_of(keys, tb_node_at(keys, below, child)) >> 32) - group->first);
}

/* Gives each block of children the options that are live in any of their parents. */
STAGE void pass_on_candidates(const tb_slicer *self, const lane_group *group, const tb_node_level *below,
                              size_t child) {
  const tb_keys *keys = self->keys;
  const slice *live = self->live;
  while (child < below->count) {
    size_t end = TB_MIN(below->count, (child / TB_BLOCK + 1) * TB_BLOCK);
    slice parents = group->alive & ~lanes_below(parent_lane(keys, group, below, child)) &
                    lanes_below(parent_lane(keys, group, below, end - 1) + 1);
    uint64_t *candidates = tb_candidates_at(keys, below, child);
    const slice *lanes = live + 1;
    for (int32_t word = 0; word < keys->option_words; word++) {
      uint64_t kept = 0;
      for (uint64_t rest = self->live_set[word]; rest; rest &= rest - 1)
        kept |= rest & -rest & -(uint64_t)has_any(*lanes++ & parents);
      candidates[word] |= kept;
    }
    child = end;
  }
}

KERNEL_TARGET bool EXPANSION(tb_slicer *self, const tb_node_level *level, size_t first, size_t end,
                             tb_node_level *below, size_t most_below) {
  for (; first < end; first += LANES) {
    lane_group group = {.level = level, .first = first, .count = (int32_t)TB_MIN(end - first, LANES)};
    size_t first_child = below->count;
    slice_keys(self, &group);
    find_live_options(self, &group);
    list_by_demand(self, &group);
    choose_demands(self, &group);
    if (!add_children(self, &group, below, most_below))
      return false;
    pass_on_candidates(self, &group, below, first_child);
  }
  return true;
}
