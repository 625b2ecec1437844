/* The terms of a score, which stands for the logarithm of the number of ways to finish a tiling. It is a
 * guess, and only ever orders a search: no weight can change an answer. Logarithms are to base 2. */
#ifndef TB_ENGINES_TILE_WEIGHTS_H
#define TB_ENGINES_TILE_WEIGHTS_H

#include "engines/tile/task.h"

typedef struct tile_weights {
  /* For a piece that is laid. To be rid of an awkward one is a gain. */
  float edge, vertex, notch, cell; /* for each that it has */
  float turns;                     /* for the logarithm of its number of shapes */
  float copies;                    /* for the logarithm of its copies left */
  float gap, gaps;                 /* for a gap, in place of all those; and for the logarithm of those left */
  float contact;                   /* for each of its edges that lies against something blocked */

  /* For a position. */
  float corner;    /* for each */
  float freedom;   /* for the logarithm of the share of all options that fit into each, */
  float branching; /* and for the logarithm of the number in the one that is filled next */
  float imbalance; /* for the square of the chessboard balance, over the variance of what can make it up */

  /* The corner to fill next has the least logarithm of its options, plus so much for each row and column. */
  float row, column;
} tile_weights;

typedef enum tile_purpose {
  TILE_TO_FIND,
  TILE_TO_REFUTE,
} tile_purpose;

tile_weights tb_tile_weights(const tb_task *task, tile_purpose purpose);

#endif
