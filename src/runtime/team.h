/* Sharing a loop among the threads of a run.
 *
 * The caller works through the loop, and helpers join in when they get a core. So nobody waits for a helper
 * that has not begun, or that the system would not start. OpenMP can do neither: its loops end only when
 * every thread has arrived, and it exits if it cannot start one. */
#ifndef TB_RUNTIME_TEAM_H
#define TB_RUNTIME_TEAM_H

#include <tilebench/strategy.h>

/* `thread` is below the loop's `threads`, and no two calls under way have the same. */
typedef void tb_loop_body(void *subject, size_t index, int32_t thread);

typedef struct tb_loop {
  tb_loop_body *body;
  void *subject;
  size_t count;
  int32_t threads; /* that may take part, up to the run's */
  size_t grain;    /* how many indices a thread takes at a time; 0 for a share of what is left */
} tb_loop;

/* Calls the body once for each index, and hands them out in rising order. A body may use only the calls for
 * "any thread", and may share a loop itself only if its own has one index or one thread. */
void tb_share(tb_run *run, tb_loop loop);

typedef struct tb_team tb_team;

/* Ends the helpers. The team may be NULL. */
void tb_team_dismiss(tb_team *team);

#endif
