/* A grid is listed and sampled along its cell order. Any other cover is listed by a search, and sampled by a
 * search or a sweep by slots, whichever counts it first. Some covers can be sampled without either. */
#include "engines/count/listing.h"

#include "cover/group.h"
#include "cover/supply.h"
#include "engines/count/few/scatter.h"
#include "engines/count/list_race.h"
#include "engines/count/pairs/sampler.h"
#include "engines/count/presolved.h"
#include "engines/count/search_numbers.h"
#include "engines/count/slots/way_back.h"
#include "runtime/context.h"
#include "runtime/numbers.h"

#include <string.h>

enum { FIRST_BATCH = 64 }; /* of a list. Batches double, so that the first tilings come soon. */

typedef struct tiling_lister {
  const tb_listing_job *job;
  const tb_cell_order *order;
  tb_group group;
  uint64_t handed_over;
  tb_tilings total;
  uint64_t state;           /* the next number of a list, or the random stream of a sample */
  tb_choice *last_searched; /* the last path that the depth-first search visited */
  int32_t last_length;      /* or -1 */
  /* Scratch space. */
  tb_move *moves;
  int32_t *labels;
} tiling_lister;

/* It leaves the solver if the list is to end. */
static bool hand_over_moves(const tb_cover *cover, const tb_move *moves, int32_t count, void *context) {
  tiling_lister *self = context;
  if (self->job->is_sample && self->handed_over == self->job->draws)
    return true;
  tb_checkpoint(cover->run, 0);
  if (!tb_is_first_of_class(&self->group, moves, count, self->labels))
    return true;
  if (!tb_visit(cover->run) || !tb_keep_going(cover->run))
    tb_escape(cover->run);
  self->handed_over++;
  if (!self->job->receiver(cover, moves, count, self->job->context)) {
    tb_stop(cover->run, TB_INTERRUPTED);
    tb_escape(cover->run);
  }
  return true;
}

static void hand_over(const tb_choice *path, int32_t length, void *context) {
  tiling_lister *self = context;
  for (int32_t i = 0; i < length; i++)
    self->moves[i] = tb_chosen_move(self->order, path[i]);
  hand_over_moves(self->order->cover, self->moves, length, self);
}

static void hand_over_searched(const tb_choice *path, int32_t length, void *context) {
  tiling_lister *self = context;
  memcpy(self->last_searched, path, (size_t)length * sizeof *path);
  self->last_length = length;
  hand_over(path, length, context);
}

/* Two paths that agree so far go on at the same rank, and end together. */
static bool was_searched(const tiling_lister *self, const tb_choice *path) {
  for (int32_t i = 0; i < self->last_length; i++)
    if (path[i].alignment != self->last_searched[i].alignment)
      return path[i].alignment < self->last_searched[i].alignment;
  return self->last_length >= 0;
}

static void hand_over_if_new(const tb_choice *path, int32_t length, void *context) {
  if (!was_searched(context, path))
    hand_over(path, length, context);
}

static void next_in_turn(uint64_t *number, void *context) {
  tiling_lister *self = context;
  number[0] = self->state++;
}

/* No run lasts for 2^64 tilings. */
static uint64_t end_of_numbers(tb_tilings total) {
  return total.limb_count > 1 ? UINT64_MAX : total.limb_count == 1 ? total.limbs[0] : 0;
}

/* False if the presolve and elimination do not count the cover. */
static bool hand_over_presolved(tiling_lister *self, const tb_cover *cover) {
  tb_tilings total;
  tb_presolved_tilings *tilings = tb_number_presolved(cover, &total);
  if (!tilings || total.limb_count == 0)
    return tilings != NULL;
  const tb_listing_job *job = self->job;
  tb_move *moves = TB_NEW(cover->run, tb_move, tb_most_moves(cover));
  for (uint64_t number = 0; job->is_sample ? self->handed_over < job->draws : number < end_of_numbers(total);
       number++) {
    int32_t count = tb_presolved_tiling(tilings, job->is_sample ? &self->state : NULL, number, moves);
    hand_over_moves(cover, moves, count, self);
  }
  return true;
}

/* The search starts at once, also on boards too large to sweep. The numbers take over where it gets lost. */
static void list_all(tiling_lister *self) {
  if (tb_search_all_tilings(self->order, self->job->spare_steps, hand_over_searched, self))
    return;
  if (self->last_length < 0 && hand_over_presolved(self, self->order->cover))
    return;
  tb_numbering *numbering = tb_number_tilings(self->order);
  uint64_t end = end_of_numbers(tb_numbered_total(numbering));
  while (self->state < end) {
    uint64_t batch = TB_MIN(end - self->state, self->state + FIRST_BATCH);
    tb_unrank(numbering, batch, next_in_turn, hand_over_if_new, self);
  }
}

static void next_at_random(uint64_t *number, void *context) {
  tiling_lister *self = context;
  tb_random_number_below(self->total, &self->state, number);
}

/* Each class has one first tiling, so keeping only those makes the classes equally likely. Returns how many
 * tilings to draw next. */
static uint64_t tries_due(const tiling_lister *self) {
  uint64_t missing = self->total.limb_count > 0 ? self->job->draws - self->handed_over : 0;
  return TB_MIN(missing, UINT32_MAX) * (uint64_t)self->group.order;
}

static void sample_grid(tiling_lister *self) {
  tb_numbering *numbering = tb_number_tilings(self->order);
  self->total = tb_numbered_total(numbering);
  while (tries_due(self) > 0)
    tb_unrank(numbering, tries_due(self), next_at_random, hand_over, self);
}

/* Each batch takes a pass over all the tilings, so it has tries to spare for classes. */
static void sample_by_search(tiling_lister *self, tb_search_numbers *numbers) {
  enum { SPARE_DRAWS = 8 };
  self->total = (tb_tilings){.limbs = &numbers->total, .limb_count = numbers->total > 0};
  while (tries_due(self) > 0) {
    uint64_t spare =
        self->group.order > 1 ? tries_due(self) / 4 + SPARE_DRAWS * (uint64_t)self->group.order : 0;
    tb_unrank_by_search(numbers, tries_due(self) + spare, next_at_random, hand_over_moves, self);
  }
}

static void sample_any_cover(tiling_lister *self, const tb_cover *cover) {
  tb_slot_count *sweep = tb_slot_count_for_numbers(cover);
  tb_search_numbers numbers;
  if (tb_search_counts_first(cover, sweep, &numbers)) {
    tb_count_slots_engine.end(sweep);
    sample_by_search(self, &numbers);
    return;
  }
  const tb_slot_moves *moves = tb_slot_count_moves(sweep);
  tb_layers *layers = tb_layers_up_to(cover->run, moves->rank_count, moves->key_words, true);
  self->total = tb_sweep_slot_layers(moves, layers, &(uint64_t){0});
  while (tries_due(self) > 0)
    tb_unrank_slots(moves, layers, tries_due(self), next_at_random, hand_over_moves, self);
}

/* False if no drawer suits the cover. */
static bool sample_one_by_one(tiling_lister *self, const tb_cover *cover) {
  enum { LEAST_BAND = 17 }; /* on a narrower board a sweep is soon done, and then draws much faster */
  tb_drawer *drawer = tb_pair_drawer(cover, LEAST_BAND);
  if (!drawer)
    drawer = tb_scatter_drawer(cover);
  if (!drawer)
    return false;
  tb_move *moves = TB_NEW(cover->run, tb_move, tb_most_moves(cover));
  while (self->handed_over < self->job->draws) {
    int32_t count = drawer->draw(drawer, &self->state, moves);
    if (count < 0)
      break;
    hand_over_moves(cover, moves, count, self);
  }
  return true;
}

void tb_hand_over_tilings(const tb_cover *cover, const tb_listing_job *job) {
  if ((job->is_sample && job->draws == 0) || !tb_areas_add_up(cover, cover->cell_count))
    return;
  tiling_lister self = {.job = job, .group = tb_distinct_group(cover), .last_length = -1};
  self.labels = tb_class_scratch(&self.group);
  self.state = job->is_sample ? job->seed : 0;
  if (job->is_sample && (sample_one_by_one(&self, cover) || hand_over_presolved(&self, cover)))
    return;
  if (cover->first_stencil) {
    if (job->is_sample)
      sample_any_cover(&self, cover);
    else
      tb_list_by_the_quickest(cover, job->is_brief, hand_over_moves, &self);
    return;
  }
  tb_partition partition = tb_partition_new(cover);
  if (partition.has_dead_cell)
    return;
  tb_cell_order order = tb_order_all_regions(&partition);
  self.order = &order;
  self.last_searched = TB_NEW(cover->run, tb_choice, tb_most_moves(cover));
  self.moves = TB_NEW(cover->run, tb_move, tb_most_moves(cover));
  if (job->is_sample)
    sample_grid(&self);
  else
    list_all(&self);
}
