/* Algorithm X on hundreds of nodes at once, one in each bit of a vector. See docs/engines-bitslice.md. */
#ifndef TB_ENGINES_BITSLICE_ENGINE_H
#define TB_ENGINES_BITSLICE_ENGINE_H

#include "engines/engine.h"

extern const tb_engine tb_bitslice_engine;

#endif
