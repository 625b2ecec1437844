/* The textbook walk as a companion of `dlx`. A node of that looks at every item, so on a huge cover whose
 * order suits it the walk is faster by far. */
#ifndef TB_ENGINES_COUNT_PLAIN_H
#define TB_ENGINES_COUNT_PLAIN_H

#include "engines/engine.h"

enum { TB_PLAIN_WEIGHT = 32 }; /* against 1 for `dlx`, which is the better on most covers */

extern const tb_engine tb_plain_engine;

/* As for `dlx`. */
void *tb_plain_new(const tb_cover *cover, tb_moves_receiver *receiver, void *context);
tb_outcome tb_plain_resume(tb_task *task, void *state, uint64_t until);

#endif
