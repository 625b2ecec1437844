/* Listing by `bitslice`. Neither threads nor limits sway the order of the tilings, or the work. */
#ifndef TB_ENGINES_BITSLICE_LIST_H
#define TB_ENGINES_BITSLICE_LIST_H

#include "engines/engine.h"

enum { TB_SLICED_LIST_BYTES = 32 << 20 }; /* for its tables, and as much again for its nodes */

/* A state for the engine below, which hands each tiling to the receiver, perhaps without its blanks. It sets
 * nothing up until its first turn, and has also finished if the receiver stops it. */
void *tb_sliced_list_new(const tb_cover *cover, tb_moves_receiver *receiver, void *context);

/* It gives up only on a cover that is too large, and leaves the solver (by longjmp) at any limit. */
extern const tb_engine tb_sliced_list_engine;

#endif
