/* A door is an open cell that every path to some others passes. A connected piece that has cells on both
 * sides therefore lies on it. Cells go by their numbers as items. */
#ifndef TB_ENGINES_DEDUCE_DOORS_H
#define TB_ENGINES_DEDUCE_DOORS_H

#include "engines/deduce/ledger.h"

typedef struct tb_door {
  int32_t cell;
  tb_range behind; /* the numbers of the cells on one side */
} tb_door;

/* Both arrays are for tb_free. */
typedef struct tb_doors {
  tb_door *list;
  int32_t count;
  int32_t *numbers; /* by open cell: from 1, in the order of a depth-first search */
} tb_doors;

/* It finds none without a board, or if a piece is not connected. */
tb_doors tb_find_doors(const tb_ledger *ledger);

#endif
