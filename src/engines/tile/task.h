/* What the tiling engines share: the question, the answer, and a count of their work. */
#ifndef TB_ENGINES_TILE_TASK_H
#define TB_ENGINES_TILE_TASK_H

#include "cover/cover.h"

typedef enum tile_verdict {
  TILE_UNFINISHED, /* more work would get further */
  TILE_FOUND,
  TILE_NONE,
  TILE_GAVE_UP, /* this engine can get no further */
} tile_verdict;

typedef struct tile_copies {
  int32_t least, most;
} tile_copies;

/* Lay so many copies of each kind, and leave at most so many cells empty. */
typedef struct tile_task {
  const tb_cover *cover;
  tile_copies *copies; /* by kind; the cover's gap kind has none */
  int32_t gaps;
  bool is_unlimited;   /* no kind can run out or must be used, and there are no gaps */
  uint64_t most_bytes; /* that one engine may take */
  uint64_t salt;       /* if not 0, it leads the engines to another tiling */

  const struct tile_corners *corners; /* see tb_tile_corners */
  bool has_tried_corners;

  tb_move *moves; /* the tiling that was found */
  int32_t move_count;
  uint64_t work; /* so far, in units of about a nanosecond. It steers the schedule, as a clock would. */
} tile_task;

/* The task of tiling the cover, as its own copies and gaps say. */
tile_task tb_tile_task(const tb_cover *cover);
/* Any other. It keeps `copies`, and may change them to others that allow the same tilings. */
tile_task tb_tile_task_with(const tb_cover *cover, tile_copies *copies, int32_t gaps);

/* The cells of the copies that must be laid. */
int64_t tb_tile_owed(const tile_task *task);
/* The most moves that a search can make, if each gap is one. */
int32_t tb_tile_most_moves(const tile_task *task);

/* Whether the kind cannot run out, and need not be used. */
static inline bool tb_tile_is_unlimited(const tile_task *task, int32_t kind) {
  int64_t cells_of_one_more = ((int64_t)task->copies[kind].most + 1) * task->cover->kinds[kind].size;
  return task->copies[kind].least == 0 && cells_of_one_more > task->cover->cell_count;
}

/* Both leave the solver at a limit. */
static inline void tb_tile_spend(tile_task *task, uint64_t work) {
  task->work += work;
  tb_checkpoint(task->cover->run, work);
}

static inline void tb_tile_visit(tile_task *task, uint64_t work) {
  if (!tb_visit(task->cover->run))
    tb_checkpoint(task->cover->run, 0);
  tb_tile_spend(task, work);
}

#endif
