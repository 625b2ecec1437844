/* From the end of a sweep by slots back to its start, which gives solutions.
 *
 * A forgotten field cannot be read off a later key, so moves are not undone. Each layer is searched instead,
 * for the frontiers that lead to where some walker stands. With counts, a walker's number then falls in the
 * share of one of them, as in unrank.h. */
#ifndef TB_ENGINES_COUNT_SLOTS_WAY_BACK_H
#define TB_ENGINES_COUNT_SLOTS_WAY_BACK_H

#include "engines/count/slots/slot_sweep.h"
#include "engines/count/unrank.h"

/* Empties the layers, and sweeps all the cells into them. Returns the total, which without counts is only 0
 * or not, and adds to `work`. */
tb_tilings tb_sweep_slot_layers(const tb_slot_moves *moves, tb_layers *layers, uint64_t *work);

/* Reports a solution. The layers are those of a sweep that found some. */
void tb_report_from_layers(const tb_slot_moves *moves, tb_layers *layers);

/* Hands over the solutions of the next `count` numbers, in that order. The layers have counts, and the moves
 * no weights. */
void tb_unrank_slots(const tb_slot_moves *moves, tb_layers *layers, uint64_t count, tb_number_source *next,
                     tb_moves_receiver *receiver, void *context);

#endif
