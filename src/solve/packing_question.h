/* A task of `tile` as a question for `pack`: can the pieces cover so many cells? Gaps, or the copies of a
 * single cell, fill the rest. `pack` knows no least numbers of copies, so a no holds for the task, while a
 * packing may still be no tiling. */
#ifndef TB_SOLVE_PACKING_QUESTION_H
#define TB_SOLVE_PACKING_QUESTION_H

#include "engines/engine.h"

enum { TB_NO_FILLER = -1 };

/* The kind that fills the rest. */
int32_t tb_filler_of(const tb_task *task);

typedef struct packing_question {
  const tb_task *task;
  int32_t filler;
  int64_t least_cells, most_cells; /* that the other kinds cover in a tiling */
  tb_cover cover;                  /* of those kinds, with the same cells */
  tb_layout layout;
  int32_t *originals; /* by its stencil: that of the task's cover. NULL if they are the same. */
} packing_question;

void tb_pose_as_packing(packing_question *question, const tb_task *task);

/* Turns the moves of a packing into those of a tiling, if leaving some out and filling the rest will do.
 * There must be room for a move on each cell. */
bool tb_packing_to_tiling(const packing_question *question, tb_move *moves, int32_t *count);

#endif
