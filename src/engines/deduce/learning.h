/* Search that learns a nogood from each conflict, and jumps back to where that first has a say. It starts
 * again now and then, and between two passes the presolve gets a turn.
 *
 * It is exact because every nogood follows from the cover, and the passes grow without end. */
#ifndef TB_ENGINES_DEDUCE_LEARNING_H
#define TB_ENGINES_DEDUCE_LEARNING_H

#include "engines/engine.h"

extern const tb_engine tb_tile_learning_engine;

#endif
