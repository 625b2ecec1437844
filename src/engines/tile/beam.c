/* A child is only a candidate until its turn comes. Most are never laid, and those that turn out dead or
 * repeated take no place in the beam. */
#include "engines/tile/beam.h"

#include "runtime/heap.h"
#include "runtime/table.h"

#include <float.h>
#include <string.h>

enum {
  CANDIDATES_A_PLACE = 12, /* in the beam: beyond that, the worse half is dropped */
  MOST_WIDTH = 1 << 24,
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

enum { TOTALS_WORDS = sizeof(tile_totals) / sizeof(uint64_t) };

typedef struct {
  tile_pass *pass;
  tile_position *position;
  tb_index parents, layer; /* of positions: each key is followed by the totals and the available options */
  beam_candidate *waiting, *sorted; /* for the next layer, and for this one */
  beam_candidate *spare;
  int32_t waiting_count, capacity;
  float best, cutoff; /* priorities of those waiting */
  beam_link *links;   /* by layer, and then by place */
  bool has_dropped;
} beam_search;

static size_t record_words(const beam_search *beam) {
  return (size_t)beam->layer.key_words + (size_t)beam->layer.value_words;
}

/* The key must be there already. */
static void finish_record(const tile_position *position, uint64_t *record) {
  uint64_t *value = record + position->key_words;
  memcpy(value, &position->totals, sizeof(tile_totals));
  for (int32_t v = 0; v < position->corners->vectors; v++)
    memcpy(value + TOTALS_WORDS + v * TILE_VECTOR_WORDS, &position->available[v], sizeof(tile_vector));
}

/* Words that leave the band become what they are in every position with the new band. */
static void load(const beam_search *beam, const uint64_t *record) {
  tile_position *position = beam->position;
  const int32_t old_band = tb_tile_band(position), band = (int32_t)record[0];
  const int32_t band_words = position->band_words, counter_words = position->corners->shapes.counter_words;
  for (int32_t word = old_band; word < band; word++)
    position->open[word] = 0;
  for (int32_t word = band + band_words; word < old_band + band_words; word++)
    position->open[word] = beam->pass->start.open[word];
  const uint64_t *value = record + position->key_words;
  memcpy(&position->totals, value, sizeof(tile_totals));
  for (int32_t i = 0; i < band_words; i++)
    position->open[band + i] = record[1 + i];
  for (int32_t i = 0; i < counter_words; i++)
    position->counters[i] = record[1 + band_words + i];
  for (int32_t v = 0; v < position->corners->vectors; v++)
    memcpy(&position->available[v], value + TOTALS_WORDS + v * TILE_VECTOR_WORDS, sizeof(tile_vector));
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

/* Adds the position at hand to the layer, and its children to those waiting, unless it has none or is there
 * already. */
static bool expand(beam_search *beam, float score, int32_t recent) {
  const int32_t place = (int32_t)beam->layer.count;
  uint64_t *record = tb_index_record(&beam->layer, beam->layer.count);
  tb_tile_write_key(beam->position, record);
  uint32_t *slot = tb_index_probe(&beam->layer, record);
  if (*slot != TB_NO_NUMBER)
    return false;
  tile_brancher *brancher = &beam->pass->brancher;
  int32_t count = tb_tile_branch(brancher, beam->position, recent);
  if (count == 0)
    return false;
  if (beam->waiting_count + count > beam->capacity)
    drop_worse_half(beam);
  for (const tile_child *child = brancher->children; child < brancher->children + count; child++) {
    float priority = score + child->gain + child->outlook;
    beam->waiting[beam->waiting_count] =
        (beam_candidate){{child->step, place}, score + child->gain, priority};
    beam->waiting_count += priority > beam->cutoff;
    beam->best = TB_MAX(beam->best, priority);
  }
  finish_record(beam->position, record);
  tb_index_fill(&beam->layer, slot);
  return true;
}

/* Returns the number of candidates for it. */
static int32_t open_layer(beam_search *beam) {
  int32_t candidates = beam->waiting_count;
  sort_waiting(beam, beam->sorted);
  tb_index emptied = beam->parents;
  beam->parents = beam->layer;
  beam->layer = emptied;
  beam->waiting_count = 0;
  beam->best = beam->cutoff = -FLT_MAX;
  /* The index has held a full layer, so this takes no more memory. */
  tb_index_try_reset(beam->position->corners->shapes.task->run, &beam->layer,
                     (size_t)TB_MIN(2 * candidates + 1, beam->pass->width));
  return candidates;
}

/* Fills a layer, and its links. Returns true at a tiling, whose link is then the first. */
static bool fill_layer(beam_search *beam, beam_link *links) {
  tile_position *position = beam->position;
  const int32_t candidates = open_layer(beam);
  int32_t tried = 0;
  for (; tried < candidates && beam->layer.count < (size_t)beam->pass->width; tried++) {
    const beam_candidate *candidate = &beam->sorted[tried];
    load(beam, tb_index_record(&beam->parents, (size_t)candidate->link.parent));
    tb_tile_lay(position, candidate->link.step);
    if (position->twin_sum > 0 && !tb_tile_lay_twin(position, candidate->link.step))
      continue;
    if (tb_tile_is_done(position)) {
      links[0] = candidate->link;
      return true;
    }
    /* Scores count from the first of the layer, so that they stay small enough for a float. */
    if (expand(beam, candidate->score - beam->sorted->score, candidate->link.step.anchor))
      links[beam->layer.count - 1] = candidate->link;
    tb_task_spend(position->corners->shapes.task, WORK_A_POSITION + record_words(beam));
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
  tb_tile_copy_position(beam->position, &pass->start);
  expand(beam, 0, 0);
  for (int32_t layer = 0; layer < pass->most_steps; layer++) {
    if (fill_layer(beam, beam->links + (size_t)layer * (size_t)pass->width)) {
      trace_back(beam, layer + 1);
      return TILE_PASS_TILED;
    }
    if (beam->layer.count == 0) {
      trace_back(beam, layer);
      return beam->has_dropped ? TILE_PASS_DIED : TILE_PASS_EXHAUSTED;
    }
  }
  trace_back(beam, pass->most_steps);
  return TILE_PASS_SURVIVED;
}

/* The candidates and the links share a block. NULL if it, or a layer, would not fit. */
static void *reserve(beam_search *beam, tb_task *task) {
  const size_t width = (size_t)beam->pass->width;
  size_t block_bytes = 3 * (size_t)beam->capacity * sizeof(beam_candidate) +
                       width * (size_t)beam->pass->most_steps * sizeof(beam_link);
  size_t layer_bytes = width * (record_words(beam) + 1) * sizeof(uint64_t);
  if (!tb_fits_share(task->run, block_bytes + 2 * layer_bytes, tb_task_bytes(task)) ||
      !tb_index_try_reset(task->run, &beam->parents, width) ||
      !tb_index_try_reset(task->run, &beam->layer, width))
    return NULL;
  beam->waiting = tb_try_alloc(task->run, block_bytes, 1);
  if (!beam->waiting)
    return NULL;
  beam->sorted = beam->waiting + beam->capacity;
  beam->spare = beam->sorted + beam->capacity;
  beam->links = (beam_link *)(beam->spare + beam->capacity);
  return beam->waiting;
}

tile_pass tb_tile_pass(const tile_corners *corners) {
  return (tile_pass){.brancher = tb_tile_brancher(corners, TILE_TO_FIND),
                     .start = tb_tile_position(corners),
                     .scratch = tb_tile_position(corners)};
}

tile_outcome tb_tile_beam_pass(tile_pass *pass) {
  pass->step_count = 0;
  if (tb_tile_is_done(&pass->start))
    return TILE_PASS_TILED;
  if (pass->width > MOST_WIDTH)
    return TILE_PASS_TOO_WIDE;
  const tile_corners *corners = pass->start.corners;
  tb_task *task = corners->shapes.task;
  tb_index empty = {.key_words = pass->start.key_words,
                    .value_words = TOTALS_WORDS + corners->vectors * TILE_VECTOR_WORDS};
  beam_search beam = {.pass = pass,
                      .position = &pass->scratch,
                      .parents = empty,
                      .layer = empty,
                      .capacity = CANDIDATES_A_PLACE * pass->width + 2 * pass->brancher.most_children,
                      .best = -FLT_MAX,
                      .cutoff = -FLT_MAX};
  void *block = reserve(&beam, task);
  tile_outcome outcome = block ? run_layers(&beam) : TILE_PASS_TOO_WIDE;
  tb_free(task->run, block);
  tb_index_free(task->run, &beam.parents);
  tb_index_free(task->run, &beam.layer);
  return outcome;
}
