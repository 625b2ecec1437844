/* The frontiers that a sweep has passed, kept for the way back. A layer is those of one rank.
 *
 * Layers live on spare memory: when the sweep or a new layer needs room, the oldest are dropped. */
#ifndef TB_ENGINES_COUNT_LAYERS_H
#define TB_ENGINES_COUNT_LAYERS_H

#include "engines/count/key_moves.h"
#include "runtime/table.h"

#include <pthread.h>

typedef struct tb_layer {
  /* Split as the bucket was; NULL if it was empty. Without counts only one tiling looks anything up, so these
   * are mere lists of records, with no slots. */
  tb_index *parts;
  int32_t part_bits, limbs;
} tb_layer;

typedef struct tb_layers {
  tb_run *run;
  const tb_cell_order *order; /* NULL for a sweep by slots */
  int32_t last_rank, key_words;
  bool has_counts; /* otherwise they only say what was reached */
  uint64_t beam;   /* if not 0, the sweep goes on from about this many records of a bucket at most */

  tb_layer *by_rank;   /* up to and including the last */
  int32_t first, end;  /* the ranks that are kept */
  int32_t most_limbs;  /* of any layer so far */
  bool was_thinned;    /* whether the beam has left any frontier out */
  uint64_t keep_below; /* of the newest layer, by hash */
  pthread_mutex_t dropping;
} tb_layers;

tb_layers *tb_layers_up_to(tb_run *run, int32_t last_rank, int32_t key_words, bool has_counts);
tb_layers *tb_layers_new(const tb_cell_order *order, int32_t key_words, bool has_counts);
/* Takes NULL too. */
void tb_layers_free(tb_layers *layers);

/* The frontier engine's sweep. It fills the layers anew with the ranks before `end`, or with the last of
 * them that fit, and books nodes only for counts. At a limit it leaves the solver (by longjmp). */
void tb_sweep_layers(tb_layers *layers, int32_t end);

/* As tb_try_alloc, on any thread, but it drops old layers rather than fail. `layers` may be NULL. */
void *tb_try_alloc_over(tb_run *run, tb_layers *layers, size_t count, size_t size);
/* The same for tb_alloc and tb_index_try_reset. */
void *tb_alloc_over(tb_run *run, tb_layers *layers, size_t count, size_t size);
bool tb_index_reset_over(tb_run *run, tb_layers *layers, tb_index *index, size_t room);

/* Begins the layer of a bucket that holds so many records. */
void tb_layers_open(tb_layers *layers, int32_t rank, size_t records, int32_t part_bits, int32_t limbs);
/* Any thread. Keeps the merged records of one part of the newest layer, each of `words` words. Those that the
 * beam leaves out are removed. Returns how many remain, or 0 if it stops the run. */
uint32_t tb_layers_keep(tb_layers *layers, int32_t part, uint64_t *records, uint32_t count, int32_t words);
/* The count of a frontier, in the layer's `limbs`; or NULL if the sweep did not reach it. */
const uint64_t *tb_layers_find(const tb_layers *layers, int32_t rank, const uint64_t *key);
/* The number of frontiers in the last layer that end tilings. Unless `keys` is NULL, it gets their keys, one
 * every `stride` words. */
size_t tb_layers_goals(const tb_layers *layers, const tb_key_moves *moves, uint64_t *keys, size_t stride);
void tb_layers_clear(tb_layers *layers);

#endif
