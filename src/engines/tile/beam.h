/* One pass of a beam search: layer by layer, it keeps the positions of the best scores. */
#ifndef TB_ENGINES_TILE_BEAM_H
#define TB_ENGINES_TILE_BEAM_H

#include "engines/tile/branching.h"

typedef struct tile_pass {
  tile_brancher brancher;
  tile_position start;
  tile_position scratch;
  /* These three are set before each pass. */
  int32_t width, most_steps;
  tile_step *steps; /* gets the way to the tiling, or else to the best position of the last layer */
  int32_t step_count;
} tile_pass;

typedef enum tile_outcome {
  TILE_PASS_TILED,
  TILE_PASS_SURVIVED,  /* all its steps */
  TILE_PASS_DIED,      /* but it had dropped positions */
  TILE_PASS_EXHAUSTED, /* no tiling goes through its start */
  TILE_PASS_TOO_WIDE,  /* for the memory */
} tile_outcome;

/* For any number of passes. It starts at the empty board. */
tile_pass tb_tile_pass(const tile_corners *corners);
tile_outcome tb_tile_beam_pass(tile_pass *pass);

#endif
