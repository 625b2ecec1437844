#ifndef TB_ENGINES_COUNT_DLX_H
#define TB_ENGINES_COUNT_DLX_H

#include "engines/engine.h"

/* It alone branches on any item. */
extern const tb_engine tb_dlx_engine;

typedef struct tb_dlx tb_dlx;

/* Hands each tiling to the receiver. Without one, it reports the first, and the count. */
tb_dlx *tb_dlx_new(const tb_cover *cover, tb_moves_receiver *receiver, void *context);
void tb_dlx_free(tb_dlx *search);
/* As an engine's `resume`. It has also finished if the receiver stops it. */
tb_outcome tb_dlx_resume(tb_task *task, void *state, uint64_t until);

#endif
