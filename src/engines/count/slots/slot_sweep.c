#include "engines/count/slots/slot_sweep.h"

#include "runtime/heap.h"
#include "runtime/team.h"
#include "runtime/work.h"

#include <string.h>

enum {
  PARTS_A_STEP = 32,   /* more suits more threads, and fewer pauses sooner */
  FEWEST_WATCHED = 64, /* records; fewer do not repay a watch */
  MOST_HOPES = 500,    /* more catch more dead ends, and cost every move more */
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

static size_t records_at(const tb_slot_sweep *self, int32_t rank) {
  return self->array.counts ? tb_key_array_records(&self->array, rank)
                            : tb_buckets_records(&self->buckets, rank);
}

static int32_t moves_at(const tb_slot_sweep *self) {
  const int32_t *first_move = self->moves->first_move + self->rank;
  return self->rank < self->moves->rank_count ? first_move[1] - first_move[0] : 0;
}

/* The bits by which a sum of this rank may outgrow `top_limbs`. Any number of frontiers can become one as
 * fields are forgotten, so only the records bound a sum in a bucket. The array keeps every field. */
static int32_t growth_bits(const tb_slot_sweep *self) {
  if (self->array.counts)
    return tb_bit_length((uint64_t)moves_at(self)) + self->moves->most_shared_fields;
  return tb_bit_length(self->records) + 2 * tb_bit_length(self->moves->most_weight - 1);
}

static void leave_array(tb_slot_sweep *self) {
  tb_key_array_give_back(&self->array, &self->buckets, self->rank);
  self->work += WORK_A_RECORD * self->records;
}

static void make_room_for_counts(tb_slot_sweep *self) {
  if (tb_bit_length(self->top_limbs) + growth_bits(self) <= 64)
    return;
  if (self->array.counts)
    leave_array(self);
  tb_buckets_refile(&self->buckets, self->buckets.limbs + 1, self->buckets.part_bits);
  self->top_limbs = 0;
}

/* The array's pages cost time, which the frontiers must repay. Layers that only serve a witness give way. A
 * sweep for a sample does without it, since its work must not depend on the memory. */
static void consider_array(tb_slot_sweep *self) {
  enum { BYTES_A_RECORD = 20 };
  tb_buckets *buckets = &self->buckets;
  int32_t key_bits = self->moves->fields.key_bits;
  if (key_bits > TB_MOST_INDEX_BITS || !buckets->lacks_memory || self->moves->most_weight > 1 ||
      self->records < FEWEST_WATCHED)
    return;
  if (!self->array.moves)
    self->array = tb_key_array_new(self->moves);
  uint64_t bytes = tb_key_array_bytes(&self->array, buckets->limbs);
  int32_t stay = tb_key_array_stay(&self->array, self->rank);
  uint64_t traffic = self->records * (uint64_t)(1 + moves_at(self) / 8);
  if (stay < 4 || BYTES_A_RECORD * traffic * (uint64_t)stay < bytes)
    return;
  if (tb_bit_length(self->top_limbs) + tb_bit_length(tb_slot_sweep_waiting(self)) + growth_bits(self) > 64)
    return; /* it would need another limb at once */
  tb_slot_sweep_drop_layers(self);
  self->top_limbs |= tb_key_array_take(&self->array, buckets, self->rank);
  self->work += bytes / 8 + WORK_A_RECORD * self->records;
  self->records = records_at(self, self->rank);
}

static void choose_store(tb_slot_sweep *self) {
  if (!self->array.counts)
    consider_array(self);
  else if (tb_key_array_stay(&self->array, self->rank) <= 0)
    leave_array(self);
  make_room_for_counts(self);
}

static void choose_watch(tb_slot_sweep *self) {
  self->watch.items.count = self->watch.hopes.count = 0;
  if (self->records < FEWEST_WATCHED)
    return;
  int32_t most_hopes = self->array.counts ? TB_ARRAY_HOPES : MOST_HOPES;
  uint64_t most_work = (self->array.counts ? 1 : WORK_A_RECORD) * self->records;
  self->work += tb_watch_rank(&self->watch, self->moves, self->rank, most_hopes, most_work);
}

static tb_slot_level level_of(const tb_slot_sweep *self) {
  return (tb_slot_level){self->rank, &self->buckets, self->moves,
                         self->rank < self->last_rank ? &self->table : NULL};
}

/* A large bucket lies outside the cache, and one larger than any before needs fresh pages. */
static void book_records(tb_slot_sweep *self) {
  enum { CACHED_RECORDS = 1 << 16, WORK_A_FAR_WORD = 3, WORK_A_FRESH_WORD = 16 };
  uint64_t far = self->records - TB_MIN(self->records, CACHED_RECORDS);
  uint64_t fresh = self->records - TB_MIN(self->records, self->most_records);
  uint64_t words = (uint64_t)self->buckets.key_words + (uint64_t)self->buckets.limbs;
  self->work += words * (WORK_A_RECORD * self->records + WORK_A_FAR_WORD * far + WORK_A_FRESH_WORD * fresh);
  self->most_records += fresh;
}

static void open_rank(tb_slot_sweep *self) {
  tb_buckets *buckets = &self->buckets;
  if (self->is_counting)
    choose_store(self);
  if (self->rank < self->last_rank)
    choose_watch(self);
  if (self->array.counts)
    return;
  tb_buckets_keep_parts_small(buckets, self->records);
  book_records(self);
  if (buckets->layers)
    tb_layers_open(buckets->layers, self->rank, self->records, buckets->part_bits, buckets->limbs);
  tb_slot_level level = level_of(self);
  if (!level.table)
    return;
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
static tb_rank_tally tally_workers(tb_slot_sweep *self) {
  tb_rank_tally tally = {0};
  for (tb_advancer *worker = self->advancers; worker < self->advancers + self->buckets.set_count; worker++) {
    tally.frontiers += worker->expander.nodes;
    tally.dead_ends += worker->expander.prunes;
    tally.moves += worker->moves_tried;
    tally.top_limbs |= worker->expander.top_limbs;
    worker->moves_tried = worker->expander.nodes = worker->expander.prunes = worker->expander.top_limbs = 0;
  }
  const tb_rank_table *table = &self->table;
  uint64_t look_up = table->chunks.count * (uint64_t)(table->row_words + 4) / 16;
  tally.work = tally.frontiers * (3 + look_up + (uint64_t)table->move_words) +
               tally.moves * (uint64_t)(4 + table->watch_words) / 8;
  return tally;
}

/* Leaves `part` at 0 if the rank is crossed. */
static tb_rank_tally advance_parts(tb_slot_sweep *self) {
  int32_t parts = 1 << self->buckets.part_bits, count = TB_MIN(parts - self->part, PARTS_A_STEP);
  bool is_shared = self->records >= TB_SHARED_RECORDS && self->rank < self->moves->rank_count;
  tb_share(self->moves->run, (tb_loop){.body = advance_one,
                                       .subject = self,
                                       .count = (size_t)count,
                                       .threads = is_shared ? self->buckets.set_count : 1});
  self->part = (self->part + count) % parts;
  return tally_workers(self);
}

static void book(tb_slot_sweep *self, tb_rank_tally tally) {
  self->work += tally.work + tally.table_work;
  self->table_work += tally.table_work;
  self->top_limbs |= tally.top_limbs;
  self->frontiers += tally.frontiers;
  self->filed += tally.moves - tally.dead_ends;
  if (!self->is_counting)
    return;
  tb_visit_many(self->moves->run, tally.frontiers);
  self->moves->run->prunes += tally.dead_ends;
}

void tb_slot_sweep_step(tb_slot_sweep *sweep) {
  tb_run *run = sweep->moves->run;
  if (sweep->part == 0) {
    sweep->records = records_at(sweep, sweep->rank);
    sweep->work += (uint64_t)TB_WORK_LOOK_UP << sweep->buckets.part_bits;
    if (sweep->records > 0)
      open_rank(sweep);
  }
  if (sweep->records > 0)
    book(sweep, sweep->array.counts ? tb_key_array_advance(&sweep->array, &sweep->watch, sweep->rank)
                                    : advance_parts(sweep));
  tb_checkpoint(run, TB_WORK_ALLOCATE + TB_WORK_SCATTER * TB_MIN(sweep->records, TB_SHARED_RECORDS));
  if (sweep->part > 0)
    return;
  sweep->rank++;
  if (sweep->is_counting && tb_slot_sweep_is_done(sweep) && sweep->frontiers > 0)
    run->memo_hits += sweep->filed + 1 - sweep->frontiers;
}

uint64_t tb_slot_sweep_waiting(const tb_slot_sweep *sweep) {
  uint64_t records = 0;
  for (int32_t ahead = 0; ahead <= TB_LONGEST_JUMP; ahead++)
    records += records_at(sweep, sweep->rank + ahead);
  return records;
}

uint64_t tb_slot_sweep_bytes(const tb_slot_sweep *sweep) {
  uint64_t array_bytes = sweep->array.counts ? tb_key_array_bytes(&sweep->array, sweep->array.limbs) : 0;
  return tb_buckets_bytes(&sweep->buckets) + array_bytes;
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

void tb_slot_sweep_drop_layers(tb_slot_sweep *sweep) {
  tb_layers_free(sweep->buckets.layers);
  sweep->buckets.layers = NULL;
}

void tb_slot_sweep_free(tb_slot_sweep *sweep) {
  tb_run *run = sweep->moves->run;
  for (int32_t i = 0; i < run->threads; i++)
    tb_advancer_free(run, &sweep->advancers[i]);
  tb_free(run, sweep->advancers);
  tb_watch_free(run, &sweep->watch);
  tb_rank_table_free(run, &sweep->table);
  tb_key_array_free(&sweep->array);
  tb_buckets_free(&sweep->buckets);
}
