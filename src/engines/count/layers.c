#include "engines/count/layers.h"

#include "engines/count/buckets.h"
#include "runtime/numbers.h"

#include <string.h>

static void drop_layer(tb_run *run, tb_layer *layer) {
  for (int32_t part = 0; layer->parts && part < 1 << layer->part_bits; part++)
    tb_free(run, layer->parts[part].slots);
  tb_free(run, layer->parts);
  *layer = (tb_layer){0};
}

void tb_layers_clear(tb_layers *layers) {
  for (int32_t rank = layers->first; rank < layers->end; rank++)
    drop_layer(layers->order->cover->run, &layers->by_rank[rank]);
  layers->first = layers->end = 0;
}

tb_layers *tb_layers_new(const tb_cell_order *order, int32_t key_words, bool has_counts) {
  tb_run *run = order->cover->run;
  tb_layers *layers = TB_NEW(run, tb_layers, 1);
  *layers = (tb_layers){.order = order,
                        .key_words = key_words,
                        .has_counts = has_counts,
                        .by_rank = TB_NEW(run, tb_layer, order->cell_count + 1),
                        .dropping = PTHREAD_MUTEX_INITIALIZER};
  return layers;
}

void tb_layers_free(tb_layers *layers) {
  if (!layers)
    return;
  tb_run *run = layers->order->cover->run;
  tb_layers_clear(layers);
  tb_free(run, layers->by_rank);
  tb_free(run, layers);
}

bool tb_layers_drop_oldest(tb_layers *layers) {
  if (!layers)
    return false;
  pthread_mutex_lock(&layers->dropping);
  bool has_old = layers->first + 1 < layers->end;
  if (has_old)
    drop_layer(layers->order->cover->run, &layers->by_rank[layers->first++]);
  pthread_mutex_unlock(&layers->dropping);
  return has_old;
}

void *tb_try_alloc_over(tb_run *run, tb_layers *layers, size_t count, size_t size) {
  void *block = tb_try_alloc(run, count, size);
  for (bool may_fit = layers != NULL; !block && may_fit;) {
    may_fit = tb_layers_drop_oldest(layers);
    block = tb_try_alloc(run, count, size); /* even if there was none: another thread may have made room */
  }
  return block;
}

void *tb_alloc_over(tb_run *run, tb_layers *layers, size_t count, size_t size) {
  void *block = tb_try_alloc_over(run, layers, count, size);
  return block ? block : tb_alloc(run, count, size);
}

void tb_layers_open(tb_layers *layers, int32_t rank, size_t records, int32_t part_bits, int32_t limbs) {
  bool thins = layers->beam > 0 && records > layers->beam && rank < layers->order->cell_count;
  layers->was_thinned |= thins;
  layers->keep_below = thins ? UINT64_MAX / records * layers->beam : UINT64_MAX;
  layers->end = rank + 1;
  layers->by_rank[rank] = (tb_layer){.parts = tb_alloc_over(layers->order->cover->run, layers,
                                                            (size_t)1 << part_bits, sizeof(tb_layer_part)),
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

static bool holds(const uint64_t *slot, const uint64_t *key, int32_t key_words) {
  bool same = slot[0] == (key[0] | 1);
  for (int32_t i = 1; same && i < key_words; i++)
    same = slot[i] == key[i];
  return same;
}

/* The slot that holds the key, or the empty one that would. */
static uint64_t *slot_for(const tb_layers *layers, const tb_layer *layer, tb_layer_part part,
                          const uint64_t *key) {
  size_t words = (size_t)layers->key_words + (size_t)layer->limbs;
  uint64_t hash = layers->has_counts ? tb_mix(tb_key_hash(key, layers->key_words)) : 0;
  uint64_t *slot = part.slots + (size_t)((unsigned __int128)hash * part.slot_count >> 64) * words;
  while (slot[0] && !holds(slot, key, layers->key_words)) {
    slot += words;
    if (slot == part.slots + part.slot_count * words)
      slot = part.slots;
  }
  return slot;
}

uint32_t tb_layers_keep(tb_layers *layers, int32_t part, uint64_t *records, uint32_t count, int32_t words) {
  enum { RECORDS_A_SPARE_SLOT = 3 }; /* fewer make a search shorter, and the layers larger */
  tb_run *run = layers->order->cover->run;
  const tb_layer *layer = &layers->by_rank[layers->end - 1];
  if (layers->keep_below < UINT64_MAX)
    count = thin(layers, records, count, (size_t)words);
  size_t slot_words = (size_t)layers->key_words + (size_t)layer->limbs;
  tb_layer_part kept = {.slot_count = (size_t)count + 1};
  kept.slot_count += layers->has_counts ? count / RECORDS_A_SPARE_SLOT : 0;
  kept.slots = tb_try_alloc_over(run, layers, kept.slot_count, slot_words * sizeof(uint64_t));
  if (!kept.slots) {
    tb_stop(run, TB_MEMORY_LIMIT);
    return 0;
  }
  for (uint32_t i = 0; i < count; i++, records += words) {
    uint64_t *slot =
        layers->has_counts ? slot_for(layers, layer, kept, records) : kept.slots + i * slot_words;
    slot[0] = records[0] | 1;
    if (slot_words > 1)
      memcpy(slot + 1, records + 1, (slot_words - 1) * sizeof *slot);
  }
  layer->parts[part] = kept;
  return count;
}

const uint64_t *tb_layers_find(const tb_layers *layers, int32_t rank, const uint64_t *key) {
  const tb_layer *layer = &layers->by_rank[rank];
  if (!layer->parts)
    return NULL;
  tb_layer_part part = layer->parts[tb_part_among(layer->part_bits, tb_key_hash(key, layers->key_words))];
  if (!part.slots)
    return NULL;
  const uint64_t *slot = slot_for(layers, layer, part, key);
  return slot[0] ? slot + layers->key_words : NULL;
}

size_t tb_layers_goals(const tb_layers *layers, const tb_key_moves *moves, uint64_t *keys, size_t stride) {
  const tb_layer *layer = &layers->by_rank[layers->order->cell_count];
  size_t words = (size_t)layers->key_words + (size_t)layer->limbs, count = 0;
  for (int32_t i = 0; layer->parts && i < 1 << layer->part_bits; i++) {
    tb_layer_part part = layer->parts[i];
    for (size_t slot = 0; slot < part.slot_count; slot++) {
      const uint64_t *key = part.slots + slot * words;
      if (!key[0] || !tb_key_is_goal(moves, key))
        continue;
      if (keys) {
        tb_copy_words(keys + count * stride, key, layers->key_words);
        keys[count * stride] ^= 1;
      }
      count++;
    }
    tb_checkpoint(layers->order->cover->run, part.slot_count * (uint64_t)layers->order->cover->kind_count);
  }
  return count;
}
