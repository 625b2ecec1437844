/* A sweep by slots, which can pause. Like the frontier engine's on a grid, it files frontiers by their first
 * open cell, and merges the equal ones when that cell's turn comes. */
#ifndef TB_ENGINES_COUNT_SLOTS_SLOT_SWEEP_H
#define TB_ENGINES_COUNT_SLOTS_SLOT_SWEEP_H

#include "engines/count/engines.h"
#include "engines/count/slots/advance.h"
#include "engines/count/slots/key_array.h"

typedef struct tb_slot_sweep {
  const tb_slot_moves *moves;
  tb_buckets buckets;
  tb_key_array array;     /* while it has counts, it holds the frontiers in their place */
  tb_advancer *advancers; /* by thread */
  tb_watch watch;
  tb_rank_table table;
  bool is_counting;   /* otherwise it only finds out what can be reached, and books no nodes */
  int32_t last_rank;  /* it makes no moves from there */
  int32_t rank, part; /* that come next */
  size_t records;     /* that waited at the latest rank */
  size_t most_records;
  uint64_t filed;      /* moves so far that led to a frontier, new or not */
  uint64_t frontiers;  /* so far */
  uint64_t work;       /* so far, in units of about a nanosecond */
  uint64_t table_work; /* the part of that which does not grow with the frontiers */
  uint64_t top_limbs;  /* of the counts that were merged since they last got a limb, or-ed */
} tb_slot_sweep;

/* `layers` may be NULL. If `lacks_memory` is not, the lack of room for frontiers sets it, and spares the run.
 */
tb_slot_sweep tb_slot_sweep_new(const tb_slot_moves *moves, tb_layers *layers, bool *lacks_memory);
/* Crosses a rank, or some parts of a large one. At a limit it leaves the solver (by longjmp). */
void tb_slot_sweep_step(tb_slot_sweep *sweep);
void tb_slot_sweep_drop_layers(tb_slot_sweep *sweep);
/* It leaves the layers. */
void tb_slot_sweep_free(tb_slot_sweep *sweep);

static inline bool tb_slot_sweep_is_done(const tb_slot_sweep *sweep) {
  return sweep->rank > sweep->last_rank;
}

/* The records that wait at the ranks to come. */
uint64_t tb_slot_sweep_waiting(const tb_slot_sweep *sweep);
uint64_t tb_slot_sweep_bytes(const tb_slot_sweep *sweep);

/* Of a sweep that is done, and went past all the cells. Trimmed. */
tb_tilings tb_slot_sweep_total(const tb_slot_sweep *sweep);

#endif
