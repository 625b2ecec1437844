#include "engines/count/listing.h"

#include "cover/group.h"
#include "cover/supply.h"
#include "engines/count/unrank.h"
#include "runtime/context.h"
#include "runtime/numbers.h"

#include <gmp.h>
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
  tb_placement *placements;
  int32_t *labels;
} tiling_lister;

static void hand_over(const tb_choice *path, int32_t length, void *context) {
  tiling_lister *self = context;
  const tb_cover *cover = self->order->cover;
  if (self->job->is_sample && self->handed_over == self->job->draws)
    return;
  for (int32_t i = 0; i < length; i++)
    self->moves[i] = tb_chosen_move(self->order, path[i]);
  tb_checkpoint(cover->run, 0);
  if (!tb_is_first_of_class(&self->group, self->moves, length, self->labels))
    return;
  if (!tb_visit(cover->run) || !tb_keep_going(cover->run))
    tb_escape(cover->run);
  int32_t count = 0;
  for (int32_t i = 0; i < length; i++)
    if (cover->stencils[self->moves[i].stencil].kind != cover->gap_kind)
      self->placements[count++] = tb_move_placement(cover, self->moves[i]);
  self->handed_over++;
  if (!self->job->receiver(self->placements, count, self->job->context)) {
    tb_stop(cover->run, TB_INTERRUPTED);
    tb_escape(cover->run);
  }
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

/* The search starts at once, also on boards too large to sweep. The numbers take over where it gets lost. */
static void list_all(tiling_lister *self) {
  if (tb_search_all_tilings(self->order, self->job->spare_steps, hand_over_searched, self))
    return;
  tb_numbering *numbering = tb_number_tilings(self->order);
  tb_tilings total = tb_numbered_total(numbering);
  uint64_t end = total.limb_count > 1 ? UINT64_MAX : total.limbs[0]; /* no run lasts for 2^64 tilings */
  while (self->state < end) {
    uint64_t batch = TB_MIN(end - self->state, self->state + FIRST_BATCH);
    tb_unrank(numbering, batch, next_in_turn, hand_over_if_new, self);
  }
}

/* Draws as many bits as the total has, until they make a smaller number. */
static void next_at_random(uint64_t *number, void *context) {
  tiling_lister *self = context;
  int32_t limbs = self->total.limb_count;
  do {
    for (int32_t i = 0; i < limbs; i++)
      number[i] = tb_random(&self->state);
    number[limbs - 1] >>= 64 - tb_bit_length(self->total.limbs[limbs - 1]);
  } while (mpn_cmp((mp_srcptr)number, (mp_srcptr)self->total.limbs, limbs) >= 0);
}

/* Each class has one first tiling, so keeping only those makes the classes equally likely. */
static void draw_sample(tiling_lister *self) {
  tb_numbering *numbering = tb_number_tilings(self->order);
  self->total = tb_numbered_total(numbering);
  self->state = self->job->seed;
  while (self->total.limb_count > 0 && self->handed_over < self->job->draws) {
    uint64_t missing = TB_MIN(self->job->draws - self->handed_over, UINT32_MAX);
    tb_unrank(numbering, missing * (uint64_t)self->group.order, next_at_random, hand_over, self);
  }
}

void tb_hand_over_tilings(const tb_cover *grid, const tb_listing_job *job) {
  tb_run *run = grid->run;
  if ((job->is_sample && job->draws == 0) || !tb_areas_add_up(grid, grid->cell_count))
    return;
  tb_partition partition = tb_partition_new(grid);
  if (partition.has_dead_cell)
    return;
  tb_cell_order order = tb_order_all_regions(&partition);
  int32_t longest = tb_longest_path(&order);
  tiling_lister self = {.job = job,
                        .order = &order,
                        .group = tb_distinct_group(grid),
                        .last_searched = TB_NEW(run, tb_choice, longest),
                        .last_length = -1,
                        .moves = TB_NEW(run, tb_move, longest),
                        .placements = TB_NEW(run, tb_placement, longest)};
  self.labels = tb_class_scratch(&self.group);
  if (job->is_sample)
    draw_sample(&self);
  else
    list_all(&self);
}
