/* Frontiers that wait for their turn, filed by their first open cell and split by hash into parts.
 *
 * A record is a key and then its count. Records are only appended, equal keys and all, so writing them never
 * misses the cache; a part is small enough to be merged within it. Each worker writes to its own set of
 * queues. */
#ifndef TB_ENGINES_COUNT_BUCKETS_H
#define TB_ENGINES_COUNT_BUCKETS_H

#include "engines/count/layers.h"
#include "runtime/table.h"

enum {
  TB_WORDS_AHEAD = 16,    /* too many queues are open at once for the CPU to fetch ahead by itself */
  TB_PART_RECORDS = 8192, /* a part of this size is merged within the second-level cache */
  TB_SHARED_RECORDS = TB_PART_RECORDS / 4, /* fewer are done before other threads could start */
};

typedef struct tb_page {
  struct tb_page *next;
  uint64_t words[];
} tb_page;

typedef struct tb_queue {
  tb_page *newest; /* the only one that may have room */
  uint64_t *cursor, *end;
  size_t page_count;
} tb_queue;

typedef struct tb_queue_set {
  _Alignas(64) tb_queue *queues; /* by rank within the ring, then by part */
  tb_page *spare;
  tb_page *slabs; /* the allocations that pages are cut from */
  uint64_t *uncut;
  size_t uncut_pages, slab_pages, slab_bytes;
} tb_queue_set;

typedef struct tb_buckets {
  tb_run *run;
  tb_layers *layers;  /* where frontiers are kept after their turn; or NULL */
  bool *lacks_memory; /* if not NULL, a lack of room for records sets it, and does not stop the run */
  int32_t key_words, limbs;
  int32_t ring; /* a power of two: ranks this far apart share their queues */
  int32_t part_bits;
  int32_t set_count;
  size_t page_words; /* a whole number of records */
  tb_queue_set *sets;
} tb_buckets;

/* No record may be filed more than `window` ranks ahead of the one being read. */
tb_buckets tb_buckets_new(tb_run *run, tb_layers *layers, int32_t key_words, int32_t window);
void tb_buckets_free(tb_buckets *buckets);
/* Files this key at rank 0, with the count 1. */
void tb_buckets_start(const tb_buckets *buckets, const uint64_t *key);
/* Makes more parts, if a bucket of so many records needs them. */
void tb_buckets_keep_parts_small(tb_buckets *buckets, size_t records);
/* Files every record anew, with more limbs or in more parts. */
void tb_buckets_refile(tb_buckets *buckets, int32_t limbs, int32_t part_bits);
/* The records in one part of a rank, over all sets. */
size_t tb_buckets_size(const tb_buckets *buckets, int32_t rank, int32_t part);
/* Those in all its parts. */
size_t tb_buckets_records(const tb_buckets *buckets, int32_t rank);
uint64_t tb_buckets_bytes(const tb_buckets *buckets);
/* Any thread. Says that records were lost at the memory limit. */
void tb_buckets_run_short(const tb_buckets *buckets);
/* Gives a queue an empty page. At the memory limit it runs short, and returns false. */
bool tb_queue_extend(const tb_buckets *buckets, tb_queue_set *set, tb_queue *queue);
/* Drops a queue's newest page, to be used again by `set`. */
void tb_queue_shorten(const tb_buckets *buckets, tb_queue_set *set, tb_queue *queue);

/* The hash is stirred once more, so that the keys of one part spread over all of an index. */
TB_KERNEL int32_t tb_part_among(int32_t part_bits, uint64_t hash) {
  return (int32_t)(hash * UINT64_C(0xd6e8feb86659fd93) >> 1 >> (63 - part_bits));
}

TB_KERNEL int32_t tb_part_of(const tb_buckets *buckets, uint64_t hash) {
  return tb_part_among(buckets->part_bits, hash);
}

TB_KERNEL tb_queue *tb_queue_at(const tb_buckets *buckets, const tb_queue_set *set, int32_t rank,
                                int32_t part) {
  return &set->queues[(rank & (buckets->ring - 1)) << buckets->part_bits | part];
}

/* Room for one more record, or NULL at the memory limit. */
TB_KERNEL uint64_t *tb_queue_push(const tb_buckets *buckets, tb_queue_set *set, tb_queue *queue,
                                  int32_t words) {
  if (__builtin_expect(queue->cursor == queue->end, 0)) {
    bool extended = tb_queue_extend(buckets, set, queue);
    if (!extended)
      return NULL;
  }
  uint64_t *record = queue->cursor;
  queue->cursor += words;
  __builtin_prefetch(record + TB_WORDS_AHEAD, 1);
  return record;
}

#endif
