/* If the size of every open option is a multiple of some number, so is the area of whatever they tile. */
#ifndef TB_ENGINES_DEDUCE_AREAS_H
#define TB_ENGINES_DEDUCE_AREAS_H

#include "engines/deduce/ledger.h"

/* For level 0, with all that is forced laid. It tests each part that the open options join, and rules out the
 * options that would cut a wrong area off at a door. If it refutes the cover, it tells the run where. */
bool tb_areas_allow(tb_ledger *ledger);

#endif
