#include "engines/pack/worker.h"

#include "runtime/cpu.h"
#include <string.h>

enum {
  BINS = 64,
  EDGE_PARTS = 16, /* 1/N of the beam may be chosen blindly, to save a histogram */
  STATES_A_POLL = 1 << 14
};

static bool make_room(pack_worker *worker, size_t states) {
  if (states <= worker->entry_room)
    return true;
  tb_free(worker->run, worker->entries);
  tb_free(worker->run, worker->slots);
  size_t room = 64;
  while (room < states)
    room *= 2;
  worker->entries = tb_try_alloc(worker->run, room, sizeof *worker->entries);
  worker->slots = tb_try_alloc(worker->run, PACK_SLOT_WORDS_AN_ENTRY * room, sizeof *worker->slots);
  worker->entry_room = worker->entries && worker->slots ? room : 0;
  return worker->entry_room > 0;
}

/* Of states with one key, only the least loss matters. A slot holds a hash, and an entry's index plus 1.
 * The keys stay where they are: copying them into a tb_index makes a sweep 10 to 15% slower. */
TB_KERNEL void merge(const pack_task *task, pack_worker *worker, const pack_state *state, uint32_t hash,
                     uint32_t slot_mask) {
  int32_t key_words = task->order->words + task->order->counter_words;
  uint32_t slot = hash & slot_mask;
  for (; worker->slots[slot]; slot = (slot + 1) & slot_mask) {
    if (worker->slots[slot] >> 32 != hash)
      continue;
    pack_entry *twin = &worker->entries[(uint32_t)worker->slots[slot] - 1];
    if (!tb_same_words(twin->state->key, state->key, key_words))
      continue;
    if (state->loss < twin->loss)
      *twin = (pack_entry){.state = state, .loss = state->loss, .cost = state->loss};
    worker->merges++;
    return;
  }
  worker->entries[worker->kept++] = (pack_entry){.state = state, .loss = state->loss, .cost = state->loss};
  worker->slots[slot] = (uint64_t)hash << 32 | (uint32_t)worker->kept;
}

TB_KERNEL uint32_t hash_of(const pack_task *task, const pack_state *state) {
  return tb_pack_finish(tb_key_hash(state->key, task->order->words + task->order->counter_words));
}

/* Hashes first and merges after, so that the slots have time to reach the cache. */
TB_KERNEL void gather_chunk(const pack_task *task, pack_worker *worker, pack_chunk *chunk,
                            uint32_t slot_mask) {
  const pack_state *states[PACK_MOST_CHUNK_STATES];
  uint32_t hashes[PACK_MOST_CHUNK_STATES];
  int32_t count = 0, allowed = tb_pack_allowed_loss(task, task->step);
  for (int64_t i = 0; i < chunk->count; i++) {
    const pack_state *state = tb_pack_state_at(task, chunk, i);
    states[count] = state;
    if (state->loss > allowed)
      worker->least_withheld = TB_MIN(worker->least_withheld, state->loss);
    else
      count++;
  }
  for (int32_t i = 0; i < count; i++) {
    hashes[i] = hash_of(task, states[i]);
    __builtin_prefetch(&worker->slots[hashes[i] & slot_mask]);
  }
  for (int32_t i = 0; i < count; i++)
    merge(task, worker, states[i], hashes[i], slot_mask);
}

TB_KERNEL bool gather_queue(const pack_task *task, pack_worker *worker, const pack_queue *queue,
                            uint32_t slot_mask) {
  int64_t unpolled = 0;
  for (pack_chunk *chunk = queue->chunks; chunk; chunk = chunk->next) {
    gather_chunk(task, worker, chunk, slot_mask);
    unpolled += chunk->count;
    if (unpolled < STATES_A_POLL)
      continue;
    unpolled = 0;
    if (!tb_keep_going(worker->run))
      return false;
  }
  return true;
}

/* With fewer shards than workers, each takes several buckets. */
TB_KERNEL bool gather(const pack_task *task, pack_worker *worker, int32_t shard) {
  const pack_worker *end = task->workers + task->worker_count;
  size_t states = 0, slots = 4;
  for (const pack_worker *maker = task->workers; maker < end; maker++)
    for (int32_t bucket = shard; bucket < task->worker_count; bucket += task->shards)
      states += (size_t)tb_pack_queue(task, maker, task->step, bucket)->count;
  /* Even a lone state needs a slot in the cache of losses, which holds a mask. */
  bool has_room = make_room(worker, TB_MAX(states, (size_t)task->order->words));
  if (!has_room)
    return false;
  while (slots < 2 * states)
    slots *= 2;
  memset(worker->slots, 0, slots * sizeof *worker->slots);
  for (const pack_worker *maker = task->workers; maker < end; maker++)
    for (int32_t bucket = shard; bucket < task->worker_count; bucket += task->shards)
      if (!gather_queue(task, worker, tb_pack_queue(task, maker, task->step, bucket), (uint32_t)slots - 1))
        return false;
  return true;
}

TB_KERNEL void add_noise(const pack_task *task, pack_worker *worker) {
  for (int32_t i = 0; i < worker->kept; i++) {
    uint32_t chance = (hash_of(task, worker->entries[i].state) ^ task->salt) * 0x9e3779b1U;
    worker->entries[i].cost += tb_pack_scale(chance, task->noise);
  }
}

/* Narrows a range of costs, a histogram at a time, until it is clear enough where the beam ends. All below
 * `*low` stay, and the number returned of those from there to `*high`. */
TB_KERNEL int32_t find_edge(const pack_worker *worker, int32_t beam, int32_t *low, int32_t *high) {
  for (int32_t room = beam;;) {
    uint32_t range = (uint32_t)(*high - *low), shift = 0;
    while (range >> shift >= BINS)
      shift++;
    int32_t counts[BINS + 1] = {0}, bin = 0;
    for (int32_t i = 0; i < worker->kept; i++) {
      uint32_t above = (uint32_t)worker->entries[i].cost - (uint32_t)*low;
      counts[above <= range ? above >> shift : BINS]++;
    }
    while (counts[bin] < room)
      room -= counts[bin++];
    *low += bin << shift;
    *high = TB_MIN(*high, *low + (1 << shift) - 1);
    if (shift == 0 || counts[bin] <= 1 + beam / EDGE_PARTS)
      return room;
  }
}

TB_KERNEL void trim(const pack_task *task, pack_worker *worker) {
  int32_t low = INT32_MAX, high = INT32_MIN, kept = 0, least_dropped = INT32_MAX;
  for (int32_t i = 0; i < worker->kept; i++) {
    low = TB_MIN(low, worker->entries[i].cost);
    high = TB_MAX(high, worker->entries[i].cost);
  }
  int32_t room = find_edge(worker, task->beam, &low, &high);
  for (int32_t i = 0; i < worker->kept; i++) {
    pack_entry entry = worker->entries[i];
    bool at_edge = (entry.cost >= low) & (entry.cost <= high) & (room > 0);
    bool stays = (entry.cost < low) | at_edge;
    room -= at_edge;
    worker->entries[kept] = entry;
    kept += stays;
    int32_t dropped_loss = entry.loss | (-(int32_t)stays & INT32_MAX); /* without a branch */
    least_dropped = TB_MIN(least_dropped, dropped_loss);
  }
  worker->kept = kept;
  worker->least_dropped = least_dropped;
}

TB_KERNEL void choose_kernel(const pack_task *task, pack_worker *worker, int32_t shard) {
  worker->failed = !gather(task, worker, shard);
  if (!worker->failed && task->dominance)
    tb_pack_drop_dominated(task, worker);
  if (worker->failed || worker->kept <= task->beam)
    return;
  if (task->noise > 0)
    add_noise(task, worker);
  trim(task, worker);
}
TB_DISPATCH_VOID(choose, (const pack_task *task, pack_worker *worker, int32_t shard), (task, worker, shard))

void tb_pack_select(const pack_task *task, pack_worker *worker, int32_t shard) {
  worker->kept = worker->links_used = 0;
  worker->compared = worker->dominated = 0;
  worker->least_dropped = worker->least_withheld = INT32_MAX;
  choose(task, worker, shard);
}
