/* Jobs that run side by side, each on a board of its own.
 *
 * Only one thread may count for the run or leave the solver. So while a job runs, its board counts for the
 * job, and a limit ends the job alone. */
#ifndef TB_ENGINES_PACK_JOBS_H
#define TB_ENGINES_PACK_JOBS_H

#include "engines/pack/board.h"

#include <setjmp.h>

typedef void pack_task_of_job(void *subject, int32_t index);

typedef struct pack_job {
  pack_board *board;
  pack_task_of_job *run;
  void *subject;
  int32_t index;

  int32_t threads; /* that it may use: all, if it is the only job */
  uint64_t work;
  uint64_t nodes, most_nodes, prunes, merges;
  uint64_t unpolled_work;
  jmp_buf escape;
} pack_job;

/* Runs the jobs, unless the run has stopped, and adds their nodes and work to the board's. The caller must
 * see whether a limit has ended them. */
void tb_pack_run_jobs(pack_board *board, pack_job *jobs, int32_t count);

#endif
