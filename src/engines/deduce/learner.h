/* Search that learns a nogood from each conflict, and jumps back to where that first has a say. It starts
 * again now and then, and between two passes the presolve gets a turn.
 *
 * It is exact because every nogood follows from the cover, and the passes grow without end. */
#ifndef TB_ENGINES_DEDUCE_LEARNER_H
#define TB_ENGINES_DEDUCE_LEARNER_H

#include "engines/deduce/analysis.h"
#include "engines/deduce/choice.h"
#include "engines/deduce/presolve.h"
#include "runtime/luby.h"

extern const tb_engine tb_tile_learning_engine;

typedef struct tb_learner {
  tb_presolve presolve;
  int32_t wanted; /* an option that the tiling is to have, or TB_NO_OPTION */

  bool has_begun, has_presolved;
  tb_nogoods nogoods;
  tb_analysis analysis;
  tb_choice_maker maker;
  int64_t presolve_credit; /* in work. Each unit of search earns some. */
  tb_luby passes;
  int64_t conflicts_left; /* in this pass */
  int32_t most_nogoods;
} tb_learner;

typedef enum tb_finding {
  TB_NOTHING_YET,
  TB_FOUND_TILING, /* which the ledger holds */
  TB_WANTED_FAILS, /* it is now ruled out at level 0 */
  TB_NO_TILING,
  TB_NO_ROOM_TO_LEARN,
} tb_finding;

/* NULL unless tb_ledger_suits the task. */
tb_learner *tb_learner_new(tb_task *task);
void tb_learner_free(tb_learner *self);
tb_finding tb_learner_resume(tb_learner *self, uint64_t until);
/* Goes back to level 0 from a tiling. The next search stays as near to that as it can. */
void tb_learner_go_on(tb_learner *self);

#endif
