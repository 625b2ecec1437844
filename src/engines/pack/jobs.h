/* Jobs that run side by side, each on a board of its own.
 *
 * Only one thread may count for the run or leave the solver. So while a job runs, its board counts for the
 * job, and a limit ends the job alone. */
#ifndef TB_ENGINES_PACK_JOBS_H
#define TB_ENGINES_PACK_JOBS_H

#include "engines/pack/board.h"

#include <setjmp.h>

enum { PACK_MOST_JOBS = 32 };

/* What a board counts for while a job has it. */
typedef struct pack_job {
  uint64_t work;
  uint64_t nodes, most_nodes, prunes, merges;
  uint64_t unpolled_work;
  jmp_buf escape;
} pack_job;

typedef void pack_job_body(void *subject, int32_t index);

typedef struct pack_jobs {
  pack_job_body *run;
  void *subject;
  pack_board *boards[PACK_MOST_JOBS];
  int32_t count;
} pack_jobs;

/* Runs the jobs, and adds their nodes and work to the board's. If a limit ends one, it leaves the solver. */
void tb_pack_run_jobs(pack_board *board, pack_jobs jobs);

#endif
