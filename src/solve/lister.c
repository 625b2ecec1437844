/* The list in order has every tiling, but on a hard board it gives none until it has counted them all. So
 * while it is silent, a hunt gets half of the work. That asks the tiling engines for a first tiling, and then
 * tiles windows of the latest one anew. A set keeps any tiling from coming twice.
 *
 * The list is complete only when the one in order has ended, or the engines have shown that there is no
 * tiling. Each of these searches is a run of its own, so that it can be stopped and its memory taken back. */
#include "solve/lister.h"

#include "cover/geometry.h"
#include "engines/count/list_race.h"
#include "engines/count/tiling_set.h"
#include "engines/schedule.h"
#include "model/turns.h"
#include "runtime/numbers.h"
#include "solve/auto_count.h"
#include "solve/auto_tile.h"
#include "solve/inner_run.h"
#include "solve/window.h"

#include <internal/puzzle.h>

/* Work is in units of roughly a tenth of a microsecond. */
enum {
  HEAD_START = 1 << 12,       /* nodes of the list in order, */
  CELLS_A_NODE = 4,           /* and one more for so many cells */
  SEARCH_STEPS = 1 << 22,     /* before the list turns to a sweep: fewer would start needless ones */
  FIRST_TILE_NODES = 1 << 19, /* for the first tiling, at least */
  WINDOW_NODES = 1 << 12,     /* for a window, at least */
  SOLVES_ON_CREDIT = 3,       /* the hunt goes on alone for so many times the work of the first tiling */
  WORK_A_TILE_NODE = 8,
  STENCILS_A_WORK = 24, /* that a node of a list tries */
  WORK_A_SEARCH = 256,  /* for its set-up */
  SMALLEST_WINDOW = 2,
  WINDOW_GROWTH_PARTS = 8,
  MOST_FRUITLESS_SEARCHES = 256, /* in a row, where only the hunt is left */
  SET_MEMORY_PARTS = 8,
  MOST_SET_BYTES = 256 << 20,
};

typedef struct {
  tb_run *run;
  const tb_cover *cover;
  tb_moves_receiver *receiver;
  void *context;
  uint64_t handed_over;
  bool is_complete;
  tb_context *in_order; /* the run of that list while it lasts, or NULL */
  uint64_t work_a_node; /* of a list */
  uint64_t nodes_alone; /* those of its head starts, for which the hunt gets nothing */

  tb_guests hunt;
  tb_tiling_set seen;
  tb_window window;
  uint64_t tile_nodes; /* that the engines may take */
  int32_t side;        /* of the next window */
  int32_t hard_side;   /* a window this large is left to the engines */
  uint64_t random;
} tb_lister;

/* Returns whether the list is to go on. */
static bool offer(tb_lister *self, const tb_move *moves, int32_t count) {
  if (!tb_tiling_set_add(&self->seen, moves, count))
    return !tb_stopped(self->run);
  self->handed_over++;
  if (!self->receiver(self->cover, moves, count, self->context))
    tb_stop(self->run, TB_INTERRUPTED);
  return !tb_stopped(self->run);
}

/* What the hunt finds must be kept, or the list in order would give it again. */
static bool may_hunt(tb_lister *self) {
  return !self->is_complete && !tb_stopped(self->run) && tb_tiling_set_make_room(&self->seen);
}

static tb_request request_within(tb_lister *self, uint64_t nodes) {
  uint64_t set_growth = self->seen.is_full ? 0 : self->seen.most_bytes - self->seen.classes.bytes;
  uint64_t spoken_for = set_growth + (self->in_order ? self->in_order->heap.live : 0);
  tb_request request = tb_request_within(self->run, nodes, spoken_for);
  request.observer_context = self;
  return request;
}

static tb_status run_inside(tb_lister *self, tb_context *inner, tb_solver *solver) {
  bool is_beside = self->in_order && self->in_order != inner;
  return tb_run_inside(self->run, inner, solver, is_beside ? self->in_order->heap.live : 0);
}

static tb_lister *lister_of(tb_run *inner) {
  return tb_context_of(inner)->request->observer_context;
}

/* The first search is that of `tile`. Later ones get a salt and a turn of the board, with rows still on the
 * narrow side. */
static void tile_afresh(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  tb_lister *self = lister_of(run);
  uint64_t salt = self->handed_over > 0 ? tb_random(&self->random) : 0;
  tb_box box = tb_grid_box(&instance->board);
  int32_t turn = (int32_t)(salt % (TB_TURNS / 2)) * 2 + (box.width > box.height);
  tb_tile_cover(tb_cover_new(run, instance, tb_is_plain_grid(instance) ? turn : TB_UPRIGHT, true), salt);
}

/* Tiles the whole board or the window with the engines, and offers what they find. */
static tb_status tile_once(tb_lister *self, const tb_instance *instance, uint64_t *work) {
  tb_instance as_tile = *instance;
  as_tile.problem = TB_TILE;
  tb_request request = request_within(self, self->tile_nodes);
  tb_context inner = {.instance = &as_tile, .request = &request};
  tb_status status = run_inside(self, &inner, tile_afresh);
  tb_window *window = &self->window;
  for (int32_t i = 0; i < inner.found.witness_count; i++)
    window->tiling[window->kept + i] = tb_window_move(window, inner.found.witness[i]);
  if (inner.found.has_witness && !tb_stopped(self->run))
    offer(self, window->tiling, window->kept + inner.found.witness_count);
  tb_findings_free(&inner.found);
  *work = WORK_A_SEARCH + WORK_A_TILE_NODE * inner.run.nodes;
  return status;
}

/* Returns the work to charge. Success is free, so that the next tilings follow at once. */
static uint64_t find_first(tb_lister *self) {
  uint64_t work;
  tb_status status = tile_once(self, tb_puzzle_of(self->cover), &work);
  self->is_complete = status == TB_SOLVED && self->handed_over == 0 && !tb_stopped(self->run);
  self->tile_nodes = status == TB_NODE_LIMIT ? 4 * self->tile_nodes : WINDOW_NODES + work;
  if (status != TB_SOLVED)
    return status == TB_MEMORY_LIMIT ? TB_MAX(work, FIRST_TILE_NODES) : work;
  bool suits_bitslice = !self->cover->layout &&
                        self->cover->cell_count <= TB_FEW_CELLS; /* it soon lists more than windows could */
  self->hunt.head_start += HEAD_START + (suits_bitslice ? 0 : SOLVES_ON_CREDIT * work);
  return 0;
}

static bool offer_with_the_rest(const tb_cover *part, const tb_move *moves, int32_t count, void *context) {
  tb_lister *self = context;
  tb_window *window = &self->window;
  int32_t total = window->kept;
  for (const tb_move *move = moves; move < moves + count; move++)
    if (tb_lays_a_piece(part, *move))
      window->tiling[total++] = tb_window_move(window, tb_move_placement(part, *move));
  return offer(self, window->tiling, total) && may_hunt(self);
}

static void list_with_the_rest(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)options;
  const tb_cover *cover = tb_cover_to_count(run, instance);
  if (cover)
    tb_hand_over_tilings(
        cover,
        &(tb_listing_job){.receiver = offer_with_the_rest, .context = lister_of(run), .is_brief = true});
}

static uint64_t list_window(tb_lister *self) {
  tb_request request = request_within(self, WINDOW_NODES);
  tb_context inner = {.instance = &self->window.instance, .request = &request};
  if (run_inside(self, &inner, list_with_the_rest) != TB_SOLVED)
    self->hard_side = self->side + 1;
  tb_findings_free(&inner.found);
  return WORK_A_SEARCH + self->work_a_node * inner.run.nodes;
}

/* A pattern that repeats round a board may have no window that can change. Then it is all tiled anew. */
static uint64_t retile_the_whole(tb_lister *self) {
  uint64_t work;
  self->window.kept = 0;
  tile_once(self, tb_puzzle_of(self->cover), &work);
  return work;
}

/* Windows grow while they give nothing new, and start small again once they are as large as can be tiled. */
static uint64_t retile_a_window(tb_lister *self) {
  tb_point sides = tb_board_sides(self->cover);
  int32_t count = tb_tiling_set_newest(&self->seen, self->window.tiling);
  tb_window_open(&self->window, count, self->side, &self->random);
  uint64_t work, handed_before = self->handed_over;
  bool is_largest = self->side >= TB_MAX(sides.layer, TB_MAX(sides.row, sides.col));
  if (self->side < self->hard_side)
    work = list_window(self);
  else
    is_largest |= tile_once(self, &self->window.instance, &work) != TB_SOLVED;
  if (self->handed_over == handed_before) {
    self->side = is_largest ? SMALLEST_WINDOW : self->side + 1 + self->side / WINDOW_GROWTH_PARTS;
    if (is_largest && tb_puzzle_of(self->cover)->wrap && may_hunt(self))
      work += retile_the_whole(self);
  }
  return work + (uint64_t)count;
}

static tb_outcome search_once(tb_task *task, void *state, uint64_t until) {
  (void)until;
  tb_lister *self = state;
  if (!may_hunt(self))
    return TB_GAVE_UP;
  task->work += self->handed_over == 0 ? find_first(self) : retile_a_window(self);
  return TB_UNFINISHED;
}

static const tb_engine HUNT = {.resume = search_once};

/* The list in order cannot pause in a sweep, so this is its interlude. */
static uint64_t lend_turns(void *subject) {
  tb_lister *self = subject;
  uint64_t work = (self->in_order->run.nodes - self->nodes_alone) * self->work_a_node;
  tb_outcome outcome = tb_lend_turns(&self->hunt, work);
  if (self->is_complete || tb_stopped(self->run))
    tb_stop(&self->in_order->run, TB_INTERRUPTED);
  return outcome == TB_UNFINISHED ? (self->hunt.due - work) / self->work_a_node + 1 : INT64_MAX;
}

/* The list in order gets one for each tiling. A large board needs many nodes even if it is easy. */
static void give_head_start(tb_lister *self) {
  tb_interlude *interlude = &self->in_order->interlude;
  uint64_t end = self->in_order->run.nodes + HEAD_START + (uint64_t)self->cover->cell_count / CELLS_A_NODE;
  if (end > interlude->due_nodes) {
    self->nodes_alone += end - interlude->due_nodes;
    interlude->due_nodes = end;
  }
}

static bool offer_in_order(const tb_cover *cover, const tb_move *moves, int32_t count, void *context) {
  (void)cover;
  give_head_start(context);
  return offer(context, moves, count);
}

static void list_in_order(tb_run *run, const tb_instance *instance, const tb_options *options) {
  (void)instance, (void)options;
  tb_lister *self = lister_of(run);
  tb_cover cover = *self->cover;
  cover.run = run;
  tb_listing_job job = {.receiver = offer_in_order, .context = self, .spare_steps = SEARCH_STEPS};
  tb_hand_over_tilings(&cover, &job);
}

static tb_status run_list_in_order(tb_lister *self) {
  tb_request request = request_within(self, UINT64_MAX);
  request.threads = self->run->threads;
  tb_context inner = {.instance = tb_puzzle_of(self->cover),
                      .request = &request,
                      .interlude = {.take_turn = lend_turns, .subject = self}};
  self->in_order = &inner;
  give_head_start(self);
  tb_status status = run_inside(self, &inner, list_in_order);
  self->in_order = NULL;
  tb_findings_free(&inner.found);
  return status;
}

static void hunt_while_it_pays(tb_lister *self) {
  if (may_hunt(self) && self->handed_over == 0) {
    self->tile_nodes = UINT64_MAX; /* there is nothing to take turns with */
    find_first(self);
  }
  for (int32_t fruitless = 0;
       may_hunt(self) && self->handed_over > 0 && fruitless < MOST_FRUITLESS_SEARCHES;) {
    uint64_t handed_before = self->handed_over;
    retile_a_window(self);
    fruitless = self->handed_over == handed_before ? fruitless + 1 : 0;
  }
}

void tb_list_and_hunt(const tb_cover *cover, tb_moves_receiver *receiver, void *context) {
  tb_run *run = cover->run;
  uint64_t set_bytes = tb_memory_left(run) / SET_MEMORY_PARTS;
  tb_lister self = {.run = run,
                    .cover = cover,
                    .receiver = receiver,
                    .context = context,
                    .seen = tb_tiling_set_new(tb_distinct_group(cover), TB_MIN(set_bytes, MOST_SET_BYTES)),
                    .window = tb_window_new(cover),
                    .work_a_node = 1 + (uint64_t)cover->most_stencils / STENCILS_A_WORK,
                    .tile_nodes = FIRST_TILE_NODES,
                    .side = SMALLEST_WINDOW,
                    .hard_side = INT32_MAX};
  tb_task task = tb_task_new(run, NULL);
  tb_runner runners[] = {{.engine = &HUNT, .state = &self}};
  self.hunt = (tb_guests){.schedule = TB_SCHEDULE(&task, runners), .host_parts = 1};
  tb_status status = run_list_in_order(&self);
  if (status == TB_MEMORY_LIMIT)
    hunt_while_it_pays(&self);
  if (!self.is_complete && status != TB_SOLVED)
    tb_stop(run, status);
}
