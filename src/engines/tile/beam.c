/* A child is only a candidate until its turn comes. Most are never laid, and those that turn out dead or
 * repeated take no place in the beam. */
#include "engines/tile/beam.h"

#include "runtime/heap.h"

#include <float.h>
#include <string.h>

enum {
  CANDIDATES_A_PLACE = 12, /* in the beam: beyond that, the worse half is dropped */
  MOST_BUCKETS = 1024,
  SCORE_SPAN = 24, /* candidates that are further below the best are not told apart */
  WORK_A_CANDIDATE = 6,
  WORK_A_POSITION = 30, /* besides one for each of its words */
  WORK_A_LAYER = 100,
};

typedef struct {
  tile_step step;
  int32_t parent; /* its place in the layer before */
} beam_link;

typedef struct {
  beam_link link;
  float score, priority;
} beam_candidate;

/* A position of a layer. Its key follows, and then its available options. */
typedef struct {
  tile_totals totals;
  uint64_t words[];
} beam_record;

typedef struct {
  tile_pass *pass;
  tile_position *position;
  size_t record_bytes;
  char *parents, *layer; /* of records */
  int32_t layer_count;
  int32_t *places; /* a hash table of the layer: a place plus one, or 0 */
  uint32_t place_mask;
  beam_candidate *waiting, *sorted; /* for the next layer, and for this one */
  beam_candidate *spare;
  int32_t waiting_count, capacity;
  float best, cutoff; /* priorities of those waiting */
  beam_link *links;   /* by layer, and then by place */
  bool has_dropped;
} beam_search;

static beam_record *record_at(const beam_search *beam, char *records, int32_t place) {
  return (beam_record *)(records + (size_t)place * beam->record_bytes);
}

/* The key must be there already. */
static void finish_record(const tile_position *position, beam_record *record) {
  record->totals = position->totals;
  for (int32_t v = 0; v < position->corners->vectors; v++)
    memcpy(record->words + position->key_words + v * TILE_VECTOR_WORDS, &position->available[v],
           sizeof(tile_vector));
}

/* Words that leave the band become what they are in every position with the new band. */
static void load(const beam_search *beam, const beam_record *record) {
  tile_position *position = beam->position;
  const int32_t old_band = tb_tile_band(position), band = (int32_t)record->words[0];
  const int32_t band_words = position->band_words, counter_words = position->corners->shapes.counter_words;
  for (int32_t word = old_band; word < band; word++)
    position->open[word] = 0;
  for (int32_t word = band + band_words; word < old_band + band_words; word++)
    position->open[word] = beam->pass->start->open[word];
  position->totals = record->totals;
  for (int32_t i = 0; i < band_words; i++)
    position->open[band + i] = record->words[1 + i];
  for (int32_t i = 0; i < counter_words; i++)
    position->counters[i] = record->words[1 + band_words + i];
  for (int32_t v = 0; v < position->corners->vectors; v++)
    memcpy(&position->available[v], record->words + position->key_words + v * TILE_VECTOR_WORDS,
           sizeof(tile_vector));
}

/* The slot of the hash table that has this key, or else an empty one. */
static int32_t *slot_for(const beam_search *beam, const uint64_t *key) {
  const int32_t key_words = beam->position->key_words;
  uint64_t hash = 0;
  for (int32_t i = 0; i < key_words; i++)
    hash = ((hash << 23 | hash >> 41) + key[i]) * 0x9e3779b97f4a7c15U;
  for (uint32_t slot = (uint32_t)(hash >> 32);; slot++) {
    int32_t *place = &beam->places[slot & beam->place_mask];
    if (*place == 0)
      return place;
    const uint64_t *other = record_at(beam, beam->layer, *place - 1)->words;
    if (memcmp(other, key, (size_t)key_words * sizeof *key) == 0)
      return place;
  }
}

static int32_t bucket_of(const beam_search *beam, const beam_candidate *candidate, int32_t buckets) {
  float below = (beam->best - candidate->priority) * ((float)buckets / SCORE_SPAN);
  return (int32_t)TB_MIN(below, (float)(buckets - 1));
}

/* A counting sort, with the best first. Those of nearly the same priority keep their order. */
static void sort_waiting(const beam_search *beam, beam_candidate *sorted) {
  int32_t starts[MOST_BUCKETS + 1], buckets = TB_MIN(MOST_BUCKETS, 2 * SCORE_SPAN + beam->waiting_count);
  memset(starts, 0, (size_t)(buckets + 1) * sizeof *starts);
  for (int32_t i = 0; i < beam->waiting_count; i++)
    starts[bucket_of(beam, &beam->waiting[i], buckets) + 1]++;
  for (int32_t i = 1; i < buckets; i++)
    starts[i] += starts[i - 1];
  for (int32_t i = 0; i < beam->waiting_count; i++)
    sorted[starts[bucket_of(beam, &beam->waiting[i], buckets)]++] = beam->waiting[i];
  tb_task_spend(beam->position->corners->shapes.task,
                WORK_A_LAYER + WORK_A_CANDIDATE * (uint64_t)beam->waiting_count);
}

static void drop_worse_half(beam_search *beam) {
  beam_candidate *sorted = beam->spare;
  sort_waiting(beam, sorted);
  beam->spare = beam->waiting;
  beam->waiting = sorted;
  beam->waiting_count /= 2;
  beam->cutoff = sorted[beam->waiting_count].priority;
  beam->has_dropped = true;
}

/* Adds the position at hand to the layer, and its children to those waiting, unless it has none. */
static bool expand(beam_search *beam, float score, int32_t recent) {
  tile_brancher *brancher = beam->pass->brancher;
  int32_t count = tb_tile_branch(brancher, beam->position, recent);
  if (count == 0)
    return false;
  if (beam->waiting_count + count > beam->capacity)
    drop_worse_half(beam);
  for (const tile_child *child = brancher->children; child < brancher->children + count; child++) {
    float priority = score + child->gain + child->outlook;
    beam->waiting[beam->waiting_count] =
        (beam_candidate){{child->step, beam->layer_count}, score + child->gain, priority};
    beam->waiting_count += priority > beam->cutoff;
    beam->best = TB_MAX(beam->best, priority);
  }
  finish_record(beam->position, record_at(beam, beam->layer, beam->layer_count++));
  return true;
}

/* Returns the number of candidates for it. */
static int32_t open_layer(beam_search *beam) {
  int32_t candidates = beam->waiting_count;
  sort_waiting(beam, beam->sorted);
  char *records = beam->parents;
  beam->parents = beam->layer;
  beam->layer = records;
  beam->layer_count = beam->waiting_count = 0;
  beam->best = beam->cutoff = -FLT_MAX;
  int32_t most = TB_MIN(candidates, beam->pass->width);
  beam->place_mask = ((uint32_t)4 << tb_bit_length((uint64_t)most)) - 1;
  memset(beam->places, 0, ((size_t)beam->place_mask + 1) * sizeof *beam->places);
  return candidates;
}

/* Fills a layer, and its links. Returns true at a tiling, whose link is then the first. */
static bool fill_layer(beam_search *beam, beam_link *links) {
  tile_position *position = beam->position;
  const int32_t candidates = open_layer(beam);
  int32_t tried = 0;
  for (; tried < candidates && beam->layer_count < beam->pass->width; tried++) {
    const beam_candidate *candidate = &beam->sorted[tried];
    load(beam, record_at(beam, beam->parents, candidate->link.parent));
    tb_tile_lay(position, candidate->link.step);
    if (position->twin_sum > 0 && !tb_tile_lay_twin(position, candidate->link.step))
      continue;
    if (tb_tile_is_done(position)) {
      links[0] = candidate->link;
      return true;
    }
    uint64_t *key = record_at(beam, beam->layer, beam->layer_count)->words;
    tb_tile_write_key(position, key);
    int32_t *slot = slot_for(beam, key);
    /* Scores count from the first of the layer, so that they stay small enough for a float. */
    if (*slot == 0 && expand(beam, candidate->score - beam->sorted->score, candidate->link.step.anchor)) {
      *slot = beam->layer_count;
      links[beam->layer_count - 1] = candidate->link;
    }
    tb_task_spend(position->corners->shapes.task, WORK_A_POSITION + beam->record_bytes / 8);
  }
  beam->has_dropped |= tried < candidates;
  return false;
}

static void trace_back(const beam_search *beam, int32_t layers) {
  tile_pass *pass = beam->pass;
  pass->step_count = layers;
  for (int32_t layer = layers - 1, place = 0; layer >= 0; layer--) {
    beam_link link = beam->links[(size_t)layer * (size_t)pass->width + (size_t)place];
    pass->steps[layer] = link.step;
    place = link.parent;
  }
}

static tile_outcome run_layers(beam_search *beam) {
  const tile_pass *pass = beam->pass;
  tb_tile_copy_position(beam->position, pass->start);
  tb_tile_write_key(beam->position, record_at(beam, beam->layer, 0)->words);
  expand(beam, 0, 0);
  for (int32_t layer = 0; layer < pass->most_steps; layer++) {
    if (fill_layer(beam, beam->links + (size_t)layer * (size_t)pass->width)) {
      trace_back(beam, layer + 1);
      return TILE_PASS_TILED;
    }
    if (beam->layer_count == 0) {
      trace_back(beam, layer);
      return beam->has_dropped ? TILE_PASS_DIED : TILE_PASS_EXHAUSTED;
    }
  }
  trace_back(beam, pass->most_steps);
  return TILE_PASS_SURVIVED;
}

/* Places the arrays one after another from `block`, which may be NULL, and returns the bytes that they take.
 */
static size_t lay_out(beam_search *beam, char *block) {
  const size_t width = (size_t)beam->pass->width;
  size_t records = width * beam->record_bytes, candidates = (size_t)beam->capacity * sizeof(beam_candidate);
  size_t places = ((size_t)4 << tb_bit_length(width)) * sizeof *beam->places;
  if (block) {
    beam->parents = block;
    beam->layer = block + records;
    beam->waiting = (beam_candidate *)(block + 2 * records);
    beam->sorted = beam->waiting + beam->capacity;
    beam->spare = beam->sorted + beam->capacity;
    beam->places = (int32_t *)(beam->spare + beam->capacity);
    beam->links = (beam_link *)((char *)beam->places + places);
  }
  return 2 * records + 3 * candidates + places + width * (size_t)beam->pass->most_steps * sizeof(beam_link);
}

tile_outcome tb_tile_beam_pass(tile_pass *pass) {
  const tile_corners *corners = pass->start->corners;
  tb_task *task = corners->shapes.task;
  beam_search beam = {.pass = pass,
                      .position = pass->scratch,
                      .record_bytes = sizeof(beam_record) +
                                      (size_t)pass->start->key_words * sizeof(uint64_t) +
                                      (size_t)corners->vectors * sizeof(tile_vector),
                      .capacity = CANDIDATES_A_PLACE * pass->width + 2 * pass->brancher->most_children,
                      .best = -FLT_MAX,
                      .cutoff = -FLT_MAX};
  size_t bytes = lay_out(&beam, NULL);
  tb_run *run = task->run;
  char *block = tb_fits_share(run, bytes, tb_task_bytes(task)) ? tb_try_alloc(run, bytes, 1) : NULL;
  if (!block)
    return TILE_PASS_TOO_WIDE;
  lay_out(&beam, block);
  tile_outcome outcome = run_layers(&beam);
  tb_free(run, block);
  return outcome;
}
