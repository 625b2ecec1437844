/* The tiling engines: see docs/engines-tile.md. Each reports a tiling and leaves the solver, so one that
 * finishes has shown that there is none. */
#ifndef TB_ENGINES_TILE_ENGINES_H
#define TB_ENGINES_TILE_ENGINES_H

#include "engines/engine.h"
#include "engines/tile/rectangles/rectangles.h"

extern const tb_engine tb_tile_first_fit_engine, tb_tile_largest_first_engine, tb_tile_beam_engine,
    tb_tile_backtracking_engine, tb_tile_half_turn_engine, tb_tile_guillotine_engine, tb_tile_repair_engine;

#endif
