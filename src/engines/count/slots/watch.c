#include "engines/count/slots/watch.h"

#include "runtime/heap.h"
#include "runtime/work.h"

#include <stdlib.h>
#include <string.h>

enum {
  MOST_HOPES = 30,     /* of an item. One with more is seldom without hope, and crowds others out. */
  ROOM_FOR_HOPES = 48, /* while later ones may still replace them */
  NEAREST_BITS = 6,    /* no more than 20 sets of so many bits are without one inside another */
  WORK_AN_ENTRY = 3,
  WORK_AN_ITEM = 16,
};

static bool can_be_watched(const tb_field *field) {
  return field->form != TB_NO_FIELD && field->least > 0 && field->least == field->limit;
}

static int by_last_rank(const void *left, const void *right, void *context) {
  int32_t a = *(const int32_t *)left, b = *(const int32_t *)right;
  const tb_field *fields = context;
  return fields[a].last != fields[b].last ? fields[a].last - fields[b].last : a - b;
}

static void start_watch(tb_watch *self, const tb_slot_moves *moves) {
  const tb_fields *fields = &moves->fields;
  const tb_matrix *matrix = fields->input.matrix;
  self->option_ranks = TB_NEW(moves->run, int32_t, matrix->options.count);
  for (int32_t rank = 0; rank < fields->rank_count; rank++)
    TB_FOR_EACH_IN (option, &fields->starting, rank)
      self->option_ranks[*option] = rank + 1;
  self->needed = TB_NEW(moves->run, int32_t, matrix->over.count);
  for (int32_t item = 0; item < matrix->over.count; item++)
    if (can_be_watched(&fields->by_item[item]))
      self->needed[self->needed_count++] = item;
  qsort_r(self->needed, (size_t)self->needed_count, sizeof *self->needed, by_last_rank, fields->by_item);
  tb_checkpoint(moves->run, TB_WORK_ALLOCATE * (uint64_t)self->needed_count);
}

typedef struct {
  tb_watch *watch;
  const tb_slot_moves *moves;
  int32_t rank, words;
  uint64_t work;
} watch_builder;

/* Lists in `clashes` what the item's later options clash with, among the other live fields. False if one of
 * them cannot be out. */
static bool list_clashes(watch_builder *self, int32_t item) {
  const tb_fields *fields = &self->moves->fields;
  const tb_matrix *matrix = fields->input.matrix;
  tb_words *clashes = &self->watch->clashes;
  size_t words = (size_t)self->words;
  clashes->count = 0;
  /* Later options are the likeliest to lie outside the key. */
  for (int32_t i = matrix->over.starts[item + 1] - 1; i >= matrix->over.starts[item]; i--) {
    int32_t option = matrix->over.items[i];
    self->work++;
    if (self->watch->option_ranks[option] <= self->rank + 1)
      continue;
    TB_RESERVE(self->moves->run, *clashes, clashes->count + words);
    uint64_t *clash = clashes->at + clashes->count, any = 0;
    for (size_t word = 0; word < words; word++)
      clash[word] = 0;
    for (int32_t entry = matrix->options.starts[option]; entry < matrix->options.starts[option + 1];
         entry++) {
      const tb_field *field = &fields->by_item[matrix->options.items[entry]];
      bool counts = field->first <= self->rank && matrix->options.items[entry] != item;
      uint64_t bits = tb_lasting_clash(fields, field, entry) & -(uint64_t)counts;
      clash[field->word] |= bits;
      any |= bits;
    }
    self->work += WORK_AN_ENTRY * (uint64_t)tb_list_length(&matrix->options, option);
    clashes->count += words;
    if (any == 0)
      return false;
  }
  return true;
}

static inline bool lies_within(const uint64_t *inner, const uint64_t *outer, int32_t words) {
  uint64_t outside = 0;
  for (int32_t i = 0; i < words; i++)
    outside |= inner[i] & ~outer[i];
  return outside == 0;
}

/* Writes the least of the clashes, and returns their number; or -1 if there are too many, or one is empty.
 */
TB_KERNEL int32_t keep_least_of(watch_builder *self, uint64_t *hopes, int32_t words) {
  const tb_words *clashes = &self->watch->clashes;
  int32_t count = 0;
  for (const uint64_t *clash = clashes->at; clash < clashes->at + clashes->count; clash += words) {
    bool is_needless = false;
    for (int32_t i = 0; i < count; i++)
      is_needless |= lies_within(hopes + (size_t)i * (size_t)words, clash, words);
    self->work += (uint64_t)(count * words) / 2 + 2;
    if (is_needless)
      continue;
    int32_t kept = 0;
    for (const uint64_t *hope = hopes; hope < hopes + (size_t)count * (size_t)words; hope += words) {
      tb_copy_words(hopes + (size_t)kept * (size_t)words, hope, words);
      kept += !lies_within(clash, hope, words);
    }
    if (kept == ROOM_FOR_HOPES)
      return -1;
    tb_copy_words(hopes + (size_t)kept * (size_t)words, clash, words);
    count = kept + 1;
  }
  bool is_empty = count == 1;
  for (int32_t i = 0; is_empty && i < words; i++)
    is_empty = hopes[i] == 0;
  return count > MOST_HOPES || is_empty ? -1 : count;
}

static int32_t keep_least(watch_builder *self, uint64_t *hopes) {
  return self->words == 1 ? keep_least_of(self, hopes, 1) : keep_least_of(self, hopes, self->words);
}

/* Cuts the clashes down to the bits that are commonest among them: those of the item's nearest neighbours. */
static void keep_commonest(watch_builder *self) {
  tb_watch *watch = self->watch;
  size_t words = (size_t)self->words;
  TB_RESERVE(self->moves->run, watch->tallies, 64 * words);
  TB_RESERVE(self->moves->run, watch->kept, words);
  uint32_t *tallies = memset(watch->tallies.at, 0, 64 * words * sizeof *tallies);
  uint64_t *kept = memset(watch->kept.at, 0, words * sizeof *kept);
  for (size_t i = 0; i < watch->clashes.count; i += words)
    for (size_t word = 0; word < words; word++)
      for (uint64_t rest = watch->clashes.at[i + word]; rest; rest &= rest - 1)
        tallies[64 * word + (size_t)tb_lowest_bit(rest)]++;
  for (int32_t left = NEAREST_BITS; left > 0; left--) {
    size_t best = 0;
    for (size_t bit = 1; bit < 64 * words; bit++)
      best = tallies[bit] > tallies[best] ? bit : best;
    kept[best / 64] |= UINT64_C(1) << best % 64;
    tallies[best] = 0;
  }
  for (size_t i = 0; i < watch->clashes.count; i += words)
    for (size_t word = 0; word < words; word++)
      watch->clashes.at[i + word] &= kept[word];
  self->work += 8 * watch->clashes.count + 64 * words * NEAREST_BITS;
}

static void watch_item(watch_builder *self, int32_t item) {
  tb_watch *watch = self->watch;
  size_t words = (size_t)self->words;
  if (!list_clashes(self, item))
    return;
  TB_RESERVE(self->moves->run, watch->hopes, watch->hopes.count + words * (ROOM_FOR_HOPES + 1));
  uint64_t *hopes = watch->hopes.at + watch->hopes.count;
  int32_t count = keep_least(self, hopes);
  if (count < 0) {
    keep_commonest(self);
    count = keep_least(self, hopes);
  }
  if (count < 0)
    return;
  tb_watched_item watched = {&self->moves->fields.by_item[item], (int32_t)(watch->hopes.count / words),
                             count};
  TB_APPEND(self->moves->run, watch->items, watched);
  watch->hopes.count += (size_t)count * words;
}

uint64_t tb_watch_rank(tb_watch *watch, const tb_slot_moves *moves, int32_t rank, int32_t most_hopes,
                       uint64_t most_work) {
  const tb_field *fields = moves->fields.by_item;
  if (!watch->needed)
    start_watch(watch, moves);
  watch->items.count = watch->hopes.count = 0;
  while (watch->first_needed < watch->needed_count && fields[watch->needed[watch->first_needed]].last <= rank)
    watch->first_needed++;
  watch_builder self = {watch, moves, rank, moves->key_words};
  for (int32_t i = watch->first_needed; i < watch->needed_count && self.work < most_work; i++) {
    if (watch->hopes.count / (size_t)self.words + 2 * watch->items.count >= (size_t)most_hopes)
      break;
    self.work += WORK_AN_ITEM;
    if (fields[watch->needed[i]].first <= rank)
      watch_item(&self, watch->needed[i]);
  }
  tb_checkpoint(moves->run, self.work);
  return self.work;
}

void tb_watch_free(tb_run *run, tb_watch *watch) {
  TB_FREE_ALL(run, watch->items.at, watch->hopes.at, watch->option_ranks, watch->needed, watch->clashes.at,
              watch->kept.at, watch->tallies.at);
}
