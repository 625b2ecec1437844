#include "engines/count/unrank.h"

#include "engines/count/block_layers.h"
#include "engines/count/key_moves.h"
#include "engines/count/layers.h"
#include "runtime/work.h"

#include <gmp.h>
#include <stdlib.h>
#include <string.h>

enum {
  /* A wider first beam fails less often, but takes longer than many a count. */
  FIRST_BEAM = 64,
  BEAM_GROWTH = 4, /* more wastes less on beams that fail, and more on the one that does not */
  /* Tilings that walk back together share the moves of each rank, and any sweep that must be repeated. */
  MOST_BATCH_BYTES = 8 << 20,
  BATCH_MEMORY_SHARE = 8, /* one part in this many of the memory, at most */
};

/* A frontier that ends tilings. */
typedef struct goal_frontier {
  uint64_t *key; /* and after it, in `sum_limbs`, the tilings of the goals before this one */
  int32_t key_words;
} goal_frontier;

struct tb_numbering {
  tb_run *run;
  tb_key_moves moves;
  tb_layers *layers;
  goal_frontier *goals; /* by key, so that the numbers do not depend on how the sweep was split */
  size_t goal_count;
  int32_t sum_limbs;
  tb_tilings total;
  uint64_t *earlier_key; /* scratch space */
  uint64_t batch_bytes;
  tb_block_layers *blocks; /* they stand in for the layers, until those are swept */
  tb_tilings block_total;
};

/* A tiling, on its way back from the last rank. */
typedef struct back_walker {
  uint64_t *key;
  uint64_t *number; /* NULL if any way back will do */
  tb_choice *path;  /* it grows downwards */
  int32_t length;
} back_walker;

static int by_goal_key(const void *left, const void *right) {
  const goal_frontier *a = left, *b = right;
  return mpn_cmp((mp_srcptr)a->key, (mp_srcptr)b->key, a->key_words);
}

static void forget_goals(tb_numbering *self) {
  tb_free(self->run, self->goals);
  tb_free(self->run, self->total.limbs);
  self->goals = NULL;
}

static void find_goals(tb_numbering *self) {
  int32_t last = self->moves.order->cell_count, key_words = self->moves.key_words;
  const tb_layer *layer = &self->layers->by_rank[last];
  self->sum_limbs = layer->limbs + 1;
  self->goal_count = tb_layers_goals(self->layers, &self->moves, NULL, 0);
  size_t goal_words = (size_t)key_words + (size_t)self->sum_limbs;
  size_t goal_bytes = sizeof(goal_frontier) + goal_words * sizeof(uint64_t);
  self->goals = tb_alloc_over(self->run, self->layers, self->goal_count, goal_bytes);
  uint64_t *keys = (uint64_t *)(self->goals + self->goal_count);
  tb_layers_goals(self->layers, &self->moves, keys, goal_words);
  for (size_t i = 0; i < self->goal_count; i++)
    self->goals[i] = (goal_frontier){keys + i * goal_words, key_words};
  qsort(self->goals, self->goal_count, sizeof *self->goals, by_goal_key);

  uint64_t *sum = tb_alloc_over(self->run, self->layers, (size_t)self->sum_limbs, sizeof *sum);
  for (size_t i = 0; layer->limbs > 0 && i < self->goal_count; i++) {
    uint64_t *key = self->goals[i].key;
    memcpy(key + key_words, sum, (size_t)self->sum_limbs * sizeof *sum);
    mpn_add((mp_ptr)sum, (mp_srcptr)sum, self->sum_limbs, (mp_srcptr)tb_layers_find(self->layers, last, key),
            layer->limbs);
    tb_checkpoint(self->run, TB_WORK_SCATTER * (uint64_t)self->sum_limbs);
  }
  self->total = (tb_tilings){.limbs = sum, .limb_count = self->sum_limbs};
  tb_trim(&self->total);
}

static void sweep_to_goals(tb_numbering *self) {
  forget_goals(self);
  tb_sweep_layers(self->layers, self->moves.order->cell_count + 1);
  find_goals(self);
}

/* Without its layers. */
static tb_numbering *new_numbering(const tb_cell_order *order) {
  tb_run *run = order->cover->run;
  tb_numbering *self = TB_NEW(run, tb_numbering, 1);
  self->run = run;
  self->moves = tb_key_moves_new(order);
  self->earlier_key = TB_NEW(run, uint64_t, self->moves.key_words);
  return self;
}

static void free_numbering(tb_numbering *self) {
  forget_goals(self);
  tb_layers_free(self->layers);
  tb_free(self->run, self->earlier_key);
  tb_key_moves_free(&self->moves);
  tb_free(self->run, self);
}

uint64_t tb_batch_bytes(tb_run *run) {
  uint64_t share = tb_memory_left(run) / BATCH_MEMORY_SHARE;
  return TB_MIN(share, MOST_BATCH_BYTES);
}

static void sweep_for_numbers(tb_numbering *self) {
  self->layers = tb_layers_new(self->moves.order, self->moves.key_words, true);
  self->batch_bytes = tb_batch_bytes(self->run);
  sweep_to_goals(self);
}

tb_numbering *tb_number_tilings(const tb_cell_order *order) {
  tb_numbering *self = new_numbering(order);
  self->blocks = tb_block_layers_new(order, &self->block_total);
  if (!self->blocks)
    sweep_for_numbers(self);
  return self;
}

tb_tilings tb_numbered_total(const tb_numbering *numbering) {
  return numbering->blocks ? numbering->block_total : numbering->total;
}

/* Puts the walker on the goal in whose share its number falls. */
static void start_at_goal(const tb_numbering *self, back_walker *walker) {
  int32_t key_words = self->moves.key_words;
  mp_ptr number = (mp_ptr)walker->number;
  size_t low = 0, high = self->goal_count;
  while (high - low > 1) {
    size_t middle = low + (high - low) / 2;
    if (mpn_cmp(number, (mp_srcptr)self->goals[middle].key + key_words, self->sum_limbs) < 0)
      high = middle;
    else
      low = middle;
  }
  memcpy(walker->key, self->goals[low].key, (size_t)key_words * sizeof(uint64_t));
  mpn_sub_n(number, number, (mp_srcptr)self->goals[low].key + key_words, self->sum_limbs);
}

/* Draws as many bits as the total has, until they make a smaller number. */
void tb_random_number_below(tb_tilings total, uint64_t *random, uint64_t *number) {
  int32_t limbs = total.limb_count;
  do {
    for (int32_t i = 0; i < limbs; i++)
      number[i] = tb_random(random);
    number[limbs - 1] >>= 64 - tb_bit_length(total.limbs[limbs - 1]);
  } while (mpn_cmp((mp_srcptr)number, (mp_srcptr)total.limbs, limbs) >= 0);
}

bool tb_falls_in(uint64_t *number, int32_t number_limbs, const uint64_t *share, int32_t limbs) {
  /* The sweep never drops a limb, so no layer has more of them than the last. */
  bool fits_limbs = mpn_zero_p((mp_srcptr)number + limbs, number_limbs - limbs);
  if (fits_limbs && mpn_cmp((mp_srcptr)number, (mp_srcptr)share, limbs) < 0)
    return true;
  mpn_sub((mp_ptr)number, (mp_srcptr)number, number_limbs, (mp_srcptr)share, limbs);
  return false;
}

/* Takes the walker to `rank` from the one after. If none of the listed moves is its own, then a placement
 * that starts earlier covers this cell. */
static void step_back(tb_numbering *self, back_walker *walker, int32_t rank) {
  const tb_key_moves *moves = &self->moves;
  tb_key_retreat(moves, walker->key);
  for (const tb_key_move *move = moves->list; move < moves->list + moves->count; move++) {
    if (!tb_key_unmake(moves, move, walker->key, self->earlier_key))
      continue;
    const uint64_t *count = tb_layers_find(self->layers, rank, self->earlier_key);
    if (!count)
      continue;
    if (walker->number &&
        !tb_falls_in(walker->number, self->sum_limbs, count, self->layers->by_rank[rank].limbs))
      continue;
    memcpy(walker->key, self->earlier_key, (size_t)moves->key_words * sizeof(uint64_t));
    *--walker->path = (tb_choice){rank, move->alignment};
    walker->length++;
    return;
  }
}

static void walk_back(tb_numbering *self, back_walker *walkers, size_t count) {
  for (int32_t rank = self->moves.order->cell_count - 1; rank >= 0; rank--) {
    if (rank < self->layers->first || rank >= self->layers->end)
      tb_sweep_layers(self->layers, rank + 1);
    tb_key_moves_at(&self->moves, rank);
    uint64_t work = TB_WORK_SCATTER * (uint64_t)(self->moves.count + 1) *
                    (uint64_t)(self->moves.key_words + self->sum_limbs);
    for (back_walker *walker = walkers; walker < walkers + count; walker++) {
      step_back(self, walker, rank);
      tb_checkpoint(self->run, work);
    }
  }
}

void tb_unrank(tb_numbering *numbering, uint64_t count, tb_number_source *next, tb_path_visitor *visit,
               void *context) {
  if (numbering->blocks) {
    count = tb_unrank_by_blocks(numbering->blocks, count, next, visit, context);
    if (count == 0)
      return;
    tb_block_layers_free(numbering->blocks);
    numbering->blocks = NULL;
    sweep_for_numbers(numbering);
  }
  size_t key_words = (size_t)numbering->moves.key_words, words = key_words + (size_t)numbering->sum_limbs;
  size_t longest = (size_t)tb_longest_path(numbering->moves.order);
  size_t room = words * sizeof(uint64_t) + longest * sizeof(tb_choice), bytes = sizeof(back_walker) + room;
  while (count > 0) {
    size_t batch = TB_MIN(count, numbering->batch_bytes / bytes + 1);
    back_walker *walkers = tb_alloc_over(numbering->run, numbering->layers, batch, bytes);
    for (size_t i = 0; i < batch; i++) {
      uint64_t *key = (uint64_t *)((char *)(walkers + batch) + i * room);
      walkers[i] =
          (back_walker){.key = key, .number = key + key_words, .path = (tb_choice *)(key + words) + longest};
      next(walkers[i].number, context);
      start_at_goal(numbering, &walkers[i]);
      tb_checkpoint(numbering->run, TB_WORK_SCATTER * words);
    }
    walk_back(numbering, walkers, batch);
    for (size_t i = 0; i < batch; i++)
      visit(walkers[i].path, walkers[i].length, context);
    tb_free(numbering->run, walkers);
    count -= batch;
  }
}

/* Returns the length of a path to the first goal, or -1 if there is none. Frees the numbering. */
static int32_t take_any_tiling(tb_numbering *self, tb_choice *path) {
  int32_t length = -1;
  if (self->goal_count > 0) {
    back_walker walker = {.key = self->goals->key, .path = path + tb_longest_path(self->moves.order)};
    walk_back(self, &walker, 1);
    length = walker.length;
    memmove(path, walker.path, (size_t)length * sizeof *path);
  }
  free_numbering(self);
  return length;
}

int32_t tb_tiling_from_layers(tb_layers *layers, tb_choice *path) {
  tb_numbering *self = new_numbering(layers->order);
  self->layers = layers;
  find_goals(self);
  return take_any_tiling(self, path);
}

/* Any way back will do, so the layers need no counts, and need not be whole. The beam widens until a tiling
 * gets through it, as one must once it leaves nothing out. */
int32_t tb_sweep_for_tiling(const tb_cell_order *order, tb_choice *path) {
  tb_numbering *self = new_numbering(order);
  self->layers = tb_layers_new(order, self->moves.key_words, false);
  uint64_t beam = FIRST_BEAM;
  do {
    self->layers->beam = beam;
    self->layers->was_thinned = false;
    sweep_to_goals(self);
    beam *= BEAM_GROWTH;
  } while (self->goal_count == 0 && self->layers->was_thinned);
  return take_any_tiling(self, path);
}
