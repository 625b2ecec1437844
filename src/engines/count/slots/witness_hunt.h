/* A witness for a sweep by slots: from its own layers while those are few, or else from a beam, which is a
 * sweep that goes on from only some frontiers of each rank. */
#ifndef TB_ENGINES_COUNT_SLOTS_WITNESS_HUNT_H
#define TB_ENGINES_COUNT_SLOTS_WITNESS_HUNT_H

#include "engines/count/slots/slot_sweep.h"

/* It starts zeroed. */
typedef struct tb_witness_hunt {
  int32_t beams; /* so far */
  uint64_t work;
} tb_witness_hunt;

bool tb_lacks_witness(const tb_cover *cover);

/* A sweep completes no solution before its last cell, so a limit would leave it empty-handed. This sends a
 * beam ahead if a share of the sweep's work pays for it. Returns whether that has reported a witness. */
bool tb_hunt_ahead(tb_witness_hunt *hunt, const tb_slot_sweep *sweep);
/* Drops the sweep's layers once they are too many, or needless. */
void tb_limit_layers(tb_slot_sweep *sweep);
/* Reports one of the solutions that there are. `layers` are those of a whole sweep, or NULL. */
void tb_find_witness(tb_witness_hunt *hunt, const tb_slot_moves *moves, tb_layers *layers);

#endif
