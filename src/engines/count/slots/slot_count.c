/* Nothing says in advance what a sweep will cost, so it starts at once, in the given order. As its frontiers
 * show what is to come, a share of that goes into finding a better order, and a piece to pin. It starts
 * afresh when that promises less work than going on. */
#include "engines/count/slots/slot_count.h"

#include "cover/graph_order.h"
#include "cover/growth.h"
#include "engines/count/slots/by_blocks.h"
#include "engines/count/slots/pinning.h"
#include "engines/count/slots/way_back.h"
#include "runtime/context.h"
#include "runtime/heap.h"

enum {
  PLANNING_PARTS = 8, /* planning gets one part in this many of the work that is sure to come */
  WIDE_BITS = 96,     /* an order with more doubt is not even tried before others are */
  FIRST_TRIES = 2,
  WORK_A_MOVE = 16,      /* that is yet to come, once it is filed */
  WORK_AN_ENTRY = 6,     /* of the matrix: to list it, and again to make moves of it */
  SYMMETRY_WORK = 24,    /* an entry; about what it takes to find a small group */
  BYTES_AN_ENTRY = 48,   /* before the moves */
  SMALL_BYTES = 1 << 20, /* the sweep's tables, and all else that it takes without asking */
  WITNESS_PARTS = 16,    /* beams get one part in this many of the work */
  FIRST_BEAM = 16,
  BEAM_GROWTH = 4,
  MOST_LAYER_BYTES = 16 << 20,
};

struct tb_slot_count {
  const tb_cover *cover;
  tb_run *run;
  bool is_for_numbers, lacks_memory;
  tb_matrix matrix;

  tb_order_search search;
  tb_guessed_order order; /* of the sweep */
  int32_t improvements;   /* of the search, that have been weighed against that order */
  tb_automorphisms group;
  bool has_sought_group;
  int32_t pinned_item; /* or -1 */
  uint32_t *weights;

  bool may_use_blocks, is_counted;
  size_t block_entries; /* that were too few for them */
  tb_tilings tilings;

  bool is_sweeping;
  tb_slot_moves moves;
  tb_slot_sweep sweep;
  uint64_t next_review; /* the sweep's work at which to think about its plan again */
  uint64_t beam;        /* of the next hunt for a witness */
  uint64_t other_work, hunting_work;
};

static uint64_t work_of(const tb_slot_count *self) {
  return self->other_work + self->hunting_work + self->search.work + self->group.work + self->sweep.work;
}

static uint64_t entries_of(const tb_slot_count *self) {
  return (uint64_t)tb_lists_total(&self->matrix.options);
}

static bool wants_witness(const tb_slot_count *self) {
  return !self->is_for_numbers && !self->cover->whole && !tb_context_of(self->run)->found.has_witness;
}

static tb_slot_count *new_count(const tb_cover *cover) {
  tb_slot_count *self = TB_NEW(cover->run, tb_slot_count, 1);
  *self = (tb_slot_count){.cover = cover, .run = cover->run, .pinned_item = -1, .beam = FIRST_BEAM};
  self->matrix = tb_matrix_new(cover);
  self->search = tb_order_search_new(cover, &self->matrix);
  self->order = tb_guessed_order_new(cover);
  self->other_work = WORK_AN_ENTRY * entries_of(self);
  return self;
}

static void drop_layers(tb_slot_count *self) {
  tb_layers_free(self->sweep.buckets.layers);
  self->sweep.buckets.layers = NULL;
}

static void end_sweep(tb_slot_count *self) {
  if (!self->sweep.moves)
    return;
  self->other_work += self->sweep.work;
  drop_layers(self);
  tb_slot_sweep_free(&self->sweep);
  self->sweep = (tb_slot_sweep){0};
}

static void drop_plan(tb_slot_count *self) {
  end_sweep(self);
  if (self->is_sweeping)
    tb_slot_moves_free(&self->moves);
  self->is_sweeping = false;
  tb_free(self->run, self->weights);
  self->weights = NULL;
}

/* Whether so much more is within what it may take. Alone, it takes what there is. */
static bool has_room(tb_task *task, uint64_t held, uint64_t more) {
  if (task->is_alone)
    return true;
  if (!tb_would_fit(task->run, more + SMALL_BYTES))
    return false;
  return held + more < SMALL_BYTES || tb_fits_share(task->run, held + more, tb_task_bytes(task));
}

/* With the best order so far. False for lack of memory. */
static bool start_sweep(tb_slot_count *self, tb_task *task) {
  tb_guessed_order_copy(self->cover, &self->order, &self->search.best);
  self->improvements = self->search.improvements;
  tb_sweep_input input = {self->cover, &self->matrix, self->order.cells};
  if (self->pinned_item >= 0)
    input.weights = self->weights = tb_pinned_weights(&input, &self->group, self->pinned_item);
  tb_fields fields = tb_fields_new(input);
  uint64_t bytes = tb_slot_moves_bytes(&fields);
  if (!self->is_for_numbers && !has_room(task, 0, 2 * bytes)) {
    tb_fields_free(&fields);
    return false;
  }
  self->moves = tb_slot_moves_new(fields);
  self->is_sweeping = true;
  self->other_work += WORK_AN_ENTRY * entries_of(self) + bytes / 4;
  self->sweep = tb_slot_sweep_new(&self->moves, NULL, self->is_for_numbers ? NULL : &self->lacks_memory);
  if (wants_witness(self) && task->is_alone)
    self->sweep.buckets.layers = tb_layers_up_to(self->run, fields.rank_count, fields.key_words, false);
  self->next_review = 0;
  return true;
}

/* How often a bit of doubt has doubled the frontiers, and what those would have cost at that rate. */
typedef struct {
  double scale, work_a_frontier;
} sweep_fit;

/* A pinned piece leaves fewer ranks than the order has steps. */
static int32_t step_of(const tb_slot_count *self) {
  return (int32_t)((int64_t)self->sweep.rank * self->order.step_count / TB_MAX(self->moves.rank_count, 1));
}

static sweep_fit fit_guess(const tb_slot_count *self) {
  enum { HALVINGS = 6, LEAST_WORK = 5, MOST_WORK = 2000 };
  const tb_slot_sweep *sweep = &self->sweep;
  tb_guessed_order passed = {.bits = self->order.bits,
                             .step_count = TB_MIN(step_of(self) + 1, self->order.step_count)};
  double frontiers = (double)sweep->frontiers + (double)tb_slot_sweep_waiting(sweep) / 4;
  double scale = 1, change = 1;
  for (int i = 0; i < HALVINGS; i++) {
    change /= 2;
    scale += tb_guess_frontiers(&passed, 0, scale) < frontiers ? change : -change;
  }
  double work = (double)(sweep->work - sweep->table_work) / (double)(sweep->frontiers + 1);
  return (sweep_fit){scale, TB_MIN(TB_MAX(work, LEAST_WORK), MOST_WORK)};
}

static double work_from(const tb_guessed_order *order, int32_t step, sweep_fit fit) {
  enum { WORK_A_RANK = 600 };
  return fit.work_a_frontier * tb_guess_frontiers(order, step, fit.scale) +
         WORK_A_RANK * (double)(order->step_count - step);
}

static double work_left(const void *state) {
  const tb_slot_count *self = state;
  return self->is_sweeping && self->sweep.rank > 0 ? work_from(&self->order, step_of(self), fit_guess(self))
                                                   : 0;
}

/* The guess is trusted only up to the frontiers that wait now. */
static double sure_work_left(const tb_slot_count *self, sweep_fit fit) {
  double level =
      (double)TB_MAX(self->sweep.records, tb_slot_sweep_waiting(&self->sweep) / 2) * fit.work_a_frontier;
  return TB_MIN(work_from(&self->order, step_of(self), fit),
                level * (self->moves.rank_count - self->sweep.rank));
}

static bool can_afford(const tb_slot_count *self, double budget, uint64_t work) {
  return work != UINT64_MAX && (double)(self->search.work + self->group.work + work) <= budget;
}

/* Returns whether it has found an item to pin. */
static bool seek_group(tb_slot_count *self, double budget) {
  uint64_t work = SYMMETRY_WORK * entries_of(self);
  uint64_t bytes = TB_MOST_AUTOMORPHISMS * sizeof(int32_t) *
                   (uint64_t)(self->matrix.options.count + self->matrix.over.count);
  if (self->has_sought_group || self->is_for_numbers || budget < (double)work ||
      !tb_may_pin(&self->moves.fields))
    return false;
  self->has_sought_group = true;
  if (!tb_would_fit(self->run, 2 * bytes + BYTES_AN_ENTRY * entries_of(self)))
    return false;
  self->group = tb_automorphisms_new(self->cover, &self->matrix, 8 * work);
  self->pinned_item = tb_item_to_pin(&self->moves.fields, &self->group);
  return self->pinned_item >= 0;
}

static bool pays_to_start_afresh(tb_slot_count *self, sweep_fit fit) {
  const double margin = 1.5, gain_by_pin = 1.8;
  bool has_new_pin = self->pinned_item >= 0 && !self->weights;
  if (self->improvements == self->search.improvements && !has_new_pin)
    return false;
  double afresh = work_from(&self->search.best, 0, fit) / (has_new_pin ? gain_by_pin : 1);
  afresh += 2.0 * WORK_AN_ENTRY * (double)entries_of(self);
  return margin * afresh < work_from(&self->order, step_of(self), fit) ||
         self->search.best.most_bits + WIDE_BITS < self->order.most_bits;
}

/* A trial cannot pause, so its size follows the sweep's. */
static void try_blocks(tb_slot_count *self, sweep_fit fit) {
  enum { FEWEST_WAITING = 128, FRONTIERS_A_CELL = 300, ENTRIES_A_RECORD = 1024, GROWTH = 4, BYTES = 32 };
  const double dense_scale = 0.5, their_scale = 0.8;
  const tb_guessed_order *order = &self->search.narrow;
  size_t waiting = tb_slot_sweep_waiting(&self->sweep), entries = ENTRIES_A_RECORD * waiting;
  if (!self->may_use_blocks || fit.scale < dense_scale || waiting < FEWEST_WAITING ||
      entries < GROWTH * self->block_entries)
    return;
  while (order->window > 2 * order->most_bits && self->search.tries < FIRST_TRIES &&
         tb_next_try_work(&self->search) != UINT64_MAX)
    tb_try_next_order(&self->search);
  double frontiers = tb_guess_frontiers(order, 0, their_scale);
  bool is_good_order = order->window <= TB_NARROW_WINDOW && self->search.tries > 0 &&
                       frontiers < 4 * tb_guess_frontiers(&self->search.best, 0, their_scale);
  bool is_due = frontiers > FRONTIERS_A_CELL * (double)self->cover->cell_count &&
                (double)entries > tb_doublings(order->most_bits);
  if (!is_good_order || !is_due || !tb_would_fit(self->run, SMALL_BYTES + BYTES * entries))
    return;
  tb_blocks_trial trial =
      tb_try_blocks(self->cover, order->cells, entries, &self->tilings, &self->other_work);
  self->block_entries = entries;
  self->may_use_blocks = trial == TB_BLOCKS_TOO_LARGE;
  self->is_counted = trial == TB_BLOCKS_COUNTED;
  if (self->is_counted)
    tb_note_engine(self->run, tb_count_blocks_engine.name);
}

/* Does one piece of planning, if that is due. Returns whether more may be. */
static bool review_plan(tb_slot_count *self) {
  uint64_t progress = self->sweep.work + WORK_A_MOVE * self->sweep.filed;
  if (self->sweep.part > 0 || progress < self->next_review)
    return false;
  sweep_fit fit = fit_guess(self);
  double budget = ((double)self->sweep.work + sure_work_left(self, fit)) / PLANNING_PARTS;
  if (can_afford(self, budget / (1 + self->search.idle_tries / 2.0), tb_next_try_work(&self->search))) {
    tb_try_next_order(&self->search);
    return true;
  }
  seek_group(self, budget);
  self->next_review = progress + progress / 2 + 64 * (uint64_t)self->order.step_count;
  if (pays_to_start_afresh(self, fit))
    drop_plan(self);
  else
    try_blocks(self, fit);
  return false;
}

/* A sweep that goes on from only a few frontiers of each rank. It must get through once it leaves none out.
 */
static void hunt_for_witness(tb_slot_count *self) {
  tb_layers *layers = tb_layers_up_to(self->run, self->moves.rank_count, self->moves.key_words, false);
  layers->beam = self->beam;
  self->beam *= BEAM_GROWTH;
  if (tb_sweep_slot_layers(&self->moves, layers, &self->hunting_work).limb_count > 0)
    tb_report_from_layers(&self->moves, layers);
  tb_layers_free(layers);
}

/* A sweep completes no solution before its last cell, so a limit would leave it empty-handed. With company it
 * leaves that to the others. Its own layers serve as long as they are few. */
static void look_after_witness(tb_slot_count *self, const tb_task *task, int32_t class_size) {
  enum { WORK_A_FRONTIER = 32, FEW_FRONTIERS = 32 };
  uint64_t ranks = (uint64_t)self->moves.rank_count,
           hunt = WORK_A_FRONTIER * (self->beam + FEW_FRONTIERS) * ranks;
  if (task->is_alone && wants_witness(self) && (self->hunting_work + hunt) * WITNESS_PARTS < work_of(self)) {
    hunt_for_witness(self);
    if (!wants_witness(self))
      tb_report_classes(self->run, (tb_tilings){.limbs = &(uint64_t){1}, .limb_count = 1}, class_size);
  }
  uint64_t bytes =
      (self->sweep.frontiers + self->sweep.records) * (uint64_t)self->moves.key_words * sizeof(uint64_t);
  if (self->sweep.buckets.layers && (!wants_witness(self) || bytes > MOST_LAYER_BYTES))
    drop_layers(self);
}

static tb_outcome finish(tb_slot_count *self, tb_cover_count *result) {
  result->tilings = self->is_counted ? self->tilings : tb_slot_sweep_total(&self->sweep);
  if (self->is_counted)
    drop_layers(self);
  tb_layers *layers = self->sweep.buckets.layers;
  self->sweep.buckets.layers = NULL;
  end_sweep(self);
  if (result->tilings.limb_count > 0 && !self->is_for_numbers && !self->cover->whole) {
    tb_report_classes(self->run, result->tilings, result->class_size);
    if (layers && wants_witness(self))
      tb_report_from_layers(&self->moves, layers);
    while (wants_witness(self) && !tb_stopped(self->run))
      hunt_for_witness(self);
  }
  tb_layers_free(layers);
  return TB_FINISHED;
}

/* To split its buckets, it needs them twice. */
static bool sweep_has_room(const tb_slot_count *self, tb_task *task) {
  uint64_t bytes = tb_slot_sweep_bytes(&self->sweep);
  return !self->lacks_memory && (self->is_for_numbers || has_room(task, bytes, bytes));
}

static tb_outcome take_step(tb_slot_count *self, tb_task *task) {
  tb_cover_count *result = task->shared;
  if (!self->is_sweeping) {
    bool is_wide = self->search.best.most_bits > WIDE_BITS && self->search.tries < FIRST_TRIES;
    if (is_wide && tb_next_try_work(&self->search) != UINT64_MAX)
      tb_try_next_order(&self->search);
    else if (!start_sweep(self, task))
      return TB_GAVE_UP;
    return TB_UNFINISHED;
  }
  tb_slot_sweep_step(&self->sweep);
  if (!self->lacks_memory && tb_slot_sweep_is_done(&self->sweep))
    return finish(self, result);
  if (!sweep_has_room(self, task)) {
    drop_plan(self);
    return TB_GAVE_UP;
  }
  look_after_witness(self, task, result->class_size);
  while (review_plan(self))
    continue;
  return self->is_counted ? finish(self, result) : TB_UNFINISHED;
}

static void *start_alone(tb_task *task) {
  if (!has_room(task, 0, BYTES_AN_ENTRY * tb_most_entries(task->cover)))
    return NULL;
  tb_slot_count *self = new_count(task->cover);
  task->work += work_of(self);
  return self;
}

static void *start(tb_task *task) {
  tb_slot_count *self = start_alone(task);
  if (self)
    self->may_use_blocks = tb_suits_blocks(task->cover);
  return self;
}

static tb_outcome resume(tb_task *task, void *state, uint64_t until) {
  tb_slot_count *self = state;
  tb_outcome outcome;
  do {
    uint64_t before = work_of(self);
    outcome = take_step(self, task);
    task->work += work_of(self) - before;
  } while (outcome == TB_UNFINISHED && task->work < until);
  return outcome;
}

static void end(void *state) {
  tb_slot_count *self = state;
  drop_plan(self);
  if (self->group.run)
    tb_automorphisms_free(&self->group);
  tb_guessed_order_free(self->cover, &self->order);
  tb_order_search_free(&self->search);
  tb_matrix_free(self->run, &self->matrix);
  tb_free(self->run, self);
}

const tb_engine tb_count_slots_engine = {
    .name = "count-frontier",
    .problems = 1 << TB_COUNT,
    .by_covers = true,
    .start = start,
    .resume = resume,
    .work_left = work_left,
    .end = end,
};

const tb_engine tb_count_slots_alone_engine = {
    .name = "count-frontier",
    .problems = 1 << TB_COUNT,
    .by_covers = true,
    .start = start_alone,
    .resume = resume,
    .end = end,
};

tb_slot_count *tb_slot_count_for_numbers(const tb_cover *cover) {
  tb_slot_count *self = new_count(cover);
  self->is_for_numbers = self->search.insists = true;
  return self;
}

const tb_slot_moves *tb_slot_count_moves(const tb_slot_count *count) {
  return &count->moves;
}
