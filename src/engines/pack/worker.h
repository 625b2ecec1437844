/* One thread's part in a sweep: the states that it has made, and the one step that it is taking. */
#ifndef TB_ENGINES_PACK_WORKER_H
#define TB_ENGINES_PACK_WORKER_H

#include "engines/pack/sweep_order.h"
#include "runtime/table.h"

/* A placement of a partial packing, and the link before it. */
typedef struct pack_link {
  int32_t parent, rank;
} pack_link;

/* It waits at the step of its first live placement, which is one that is undecided and still fits. */
typedef struct pack_state {
  int32_t loss, gain;
  pack_link last; /* its rank is PACK_NONE if the last step placed nothing */
  uint64_t key[]; /* a mask of the live placements, and then the copies left */
} pack_state;

enum { PACK_MOST_CHUNK_STATES = 256, PACK_SLOT_WORDS_AN_ENTRY = 3 };

typedef struct pack_chunk {
  struct pack_chunk *next;
  int64_t count;
  uint64_t states[];
} pack_chunk;

typedef struct pack_queue {
  pack_chunk *chunks; /* the one being filled comes first */
  int32_t count;
  int32_t least_loss;
} pack_queue;

typedef struct pack_entry {
  const pack_state *state;
  int32_t loss, cost; /* the beam keeps those of least cost */
} pack_entry;

/* What the workers are to do at a step. */
typedef struct pack_task {
  const pack_sweep_order *order;
  struct pack_worker *workers;
  int32_t worker_count, shards; /* the states are split by hash into this many shards, one a worker */
  int32_t step, beam;           /* the beam is that of one shard */
  int32_t slack;                /* no packing of interest loses more */
  int32_t cutoff;               /* nor is any followed that must lose more than this */
  int32_t middle;               /* up to this step, as much loss again is taken to lie ahead; or -1 */
  int32_t noise; /* cost is loss plus up to this much, so that ties fall differently each time */
  uint32_t salt;
  bool dominance;
  int32_t state_words, chunk_states;
  pack_link *links;   /* NULL in a sweep that keeps no packings */
  int32_t first_link; /* each shard may write `beam` links from here on */
} pack_task;

typedef struct pack_worker {
  _Alignas(64) tb_run *run;
  pack_queue *queues; /* see tb_pack_queue */
  pack_chunk *spare_chunks;
  pack_arena slabs; /* of chunks */
  size_t slab_chunks;
  pack_entry *entries;
  uint64_t *slots; /* for merging, then for dominance, then for losses */
  size_t entry_room;
  uint64_t *scratch; /* room for a mask */
  int32_t last_step; /* no queue after it holds a state */
  /* The outcome of a step. */
  int32_t kept, links_used, compared, dominated;
  int32_t least_dropped, least_withheld; /* losses: of states cut by the beam, and by the cutoff */
  uint64_t prunes, merges;
  bool failed; /* for lack of memory or time */
} pack_worker;

/* Room for one more state in a queue, or NULL. */
pack_state *tb_pack_enqueue(const pack_task *task, pack_worker *worker, int32_t step, int32_t bucket);
/* Puts the best distinct states of a shard into `entries`. */
void tb_pack_select(const pack_task *task, pack_worker *worker, int32_t shard);
/* Part of that. */
void tb_pack_drop_dominated(const pack_task *task, pack_worker *worker);
/* Queues the successors of `entries`. */
void tb_pack_expand(const pack_task *task, pack_worker *worker, int32_t shard);

/* A worker deals the states that it makes for a step into one bucket for each worker, so that a shard need
 * not look at those of another. */
static inline pack_queue *tb_pack_queue(const pack_task *task, const pack_worker *worker, int32_t step,
                                        int32_t bucket) {
  return &worker->queues[step * task->worker_count + bucket];
}

/* The least total of a packing that the sweep is out for, given its loss before the step. */
static inline int32_t tb_pack_implied_loss(const pack_task *task, int32_t step, int32_t loss) {
  int32_t suffix_bound = task->order->steps[step].suffix_bound;
  return loss + (step <= task->middle ? TB_MAX(suffix_bound, loss) : suffix_bound);
}

/* The most loss before the step that implies no more than the cutoff. */
static inline int32_t tb_pack_allowed_loss(const pack_task *task, int32_t step) {
  int32_t allowed = task->cutoff - task->order->steps[step].suffix_bound;
  return step <= task->middle ? TB_MIN(allowed, task->cutoff / 2) : allowed;
}

static inline pack_state *tb_pack_state_at(const pack_task *task, pack_chunk *chunk, int64_t index) {
  return (pack_state *)(chunk->states + index * task->state_words);
}

/* A hash whose low bits are as good as its high ones, from the result of tb_hash_step. */
static inline uint32_t tb_pack_finish(uint64_t hash) {
  return (uint32_t)((hash ^ hash >> 32) * 0xd6e8feb86659fd93U >> 32);
}

/* Maps a hash evenly onto the numbers below `range`, without a division. */
static inline int32_t tb_pack_scale(uint32_t hash, int32_t range) {
  return (int32_t)((uint64_t)hash * (uint32_t)range >> 32);
}

/* A hash of the key without the placements near the step. */
static inline uint32_t tb_pack_far_hash(const pack_task *task, const pack_state *state) {
  const uint64_t *near = task->order->steps[task->step].near;
  uint64_t hash = 0;
  for (int32_t w = 0; w < task->order->words + task->order->counter_words; w++)
    hash = tb_hash_step(hash, state->key[w] & ~near[w]);
  return tb_pack_finish(hash);
}

#endif
