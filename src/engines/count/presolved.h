/* Sweeps lose on two kinds of cover: where most options are in no tiling, and where the cells hang together
 * like a tree. This looks for both, and if it finds either, counts what the presolve has left. */
#ifndef TB_ENGINES_COUNT_PRESOLVED_H
#define TB_ENGINES_COUNT_PRESOLVED_H

#include "engines/count/engines.h"

/* By covers, and without a name. It gives up once there is little to gain. */
extern const tb_engine tb_count_presolved_engine;

/* False where a sweep is as good as it gets, or is soon through. */
bool tb_is_worth_presolving(const tb_cover *cover);

/* For use before a sweep that cannot pause. The wider that would be, the longer this tries. If it returns
 * true, it has counted as a tb_cover_counter does. */
bool tb_try_presolved(const tb_cover *cover, int32_t class_size, tb_tilings *tilings);

typedef struct tb_presolved_tilings tb_presolved_tilings;

/* The same, but it reports nothing, and keeps what it takes to find each tiling. NULL if it fails. */
tb_presolved_tilings *tb_number_presolved(const tb_cover *cover, tb_tilings *total);
/* Writes a uniformly random tiling, or without `random` the one with this number, and returns its length. */
int32_t tb_presolved_tiling(tb_presolved_tilings *self, uint64_t *random, uint64_t number, tb_move *moves);

#endif
