/* The ways to place a row of pieces without overlap, where copies of a kind are told apart. */
#ifndef TB_ENGINES_COUNT_FEW_LINEUP_H
#define TB_ENGINES_COUNT_FEW_LINEUP_H

#include "engines/count/few/bag.h"

enum { TB_LONGEST_LINEUP = 7 };

typedef struct tb_lineup {
  const tb_cover *cover;
  const tb_few_kind *pieces[TB_LONGEST_LINEUP]; /* those with the fewest placements first */
  int32_t count;
} tb_lineup;

typedef struct tb_lineup_cost {
  double work, bytes; /* both are guesses */
} tb_lineup_cost;

/* The order is that of the group below. */
tb_lineup_cost tb_cost_of_lineup(const tb_lineup *lineup, int32_t symmetries);

/* The group must keep the kinds, and the product of the pieces' placements be below 2^127. */
unsigned __int128 tb_count_lineup(const tb_lineup *lineup, const tb_group *group);

#endif
