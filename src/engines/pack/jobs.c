#include "engines/pack/jobs.h"

#include "runtime/context.h"
#include "runtime/team.h"

typedef struct pack_round {
  pack_jobs jobs;
  pack_job each[PACK_MOST_JOBS];
} pack_round;

__attribute__((noinline)) static void call_with_escape(const pack_jobs *jobs, int32_t index) {
  if (!setjmp(jobs->boards[index]->job->escape))
    jobs->run(jobs->subject, index);
}

static void run_job(void *subject, size_t index, int32_t thread) {
  (void)thread;
  pack_round *round = subject;
  pack_board *board = round->jobs.boards[index];
  uint64_t before = board->work;
  board->job = &round->each[index];
  call_with_escape(&round->jobs, (int32_t)index);
  board->job->work = board->work - before;
  board->job = NULL;
}

void tb_pack_run_jobs(pack_board *board, pack_jobs jobs) {
  tb_run *run = board->run;
  uint64_t node_limit = tb_context_of(run)->request->limits.nodes;
  pack_round round = {.jobs = jobs};
  for (int32_t i = 0; i < jobs.count; i++)
    round.each[i].most_nodes = node_limit ? node_limit - run->nodes : UINT64_MAX;
  tb_loop loop = {
      .body = run_job, .subject = &round, .count = (size_t)jobs.count, .threads = run->threads, .grain = 1};
  tb_share(run, loop);
  for (int32_t i = 0; i < jobs.count; i++) {
    if (jobs.boards[i] != board)
      board->work += round.each[i].work;
    run->prunes += round.each[i].prunes;
    run->memo_hits += round.each[i].merges;
    tb_visit_many(run, round.each[i].nodes);
  }
  tb_pack_spend(board, 0);
}
