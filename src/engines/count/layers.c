#include "engines/count/layers.h"

#include "engines/count/buckets.h"
#include "runtime/numbers.h"

#include <string.h>

static void drop_layer(tb_run *run, tb_layer *layer) {
  for (int32_t part = 0; layer->parts && part < 1 << layer->part_bits; part++)
    tb_index_free(run, &layer->parts[part]);
  tb_free(run, layer->parts);
  *layer = (tb_layer){0};
}

void tb_layers_clear(tb_layers *layers) {
  for (int32_t rank = layers->first; rank < layers->end; rank++)
    drop_layer(layers->run, &layers->by_rank[rank]);
  layers->first = layers->end = 0;
}

tb_layers *tb_layers_up_to(tb_run *run, int32_t last_rank, int32_t key_words, bool has_counts) {
  tb_layers *layers = TB_NEW(run, tb_layers, 1);
  *layers = (tb_layers){.run = run,
                        .last_rank = last_rank,
                        .key_words = key_words,
                        .has_counts = has_counts,
                        .by_rank = TB_NEW(run, tb_layer, last_rank + 1),
                        .dropping = PTHREAD_MUTEX_INITIALIZER};
  return layers;
}

tb_layers *tb_layers_new(const tb_cell_order *order, int32_t key_words, bool has_counts) {
  tb_layers *layers = tb_layers_up_to(order->cover->run, order->cell_count, key_words, has_counts);
  layers->order = order;
  return layers;
}

void tb_layers_free(tb_layers *layers) {
  if (!layers)
    return;
  tb_run *run = layers->run;
  tb_layers_clear(layers);
  tb_free(run, layers->by_rank);
  tb_free(run, layers);
}

/* Any thread. False if there is none but the newest. */
static bool drop_oldest(tb_layers *layers) {
  pthread_mutex_lock(&layers->dropping);
  bool has_old = layers->first + 1 < layers->end;
  if (has_old)
    drop_layer(layers->run, &layers->by_rank[layers->first++]);
  pthread_mutex_unlock(&layers->dropping);
  return has_old;
}

void *tb_try_alloc_over(tb_run *run, tb_layers *layers, size_t count, size_t size) {
  void *block = tb_try_alloc(run, count, size);
  for (bool may_fit = layers != NULL; !block && may_fit;) {
    may_fit = drop_oldest(layers);
    block = tb_try_alloc(run, count, size); /* even if there was none: another thread may have made room */
  }
  return block;
}

void *tb_alloc_over(tb_run *run, tb_layers *layers, size_t count, size_t size) {
  void *block = tb_try_alloc_over(run, layers, count, size);
  return block ? block : tb_alloc(run, count, size);
}

bool tb_index_reset_over(tb_run *run, tb_layers *layers, tb_index *index, size_t room) {
  bool fits = tb_index_try_reset(run, index, room);
  for (bool may_fit = layers != NULL; !fits && may_fit;) {
    may_fit = drop_oldest(layers);
    fits = tb_index_try_reset(run, index, room);
  }
  return fits;
}

void tb_layers_open(tb_layers *layers, int32_t rank, size_t records, int32_t part_bits, int32_t limbs) {
  bool thins = layers->beam > 0 && records > layers->beam && rank < layers->last_rank;
  layers->was_thinned |= thins;
  layers->keep_below = thins ? UINT64_MAX / records * layers->beam : UINT64_MAX;
  layers->end = rank + 1;
  layers->most_limbs = TB_MAX(layers->most_limbs, limbs);
  layers->by_rank[rank] =
      (tb_layer){.parts = tb_alloc_over(layers->run, layers, (size_t)1 << part_bits, sizeof(tb_index)),
                 .part_bits = part_bits,
                 .limbs = layers->has_counts ? limbs : 0};
}

/* By a hash, so that every pass and any number of threads keep the same ones. */
static uint32_t thin(const tb_layers *layers, uint64_t *records, uint32_t count, size_t words) {
  uint32_t kept = 0;
  for (const uint64_t *record = records; record < records + count * words; record += words)
    if (tb_mix(tb_key_hash(record, layers->key_words) + (uint64_t)layers->end) < layers->keep_below)
      memmove(records + kept++ * words, record, words * sizeof *record);
  return kept;
}

static bool list_keys(tb_layers *layers, tb_index *part, const uint64_t *records, size_t count,
                      size_t words) {
  size_t key_bytes = (size_t)part->key_words * sizeof *records;
  part->records = tb_try_alloc_over(layers->run, layers, count, key_bytes);
  for (; part->records && part->count < count; part->count++)
    tb_copy_words(tb_index_record(part, part->count), records + part->count * words, part->key_words);
  return part->records != NULL;
}

static bool index_counts(tb_layers *layers, tb_index *part, const uint64_t *records, size_t count) {
  if (!tb_index_reset_over(layers->run, layers, part, count))
    return false;
  tb_index_add_all(part, records, count);
  return true;
}

uint32_t tb_layers_keep(tb_layers *layers, int32_t part, uint64_t *records, uint32_t count, int32_t words) {
  const tb_layer *layer = &layers->by_rank[layers->end - 1];
  if (layers->keep_below < UINT64_MAX)
    count = thin(layers, records, count, (size_t)words);
  tb_index *kept = &layer->parts[part];
  *kept = (tb_index){.key_words = layers->key_words, .value_words = layer->limbs};
  bool fits = layers->has_counts ? index_counts(layers, kept, records, count)
                                 : list_keys(layers, kept, records, count, (size_t)words);
  if (!fits)
    tb_stop(layers->run, TB_MEMORY_LIMIT);
  return fits ? count : 0;
}

const uint64_t *tb_layers_find(const tb_layers *layers, int32_t rank, const uint64_t *key) {
  const tb_layer *layer = &layers->by_rank[rank];
  if (!layer->parts)
    return NULL;
  const tb_index *part = &layer->parts[tb_part_among(layer->part_bits, tb_key_hash(key, layers->key_words))];
  if (layers->has_counts)
    return tb_index_find(part, key);
  for (size_t number = 0; number < part->count; number++)
    if (tb_same_words(tb_index_record(part, number), key, part->key_words))
      return tb_index_record(part, number) + part->key_words;
  return NULL;
}

size_t tb_layers_goals(const tb_layers *layers, const tb_key_moves *moves, uint64_t *keys, size_t stride) {
  const tb_cover *cover = layers->order->cover;
  const tb_layer *layer = &layers->by_rank[layers->order->cell_count];
  size_t count = 0;
  for (int32_t i = 0; layer->parts && i < 1 << layer->part_bits; i++) {
    const tb_index *part = &layer->parts[i];
    for (size_t number = 0; number < part->count; number++) {
      if (!tb_key_is_goal(moves, tb_index_record(part, number)))
        continue;
      if (keys)
        tb_copy_words(keys + count * stride, tb_index_record(part, number), part->key_words);
      count++;
    }
    tb_checkpoint(cover->run, part->count * (uint64_t)cover->kind_count);
  }
  return count;
}
