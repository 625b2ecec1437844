/* What holds for every tiling and takes no search: forced moves, probing, and the areas of the parts that
 * those leave. See docs/engines-any-cover.md. */
#ifndef TB_ENGINES_DEDUCE_PRESOLVE_H
#define TB_ENGINES_DEDUCE_PRESOLVE_H

#include "cover/subcover.h"
#include "engines/deduce/probing.h"

/* It must not move. */
typedef struct tb_presolve {
  tb_ledger ledger;
  tb_prober prober;
  int32_t measured_length; /* of the ledger when the areas were last looked at */
  bool is_refuted;
} tb_presolve;

void tb_presolve_start(tb_presolve *presolve, tb_task *task);
void tb_presolve_end(tb_presolve *presolve);

/* The ledger must be at level 0. It has finished once it can rule out no more, or has refuted the cover. It
 * then tells the run where. */
tb_outcome tb_presolve_resume(tb_presolve *presolve, uint64_t until);
/* For a task that has turned out to have no tiling. It looks for the place, if that takes little time. */
void tb_explain_by_presolve(tb_task *task);
/* The options that it has not ruled out. They have the same tilings. */
tb_subcover *tb_presolved_cover(const tb_presolve *presolve);

#endif
