/* The blocks engine: a frontier count done as matrix operations, half a line at a time. See plan.h. */
#include "cover/grid.h"
#include "engines/count/block_layers.h"
#include "engines/count/engines.h"
#include "engines/count/fold.h"
#include "engines/count/pockets.h"
#include "runtime/heap.h"

#include <string.h>

enum {
  MOST_BAND_GROWTH = 4, /* of the entries in a fold; a band that needs more costs more than it saves */
  CACHED_PLANS = 12,    /* an open stretch of board repeats within a few lines */
  LONGEST_HALF = 32,    /* a longer one is cut: that costs a regrouping, but keeps its circuit small */
  RUN_FOR_PAIRS = 2,
  RUN_FOR_PIECES = 8,
  MOST_POCKETS = 192,       /* each costs a pass over the rows of a plan, and the later ones drop few */
  JUDGED_ENTRIES = 1 << 15, /* smaller blocks are cheap however empty they are */
  SPARSEST = 32,            /* entries for each one that is not 0; about here, lists of keys become faster */
  /* As slow as one step of a plain search; fewer gives the witness more time. */
  VECTOR_OPERATIONS_A_STEP = 32,
};

const char TB_BLOCKS_OUTGREW_CAP[] = "the blocks are too large";
static const char OUT_OF_ROOM[] = "the blocks do not fit in memory";

typedef struct cached_plan {
  tb_words cache_key; /* all that the plan was made from */
  tb_plan plan;
  int32_t last_used;
} cached_plan;

typedef struct block_sweep {
  tb_run *run;
  tb_key_moves moves;
  tb_half_line half;
  tb_words cache_key;
  tb_planner planner;
  cached_plan cache[CACHED_PLANS];
  int32_t plans_used;
  const tb_plan *plan; /* of the half line last crossed */
  tb_planes planes;
  bool is_trial; /* another engine can take over */
  size_t most_entries;
  tb_fold fold;
  tb_line_counts image; /* its plan stays in the cache, as the band and a line take at most ten */
  tb_planes image_planes;
  tb_block_layers *layers; /* that keep its counts, or NULL */
} block_sweep;

/* Breadth-first order, which only a grid has, spreads along diagonals where it is free to. */
static tb_position position_of(const tb_cell_order *order, int32_t rank) {
  int32_t axis = order->axis == TB_BREADTH_FIRST ? TB_ALONG_DIAGONALS : order->axis;
  return tb_cell_position(order->cover, axis, order->cells[rank]);
}

static bool in_same_half(const tb_cell_order *order, int32_t rank, int32_t other) {
  if (order->cover->builder->axis_count == 1) /* it has no lines, so any run of cells is half of one */
    return other - rank < (order->cover->largest_size <= 2 ? RUN_FOR_PAIRS : RUN_FOR_PIECES);
  tb_position a = position_of(order, rank), b = position_of(order, other);
  return a.line == b.line && (a.place <= order->middle) == (b.place <= order->middle);
}

static void read_half_line(block_sweep *self, int32_t first) {
  const tb_cell_order *order = self->moves.order;
  tb_half_line *half = &self->half;
  half->window_mask = self->moves.window_mask;
  half->touched = ~half->window_mask;
  half->moves.count = 0;
  half->length = 0;
  do {
    tb_key_moves_at(&self->moves, first + half->length);
    if (tb_fold_sweeps(&self->fold, first))
      tb_fold_apply(&self->fold, &self->moves, first + half->length);
    TB_APPEND(self->run, half->moves, (uint64_t)self->moves.count);
    uint64_t touched = 1;
    for (const tb_key_move *move = self->moves.list; move < self->moves.list + self->moves.count; move++) {
      TB_APPEND(self->run, half->moves, move->clash);
      TB_APPEND(self->run, half->moves, move->add);
      touched |= move->clash & half->window_mask;
    }
    half->touched |= touched << half->length;
    half->length++;
  } while (half->length < LONGEST_HALF && first + half->length < order->cell_count &&
           in_same_half(order, first, first + half->length));
}

/* Pieces that reach one line ahead leave next to no pockets, and gaps fill any. In a fold's band, keys hold
 * records. */
static void read_pockets(block_sweep *self, int32_t last) {
  tb_pocket pockets[MOST_POCKETS];
  const tb_cell_order *order = self->moves.order;
  bool has_pockets = order->depth > 1 && order->cover->gap_kind < 0 && !tb_fold_sweeps(&self->fold, last);
  int32_t count = has_pockets ? tb_list_pockets(order, last, pockets, MOST_POCKETS) : 0;
  self->half.pockets.count = 0;
  for (int32_t i = 0; i < count; i++) {
    TB_APPEND(self->run, self->half.pockets, pockets[i].cells >> 1);
    TB_APPEND(self->run, self->half.pockets, pockets[i].rim >> 1);
  }
}

static void append_words(tb_run *run, tb_words *list, const tb_words *more) {
  TB_APPEND(run, *list, more->count);
  TB_RESERVE(run, *list, list->count + more->count);
  if (more->count > 0)
    memcpy(list->at + list->count, more->at, more->count * sizeof(uint64_t));
  list->count += more->count;
}

static void write_cache_key(block_sweep *self, const tb_plan *before) {
  self->cache_key.count = 0;
  append_words(self->run, &self->cache_key, &self->half.moves);
  append_words(self->run, &self->cache_key, &self->half.pockets);
  TB_APPEND(self->run, self->cache_key, self->half.recorded); /* differs for each half line of the band */
  append_words(self->run, &self->cache_key, &before->rows);
  append_words(self->run, &self->cache_key, &before->columns);
  for (size_t i = 0; i < before->blocks.count; i++) {
    TB_APPEND(self->run, self->cache_key, before->blocks.at[i].row_count);
    TB_APPEND(self->run, self->cache_key, before->blocks.at[i].column_count);
  }
}

/* A cached plan with the same key, or a new one in place of the longest unused. NULL if it is too large. */
static const tb_plan *plan_half_line(block_sweep *self, const tb_plan *before) {
  write_cache_key(self, before);
  cached_plan *oldest = self->cache;
  for (cached_plan *cached = self->cache; cached < self->cache + CACHED_PLANS; cached++) {
    if (cached->cache_key.count == self->cache_key.count &&
        memcmp(cached->cache_key.at, self->cache_key.at, self->cache_key.count * sizeof(uint64_t)) == 0) {
      cached->last_used = ++self->plans_used;
      self->run->memo_hits++;
      return &cached->plan;
    }
    oldest = cached->last_used < oldest->last_used ? cached : oldest;
  }
  tb_words unused = oldest->cache_key;
  oldest->cache_key = self->cache_key;
  self->cache_key = unused;
  oldest->last_used = ++self->plans_used;
  bool is_made = tb_plan_make(&self->planner, before, &self->half, &oldest->plan);
  return is_made ? &oldest->plan : NULL;
}

/* After the last cell only counters are left in a key, so there is at most one block, of one column. Its rows
 * are too few for their sum to need more than one more digit. */
static void read_answer(const block_sweep *self, const tb_plan *plan, tb_tilings *tilings) {
  size_t places = self->planes.digits + 1;
  tb_digit_sum *sums = TB_NEW(self->run, tb_digit_sum, places);
  for (size_t row = 0; row < plan->rows.count; row++) {
    if (!tb_key_is_goal(&self->moves, &plan->rows.at[row]))
      continue;
    for (size_t digit = 0; digit < self->planes.digits; digit++)
      sums[digit] += tb_digits_at(&self->planes, digit)[row * TB_LANES];
  }
  tb_carry_digits(self->run, sums, places, tilings);
  tb_free(self->run, sums);
}

/* At the image of the band, keeps its counts for the join, or else calls the fold off. */
static void keep_image(block_sweep *self, const tb_plan *plan) {
  bool is_middle = self->fold.image_rank == self->fold.join_rank;
  self->image = (tb_line_counts){plan, is_middle ? &self->planes : &self->image_planes};
  bool folds = tb_fold_suits(&self->fold, plan);
  if (folds && !is_middle)
    folds = tb_planes_copy(&self->planes, plan, &self->image_planes);
  if (folds && tb_fold_sweeps(&self->fold, self->fold.middle_rank))
    tb_fold_find_companions(self->run, &self->fold, plan);
  if (!folds) {
    self->fold = TB_NO_FOLD;
    tb_planes_free(&self->image_planes);
  }
}

/* Goes back to the image's counts, to sweep on without a fold. Returns their rank. */
static int32_t call_fold_off(block_sweep *self) {
  int32_t rank = self->fold.image_rank;
  tb_planes_free(&self->planes);
  self->planes = self->image_planes;
  self->image_planes = (tb_planes){0};
  self->plan = self->image.plan;
  self->fold = TB_NO_FOLD;
  return rank;
}

static const tb_plan *plan_from(block_sweep *self, int32_t rank) {
  read_half_line(self, rank);
  read_pockets(self, rank + self->half.length - 1);
  self->half.recorded = 0;
  if (tb_fold_sweeps(&self->fold, rank))
    tb_fold_list_records(self->run, &self->fold, self->image.plan, rank + self->half.length, &self->half);
  return plan_half_line(self, self->plan);
}

/* Returns NULL, or why it gives up. */
static const char *cross_half_line(block_sweep *self, const tb_plan *plan) {
  const tb_plan *before = self->plan;
  self->plan = plan;
  if (!plan)
    return "half a line of this board has too many frontiers for count-blocks";
  if (tb_bit_length(plan->gain) > 64 - TB_DIGIT_BITS)
    return "these pieces cover half a line in too many ways for count-blocks";
  if (plan->entries > self->most_entries)
    return TB_BLOCKS_OUTGREW_CAP;
  if (!tb_visit_many(self->run, plan->frontiers))
    return NULL;
  bool advanced = tb_planes_advance(&self->planes, before, plan);
  if (!advanced) {
    if (!self->is_trial)
      tb_stop(self->run, TB_MEMORY_LIMIT);
    return OUT_OF_ROOM;
  }
  if (self->is_trial && plan->entries > JUDGED_ENTRIES && plan->entries / SPARSEST > self->planes.nonzeros)
    return "the blocks are mostly zero";
  return NULL;
}

static bool keep_layer(block_sweep *self, int32_t rank) {
  return !self->layers || tb_keep_block_layer(self->layers, rank, self->plan, &self->planes);
}

static const char *cross_board(block_sweep *self, tb_tilings *tilings) {
  for (int32_t rank = 0; rank < self->moves.order->cell_count; rank += self->half.length) {
    if (!keep_layer(self, rank))
      return OUT_OF_ROOM;
    if (rank == self->fold.image_rank)
      keep_image(self, self->plan);
    if (rank == self->fold.join_rank) {
      tb_fold_join(&self->fold, (tb_line_counts){self->plan, &self->planes}, self->image, tilings);
      return NULL;
    }
    const tb_plan *plan = plan_from(self, rank);
    if (tb_fold_sweeps(&self->fold, rank) &&
        (!plan || plan->entries / MOST_BAND_GROWTH > self->image.plan->entries)) {
      rank = call_fold_off(self);
      plan = plan_from(self, rank);
    }
    const char *reason = cross_half_line(self, plan);
    if (tb_stopped(self->run))
      return NULL;
    if (reason)
      return reason;
    if (self->plan->rows.count == 0 || (self->planes.top_digits == 0 && self->planes.digits == 1))
      return NULL; /* no tiling */
    tilings->effort += (self->plan->entries / TB_LANES + self->plan->additions) / VECTOR_OPERATIONS_A_STEP;
  }
  if (!keep_layer(self, self->moves.order->cell_count))
    return OUT_OF_ROOM;
  read_answer(self, self->plan, tilings);
  return NULL;
}

/* Its state is NULL, or the layers to keep. */
static tb_outcome count_blocks(tb_task *task, void *state, uint64_t until) {
  (void)until;
  const tb_region_count *region = task->shared;
  const tb_cell_order *order = region->order;
  tb_run *run = task->run;
  if (tb_key_bits(order) >= 64) {
    task->refusal = "count-blocks needs a frontier and its copies left to fit in 63 bits";
    return TB_GAVE_UP;
  }
  block_sweep self = {.run = run,
                      .moves = tb_key_moves_new(order),
                      .planner = tb_planner_new(run),
                      .planes = tb_planes_new(run),
                      .is_trial = !task->is_alone,
                      .most_entries = region->most_block_entries,
                      .fold = state ? TB_NO_FOLD : tb_fold_find(order),
                      .layers = state};
  tb_block first_block = {.row_count = 1, .column_count = 1};
  uint64_t first_column = 0;
  const tb_plan first = {.blocks = {.at = &first_block, .count = 1},
                         .rows = {.at = self.moves.start, .count = 1},
                         .columns = {.at = &first_column, .count = 1},
                         .entries = (size_t)2 * TB_LANES};
  self.plan = &first;
  task->refusal = cross_board(&self, region->tilings);
  for (cached_plan *cached = self.cache; cached < self.cache + CACHED_PLANS; cached++) {
    tb_free(run, cached->cache_key.at);
    tb_plan_free(run, &cached->plan);
  }
  TB_FREE_ALL(run, self.cache_key.at, self.half.moves.at, self.half.pockets.at, self.half.records[0].at,
              self.half.records[1].at);
  tb_planner_free(&self.planner);
  tb_planes_free(&self.planes);
  tb_planes_free(&self.image_planes);
  tb_key_moves_free(&self.moves);
  return task->refusal ? TB_GAVE_UP : TB_FINISHED;
}

bool tb_sweep_block_layers(const tb_cell_order *order, tb_block_layers *layers, tb_tilings *total) {
  tb_region_count region = {.order = order, .tilings = total, .most_block_entries = SIZE_MAX};
  tb_task task = {.run = order->cover->run, .shared = &region};
  tb_outcome outcome = count_blocks(&task, layers, TB_ENDLESS);
  tb_checkpoint(task.run, 0);
  return outcome == TB_FINISHED;
}

const tb_engine tb_count_blocks_engine = {
    .name = "count-blocks",
    .summary = "frontiers as dense matrices, for wide boards and small pieces",
    .problems = 1 << TB_COUNT,
    .needs = TB_NEEDS_NO_SIDE_ITEMS,
    .by_regions = true,
    .resume = count_blocks,
};
