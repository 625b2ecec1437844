#ifndef TB_SOLVE_ENGINE_STRATEGIES_H
#define TB_SOLVE_ENGINE_STRATEGIES_H

#include <tilebench/strategy.h>

/* The strategy that runs one engine alone. NULL past the last. */
const tb_strategy *tb_engine_strategy_at(size_t index);

#endif
