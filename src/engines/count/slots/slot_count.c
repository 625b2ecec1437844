/* The engine round a sweep by slots: its turns, its memory and its reports. */
#include "engines/count/slots/slot_count.h"

#include "engines/count/slots/by_blocks.h"
#include "engines/count/slots/witness_hunt.h"
#include "runtime/heap.h"

enum {
  WORK_A_MOVE = 16,      /* that is yet to come, once it is filed */
  WORK_TO_FORECAST = 64, /* a step; reviews come seldom enough to be a small part of the work */
  BYTES_AN_ENTRY = 48,   /* of the matrix, for the plan */
  SMALL_BYTES = 1 << 20, /* the sweep's tables, and all else that it takes without asking */
};

typedef enum next_step { START_SWEEP, CROSS_RANK, TRY_ORDER } next_step;

struct tb_slot_count {
  tb_run *run;
  bool is_for_numbers, lacks_memory;
  tb_sweep_plan plan;
  tb_blocks_trial blocks;
  tb_witness_hunt hunt;
  tb_slot_moves moves; /* these two are zeroed until a sweep starts */
  tb_slot_sweep sweep;
  next_step next;
  uint64_t next_review; /* the sweep's progress at which to think about its plan again */
  uint64_t past_work;   /* of the sweeps that have ended */
  uint64_t saved_work;  /* turns that it has let pass, to pay for the next step */
};

static uint64_t work_of(const tb_slot_count *self) {
  return tb_planning_work(&self->plan) + self->hunt.work + self->past_work + self->sweep.work;
}

static bool wants_witness(const tb_slot_count *self) {
  return !self->is_for_numbers && tb_lacks_witness(self->plan.cover);
}

/* Whether so much more is within what it may take. Alone, it takes what there is. */
static bool has_room(tb_task *task, uint64_t held, uint64_t more) {
  if (task->is_alone)
    return true;
  if (!tb_would_fit(task->run, more + SMALL_BYTES))
    return false;
  return held + more < SMALL_BYTES || tb_fits_share(task->run, held + more, tb_task_bytes(task));
}

static void plan_start(tb_slot_count *self) {
  self->next = tb_plan_is_too_wide(&self->plan) ? TRY_ORDER : START_SWEEP;
}

/* Every move has masks as long as a key, so these would fill the memory before the first frontier. */
static bool is_hopelessly_wide(const tb_fields *fields) {
  enum { LONG_KEY_BITS = 4096, MOST_MOVE_BYTES = 1 << 30 };
  return fields->key_bits > LONG_KEY_BITS && tb_slot_moves_bytes(fields) > MOST_MOVE_BYTES;
}

static tb_outcome start_sweep(tb_slot_count *self, tb_task *task) {
  tb_fields fields = tb_plan_fields(&self->plan);
  bool is_too_wide = is_hopelessly_wide(&fields);
  if (is_too_wide)
    task->refusal = "its frontiers would span thousands of items, in every order that was tried";
  if (is_too_wide || (!self->is_for_numbers && !has_room(task, 0, 2 * tb_slot_moves_bytes(&fields)))) {
    tb_fields_free(&fields);
    return TB_GAVE_UP;
  }
  self->moves = tb_slot_moves_new(fields);
  self->sweep = tb_slot_sweep_new(&self->moves, NULL, self->is_for_numbers ? NULL : &self->lacks_memory);
  if (wants_witness(self) && task->is_alone)
    self->sweep.buckets.layers = tb_layers_up_to(self->run, fields.rank_count, fields.key_words, false);
  self->next = CROSS_RANK;
  self->next_review = 0;
  return TB_UNFINISHED;
}

/* The moves stay. */
static void end_sweep(tb_slot_count *self) {
  if (!self->sweep.moves)
    return;
  self->past_work += self->sweep.work;
  tb_slot_sweep_drop_layers(&self->sweep);
  tb_slot_sweep_free(&self->sweep);
  self->sweep = (tb_slot_sweep){0};
}

static void drop_sweep(tb_slot_count *self) {
  end_sweep(self);
  if (self->moves.run)
    tb_slot_moves_free(&self->moves);
  self->moves = (tb_slot_moves){0};
}

/* The result has its tilings. */
static tb_outcome finish(tb_slot_count *self, const tb_cover_count *result) {
  tb_layers *layers = self->sweep.buckets.layers;
  self->sweep.buckets.layers = NULL;
  end_sweep(self);
  if (result->tilings.limb_count > 0 && !self->is_for_numbers && !self->plan.cover->whole) {
    tb_report_classes(self->run, result->tilings, result->class_size);
    if (wants_witness(self))
      tb_find_witness(&self->hunt, &self->moves, layers);
  }
  tb_layers_free(layers);
  return TB_FINISHED;
}

static uint64_t progress_of(const tb_slot_sweep *sweep) {
  return sweep->work + WORK_A_MOVE * sweep->filed;
}

/* Decides on the next step of a sweep under way. */
static tb_outcome review(tb_slot_count *self, tb_cover_count *result) {
  tb_forecast forecast = tb_forecast_sweep(&self->sweep, &self->plan.order);
  self->next = tb_plan_affords_try(&self->plan, &self->sweep, &forecast) ? TRY_ORDER : CROSS_RANK;
  if (self->next == TRY_ORDER)
    return TB_UNFINISHED;
  uint64_t progress = progress_of(&self->sweep);
  self->next_review = progress + progress / 2 + WORK_TO_FORECAST * (uint64_t)self->plan.order.step_count;
  if (tb_plan_has_better(&self->plan, &self->sweep, &forecast)) {
    drop_sweep(self);
    plan_start(self);
  } else if (tb_try_blocks(&self->blocks, &self->plan, &forecast, &result->tilings)) {
    tb_slot_sweep_drop_layers(&self->sweep);
    return finish(self, result);
  }
  return TB_UNFINISHED;
}

static tb_outcome cross_rank(tb_slot_count *self, tb_task *task) {
  tb_cover_count *result = task->shared;
  tb_slot_sweep *sweep = &self->sweep;
  tb_slot_sweep_step(sweep);
  if (tb_slot_sweep_is_done(sweep) && !self->lacks_memory) {
    result->tilings = tb_slot_sweep_total(sweep);
    return finish(self, result);
  }
  uint64_t bytes = tb_slot_sweep_bytes(sweep); /* to split its buckets, it needs them twice */
  if (self->lacks_memory || (!self->is_for_numbers && !has_room(task, bytes, bytes))) {
    drop_sweep(self);
    return TB_GAVE_UP;
  }
  if (task->is_alone && wants_witness(self) && tb_hunt_ahead(&self->hunt, sweep))
    tb_report_classes(self->run, (tb_tilings){.limbs = &(uint64_t){1}, .limb_count = 1}, result->class_size);
  tb_limit_layers(sweep);
  return sweep->part == 0 && progress_of(sweep) >= self->next_review ? review(self, result) : TB_UNFINISHED;
}

static tb_outcome take_step(tb_slot_count *self, tb_task *task) {
  if (self->next == CROSS_RANK)
    return cross_rank(self, task);
  if (self->next == START_SWEEP)
    return start_sweep(self, task);
  if (tb_next_try_work(&self->plan.search) != UINT64_MAX) /* others may have taken the memory since */
    tb_try_next_order(&self->plan.search);
  if (self->sweep.moves)
    return review(self, task->shared);
  plan_start(self);
  return TB_UNFINISHED;
}

/* Of a step that cannot pause, and may be long. */
static uint64_t price_of_step(const tb_slot_count *self) {
  if (self->next == START_SWEEP)
    return tb_starting_work(&self->plan);
  uint64_t work = self->next == TRY_ORDER ? tb_next_try_work(&self->plan.search) : 0;
  return work == UINT64_MAX ? 0 : work;
}

/* It saves up for a long step, so that the other engines have their share first. */
static tb_outcome resume(tb_task *task, void *state, uint64_t until) {
  enum { SHORT_STEP = 1 << 18 };
  tb_slot_count *self = state;
  tb_outcome outcome = TB_UNFINISHED;
  while (outcome == TB_UNFINISHED && task->work < until) {
    uint64_t turn = until - task->work, price = price_of_step(self), before = work_of(self);
    if (!task->is_alone && price > self->saved_work + SHORT_STEP && price - self->saved_work > turn) {
      self->saved_work += turn;
      task->work = until;
      break;
    }
    outcome = take_step(self, task);
    uint64_t work = work_of(self) - before;
    task->work += work - TB_MIN(work, self->saved_work);
    self->saved_work = 0;
  }
  return outcome;
}

/* A forecast is too low while the frontiers still multiply, which shows in how many more wait than have been
 * expanded. They are taken to multiply as much again. */
static double work_left(const void *state) {
  const tb_slot_count *self = state;
  if (self->sweep.rank == 0)
    return 0;
  tb_forecast forecast = tb_forecast_sweep(&self->sweep, &self->plan.order);
  double growth = (double)forecast.waiting / (double)(self->sweep.frontiers + 1);
  return forecast.work_left * TB_MAX(growth, 1);
}

static tb_slot_count *new_count(const tb_cover *cover, bool is_for_numbers) {
  tb_slot_count *self = TB_NEW(cover->run, tb_slot_count, 1);
  self->run = cover->run;
  self->is_for_numbers = is_for_numbers;
  tb_sweep_plan_init(&self->plan, cover);
  self->plan.search.insists = is_for_numbers;
  self->plan.may_seek_group = !is_for_numbers;
  plan_start(self);
  return self;
}

static void *start(tb_task *task) {
  if (!has_room(task, 0, BYTES_AN_ENTRY * tb_most_entries(task->cover)))
    return NULL;
  tb_slot_count *self = new_count(task->cover, false);
  self->blocks.is_open = !task->is_alone && tb_suits_blocks(task->cover);
  task->work += work_of(self);
  return self;
}

static void end(void *state) {
  tb_slot_count *self = state;
  drop_sweep(self);
  tb_sweep_plan_free(&self->plan);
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

tb_slot_count *tb_slot_count_for_numbers(const tb_cover *cover) {
  return new_count(cover, true);
}

const tb_slot_moves *tb_slot_count_moves(const tb_slot_count *count) {
  return &count->moves;
}
