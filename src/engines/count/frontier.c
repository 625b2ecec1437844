/* The frontier engine: the textbook search taken breadth first, so that equal frontiers merge. */
#include "engines/count/engines.h"
#include "engines/count/expand.h"
#include "runtime/heap.h"
#include "runtime/team.h"
#include "runtime/work.h"

#include <gmp.h>
#include <string.h>

enum {
  /* For the layers of a count. More spares larger counts a search for their witness, and adds to their peak.
   */
  MOST_LAYER_BYTES = 4 << 20,
  LAYER_BYTES = 128,       /* about what a layer takes besides its keys */
  LAYER_MEMORY_SHARE = 16, /* one part in this many of the memory, at most */
};

typedef struct frontier_sweep {
  tb_run *run;
  tb_key_moves moves;
  tb_pin pin;
  tb_buckets buckets;
  tb_expander *expanders; /* by thread */
  tb_rank_tables *tables; /* NULL until needed */
  bool is_counting;       /* otherwise it only finds out what can be reached, and its counts may wrap round */
  int32_t headroom;       /* bits by which a count may outgrow all those that were merged before it */
} frontier_sweep;

static void prepare_moves(frontier_sweep *self, tb_level *level, size_t records) {
  int32_t rank = level->rank;
  tb_key_moves_at(&self->moves, rank);
  tb_pin_apply(&self->pin, &self->moves, rank);
  if (records < TB_KEYS_FOR_TABLES)
    return;
  if (!self->tables)
    self->tables = tb_alloc_over(self->run, self->buckets.layers, tb_rank_tables_bytes(&self->moves), 1);
  tb_tabulate_rank(self->tables, &self->moves, &self->pin, rank);
  level->tables = self->tables;
}

typedef struct {
  frontier_sweep *sweep;
  const tb_level *level;
} level_expansion;

static void expand_one(void *subject, size_t part, int32_t thread) {
  const level_expansion *work = subject;
  tb_expand_part(work->level, &work->sweep->expanders[thread], &work->sweep->buckets.sets[thread],
                 (int32_t)part);
}

static void expand_parts(frontier_sweep *self, const tb_level *level, size_t records) {
  tb_share(self->run, (tb_loop){.body = expand_one,
                                .subject = &(level_expansion){self, level},
                                .count = (size_t)1 << self->buckets.part_bits,
                                .threads = records < TB_SHARED_RECORDS ? 1 : self->buckets.set_count});
}

/* Books what the workers did, and adds a limb before any count could need it. */
static void finish_level(frontier_sweep *self) {
  uint64_t top_limbs = 0;
  for (tb_expander *worker = self->expanders; worker < self->expanders + self->buckets.set_count; worker++) {
    tb_visit_many(self->run, worker->nodes);
    self->run->prunes += worker->prunes;
    self->run->memo_hits += worker->merges;
    top_limbs |= worker->top_limbs;
    worker->nodes = worker->prunes = worker->merges = worker->top_limbs = 0;
  }
  if (tb_bit_length(top_limbs) + self->headroom > 64 && !tb_stopped(self->run))
    tb_buckets_refile(&self->buckets, self->buckets.limbs + 1, self->buckets.part_bits);
}

/* Sums the records that have covered every cell, with the right copies. Returns the least of their keys,
 * whatever the order that threads filed them in, or NULL. It lies in a spare page. */
static uint64_t *collect(frontier_sweep *self, tb_tilings *tilings) {
  const tb_buckets *buckets = &self->buckets;
  size_t key_words = (size_t)buckets->key_words, words = key_words + (size_t)buckets->limbs;
  tilings->limb_count = buckets->limbs + 1;
  tilings->limbs = TB_NEW(self->run, uint64_t, tilings->limb_count);
  mp_ptr sum = (mp_ptr)tilings->limbs;
  uint64_t *least = NULL;
  for (int32_t part = 0; part < 1 << buckets->part_bits; part++)
    for (tb_queue_set *set = buckets->sets; set < buckets->sets + buckets->set_count; set++) {
      tb_queue *queue = tb_queue_at(buckets, set, self->moves.order->cell_count, part);
      for (; queue->newest; tb_queue_shorten(buckets, set, queue)) {
        for (uint64_t *record = queue->newest->words; record < queue->cursor; record += words) {
          if (!tb_key_is_goal(&self->moves, record))
            continue;
          mpn_add(sum, sum, tilings->limb_count, (mp_srcptr)(record + key_words), buckets->limbs);
          if (!least || memcmp(record, least, key_words * sizeof *record) < 0)
            least = record;
        }
        tb_checkpoint(self->run, buckets->page_words * (uint64_t)self->moves.order->cover->kind_count);
      }
    }
  return least;
}

static void release(frontier_sweep *self) {
  for (int32_t i = 0; i < self->buckets.set_count; i++)
    tb_index_free(self->run, &self->expanders[i].merged);
  TB_FREE_ALL(self->run, self->expanders, self->tables);
  tb_group_free(&self->pin.group);
  tb_buckets_free(&self->buckets);
  tb_key_moves_free(&self->moves);
}

static frontier_sweep new_sweep(const tb_cell_order *order, tb_layers *layers) {
  tb_run *run = order->cover->run;
  frontier_sweep self = {.run = run,
                         .moves = tb_key_moves_new(order),
                         .pin.kind = -1,
                         .expanders = TB_NEW(run, tb_expander, run->threads),
                         .is_counting = !layers || layers->has_counts};
  /* Weights would give some tilings several numbers, and others none. */
  if (!layers || !layers->has_counts)
    self.pin = tb_pin_choose(&self.moves);
  self.buckets = tb_buckets_new(run, layers, self.moves.key_words, order->window);
  /* A frontier gets at most one record from each move within a window, and no weight is more than the number
   * of symmetries. */
  uint64_t most_records = (uint64_t)order->window * (uint64_t)self.moves.most_moves;
  self.headroom = tb_bit_length(most_records * (uint64_t)TB_MAX(self.pin.group.order, 1));
  tb_buckets_start(&self.buckets, self.moves.start);
  return self;
}

/* Merges the frontiers of one rank, and makes their moves unless the sweep ends there. */
static void cross_rank(frontier_sweep *self, int32_t rank, size_t records, bool is_last) {
  tb_buckets *buckets = &self->buckets;
  tb_checkpoint(self->run, (uint64_t)TB_WORK_LOOK_UP << buckets->part_bits);
  if (records == 0)
    return;
  tb_buckets_keep_parts_small(buckets, records);
  if (buckets->layers)
    tb_layers_open(buckets->layers, rank, records, buckets->part_bits, buckets->limbs);
  self->moves.count = 0;
  tb_level level = {.rank = rank, .buckets = buckets, .moves = &self->moves};
  if (!is_last)
    prepare_moves(self, &level, records);
  expand_parts(self, &level, records);
  if (self->is_counting)
    finish_level(self);
  else
    tb_spend(self->run, TB_WORK_SCATTER * records);
}

/* A search is slow to find a tiling where copies run out, so such a count keeps its layers while they are
 * few. Returns the frontiers that there is room for. */
static size_t start_layers(frontier_sweep *self) {
  const tb_cell_order *order = self->moves.order;
  size_t bytes = TB_MIN(tb_memory_left(self->run) / LAYER_MEMORY_SHARE, MOST_LAYER_BYTES);
  size_t index_bytes = (size_t)order->cell_count * LAYER_BYTES;
  if (!order->cover->has_copies || order->cover->whole || index_bytes > bytes)
    return 0;
  self->buckets.layers = tb_layers_new(order, self->moves.key_words, false);
  return (bytes - index_bytes) / (sizeof(uint64_t) * (size_t)self->moves.key_words);
}

static void drop_layers(frontier_sweep *self) {
  tb_layers_free(self->buckets.layers);
  self->buckets.layers = NULL;
}

/* Ends the layers with this goal, and hands them over. */
static tb_layers *close_layers(frontier_sweep *self, uint64_t *goal) {
  tb_layers *layers = self->buckets.layers;
  tb_layers_open(layers, self->moves.order->cell_count, 1, 0, 0);
  tb_layers_keep(layers, 0, goal, 1, self->moves.key_words);
  self->buckets.layers = NULL;
  return layers;
}

bool tb_try_frontier(const tb_cell_order *order, size_t most_frontiers, tb_tilings *tilings) {
  frontier_sweep self = new_sweep(order, NULL);
  uint64_t nodes_before = self.run->nodes;
  size_t room = start_layers(&self);
  for (int32_t rank = 0; rank < order->cell_count; rank++) {
    size_t records = tb_buckets_records(&self.buckets, rank);
    if (records > most_frontiers) {
      drop_layers(&self);
      release(&self);
      return false;
    }
    if (self.run->nodes - nodes_before + records > room)
      drop_layers(&self);
    cross_rank(&self, rank, records, false);
  }
  if (tb_stopped(self.run))
    return true;
  uint64_t *goal = collect(&self, tilings);
  if (goal && self.buckets.layers)
    tilings->layers = close_layers(&self, goal);
  drop_layers(&self);
  tilings->effort = self.run->nodes - nodes_before;
  release(&self);
  return true;
}

static tb_outcome count_frontiers(tb_task *task, void *state, uint64_t until) {
  (void)state, (void)until;
  const tb_region_count *region = task->shared;
  size_t most = task->is_alone ? SIZE_MAX : region->most_frontiers;
  return tb_try_frontier(region->order, most, region->tilings) ? TB_FINISHED : TB_GAVE_UP;
}

const tb_engine tb_count_frontier_engine = {
    .name = "count-frontier",
    .summary = "breadth first, merging equal frontiers",
    .problems = 1 << TB_COUNT,
    .needs = TB_NEEDS_NO_SIDE_ITEMS,
    .by_regions = true,
    .resume = count_frontiers,
};

void tb_sweep_layers(tb_layers *layers, int32_t end) {
  tb_layers_clear(layers);
  frontier_sweep self = new_sweep(layers->order, layers);
  for (int32_t rank = 0; rank < end; rank++)
    cross_rank(&self, rank, tb_buckets_records(&self.buckets, rank), rank == end - 1);
  tb_checkpoint(self.run, 0);
  layers->end = end;
  release(&self);
}
