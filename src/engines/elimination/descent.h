/* From the root's row down to a set of options: at each join, to one of the pairs that made the row. */
#ifndef TB_ENGINES_ELIMINATION_DESCENT_H
#define TB_ENGINES_ELIMINATION_DESCENT_H

#include "engines/elimination/tables.h"

/* The tables must be full, with a row at the root. It writes the moves of a tiling, or of a best packing, and
 * returns how many they are. With `random` all tilings are equally likely, and without it each has one number
 * below their count. Either needs the counts kept, but for the number 0. */
int32_t tb_descend(tb_tree_tables *tables, uint64_t *random, uint64_t number, tb_move *moves);

#endif
