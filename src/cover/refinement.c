/* Each item has a label, which hashes all that is known of it, so a symmetry keeps labels. Refining mixes
 * each label with those of the items that share its options. While some labels are still equal, one item is
 * singled out, and they are refined again: that is the first path. Any other path, which singles out other
 * items and ends with the same labels, pairs the items off. */
#include "cover/refinement.h"

#include "cover/automorphisms.h"
#include "runtime/heap.h"
#include "runtime/table.h"

#include <string.h>

enum { NO_ITEM = -1, MOST_LEVELS = 256, WORK_AN_ENTRY = 2, WORK_AN_ITEM = 12 };

typedef struct {
  uint64_t *labels, *other_labels; /* by item: on the first path, and on the one that is being tried */
  int32_t item, other_item;        /* that each path singles out next */
} level;

typedef struct {
  tb_run *run;
  const tb_matrix *matrix;
  int32_t item_count;
  uint64_t budget, *work;
  uint64_t *sums;   /* by item */
  tb_index tally;   /* numbers the labels */
  uint32_t *counts; /* by that number: the items that have it */
  int32_t *orbits;  /* by item: the same for all that the symmetries so far can exchange */
  int32_t *images;
  int32_t depth; /* the level at which all labels differ */
  level levels[MOST_LEVELS + 1];
} refiner;

static void spend(refiner *self, uint64_t work) {
  *self->work += work;
  tb_checkpoint(self->run, work);
}

static bool has_budget(const refiner *self) {
  return *self->work < self->budget;
}

static uint64_t with_colour(uint64_t label, int32_t colour) {
  return colour == 0 ? label : tb_mix(label + (uint64_t)colour);
}

/* Returns how many items had the label before this one. */
static uint64_t tally_label(refiner *self, uint64_t label) {
  size_t known = self->tally.count;
  uint32_t number = tb_index_number(&self->tally, label);
  if (number == known)
    self->counts[number] = 0;
  return self->counts[number]++;
}

/* Returns the number of different labels. */
static int32_t tally_labels(refiner *self, const uint64_t *labels) {
  tb_index_reset(self->run, &self->tally, (size_t)self->item_count);
  for (int32_t item = 0; item < self->item_count; item++)
    tally_label(self, labels[item]);
  spend(self, WORK_AN_ITEM * (uint64_t)self->item_count);
  return (int32_t)self->tally.count;
}

/* Fills `sums` with a hash of each item's options: of their items' labels, or without labels of their
 * numbers. */
static void sum_options(refiner *self, const uint64_t *labels) {
  const tb_matrix *matrix = self->matrix;
  memset(self->sums, 0, (size_t)self->item_count * sizeof *self->sums);
  for (int32_t option = 0; option < matrix->options.count; option++) {
    uint64_t hash = (uint64_t)(labels ? matrix->worths[option] : option + 1);
    if (labels)
      TB_FOR_EACH_IN (item, &matrix->options, option)
        hash += with_colour(labels[*item], tb_colour_at(matrix, item));
    hash = tb_mix(hash);
    TB_FOR_EACH_IN (item, &matrix->options, option)
      self->sums[*item] += with_colour(hash, tb_colour_at(matrix, item));
  }
  spend(self, WORK_AN_ENTRY * (uint64_t)tb_lists_total(&matrix->options));
}

/* Until no more labels come apart. Returns whether all differ, and leaves them tallied. */
static bool refine(refiner *self, uint64_t *labels) {
  int32_t before = 0, classes = tally_labels(self, labels);
  while (before < classes && classes < self->item_count && has_budget(self)) {
    sum_options(self, labels);
    for (int32_t item = 0; item < self->item_count; item++)
      labels[item] = tb_mix(tb_mix(labels[item]) + self->sums[item]);
    before = classes;
    classes = tally_labels(self, labels);
  }
  return classes == self->item_count;
}

/* To swap two items that have the same options moves no option, and would only fill the group. */
static void label_twins_apart(refiner *self, uint64_t *labels) {
  sum_options(self, NULL);
  tb_index_reset(self->run, &self->tally, (size_t)self->item_count);
  for (int32_t item = 0; item < self->item_count; item++)
    labels[item] += tally_label(self, labels[item] ^ self->sums[item]);
}

static bool single_out(refiner *self, const uint64_t *labels, int32_t item, uint64_t *refined) {
  memcpy(refined, labels, (size_t)self->item_count * sizeof *labels);
  refined[item] = tb_mix(refined[item] + 1);
  return refine(self, refined);
}

/* One of the largest class, which tends to make the path short. The labels must be tallied. */
static int32_t choose_item(refiner *self, const uint64_t *labels) {
  int32_t best = 0;
  uint64_t most = 0;
  for (int32_t item = 0; item < self->item_count; item++) {
    uint64_t count = self->counts[tb_index_number(&self->tally, labels[item])];
    if (count > most) {
      best = item;
      most = count;
    }
  }
  return best;
}

/* False if it is too long to follow. */
static bool follow_first_path(refiner *self) {
  const tb_matrix *matrix = self->matrix;
  uint64_t *labels = self->levels[0].labels = TB_NEW(self->run, uint64_t, self->item_count);
  for (int32_t item = 0; item < self->item_count; item++) {
    uint64_t range = (uint64_t)matrix->ranges[item].least << 32 | (uint64_t)matrix->ranges[item].most;
    labels[item] = tb_mix(tb_mix(range) + (uint64_t)tb_list_length(&matrix->over, item));
  }
  if (refine(self, labels))
    return true;
  label_twins_apart(self, labels);
  bool all_differ = refine(self, labels);
  while (!all_differ && self->depth < MOST_LEVELS && has_budget(self)) {
    level *here = &self->levels[self->depth++], *next = here + 1;
    here->item = choose_item(self, here->labels);
    next->labels = TB_NEW(self->run, uint64_t, self->item_count);
    next->other_labels = TB_NEW(self->run, uint64_t, self->item_count);
    all_differ = single_out(self, here->labels, here->item, next->labels);
  }
  return all_differ;
}

static bool paths_agree(const refiner *self, const level *at) {
  uint64_t difference = 0;
  for (int32_t item = 0; item < self->item_count; item++)
    difference += at->labels[item] - at->other_labels[item];
  return difference == 0;
}

/* At the last level, each item goes to the one that has its label on the other path. */
static bool pair_items(refiner *self, const level *last) {
  if (tally_labels(self, last->other_labels) < self->item_count)
    return false;
  for (int32_t item = 0; item < self->item_count; item++) {
    uint32_t number = *tb_index_probe(&self->tally, &last->labels[item]);
    if (number == TB_NO_NUMBER)
      return false;
    self->images[item] = (int32_t)number;
  }
  return true;
}

/* Moves `other_item` on to the next that is like `item`. False after the last. */
static bool next_other_item(const refiner *self, level *at) {
  while (++at->other_item < self->item_count)
    if (at->other_labels[at->other_item] == at->labels[at->item])
      return true;
  return false;
}

/* Tries the paths that leave the first one at `fork`, by singling out `item` instead. */
static tb_judgement try_paths(refiner *self, level *fork, int32_t item, tb_symmetry_judge *judge,
                              void *context) {
  level *at = fork + 1, *last = &self->levels[self->depth];
  single_out(self, fork->labels, item, at->other_labels);
  while (has_budget(self)) {
    at->other_item = NO_ITEM;
    bool agree = paths_agree(self, at);
    if (agree && at == last && pair_items(self, last)) {
      tb_judgement verdict = judge(self->images, context);
      if (verdict != TB_NO_SYMMETRY)
        return verdict;
    }
    if (!agree || at == last)
      at--;
    while (at > fork && !next_other_item(self, at))
      at--;
    if (at == fork)
      return TB_NO_SYMMETRY;
    single_out(self, at->other_labels, at->other_item, at[1].other_labels);
    at++;
  }
  return TB_ENOUGH_SYMMETRIES;
}

static int32_t orbit_of(refiner *self, int32_t item) {
  while (self->orbits[item] != item) {
    self->orbits[item] = self->orbits[self->orbits[item]];
    item = self->orbits[item];
  }
  return item;
}

/* From the last level up, so that at each the symmetries that fix its item are already known. Then one more
 * for each item that it can be mapped to generates the rest. */
static void find_generators(refiner *self, tb_symmetry_judge *judge, void *context) {
  for (int32_t item = 0; item < self->item_count; item++)
    self->orbits[item] = item;
  for (int32_t depth = self->depth - 1; depth >= 0; depth--) {
    level *fork = &self->levels[depth];
    for (int32_t item = 0; item < self->item_count; item++) {
      if (fork->labels[item] != fork->labels[fork->item] ||
          orbit_of(self, item) == orbit_of(self, fork->item))
        continue;
      tb_judgement verdict = try_paths(self, fork, item, judge, context);
      if (verdict == TB_ENOUGH_SYMMETRIES)
        return;
      for (int32_t moved = 0; verdict == TB_SYMMETRY_TAKEN && moved < self->item_count; moved++) {
        int32_t from = orbit_of(self, moved), to = orbit_of(self, self->images[moved]);
        self->orbits[from] = to;
      }
    }
  }
}

void tb_search_symmetries(tb_run *run, const tb_matrix *matrix, uint64_t budget, uint64_t *work,
                          tb_symmetry_judge *judge, void *context) {
  int32_t items = matrix->over.count;
  refiner self = {.run = run,
                  .matrix = matrix,
                  .item_count = items,
                  .budget = budget,
                  .work = work,
                  .sums = TB_NEW(run, uint64_t, items),
                  .tally = {.key_words = 1},
                  .counts = TB_NEW(run, uint32_t, items),
                  .orbits = TB_NEW(run, int32_t, items),
                  .images = TB_NEW(run, int32_t, items)};
  if (follow_first_path(&self))
    find_generators(&self, judge, context);
  for (int32_t depth = 0; depth <= self.depth; depth++)
    TB_FREE_ALL(run, self.levels[depth].labels, self.levels[depth].other_labels);
  TB_FREE_ALL(run, self.sums, self.counts, self.orbits, self.images);
  tb_index_free(run, &self.tally);
}
