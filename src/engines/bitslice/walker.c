#include "engines/bitslice/walker.h"

#include "runtime/heap.h"

#include <string.h>

enum {
  /* A wider window merges a few more nodes, and leaves the cache. */
  WIDEST_WINDOW = 16 * TB_BLOCK,
  /* Windows start narrow and grow with the search, so that the first solution comes soon. */
  FIRST_WINDOW = 64,
  NODES_A_WINDOW_NODE = 32,
  ROOM_A_WINDOW = 4, /* the last block overshoots, and a level's room doubles */
  /* Any machine has this much, so the windows and the nodes are the same on all. */
  MOST_BYTES = 1 << 28,
  /* Where merging does not pay, one window in so many is merged to see if that has changed. */
  PROBE_PARTS = 16,
  CHILDREN_A_SAMPLED_NODE = 64, /* if there are more, the rest of a sample is left out */
};

/* Each step covers a cell, and the last level stays empty. */
static int32_t level_count(const tb_keys *keys) {
  return tb_most_moves(keys->cover) + 2;
}

void tb_walker_init(tb_walker *self, const tb_keys *keys, uint64_t most_bytes) {
  size_t levels = (size_t)level_count(keys), node_bytes = (size_t)keys->record_words * sizeof(uint64_t);
  *self = (tb_walker){.levels = tb_try_alloc(keys->cover->run, levels, sizeof(tb_node_level)),
                      .merges = tb_try_alloc(keys->cover->run, levels, sizeof(tb_merge_record)),
                      .depth = -1,
                      .most_nodes = TB_MIN(most_bytes, MOST_BYTES) / (ROOM_A_WINDOW * node_bytes)};
  self->lacks_memory = !tb_slicer_init(&self->slicer, keys) || !self->levels || !self->merges;
}

void tb_walker_free(tb_walker *self) {
  const tb_keys *keys = self->slicer.keys;
  for (int32_t depth = 0; self->levels && depth < level_count(keys); depth++)
    tb_level_free(keys, &self->levels[depth]);
  TB_FREE_ALL(keys->cover->run, self->levels, self->merges, self->merge_table.numbers);
  tb_slicer_free(&self->slicer);
}

static void write_root(const tb_keys *keys, const tb_openings *openings, int32_t opening, uint64_t *record) {
  memset(record, 0, (size_t)keys->record_words * sizeof *record);
  TB_FOR_EACH_IN (option, &openings->options, opening) {
    size_t effect = (size_t)*option * (size_t)keys->record_words;
    for (int32_t word = 0; word < keys->key_words; word++) {
      record[word] |= keys->sets[effect + word];
      record[word] += keys->adds ? keys->adds[effect + word] : 0;
    }
  }
  *tb_weight_of(keys, record) = openings->weights[opening];
  *tb_link_of(keys, record) = (uint64_t)opening;
}

void tb_walker_open(tb_walker *self, const tb_openings *openings) {
  const tb_keys *keys = self->slicer.keys;
  if (self->lacks_memory)
    return;
  for (int32_t depth = 0; depth < level_count(keys); depth++) {
    tb_level_clear(&self->levels[depth]);
    self->merges[depth] = (tb_merge_record){0};
  }
  self->slicer.totals.solutions = 0;
  self->depth = 0;
  tb_node_level *roots = self->levels;
  self->lacks_memory = !tb_level_extend(keys, roots, (size_t)openings->options.count);
  for (size_t root = 0; root < roots->count; root++) {
    write_root(keys, openings, (int32_t)root, tb_node_at(keys, roots, root));
    if (root % TB_BLOCK == 0)
      memcpy(tb_candidates_at(keys, roots, root), keys->options,
             (size_t)keys->option_words * sizeof(uint64_t));
  }
}

static uint64_t work_a_merge(const tb_keys *keys) {
  enum { A_NODE = 4, A_FIELD = 4 };
  uint64_t fields = (uint64_t)tb_lists_total(&keys->guarded_of) / (uint64_t)keys->guarded_of.count;
  return A_NODE + (uint64_t)keys->key_words + A_FIELD * fields;
}

/* A node that is merged saves the work below it. */
static bool merging_pays(const tb_merge_record *past, uint64_t price) {
  if (past->looked_at * PROBE_PARTS <= past->nodes)
    return true;
  double saved = (double)past->merged * (double)past->work_below / (double)past->nodes;
  return saved > (double)price * (double)past->looked_at;
}

static tb_node_level *descend(tb_walker *self) {
  self->depth++;
  self->deepest = TB_MAX(self->deepest, self->depth);
  return &self->levels[self->depth];
}

static void go_down(tb_walker *self) {
  tb_node_level *level = descend(self);
  tb_merge_record *record = &self->merges[self->depth];
  size_t count = level->count;
  uint64_t price = work_a_merge(self->slicer.keys);
  if (count > 1 && !self->never_merges && merging_pays(record, price)) {
    tb_level_merge(self->slicer.keys, level, level[-1].is_merged, &self->merge_table);
    record->looked_at += count;
    record->merged += count - level->count;
    self->slicer.totals.merged += count - level->count;
    self->slicer.totals.work += price * count;
  }
  record->nodes += level->count;
  record->work_at_entry = self->slicer.totals.work;
}

static void go_up(tb_walker *self) {
  tb_merge_record *record = &self->merges[self->depth];
  record->work_below += self->slicer.totals.work - record->work_at_entry;
  tb_level_clear(&self->levels[self->depth--]);
}

static size_t widest_window(const tb_walker *self) {
  size_t window = self->most_nodes / (size_t)(self->deepest + 1);
  return TB_MAX(TB_MIN(window, WIDEST_WINDOW), 1);
}

void tb_walker_step(tb_walker *self) {
  tb_node_level *level = &self->levels[self->depth], *below = level + 1;
  size_t window = TB_MIN(widest_window(self), FIRST_WINDOW + self->slicer.totals.nodes / NODES_A_WINDOW_NODE);
  self->slicer.solution_count = 0;
  if (level->next < level->count && below->count < window)
    self->lacks_memory = !tb_expand(&self->slicer, level, window, below);
  else if (below->count > 0)
    go_down(self);
  else
    go_up(self);
}

/* Keeps a sample of the level, and returns how many of its nodes each of those stands for. */
static double take_sample(const tb_walker *self, tb_node_level *level, size_t most) {
  size_t count = level->count, sample = TB_MIN(most, widest_window(self));
  if (count <= sample)
    return 1;
  tb_level_thin(self->slicer.keys, level, sample);
  return (double)count / (double)sample;
}

tb_estimate tb_walker_begin_estimate(tb_walker *self, size_t sample) {
  tb_estimate estimate = {.sample = sample};
  if (tb_walker_is_busy(self)) {
    estimate.nodes = (double)self->levels->count;
    estimate.stands_for = take_sample(self, self->levels, sample);
  }
  return estimate;
}

void tb_walker_estimate(tb_walker *self, tb_estimate *estimate) {
  const tb_keys *keys = self->slicer.keys;
  tb_node_level *level = &self->levels[self->depth], *children = &estimate->children;
  size_t most_children = TB_MIN(CHILDREN_A_SAMPLED_NODE * estimate->sample, self->most_nodes + 1);
  self->slicer.solution_count = 0;
  if (level->next < level->count && children->count < most_children) {
    self->lacks_memory = !tb_expand(&self->slicer, level, TB_MIN(most_children, WIDEST_WINDOW), children);
  } else if (children->count > 0) {
    estimate->stands_for *= (double)level->count / (double)level->next;
    estimate->nodes += estimate->stands_for * (double)children->count;
    estimate->stands_for *= take_sample(self, children, estimate->sample);
    self->lacks_memory = !tb_level_copy(keys, children, descend(self));
    tb_level_clear(children);
  } else {
    self->depth = -1;
  }
}

void tb_walker_share(tb_walker *self, tb_walker *idle) {
  int32_t shared = 0;
  while (shared <= self->depth && self->levels[shared].count - self->levels[shared].next < 2)
    shared++;
  if (shared > self->depth)
    return;
  for (int32_t depth = 0; depth <= shared; depth++) { /* those above it hold the paths from the root */
    tb_node_level *copy = &idle->levels[depth];
    idle->lacks_memory |= !tb_level_copy(self->slicer.keys, &self->levels[depth], copy);
    idle->merges[depth].work_at_entry = idle->slicer.totals.work;
    copy->next = copy->count;
  }
  tb_node_level *level = &self->levels[shared];
  size_t middle = (level->next + level->count) / 2;
  level->count = middle;
  idle->levels[shared].next = middle;
  idle->depth = shared;
}

int32_t tb_walker_path(const tb_walker *self, size_t node, const tb_openings *openings, int32_t *options,
                       int32_t *opening) {
  const tb_keys *keys = self->slicer.keys;
  int32_t count = 0;
  for (const tb_node_level *level = &self->levels[self->depth]; level > self->levels; level--) {
    uint64_t link = *tb_link_of(keys, tb_node_at(keys, level, node));
    options[count++] = (int32_t)(uint32_t)link;
    node = link >> 32;
  }
  *opening = (int32_t)*tb_link_of(keys, tb_node_at(keys, self->levels, node));
  TB_FOR_EACH_IN (option, &openings->options, *opening)
    options[count++] = *option;
  return count;
}
