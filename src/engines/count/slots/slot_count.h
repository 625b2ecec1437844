/* Counting a whole cover by a sweep that improves its own plan. */
#ifndef TB_ENGINES_COUNT_SLOTS_SLOT_COUNT_H
#define TB_ENGINES_COUNT_SLOTS_SLOT_COUNT_H

#include "engines/count/slots/slot_moves.h"
#include "engines/engine.h"

typedef struct tb_slot_count tb_slot_count;

/* For a sample: a state for tb_count_slots_engine that pins nothing, reports nothing, and does not give way
 * for lack of memory. */
tb_slot_count *tb_slot_count_for_numbers(const tb_cover *cover);
/* Those that it has finished with. They last until its end. */
const tb_slot_moves *tb_slot_count_moves(const tb_slot_count *count);

#endif
