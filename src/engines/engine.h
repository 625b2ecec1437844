/* An engine is a search that can be started, and resumed for so much work. Each is one row, which the
 * registry also offers as a strategy. schedule.h runs them, alone or in turns. */
#ifndef TB_ENGINES_ENGINE_H
#define TB_ENGINES_ENGINE_H

#include "cover/cover.h"

/* The scheduler never gives an engine a task that fails to meet one of its needs. */
typedef enum tb_need {
  TB_NEEDS_NO_SIDE_ITEMS = 1 << 0,
  TB_NEEDS_GRID = 1 << 1,      /* a square grid, which has no side items either */
  TB_NEEDS_RECTANGLE = 1 << 2, /* on that grid, with no cell blocked */
  /* No kind can run out or must be used. So it is with a lone kind whose copies the area fixes. */
  TB_NEEDS_UNLIMITED = 1 << 3,
  TB_NEEDS_NO_GAPS = 1 << 4,
  TB_NEEDS_GAPS = 1 << 5,
  TB_NEEDS_NO_CLASSES = 1 << 6, /* it counts every tiling, so `distinct` is beyond it */
} tb_need;

#define TB_ENDLESS UINT64_MAX

/* What the engines of one schedule work on. */
typedef struct tb_task {
  tb_run *run;
  const tb_cover *cover; /* NULL for two figures */
  unsigned meets;        /* each tb_need that it meets */
  uint64_t work;         /* so far, in units of about a nanosecond. It steers the turns, as a clock would. */
  bool is_alone;         /* no other engine would take over, so this one should not give up early */
  const char *refusal;   /* why the last engine gave up */
  uint64_t most_bytes;   /* for one engine; 0 until tb_task_bytes is asked */
  uint64_t salt;         /* if not 0, it leads the engines to another solution */
  void *shared;          /* what the engines of its problem keep in common */
} tb_task;

typedef enum tb_outcome {
  TB_UNFINISHED, /* more work would get further */
  TB_FINISHED,   /* the task is answered */
  TB_GAVE_UP,    /* this engine can get no further */
} tb_outcome;

typedef struct tb_engine {
  const char *name, *summary; /* one without a name is part of another, and is not recorded */
  unsigned problems;          /* 1 << each tb_problem that it solves */
  unsigned needs;
  const char *limits; /* why it may give up all the same. It can put a closer reason in the task. */
  bool by_regions;    /* for count: its task is one region of the board */
  bool by_covers;     /* for count: its task is the cover, or for `distinct` a quotient of it */

  /* Optional. Returns its state, which lasts as long as the run, or NULL to give up. */
  void *(*start)(tb_task *task);
  /* Goes on until the task's work reaches `until`, or the next point at which it can pause. One that cannot
   * pause finishes or gives up in one turn. It may leave the solver, with the answer or at a limit. */
  tb_outcome (*resume)(tb_task *task, void *state, uint64_t until);
  /* Optional. Whether a good part of its search is done, so that it is worth more turns. */
  bool (*has_end_in_sight)(const void *state);
  /* Optional. A guess at the work that it still needs, or 0 if it has none yet. */
  double (*work_left)(const void *state);
  /* Optional. Frees its state before the run ends. */
  void (*end)(void *state);
} tb_engine;

tb_task tb_task_new(tb_run *run, const tb_cover *cover);
/* NULL, or the first need of the engine that the task does not meet, in words. */
const char *tb_unmet_need(const tb_task *task, const tb_engine *engine);
/* The memory that one engine may take. */
uint64_t tb_task_bytes(tb_task *task);
/* Whether so many bytes are within that, and leave half of what is free to the others. */
bool tb_task_has_room(tb_task *task, uint64_t bytes);
/* To list every option stops the run if they do not fit. So an engine that does joins others only if they
 * surely will, with its own arrays. */
bool tb_may_list_options(tb_task *task);

/* The cells of the copies that a tiling must use. */
int64_t tb_owed_cells(const tb_cover *cover);
/* The most cells that a tiling can leave empty. */
int32_t tb_most_gaps(const tb_cover *cover);
/* No fewer than the cells and kinds of all the placements. */
uint64_t tb_most_entries(const tb_cover *cover);

static inline bool tb_task_meets(const tb_task *task, unsigned needs) {
  return (needs & ~task->meets) == 0;
}

/* Both count work, and leave the solver at a limit. The second also counts a node. */
static inline void tb_task_spend(tb_task *task, uint64_t work) {
  task->work += work;
  tb_checkpoint(task->run, work);
}

static inline void tb_task_visit(tb_task *task, uint64_t work) {
  if (!tb_visit(task->run))
    tb_checkpoint(task->run, 0);
  tb_task_spend(task, work);
}

#endif
