#include "engines/pack/jobs.h"

#include "runtime/context.h"
#include "runtime/team.h"

__attribute__((noinline)) static void call_with_escape(pack_job *job) {
  if (!setjmp(job->escape))
    job->run(job->subject, job->index);
}

static void run_job(void *jobs, size_t index, int32_t thread) {
  (void)thread;
  pack_job *job = (pack_job *)jobs + index;
  uint64_t before = job->board->work;
  job->board->job = job;
  call_with_escape(job);
  job->board->job = NULL;
  job->work = job->board->work - before;
}

void tb_pack_run_jobs(pack_board *board, pack_job *jobs, int32_t count) {
  tb_run *run = board->run;
  uint64_t node_limit = tb_context_of(run)->request->limits.nodes;
  if (tb_stopped(run))
    return;
  for (int32_t i = 0; i < count; i++) {
    jobs[i].most_nodes = node_limit ? node_limit - run->nodes : UINT64_MAX;
    jobs[i].threads = count == 1 ? run->threads : 1;
  }
  tb_share(
      run,
      (tb_loop){
          .body = run_job, .subject = jobs, .count = (size_t)count, .threads = run->threads, .grain = 1});
  for (const pack_job *job = jobs; job < jobs + count; job++) {
    if (job->board != board)
      board->work += job->work;
    run->prunes += job->prunes;
    run->memo_hits += job->merges;
    tb_visit_many(run, job->nodes);
  }
}
