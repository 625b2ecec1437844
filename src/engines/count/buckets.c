#include "engines/count/buckets.h"

#include "runtime/work.h"

#include <string.h>

enum {
  SMALL_PAGE_WORDS = 30, /* while there is one part, so that a small board touches little memory */
  PAGE_WORDS = 254,      /* longer pages are changed less often, but each queue leaves one half empty */
  MOST_QUEUES = 1 << 18, /* in one set; more would keep parts small for longer, but each holds a page */
  FIRST_SLAB_PAGES = 16,
  MOST_SLAB_BYTES = 4 << 20,
};

static size_t record_words(const tb_buckets *buckets) {
  return (size_t)buckets->key_words + (size_t)buckets->limbs;
}

static void make_sets(tb_buckets *buckets) {
  size_t wanted = buckets->part_bits > 0 ? PAGE_WORDS : SMALL_PAGE_WORDS, record = record_words(buckets);
  buckets->page_words = (wanted + record - 1) / record * record;
  buckets->set_count = buckets->part_bits > 0 ? buckets->run->threads : 1;
  buckets->sets =
      tb_alloc_over(buckets->run, buckets->layers, (size_t)buckets->set_count, sizeof(tb_queue_set));
  for (int32_t i = 0; i < buckets->set_count; i++)
    buckets->sets[i].queues = tb_alloc_over(buckets->run, buckets->layers,
                                            (size_t)buckets->ring << buckets->part_bits, sizeof(tb_queue));
}

tb_buckets tb_buckets_new(tb_run *run, tb_layers *layers, int32_t key_words, int32_t window) {
  tb_buckets buckets = {.run = run, .layers = layers, .key_words = key_words, .limbs = 1, .ring = 1};
  while (buckets.ring <= window)
    buckets.ring *= 2;
  make_sets(&buckets);
  return buckets;
}

void tb_buckets_free(tb_buckets *buckets) {
  for (int32_t i = 0; i < buckets->set_count; i++) {
    for (tb_page *slab = buckets->sets[i].slabs, *next; slab; slab = next) {
      next = slab->next;
      tb_free(buckets->run, slab);
    }
    tb_free(buckets->run, buckets->sets[i].queues);
  }
  tb_free(buckets->run, buckets->sets);
}

static tb_page *cut_page(const tb_buckets *buckets, tb_queue_set *set) {
  size_t words = buckets->page_words + 1; /* one for the link */
  if (set->uncut_pages == 0) {
    size_t pages = set->slab_pages ? set->slab_pages : FIRST_SLAB_PAGES;
    tb_page *slab = tb_try_alloc_over(buckets->run, buckets->layers, pages * words + 1, sizeof(uint64_t));
    if (!slab)
      return NULL;
    slab->next = set->slabs;
    set->slabs = slab;
    set->uncut = slab->words;
    set->uncut_pages = pages;
    set->slab_bytes += pages * words * sizeof(uint64_t);
    set->slab_pages = pages * words * sizeof(uint64_t) < MOST_SLAB_BYTES ? 2 * pages : pages;
  }
  tb_page *page = (tb_page *)set->uncut;
  set->uncut += words;
  set->uncut_pages--;
  return page;
}

bool tb_queue_extend(const tb_buckets *buckets, tb_queue_set *set, tb_queue *queue) {
  tb_page *page = set->spare;
  if (page)
    set->spare = page->next;
  else
    page = cut_page(buckets, set);
  if (!page) {
    tb_buckets_run_short(buckets);
    return false;
  }
  page->next = queue->newest;
  *queue = (tb_queue){.newest = page,
                      .cursor = page->words,
                      .end = page->words + buckets->page_words,
                      .page_count = queue->page_count + 1};
  return true;
}

void tb_queue_shorten(const tb_buckets *buckets, tb_queue_set *set, tb_queue *queue) {
  tb_page *page = queue->newest;
  uint64_t *end = page->next ? page->next->words + buckets->page_words : NULL;
  *queue = (tb_queue){.newest = page->next, .cursor = end, .end = end, .page_count = queue->page_count - 1};
  page->next = set->spare;
  set->spare = page;
}

size_t tb_buckets_size(const tb_buckets *buckets, int32_t rank, int32_t part) {
  size_t words = 0;
  for (int32_t i = 0; i < buckets->set_count; i++) {
    const tb_queue *queue = tb_queue_at(buckets, &buckets->sets[i], rank, part);
    if (queue->newest)
      words += queue->page_count * buckets->page_words - (size_t)(queue->end - queue->cursor);
  }
  return words > 0 ? words / record_words(buckets) : 0; /* most are empty, and a division is slow */
}

static bool refile_queue(const tb_buckets *old, tb_queue_set *old_set, tb_queue *queue,
                         const tb_buckets *fresh, int32_t rank) {
  size_t old_words = record_words(old), words = record_words(fresh);
  for (; queue->newest; tb_queue_shorten(old, old_set, queue)) {
    for (const uint64_t *record = queue->newest->words; record < queue->cursor; record += old_words) {
      int32_t part = tb_part_of(fresh, tb_key_hash(record, old->key_words));
      tb_queue_set *set = &fresh->sets[part % fresh->set_count];
      uint64_t *copy = tb_queue_push(fresh, set, tb_queue_at(fresh, set, rank, part), (int32_t)words);
      if (!copy)
        return false;
      for (size_t i = 0; i < words; i++)
        copy[i] = i < old_words ? record[i] : 0;
    }
    tb_checkpoint(old->run, TB_WORK_SCATTER * old->page_words);
  }
  return true;
}

void tb_buckets_refile(tb_buckets *buckets, int32_t limbs, int32_t part_bits) {
  tb_buckets old = *buckets;
  buckets->limbs = limbs;
  buckets->part_bits = part_bits;
  make_sets(buckets);
  bool fits = true;
  for (tb_queue_set *set = old.sets; set < old.sets + old.set_count; set++)
    for (int32_t i = 0; fits && i < old.ring << old.part_bits; i++)
      fits = refile_queue(&old, set, &set->queues[i], buckets, i >> old.part_bits);
  tb_buckets_free(&old);
}

size_t tb_buckets_records(const tb_buckets *buckets, int32_t rank) {
  size_t records = 0;
  for (int32_t part = 0; part < 1 << buckets->part_bits; part++)
    records += tb_buckets_size(buckets, rank, part);
  return records;
}

/* Splits by four, because each split copies every waiting record. */
void tb_buckets_keep_parts_small(tb_buckets *buckets, size_t records) {
  int32_t bits = buckets->part_bits;
  while (records >> bits > TB_PART_RECORDS && buckets->ring << (bits + 2) <= MOST_QUEUES)
    bits += 2;
  if (bits > buckets->part_bits)
    tb_buckets_refile(buckets, buckets->limbs, bits);
}

void tb_buckets_start(const tb_buckets *buckets, const uint64_t *key) {
  uint64_t *record = tb_queue_push(buckets, buckets->sets, buckets->sets->queues, buckets->key_words + 1);
  if (record) {
    memcpy(record, key, (size_t)buckets->key_words * sizeof *key);
    record[buckets->key_words] = 1;
  }
}

void tb_buckets_run_short(const tb_buckets *buckets) {
  if (buckets->lacks_memory)
    __atomic_store_n(buckets->lacks_memory, true, __ATOMIC_RELAXED);
  else
    tb_stop(buckets->run, TB_MEMORY_LIMIT);
}

uint64_t tb_buckets_bytes(const tb_buckets *buckets) {
  uint64_t bytes = 0;
  for (int32_t i = 0; i < buckets->set_count; i++)
    bytes += buckets->sets[i].slab_bytes;
  return bytes;
}
