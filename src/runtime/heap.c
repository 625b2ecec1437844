/* The counted allocator of a run. It lists its blocks, so that a solver need free nothing. */
#include "runtime/heap.h"

#include "runtime/context.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <tilebench/machine.h>

enum {
  ALIGNMENT = 64,
  PAGE = 4096,
  SMALL_BLOCK = 2048, /* larger ones would soon use the slab up, and gain little beside their zeroing */
  HUGE_BLOCK = 4 << 20,
  SURELY_FITS = 4 << 20, /* runs that stay below this need not ask how much memory there is */
};

/* Lies just before the bytes that it describes. */
struct tb_allocation {
  tb_allocation *previous, *next;
  void *base; /* for free(); NULL in the slab, whose blocks are not listed */
  uint64_t bytes;
};

static uint64_t heap_limit(tb_heap *heap) {
  if (heap->limit == 0)
    heap->limit = tb_machine_memory() / 4 * 3;
  return heap->limit;
}

/* A small case takes little longer than its calls of calloc would. What is freed here is not used again. */
static tb_allocation *cut_from_slab(tb_heap *heap, uint64_t bytes) {
  size_t taken = (bytes + sizeof(tb_allocation) + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  if (bytes > SMALL_BLOCK || taken > heap->slab_left)
    return NULL;
  heap->slab_left -= taken;
  char *start = memset(heap->slab + heap->slab_left + ALIGNMENT, 0, bytes);
  tb_allocation *block = (tb_allocation *)start - 1;
  *block = (tb_allocation){.bytes = bytes};
  return block;
}

static tb_allocation *new_block(tb_heap *heap, uint64_t bytes) {
  tb_allocation *small = cut_from_slab(heap, bytes);
  if (small)
    return small;
  char *base = calloc(1, bytes + sizeof(tb_allocation) + ALIGNMENT);
  if (!base)
    return NULL;
  char *start = base + sizeof(tb_allocation);
  start += -(uintptr_t)start % ALIGNMENT;
#ifdef MADV_HUGEPAGE
  if (bytes >= HUGE_BLOCK) /* large tables are bound by TLB misses and page faults */
    madvise(start + -(uintptr_t)start % PAGE, bytes - PAGE, MADV_HUGEPAGE);
#endif
  tb_allocation *block = (tb_allocation *)start - 1;
  *block = (tb_allocation){.next = heap->blocks, .base = base, .bytes = bytes};
  if (heap->blocks)
    heap->blocks->previous = block;
  heap->blocks = block;
  return block;
}

static bool has_room(tb_heap *heap, uint64_t bytes) {
  uint64_t wanted = heap->live + bytes;
  return (heap->limit == 0 && wanted < SURELY_FITS) || wanted <= heap_limit(heap);
}

bool tb_would_fit(tb_run *run, uint64_t bytes) {
  tb_heap *heap = &tb_context_of(run)->heap;
  pthread_mutex_lock(&heap->lock);
  bool fits = has_room(heap, bytes);
  heap->has_denied |= !fits;
  pthread_mutex_unlock(&heap->lock);
  return fits;
}

bool tb_fits_share(tb_run *run, uint64_t bytes, uint64_t share) {
  tb_heap *heap = &tb_context_of(run)->heap;
  pthread_mutex_lock(&heap->lock);
  heap->has_denied |= bytes > share;
  pthread_mutex_unlock(&heap->lock);
  return bytes <= share;
}

void tb_give_up(tb_run *run, const char *reason) {
  if (tb_context_of(run)->heap.has_denied)
    tb_stop(run, TB_MEMORY_LIMIT);
  else
    tb_refuse(run, reason);
}

void *tb_try_alloc(tb_run *run, size_t count, size_t size) {
  tb_heap *heap = &tb_context_of(run)->heap;
  size_t bytes;
  if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2)
    return NULL;
  pthread_mutex_lock(&heap->lock);
  tb_allocation *block = has_room(heap, bytes) ? new_block(heap, bytes) : NULL;
  if (block) {
    heap->live += bytes;
    heap->peak = heap->live > heap->peak ? heap->live : heap->peak;
  }
  heap->has_denied |= !block;
  pthread_mutex_unlock(&heap->lock);
  return block ? block + 1 : NULL;
}

void *tb_alloc(tb_run *run, size_t count, size_t size) {
  void *bytes = tb_try_alloc(run, count, size);
  if (!bytes) {
    tb_stop(run, TB_MEMORY_LIMIT);
    tb_escape(run);
  }
  return bytes;
}

void tb_free(tb_run *run, void *bytes) {
  if (!bytes)
    return;
  tb_heap *heap = &tb_context_of(run)->heap;
  tb_allocation *block = (tb_allocation *)bytes - 1;
  pthread_mutex_lock(&heap->lock);
  if (block->base)
    *(block->previous ? &block->previous->next : &heap->blocks) = block->next;
  if (block->next)
    block->next->previous = block->previous;
  heap->live -= block->bytes;
  pthread_mutex_unlock(&heap->lock);
  free(block->base);
}

void tb_free_all(tb_run *run, void *const *blocks, size_t count) {
  for (size_t i = 0; i < count; i++)
    tb_free(run, blocks[i]);
}

void tb_touch(tb_run *run, void *block, size_t bytes) {
  volatile char *start = block;
  for (size_t at = 0; at < bytes; at += PAGE) {
    start[at] = 0;
    tb_checkpoint(run, PAGE);
  }
}

uint64_t tb_memory_left(tb_run *run) {
  tb_heap *heap = &tb_context_of(run)->heap;
  pthread_mutex_lock(&heap->lock);
  uint64_t limit = heap_limit(heap), left = limit > heap->live ? limit - heap->live : 0;
  pthread_mutex_unlock(&heap->lock);
  return left;
}

void tb_heap_open(tb_heap *heap, uint64_t limit, tb_slab *slab) {
  *heap = (tb_heap){.lock = PTHREAD_MUTEX_INITIALIZER, .limit = limit, .slab = slab->bytes};
#ifndef __SANITIZE_ADDRESS__ /* which sees an overrun only of a block from calloc */
  heap->slab_left = sizeof slab->bytes - ALIGNMENT;
#endif
}

void tb_heap_release(tb_heap *heap) {
  while (heap->blocks) {
    void *base = heap->blocks->base;
    heap->blocks = heap->blocks->next;
    free(base);
  }
  pthread_mutex_destroy(&heap->lock);
}
