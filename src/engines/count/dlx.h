#ifndef TB_ENGINES_COUNT_DLX_H
#define TB_ENGINES_COUNT_DLX_H

#include "cover/cover.h"

/* Counts the exact covers by listing them, in instalments. It reports the first, and the count. */
typedef struct tb_dlx tb_dlx;

tb_dlx *tb_dlx_new(const tb_cover *cover);
/* This one reports nothing, and hands each tiling to the receiver instead. */
tb_dlx *tb_dlx_lister(const tb_cover *cover, tb_moves_receiver *receiver, void *context);
void tb_dlx_free(tb_dlx *search);
/* Goes on for about so many steps, each an item scanned or an entry hidden, and sets `steps` to how many it
 * took. Returns true if the tree is done, or the run or the receiver has stopped it. */
bool tb_dlx_resume(tb_dlx *search, uint64_t *steps);

#endif
