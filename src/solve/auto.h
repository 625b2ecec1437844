/* `auto` for each problem, and the engines that it chooses among. */
#ifndef TB_SOLVE_AUTO_H
#define TB_SOLVE_AUTO_H

#include "engines/bitslice/engine.h"
#include "engines/count/dlx.h"
#include "engines/count/engines.h"
#include "engines/count/few/engine.h"
#include "engines/deduce/learner.h"
#include "engines/elimination/engine.h"
#include "engines/pack/engines.h"
#include "engines/tile/engines.h"

tb_solver tb_count_auto, tb_pack_auto, tb_frame_auto, tb_tile_auto;

/* The engines whose rows are in this folder. */
extern const tb_engine tb_count_determinant_engine, tb_stamp_learn_engine, tb_stamp_sweep_engine,
    tb_tile_bricks_engine, tb_tile_packing_engine;

#endif
