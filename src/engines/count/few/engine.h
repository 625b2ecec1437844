/* `count-pieces`: a few pieces among gaps, counted piece by piece. Its cost is known in advance. */
#ifndef TB_ENGINES_COUNT_FEW_ENGINE_H
#define TB_ENGINES_COUNT_FEW_ENGINE_H

#include "engines/count/engines.h"

/* By regions, and the same by covers. Neither can pause. */
extern const tb_engine tb_count_pieces_engine, tb_count_pieces_of_cover_engine;

/* A guess at its work, or TB_ENDLESS if it would give up. */
uint64_t tb_count_pieces_work(const tb_cover *cover);

#endif
