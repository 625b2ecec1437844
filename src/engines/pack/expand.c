/* The hot loop of a sweep, compiled once for each small width of mask. */
#include "engines/pack/losses.h"

enum { MOST_FIXED_WORDS = 8, STATES_A_POLL = 1 << 12, LARGEST_SLAB_BYTES = 1 << 21 };

/* Gives the worker more spare chunks, if there is the memory. */
static void add_slab(const pack_task *task, pack_worker *worker) {
  size_t bytes = sizeof(pack_chunk) + (size_t)task->chunk_states * (size_t)task->state_words * 8;
  if (worker->slab_chunks * bytes < LARGEST_SLAB_BYTES)
    worker->slab_chunks = TB_MAX(2 * worker->slab_chunks, 16);
  char *slab = tb_pack_try_block(&worker->slabs, worker->slab_chunks * bytes);
  if (!slab)
    return;
  for (size_t i = worker->slab_chunks; i-- > 0;) {
    pack_chunk *chunk = (pack_chunk *)(slab + i * bytes);
    chunk->next = worker->spare_chunks;
    worker->spare_chunks = chunk;
  }
}

pack_state *tb_pack_enqueue(const pack_task *task, pack_worker *worker, int32_t step, int32_t bucket) {
  pack_queue *queue = tb_pack_queue(task, worker, step, bucket);
  if (!queue->chunks || queue->chunks->count == task->chunk_states) {
    if (!worker->spare_chunks)
      add_slab(task, worker);
    if (!worker->spare_chunks) {
      worker->failed = true;
      return NULL;
    }
    pack_chunk *chunk = worker->spare_chunks;
    worker->spare_chunks = chunk->next;
    *chunk = (pack_chunk){.next = queue->chunks};
    queue->chunks = chunk;
    worker->last_step = TB_MAX(worker->last_step, step);
  }
  queue->count++;
  return tb_pack_state_at(task, queue->chunks, queue->chunks->count++);
}

/* Slides the mask on to the step of its first live placement, and returns that. All that enter are live. */
TB_KERNEL int32_t slide(const pack_sweep_order *order, int32_t first, uint64_t *live, int32_t words) {
  int32_t lowest = 64 * words;
  if (__builtin_expect(live[0] != 0, 1))
    lowest = tb_lowest_bit(live[0]);
  else
    for (int32_t w = words - 1; w > 0; w--)
      lowest = live[w] ? 64 * w + tb_lowest_bit(live[w]) : lowest;
  int32_t step = order->step_at[first + lowest];
  int32_t shift = order->steps[step].first - first;
  for (; shift >= 64; shift -= 64)
    for (int32_t w = 0; w < words; w++)
      live[w] = w + 1 < words ? live[w + 1] : UINT64_MAX;
  for (int32_t w = 0; w < words; w++) {
    uint64_t above = w + 1 < words ? live[w + 1] : UINT64_MAX;
    live[w] = tb_pack_shift_down(live[w], above, shift);
  }
  return step;
}

static const pack_counter *counter_of(const pack_sweep_order *order, int32_t rank) {
  int32_t cap = rank == PACK_NONE ? PACK_NONE : order->prices->sets->cap_of[order->placement_at[rank]];
  return cap == PACK_NONE ? NULL : &order->counters[cap];
}

static void count_copy(const pack_sweep_order *order, const pack_state *parent, pack_state *child) {
  const pack_counter *counter = counter_of(order, child->last.rank);
  for (int32_t w = order->words; w < order->words + order->counter_words; w++)
    child->key[w] = parent->key[w] - (counter && counter->word == w ? counter->one : 0);
}

/* States that are to be merged or compared agree away from their step, and so fall in the same bucket. */
TB_KERNEL int32_t bucket_of(const pack_task *task, int32_t step, const uint64_t *live, int32_t words) {
  const uint64_t *near = task->order->steps[step].near;
  uint64_t sum = 0;
  for (int32_t w = 0; w < words && step < task->order->step_count; w++)
    sum = 3 * sum + (live[w] & ~near[w]);
  uint32_t hash = tb_pack_finish(tb_hash_step(0, sum));
  return tb_pack_scale(hash, task->worker_count);
}

TB_KERNEL void add_child(const pack_task *task, pack_worker *worker, const pack_state *parent, pack_link last,
                         int32_t loss, int32_t gain, uint64_t *live, int32_t words) {
  const pack_sweep_order *order = task->order;
  int32_t step = slide(order, order->steps[task->step].first, live, words);
  int32_t bucket = task->worker_count == 1 ? 0 : bucket_of(task, step, live, words);
  pack_queue *queue = tb_pack_queue(task, worker, step, bucket);
  pack_state *child;
  if (__builtin_expect(queue->chunks && queue->chunks->count < task->chunk_states, 1)) {
    queue->count++;
    child = tb_pack_state_at(task, queue->chunks, queue->chunks->count++);
  } else {
    child = tb_pack_enqueue(task, worker, step, bucket);
    if (!child)
      return;
  }
  queue->least_loss = TB_MIN(queue->least_loss, loss);
  for (int32_t w = 0; w < words; w++)
    child->key[w] = live[w];
  child->loss = loss;
  child->gain = parent->gain + gain;
  child->last = last;
  if (order->counter_words > 0)
    count_copy(order, parent, child);
}

/* Tries each live placement of the step, and then none. */
TB_KERNEL void branch(const pack_task *task, pack_worker *worker, const pack_loss_cache *cache,
                      const pack_state *parent, int32_t link, int32_t words) {
  const pack_sweep_order *order = task->order;
  const pack_step *step = &order->steps[task->step];
  uint64_t fixed[MOST_FIXED_WORDS];
  uint64_t *live = words <= MOST_FIXED_WORDS ? fixed : worker->scratch;
  const int32_t *losses = tb_pack_losses(cache, parent->key, live, words);
  int32_t allowed = tb_pack_allowed_loss(task, task->step + 1);
  for (uint64_t choices = parent->key[0] & step->decided;; choices &= choices - 1) {
    int32_t rank = choices ? step->first + tb_lowest_bit(choices) : PACK_NONE;
    int32_t loss = parent->loss + *losses++;
    const pack_counter *counter = order->counter_words > 0 ? counter_of(order, rank) : NULL;
    if (counter && !(parent->key[counter->word] & counter->mask))
      continue;
    if (loss <= allowed) {
      tb_pack_rule_out(cache, parent->key, rank, live, words);
      int32_t gain = choices ? order->gains[rank] : 0;
      add_child(task, worker, parent, (pack_link){link, rank}, loss, gain, live, words);
    } else {
      worker->least_withheld = TB_MIN(worker->least_withheld, loss);
      worker->prunes++;
    }
    if (!choices)
      return;
  }
}

TB_KERNEL void expand_all(const pack_task *shared, pack_worker *worker, int32_t shard, int32_t words) {
  const pack_task task = *shared;
  const pack_loss_cache cache = tb_pack_loss_cache(&task, worker, words);
  int32_t first_link = task.first_link + shard * task.beam, links_used = 0;
  for (int32_t i = 0; i < worker->kept && !worker->failed; i++) {
    const pack_state *parent = worker->entries[i].state;
    bool placed = task.links && parent->last.rank != PACK_NONE;
    if (task.links)
      task.links[first_link + links_used] = parent->last;
    branch(&task, worker, &cache, parent, placed ? first_link + links_used : parent->last.parent, words);
    links_used += placed;
    if (i % STATES_A_POLL == STATES_A_POLL - 1 && !tb_keep_going(worker->run))
      worker->failed = true;
  }
  worker->links_used = links_used;
}

TB_KERNEL void expand_kernel(const pack_task *task, pack_worker *worker, int32_t shard) {
  int32_t words = task->order->words;
  if (words > MOST_FIXED_WORDS)
    expand_all(task, worker, shard, words);
  else if (words == 8)
    expand_all(task, worker, shard, 8);
  else if (words == 7)
    expand_all(task, worker, shard, 7);
  else if (words == 6)
    expand_all(task, worker, shard, 6);
  else if (words == 5)
    expand_all(task, worker, shard, 5);
  else if (words == 4)
    expand_all(task, worker, shard, 4);
  else if (words == 3)
    expand_all(task, worker, shard, 3);
  else if (words == 2)
    expand_all(task, worker, shard, 2);
  else
    expand_all(task, worker, shard, 1);
}
TB_DISPATCH_VOID(expand, (const pack_task *task, pack_worker *worker, int32_t shard), (task, worker, shard))

void tb_pack_expand(const pack_task *task, pack_worker *worker, int32_t shard) {
  expand(task, worker, shard);
}
