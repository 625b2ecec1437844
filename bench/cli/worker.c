/* tilebench worker: the other end of solvers/worker.c. */
#include "solvers/worker.h"
#include "cli/commands.h"
#include "solvers/wire.h"
#include "util/files.h"
#include "util/memory.h"
#include "util/units.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <tilebench/strategy.h>
#include <unistd.h>

enum { CLOCK_NOISE_NS = 1000000 };

typedef struct {
  solver_config *known; /* by id; built on first use */
  size_t known_count;
  const worker_task *task;
  bool may_estimate;
  uint64_t started_cpu_ns; /* of this thread, when the run began */
  text reply;
  pid_t own_id; /* a copy that a plug-in forked has another, and must never speak for the worker */
} service;

static bool has_children(void) {
  siginfo_t unused;
  return waitid(P_ALL, 0, &unused, WEXITED | WNOHANG | WNOWAIT | __WALL) == 0;
}

typedef struct {
  uint64_t total_ns;  /* of all our threads, and of the children that were waited for */
  uint64_t thread_ns; /* of this thread */
} cpu_reading;

static cpu_reading cpu_so_far(void) {
  struct rusage children;
  getrusage(RUSAGE_CHILDREN, &children);
  return (cpu_reading){.total_ns = own_cpu_ns() + cpu_ns_of(&children), .thread_ns = thread_cpu_ns()};
}

/* The library times the run's own thread, and knows of no threads or children that a plug-in starts. */
static void charge_for_helpers(cpu_reading before, cpu_reading after, tb_limits limits, tb_result *result) {
  uint64_t total_ns = after.total_ns - before.total_ns, thread_ns = after.thread_ns - before.thread_ns;
  if (total_ns < thread_ns + CLOCK_NOISE_NS)
    return;
  result->cpu_ns += total_ns - thread_ns;
  if (result->status == TB_SOLVED && limits.cpu_ns && result->cpu_ns > limits.cpu_ns)
    result->status = TB_TIMEOUT;
}

static void begin_reply(service *state) {
  text_clear(&state->reply);
  text_add_bytes(&state->reply, &(worker_reply){0}, sizeof(worker_reply));
}

static bool send_reply(service *state, worker_reply head) {
  head.length = state->reply.length;
  memcpy(state->reply.bytes, &head, sizeof head);
  return getpid() == state->own_id && write_fully(WORKER_SOCKET, state->reply.bytes, state->reply.length);
}

static void announce(service *state, worker_news news) {
  begin_reply(state);
  send_reply(state, (worker_reply){.news = news, .cpu_ns = cpu_so_far().total_ns});
}

static const solver_config *take_solver(service *state, const worker_task *task, wire_reader *in,
                                        fault *why) {
  while (state->known_count <= task->solver_id)
    *APPEND(state->known, state->known_count) = solver_new("");
  solver_config *solver = &state->known[task->solver_id];
  bool is_new = solver->setting_count == 0;
  for (uint32_t i = 0; i < task->setting_count; i++) {
    const char *key = wire_take_string(in), *value = wire_take_string(in);
    if (is_new && !solver_set(solver, key, value, why))
      return NULL;
  }
  if (is_new)
    announce(state, WORKER_LOADED);
  return solver;
}

static bool is_at_limit(const service *state, const tb_progress *progress) {
  tb_limits limits = state->task->limits;
  return (limits.time_ns && progress->wall_ns >= limits.time_ns) ||
         (limits.nodes && progress->nodes >= limits.nodes) ||
         (limits.cpu_ns && progress->wall_ns >= limits.cpu_ns &&
          thread_cpu_ns() - state->started_cpu_ns >= limits.cpu_ns);
}

/* At once, so that a run which is killed keeps what it had reported. */
static void pass_on(const tb_progress *progress, void *context) {
  service *state = context;
  if (state->task->want_progress && progress->has_improved) {
    begin_reply(state);
    wire_add_progress(&state->reply, progress);
    send_reply(state, (worker_reply){.news = WORKER_PROGRESS});
  }
  if (state->may_estimate && is_at_limit(state, progress))
    announce(state, WORKER_AT_LIMIT);
}

static bool serve(service *state, const worker_task *task, wire_reader *in, fault *why) {
  const solver_config *solver = take_solver(state, task, in, why);
  if (!solver)
    return false;
  tb_instance instance = wire_take_instance(in);
  tb_request request = {.strategy = solver->strategy,
                        .options = &solver->options,
                        .limits = task->limits,
                        .seed = task->seed,
                        .want_depths = task->replay_nodes > 0,
                        .replay_nodes = task->replay_nodes,
                        .want_estimate = task->want_estimate};
  state->may_estimate = task->want_estimate && solver->strategy->traits & TB_ON_LADDER;
  state->task = task;
  request.listener = task->want_progress || state->may_estimate ? pass_on : NULL;
  request.listener_context = state;
  cpu_reading before = cpu_so_far();
  state->started_cpu_ns = before.thread_ns;
  tb_result result;
  tb_error error;
  bool solved = tb_solve(&instance, &request, &result, &error);
  if (getpid() != state->own_id)
    _exit(0);
  tb_instance_free(&instance);
  if (!solved)
    return FAIL(why, "%s", error.message);
  fflush(stdout); /* a plug-in's own printing */

  cpu_reading after = cpu_so_far();
  if (!task->replay_nodes)
    charge_for_helpers(before, after, task->limits, &result);
  struct rusage usage;
  getrusage(RUSAGE_SELF, &usage);
  begin_reply(state);
  wire_add_result(&state->reply, &result);
  tb_result_free(&result);
  return send_reply(state, (worker_reply){.news = WORKER_RESULT,
                                          .cpu_ns = after.total_ns,
                                          .has_children = has_children(),
                                          .peak_resident_bytes = (uint64_t)usage.ru_maxrss * 1024}) ||
         FAIL(why, "the harness has gone");
}

int worker_command(int count, char **arguments) {
  (void)count, (void)arguments;
  fault why;
  service state = {.own_id = getpid()};
  int type;
  bool ok = getsockopt(WORKER_SOCKET, SOL_SOCKET, SO_TYPE, &type, &(socklen_t){sizeof type}) == 0 ||
            FAIL(&why, "'worker' is what 'tilebench run --isolate' starts; it is of no use by hand");
  fcntl(WORKER_SOCKET, F_SETFD, FD_CLOEXEC);
  prctl(PR_SET_CHILD_SUBREAPER, 1); /* so that has_children sees orphans too */
  for (worker_task task; ok && read_fully(WORKER_SOCKET, &task, sizeof task);) {
    size_t length = task.length - sizeof task;
    char *body = allocate(length, 1);
    ok = !read_fully(WORKER_SOCKET, body, length) ||
         serve(&state, &task, &(wire_reader){body, body + length, false}, &why);
    free(body);
  }
  for (size_t i = 0; i < state.known_count; i++)
    solver_free(&state.known[i]);
  free(state.known);
  text_free(&state.reply);
  return ok ? EXIT_DONE : complain(&why, EXIT_BAD_INPUT);
}
