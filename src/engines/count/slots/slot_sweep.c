#include "engines/count/slots/slot_sweep.h"

#include "runtime/heap.h"
#include "runtime/team.h"
#include "runtime/work.h"

#include <string.h>

enum {
  PARTS_A_STEP = 64,
  FEWEST_WATCHED = 64, /* records; fewer do not repay a watch */
  WORK_A_RECORD = 4,   /* to merge it, and as much again to file it */
};

tb_slot_sweep tb_slot_sweep_new(const tb_slot_moves *moves, tb_layers *layers, bool *lacks_memory) {
  tb_run *run = moves->run;
  tb_slot_sweep self = {.moves = moves,
                        .buckets = tb_buckets_new(run, layers, moves->key_words, TB_LONGEST_JUMP),
                        .advancers = TB_NEW(run, tb_advancer, run->threads),
                        .is_counting = !layers || layers->has_counts,
                        .last_rank = moves->rank_count,
                        .top_limbs = 1};
  self.buckets.lacks_memory = lacks_memory;
  if (!moves->fields.is_hopeless)
    tb_buckets_start(&self.buckets, tb_first_key(moves));
  return self;
}

/* Any number of frontiers can become one as fields are forgotten, so only the records bound a sum. */
static void make_room_for_counts(tb_slot_sweep *self) {
  int32_t weight_bits = tb_bit_length(self->moves->most_weight - 1);
  if (tb_bit_length(self->top_limbs) + tb_bit_length(self->records) + 2 * weight_bits <= 64)
    return;
  tb_buckets_refile(&self->buckets, self->buckets.limbs + 1, self->buckets.part_bits);
  self->top_limbs = 0;
}

static void choose_watch(tb_slot_sweep *self) {
  self->watch.items.count = self->watch.hopes.count = 0;
  self->watched_moves = self->caught_moves = 0;
  if (self->records >= FEWEST_WATCHED && self->rank >= self->next_watched_rank)
    self->work += tb_watch_rank(&self->watch, self->moves, self->rank, 400, 8 * self->records);
}

static void judge_watch(tb_slot_sweep *self) {
  enum { LONGEST_PAUSE = 16 };
  if (self->records < FEWEST_WATCHED || self->rank < self->next_watched_rank)
    return;
  bool pays = self->caught_moves * 32 > self->watched_moves;
  self->watch_pause = pays ? 0 : TB_MIN(self->watch_pause + 1, LONGEST_PAUSE);
  self->next_watched_rank = self->rank + self->watch_pause;
}

static tb_slot_level level_of(const tb_slot_sweep *self) {
  return (tb_slot_level){self->rank, &self->buckets, self->moves,
                         self->rank < self->last_rank ? &self->table : NULL};
}

static void open_rank(tb_slot_sweep *self) {
  tb_buckets *buckets = &self->buckets;
  if (self->is_counting)
    make_room_for_counts(self);
  tb_buckets_keep_parts_small(buckets, self->records);
  if (buckets->layers)
    tb_layers_open(buckets->layers, self->rank, self->records, buckets->part_bits, buckets->limbs);
  self->work += WORK_A_RECORD * self->records * (uint64_t)(buckets->key_words + buckets->limbs);
  tb_slot_level level = level_of(self);
  if (!level.table)
    return;
  choose_watch(self);
  uint64_t work = tb_tabulate_slots(&self->table, self->moves, &self->watch, self->rank, self->records);
  self->work += work;
  self->table_work += work;
  for (int32_t i = 0; i < buckets->set_count; i++)
    tb_advancer_make_room(&self->advancers[i], &level, self->records);
}

static void advance_one(void *subject, size_t index, int32_t thread) {
  tb_slot_sweep *self = subject;
  tb_slot_level level = level_of(self);
  tb_advance_part(&level, &self->advancers[thread], &self->buckets.sets[thread], self->part + (int32_t)index);
}

/* The sums come first, so that rounding is the same for any threads. */
static void book_work(tb_slot_sweep *self) {
  tb_run *run = self->moves->run;
  uint64_t frontiers = 0, tried = 0, caught = 0;
  for (tb_advancer *worker = self->advancers; worker < self->advancers + self->buckets.set_count; worker++) {
    frontiers += worker->expander.nodes;
    caught += worker->expander.prunes;
    tried += worker->moves_tried;
    self->top_limbs |= worker->expander.top_limbs;
    worker->moves_tried = worker->expander.nodes = worker->expander.prunes = worker->expander.top_limbs = 0;
  }
  const tb_rank_table *table = &self->table;
  self->work += frontiers * (3 + table->chunks.count * (uint64_t)(table->row_words + 4) / 16 +
                             (uint64_t)table->move_words);
  self->work += tried * (uint64_t)(4 + table->watch_words) / 8;
  self->frontiers += frontiers;
  self->watched_moves += tried;
  self->caught_moves += caught;
  if (!self->is_counting)
    return;
  tb_visit_many(run, frontiers);
  run->prunes += caught;
  run->memo_hits += (self->part == 0 ? self->records : 0) - frontiers;
}

void tb_slot_sweep_step(tb_slot_sweep *sweep) {
  tb_run *run = sweep->moves->run;
  if (sweep->part == 0) {
    sweep->records = tb_buckets_records(&sweep->buckets, sweep->rank);
    sweep->work += (uint64_t)TB_WORK_LOOK_UP << sweep->buckets.part_bits;
    if (sweep->records > 0)
      open_rank(sweep);
  }
  int32_t parts = 1 << sweep->buckets.part_bits, count = TB_MIN(parts - sweep->part, PARTS_A_STEP);
  if (sweep->records > 0) {
    bool is_shared = sweep->records >= TB_SHARED_RECORDS && sweep->rank < sweep->moves->rank_count;
    tb_share(run, (tb_loop){.body = advance_one,
                            .subject = sweep,
                            .count = (size_t)count,
                            .threads = is_shared ? sweep->buckets.set_count : 1});
    book_work(sweep);
  }
  tb_checkpoint(run, TB_WORK_ALLOCATE + TB_WORK_SCATTER * TB_MIN(sweep->records, TB_SHARED_RECORDS));
  sweep->part += count;
  if (sweep->part < parts && sweep->records > 0)
    return;
  judge_watch(sweep);
  sweep->part = 0;
  sweep->rank++;
}

/* Past the last cell no field is live, so there is one key, which the first worker has merged. */
tb_tilings tb_slot_sweep_total(const tb_slot_sweep *sweep) {
  if (sweep->records == 0)
    return (tb_tilings){0};
  int32_t limbs = sweep->buckets.limbs;
  tb_tilings total = {.limbs = TB_NEW(sweep->moves->run, uint64_t, limbs), .limb_count = limbs};
  tb_copy_words(total.limbs, sweep->advancers->expander.merged.records + sweep->moves->key_words, limbs);
  tb_trim(&total);
  return total;
}

void tb_slot_sweep_free(tb_slot_sweep *sweep) {
  tb_run *run = sweep->moves->run;
  for (int32_t i = 0; i < run->threads; i++)
    tb_advancer_free(run, &sweep->advancers[i]);
  tb_free(run, sweep->advancers);
  tb_watch_free(run, &sweep->watch);
  tb_rank_table_free(run, &sweep->table);
  tb_buckets_free(&sweep->buckets);
}
