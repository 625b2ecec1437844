/* A priority queue of numbers below some count, whose priorities can change: a binary heap. */
#ifndef TB_RUNTIME_QUEUE_H
#define TB_RUNTIME_QUEUE_H

#include <tilebench/strategy.h>

typedef struct tb_queued {
  float priority;
  int32_t number;
} tb_queued;

typedef struct tb_priority_queue {
  tb_queued *heap; /* from 1 on. The first has the highest priority, and in a tie the lowest number. */
  int32_t *places; /* by number: in the heap, or 0 */
  int32_t length;
} tb_priority_queue;

tb_priority_queue tb_queue_new(tb_run *run, int32_t count);
void tb_queue_free(tb_run *run, tb_priority_queue *queue);

/* Adds the number, or moves it. */
void tb_queue_put(tb_priority_queue *queue, int32_t number, float priority);
/* It need not be there. */
void tb_queue_remove(tb_priority_queue *queue, int32_t number);

/* The queue must not be empty. */
static inline tb_queued tb_queue_first(const tb_priority_queue *queue) {
  return queue->heap[1];
}

/* 0 for a number that is not there. */
static inline float tb_queue_priority(const tb_priority_queue *queue, int32_t number) {
  return queue->heap[queue->places[number]].priority;
}

#endif
