#include "runtime/queue.h"

#include "runtime/heap.h"

tb_priority_queue tb_queue_new(tb_run *run, int32_t count) {
  tb_priority_queue queue = {.heap = TB_NEW(run, tb_queued, count + 1)};
  queue.places = TB_NEW(run, int32_t, count);
  return queue;
}

void tb_queue_free(tb_run *run, tb_priority_queue *queue) {
  TB_FREE_ALL(run, queue->heap, queue->places);
}

static bool goes_before(tb_queued a, tb_queued b) {
  return a.priority > b.priority || (a.priority == b.priority && a.number < b.number);
}

static void set(tb_priority_queue *queue, int32_t place, tb_queued entry) {
  queue->heap[place] = entry;
  queue->places[entry.number] = place;
}

/* Moves the hole at `place` up or down to where the entry belongs. */
static void settle(tb_priority_queue *queue, int32_t place, tb_queued entry) {
  for (; place > 1 && goes_before(entry, queue->heap[place / 2]); place /= 2)
    set(queue, place, queue->heap[place / 2]);
  for (int32_t child = 2 * place; child <= queue->length; place = child, child *= 2) {
    child += child < queue->length && goes_before(queue->heap[child + 1], queue->heap[child]);
    if (!goes_before(queue->heap[child], entry))
      break;
    set(queue, place, queue->heap[child]);
  }
  set(queue, place, entry);
}

void tb_queue_put(tb_priority_queue *queue, int32_t number, float priority) {
  int32_t place = queue->places[number] ? queue->places[number] : ++queue->length;
  settle(queue, place, (tb_queued){priority, number});
}

void tb_queue_remove(tb_priority_queue *queue, int32_t number) {
  int32_t place = queue->places[number];
  if (place == 0)
    return;
  queue->places[number] = 0;
  tb_queued last = queue->heap[queue->length--];
  if (place <= queue->length)
    settle(queue, place, last);
}
