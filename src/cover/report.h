/* Reporting the path of a search as a witness. */
#ifndef TB_COVER_REPORT_H
#define TB_COVER_REPORT_H

#include "cover/cover.h"
#include "runtime/context.h"

/* What a step of the path laid; a negative stencil if it laid nothing. */
typedef tb_move tb_step_reader(const void *path, int32_t step);

/* As tb_report_moves, it reports a tiling or a packing, by the run's problem. Where one tiling answers the
 * question, it then leaves the solver (by longjmp), so that any search that lists tilings also decides. */
void tb_report_path(const tb_cover *cover, tb_step_reader *read, const void *path, int32_t steps);

/* For a search that lists tilings, and has just found one more. Returns their new number, and reports it each
 * time that it has doubled. */
static inline uint64_t tb_one_more_tiling(tb_run *run, uint64_t tilings) {
  const uint64_t count = tilings + 1;
  if ((count & tilings) == 0)
    tb_raise_count(run, &count, 1);
  return count;
}

#endif
