#include "engines/count/slots/way_back.h"

#include "runtime/heap.h"
#include "runtime/work.h"

#include <stdlib.h>
#include <string.h>

enum { NO_WALKER = -1 };

typedef struct {
  uint64_t *place;  /* its key, and then its rank */
  uint64_t *number; /* NULL if any way back will do */
  tb_move *path;
  int32_t length;
  int32_t next; /* another walker in the same place, or NO_WALKER */
} slot_walker;

/* A move from a frontier of the layer at hand, which leads to some walkers. */
typedef struct {
  const uint64_t *record;
  int32_t move, place;
} way_in;

typedef struct {
  const tb_slot_moves *moves;
  tb_layers *layers;
  slot_walker *walkers;
  int32_t walker_count, number_limbs;
  int32_t rank;
  tb_jumps jumps;
  tb_index places;         /* where walkers stand, each with the first of them */
  tb_numbers likely_moves; /* of the rank: those that could lead there */
  TB_LIST(way_in) ways;
  uint64_t *scratch; /* a place */
} back_walk;

static tb_tilings sweep_up_to(const tb_slot_moves *moves, tb_layers *layers, int32_t last_rank,
                              uint64_t *work) {
  tb_layers_clear(layers);
  tb_slot_sweep sweep = tb_slot_sweep_new(moves, layers, NULL);
  sweep.last_rank = last_rank;
  while (!tb_slot_sweep_is_done(&sweep))
    tb_slot_sweep_step(&sweep);
  layers->end = last_rank + 1;
  tb_tilings total = {0};
  if (last_rank == moves->rank_count && layers->has_counts)
    total = tb_slot_sweep_total(&sweep);
  else if (last_rank == moves->rank_count)
    total.limb_count = sweep.records > 0;
  *work += sweep.work;
  tb_slot_sweep_free(&sweep);
  return total;
}

tb_tilings tb_sweep_slot_layers(const tb_slot_moves *moves, tb_layers *layers, uint64_t *work) {
  return sweep_up_to(moves, layers, moves->rank_count, work);
}

static bool is_in_reach(const back_walk *self, const slot_walker *walker) {
  return walker->place[self->moves->key_words] <= (uint64_t)self->rank + (uint64_t)self->jumps.longest;
}

static void index_places(back_walk *self) {
  if (!tb_index_reset_over(self->moves->run, self->layers, &self->places, (size_t)self->walker_count))
    tb_index_reset(self->moves->run, &self->places, (size_t)self->walker_count);
  for (int32_t i = 0; i < self->walker_count; i++) {
    slot_walker *walker = &self->walkers[i];
    if (!is_in_reach(self, walker))
      continue;
    size_t known = self->places.count;
    uint64_t *first =
        tb_index_record(&self->places, tb_index_add(&self->places, walker->place)) + self->places.key_words;
    walker->next = self->places.count > known ? NO_WALKER : (int32_t)*first;
    *first = (uint64_t)i;
  }
}

static bool allows(const tb_slot_moves *moves, int32_t move, const uint64_t *key) {
  const uint64_t *tested = tb_mask_of(moves, move, TB_TESTED), *wanted = tb_mask_of(moves, move, TB_WANTED);
  for (int32_t i = 0; i < moves->key_words; i++)
    if ((key[i] & tested[i]) != wanted[i])
      return false;
  return true;
}

static const uint64_t *jump_of(const back_walk *self, size_t length) {
  return self->jumps.masks + length * TB_JUMP_MASKS * (size_t)self->moves->key_words;
}

static void list_ways_from(back_walk *self, const uint64_t *record) {
  const tb_slot_moves *moves = self->moves;
  uint32_t open = UINT32_C(1) << self->jumps.longest;
  for (int32_t ahead = 1; ahead < self->jumps.longest; ahead++) {
    const tb_field *cell = tb_cell_ahead(moves, self->rank, ahead);
    open |= (uint32_t) !(record[cell->word] & tb_field_guard(cell)) << ahead;
  }
  for (size_t i = 0; i < self->likely_moves.count; i++) {
    int32_t move = (int32_t)self->likely_moves.at[i];
    if (!allows(moves, move, record))
      continue;
    int32_t ahead =
        tb_lowest_bit((open & moves->list[move].leaves_open) | UINT32_C(1) << self->jumps.longest);
    if (!tb_land(record, tb_mask_of(moves, move, TB_SET), jump_of(self, (size_t)ahead), moves->key_words,
                 self->scratch))
      continue;
    self->scratch[moves->key_words] = (uint64_t)self->rank + (uint64_t)ahead;
    uint32_t place = *tb_index_probe(&self->places, self->scratch);
    if (place != TB_NO_NUMBER)
      TB_APPEND(moves->run, self->ways, ((way_in){record, move, (int32_t)place}));
  }
  tb_checkpoint(moves->run, TB_WORK_LOOK_UP * self->likely_moves.count * (uint64_t)moves->key_words);
}

/* A move only turns bits on, but in counters, and only those of its own fields. So for a lone place, a word
 * rules most frontiers out: they must be 0 in `off`, and 1 in `on`. */
typedef struct {
  uint64_t off, on;
} key_sieve;

static key_sieve list_likely_moves(back_walk *self) {
  const tb_slot_moves *moves = self->moves;
  int32_t first = moves->first_move[self->rank], end = moves->first_move[self->rank + 1];
  const uint64_t *place = self->places.records;
  const uint64_t *jump = jump_of(self, place[moves->key_words] - (uint64_t)self->rank);
  uint64_t kept =
      self->places.count > 1 ? 0 : jump[TB_KEEP] & ~jump[(size_t)TB_FRESH * (size_t)moves->key_words];
  uint64_t settable = 0, counters = 0;
  self->likely_moves.count = 0;
  for (int32_t move = first; move < end; move++) {
    if (*tb_mask_of(moves, move, TB_SET) & kept & ~place[0])
      continue;
    TB_APPEND(moves->run, self->likely_moves, (uint32_t)move);
    settable |= *tb_mask_of(moves, move, TB_SET);
    counters |= *tb_mask_of(moves, move, TB_ADD);
  }
  for (int32_t i = 1; counters && i < moves->widest_counter; i++)
    counters |= counters << 1;
  kept &= ~counters;
  return (key_sieve){.off = kept & ~place[0], .on = kept & place[0] & ~settable};
}

static void list_ways(back_walk *self) {
  const tb_layer *layer = &self->layers->by_rank[self->rank];
  key_sieve sieve = list_likely_moves(self);
  self->ways.count = 0;
  for (int32_t i = 0; layer->parts && i < 1 << layer->part_bits; i++) {
    const tb_index part = layer->parts[i];
    for (size_t number = 0; number < part.count; number++) {
      const uint64_t *record = tb_index_record(&part, number);
      if ((record[0] & (sieve.off | sieve.on)) == sieve.on)
        list_ways_from(self, record);
    }
    tb_checkpoint(self->moves->run, TB_WORK_COPY * part.count);
  }
}

/* By key, so that the numbers do not depend on how the sweep was split. */
static int by_way(const void *left, const void *right, void *key_words) {
  const way_in *a = left, *b = right;
  int order = mpn_cmp((mp_srcptr)a->record, (mp_srcptr)b->record, *(const int32_t *)key_words);
  return order != 0 ? order : a->move - b->move;
}

static void offer_way(const back_walk *self, const way_in *way) {
  const tb_slot_moves *moves = self->moves;
  int32_t words = moves->key_words, limbs = self->layers->by_rank[self->rank].limbs;
  int32_t first = (int32_t)tb_index_record(&self->places, (size_t)way->place)[words + 1];
  for (int32_t i = first; i != NO_WALKER; i = self->walkers[i].next) {
    slot_walker *walker = &self->walkers[i];
    tb_checkpoint(moves->run, TB_WORK_CALL);
    if (walker->place[words] == (uint64_t)self->rank)
      continue;
    if (walker->number && !tb_falls_in(walker->number, self->number_limbs, way->record + words, limbs))
      continue;
    tb_copy_words(walker->place, way->record, words);
    walker->place[words] = (uint64_t)self->rank;
    int32_t option = moves->list[way->move].option;
    if (option != TB_PASS)
      walker->path[walker->length++] = moves->fields.input.matrix->moves[option];
  }
}

static void step_back(back_walk *self) {
  tb_jumps_at(&self->jumps, self->moves, self->rank);
  index_places(self);
  if (self->places.count == 0)
    return;
  uint64_t work = 0;
  if (self->rank < self->layers->first || self->rank >= self->layers->end)
    sweep_up_to(self->moves, self->layers, self->rank, &work);
  list_ways(self);
  int32_t key_words = self->moves->key_words;
  if (self->ways.count > 1)
    qsort_r(self->ways.at, self->ways.count, sizeof *self->ways.at, by_way, &key_words);
  for (size_t i = 0; i < self->ways.count; i++)
    offer_way(self, &self->ways.at[i]);
}

static size_t walker_bytes(const tb_slot_moves *moves, int32_t number_limbs) {
  return sizeof(slot_walker) + (size_t)(moves->key_words + 1 + number_limbs) * sizeof(uint64_t) +
         (size_t)tb_most_moves(moves->fields.input.cover) * sizeof(tb_move);
}

/* They stand at the end, in one block. */
static slot_walker *new_walkers(const tb_slot_moves *moves, tb_layers *layers, size_t count, int32_t limbs) {
  size_t bytes = walker_bytes(moves, limbs);
  slot_walker *walkers = tb_alloc_over(moves->run, layers, count, bytes);
  for (size_t i = 0; i < count; i++) {
    uint64_t *place = (uint64_t *)((char *)(walkers + count) + i * (bytes - sizeof *walkers));
    uint64_t *number = place + moves->key_words + 1;
    place[moves->key_words] = (uint64_t)moves->rank_count;
    walkers[i] =
        (slot_walker){.place = place, .number = limbs ? number : NULL, .path = (tb_move *)(number + limbs)};
  }
  return walkers;
}

static void walk_back(const tb_slot_moves *moves, tb_layers *layers, slot_walker *walkers, int32_t count,
                      int32_t number_limbs) {
  back_walk self = {.moves = moves,
                    .layers = layers,
                    .walkers = walkers,
                    .walker_count = count,
                    .number_limbs = number_limbs,
                    .jumps = tb_jumps_new(moves),
                    .places = {.key_words = moves->key_words + 1, .value_words = 1},
                    .scratch = TB_NEW(moves->run, uint64_t, moves->key_words + 1)};
  for (self.rank = moves->rank_count - 1; self.rank >= 0; self.rank--)
    step_back(&self);
  tb_index_free(moves->run, &self.places);
  TB_FREE_ALL(moves->run, self.jumps.masks, self.likely_moves.at, self.ways.at, self.scratch);
}

void tb_report_from_layers(const tb_slot_moves *moves, tb_layers *layers) {
  slot_walker *walker = new_walkers(moves, layers, 1, 0);
  walk_back(moves, layers, walker, 1, 0);
  tb_report_moves(moves->fields.input.cover, walker->path, walker->length);
  tb_free(moves->run, walker);
}

void tb_unrank_slots(const tb_slot_moves *moves, tb_layers *layers, uint64_t count, tb_number_source *next,
                     tb_moves_receiver *receiver, void *context) {
  enum { MOST_BATCH = 1 << 13 };
  int32_t number_limbs = layers->most_limbs + 1;
  uint64_t largest_batch =
      TB_MIN(tb_batch_bytes(moves->run) / walker_bytes(moves, number_limbs) + 1, MOST_BATCH);
  while (count > 0) {
    size_t batch = TB_MIN(count, largest_batch);
    slot_walker *walkers = new_walkers(moves, layers, batch, number_limbs);
    for (size_t i = 0; i < batch; i++)
      next(walkers[i].number, context);
    walk_back(moves, layers, walkers, (int32_t)batch, number_limbs);
    for (size_t i = 0; i < batch; i++)
      receiver(moves->fields.input.cover, walkers[i].path, walkers[i].length, context);
    tb_free(moves->run, walkers);
    count -= batch;
  }
}
