/* It plans as for a count, and then searches below the openings without merging. A solution there stands for
 * one in each opening of its class, and those are its images. */
#include "engines/bitslice/list.h"

#include "cover/draft.h"
#include "engines/bitslice/counter.h"
#include "engines/bitslice/engine.h"
#include "runtime/context.h"
#include "runtime/heap.h"

typedef struct {
  tb_task task; /* its own, so that its memory is not shared out by what is left */
  tb_moves_receiver *receiver;
  void *context;
  tb_sliced_count *count;
  int32_t *options; /* of a solution; NULL while it plans */
  tb_move *moves;
  tb_subgroup symmetries; /* that the classes of openings are by */
  tb_subgroup images;     /* one of them for each opening of a class */
  int32_t opening;        /* whose class that is */
} sliced_list;

void *tb_sliced_list_new(const tb_cover *cover, tb_moves_receiver *receiver, void *context) {
  sliced_list *self = TB_NEW(cover->run, sliced_list, 1);
  self->task = (tb_task){.run = cover->run, .cover = cover, .most_bytes = TB_SLICED_LIST_BYTES};
  self->receiver = receiver;
  self->context = context;
  self->opening = -1;
  return self;
}

static void begin_listing(sliced_list *self) {
  tb_sliced_count *count = self->count;
  const tb_cover *cover = self->task.cover;
  self->options = TB_NEW(cover->run, int32_t, tb_most_moves(cover));
  self->moves = TB_NEW(cover->run, tb_move, tb_most_moves(cover));
  self->symmetries.order = 1;
  if (count->plan) {
    tb_draft empty = {.group = &count->group, .work = &self->task.work};
    tb_subgroup all;
    tb_draft_symmetries(&empty, &all);
    tb_plan_symmetries(&empty, &all, count->plan, &self->symmetries);
  }
  tb_sliced_open(count->search, &count->openings);
}

static int32_t image_of(const sliced_list *self, int32_t symmetry, int32_t option) {
  return symmetry == 0 ? option : tb_option_images(&self->count->group, symmetry)[option];
}

static bool move_opening_alike(const sliced_list *self, int32_t first, int32_t second) {
  const tb_lists *openings = &self->count->openings.options;
  TB_FOR_EACH_IN (option, openings, self->opening) {
    bool is_shared = false;
    TB_FOR_EACH_IN (other, openings, self->opening)
      is_shared |= image_of(self, first, *option) == image_of(self, second, *other);
    if (!is_shared)
      return false;
  }
  return true;
}

/* An opening that no symmetry keeps has an image by each. */
static void find_images(sliced_list *self, int32_t opening) {
  self->opening = opening;
  bool all_differ = (int32_t)self->count->openings.weights[opening] == self->symmetries.order;
  self->images.order = 0;
  for (int32_t i = 0; i < self->symmetries.order; i++) {
    bool is_new = true;
    for (int32_t k = 0; !all_differ && is_new && k < self->images.order; k++)
      is_new = !move_opening_alike(self, self->symmetries.members[i], self->images.members[k]);
    if (is_new)
      self->images.members[self->images.order++] = self->symmetries.members[i];
    tb_task_spend(&self->task, all_differ ? 1 : (uint64_t)self->images.order);
  }
}

/* Returns whether the list is to go on. */
static bool hand_over_images(sliced_list *self, size_t node) {
  enum { WORK_A_MOVE = 2 };
  const tb_sliced_search *search = self->count->search;
  int32_t opening, length = tb_walker_path(search->walkers, node, search->openings, self->options, &opening);
  if (opening != self->opening)
    find_images(self, opening);
  for (int32_t i = 0; i < self->images.order; i++) {
    for (int32_t k = 0; k < length; k++)
      self->moves[k] = search->keys->matrix.moves[image_of(self, self->images.members[i], self->options[k])];
    tb_task_spend(&self->task, WORK_A_MOVE * (uint64_t)length);
    if (!self->receiver(self->task.cover, self->moves, length, self->context))
      return false;
  }
  return true;
}

static tb_outcome list_until(sliced_list *self, uint64_t until) {
  tb_sliced_search *search = self->count->search;
  tb_walker *walker = search->walkers;
  while (tb_walker_is_busy(walker) && self->task.work < until) {
    tb_walker_step(walker);
    tb_sliced_account_for(search, walker);
    for (int32_t i = 0; i < walker->slicer.solution_count; i++)
      if (!hand_over_images(self, walker->slicer.solutions[i]))
        return TB_FINISHED;
  }
  return tb_walker_is_busy(walker) ? TB_UNFINISHED : TB_FINISHED;
}

/* False if a lack of memory may have changed the plan. */
static bool plan_until(sliced_list *self, uint64_t until) {
  tb_heap *heap = &tb_context_of(self->task.run)->heap;
  bool had_denied = heap->has_denied;
  heap->has_denied = false;
  if (tb_bitslice_engine.resume(&self->task, self->count, until) == TB_FINISHED ||
      self->count->stage == TB_PLANNED)
    begin_listing(self);
  bool has_denied = heap->has_denied;
  heap->has_denied |= had_denied;
  return !has_denied;
}

static tb_outcome take_turn(sliced_list *self, uint64_t until) {
  if (!self->count)
    self->count = tb_sliced_count_new(&self->task, TB_FOR_A_LIST);
  if (!self->count)
    return TB_GAVE_UP;
  tb_outcome outcome = TB_UNFINISHED;
  bool has_memory = true;
  if (self->options)
    outcome = list_until(self, until);
  else
    has_memory = plan_until(self, until);
  if (!has_memory || self->count->search->walkers->lacks_memory) {
    tb_stop(self->task.run, TB_MEMORY_LIMIT);
    tb_escape(self->task.run);
  }
  return outcome;
}

/* Its turns have lengths of their own, so that it takes the same steps with any rival or none. A list takes
 * turns with other searches by its nodes, so one of those stands for as much work as a node of `dlx`. */
static tb_outcome resume(tb_task *task, void *state, uint64_t until) {
  enum { TURN = 1 << 16, WORK_A_NODE = 1 << 12 };
  sliced_list *self = state;
  tb_outcome outcome;
  do {
    uint64_t before = self->task.work;
    outcome = take_turn(self, before + TURN);
    task->work += self->task.work - before;
    tb_visit_many(task->run, self->task.work / WORK_A_NODE - before / WORK_A_NODE);
    tb_checkpoint(task->run, 0);
  } while (outcome == TB_UNFINISHED && task->work < until);
  return outcome;
}

static double work_left(const void *state) {
  const sliced_list *self = state;
  return tb_bitslice_engine.work_left(self->count);
}

static void end(void *state) {
  sliced_list *self = state;
  if (self->count)
    tb_bitslice_engine.end(self->count);
  TB_FREE_ALL(self->task.run, self->options, self->moves, self);
}

const tb_engine tb_sliced_list_engine = {.resume = resume, .work_left = work_left, .end = end};
