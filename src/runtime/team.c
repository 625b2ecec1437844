#include "runtime/team.h"

#include "runtime/context.h"
#include "runtime/numbers.h"

#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>

enum {
  SPIN_NS = 100000,      /* before a thread sleeps: longer than most gaps between two loops */
  STACK_BYTES = 1 << 20, /* no search recurses, and address space may be short */
  SHARES_A_THREAD = 2,   /* of what is left: more keep the threads closer, and split more neighbours */
};

struct tb_team {
  pthread_mutex_t lock;
  pthread_cond_t has_news, is_idle;
  _Atomic uint32_t news; /* counts the loops, and the dismissal */
  _Atomic uint32_t busy; /* helpers in the loop at hand */
  _Atomic size_t next;   /* its first index that nobody has taken */
  const tb_loop *open;   /* the loop that helpers may join, or NULL */
  bool is_dismissed;
  _Atomic int32_t numbered; /* helpers that have taken their number */
  int32_t helper_count;
  pthread_t helpers[];
};

static void take_part(tb_team *team, const tb_loop *loop, int32_t thread) {
  size_t shares = SHARES_A_THREAD * (size_t)loop->threads;
  for (size_t next = team->next; next < loop->count; next = team->next) {
    size_t grain = loop->grain ? loop->grain : (loop->count - next) / shares + 1;
    size_t first = atomic_fetch_add(&team->next, grain);
    for (size_t index = first; index < TB_MIN(first + grain, loop->count); index++)
      loop->body(loop->subject, index, thread);
  }
}

/* Waking a thread takes longer than many a loop, so a wait starts without sleep. */
static void spin_until(const _Atomic uint32_t *value, uint32_t other, bool are_equal) {
  uint64_t end_ns = tb_now_ns() + SPIN_NS;
  while ((*value == other) != are_equal && tb_now_ns() < end_ns)
    sched_yield();
}

static void *help(void *argument) {
  tb_team *team = argument;
  int32_t thread = ++team->numbered;
  for (uint32_t heard = 0;;) {
    spin_until(&team->news, heard, false);
    pthread_mutex_lock(&team->lock);
    while (team->news == heard)
      pthread_cond_wait(&team->has_news, &team->lock);
    heard = team->news;
    bool is_dismissed = team->is_dismissed;
    const tb_loop *loop = team->open && thread < team->open->threads ? team->open : NULL;
    team->busy += loop != NULL;
    pthread_mutex_unlock(&team->lock);
    if (is_dismissed)
      return NULL;
    if (!loop)
      continue;
    take_part(team, loop, thread);
    pthread_mutex_lock(&team->lock);
    team->busy--;
    pthread_cond_signal(&team->is_idle);
    pthread_mutex_unlock(&team->lock);
  }
}

/* They block every signal, so that the program's handlers run on its own threads. */
static void start_helpers(tb_team *team, int32_t wanted) {
  pthread_attr_t attributes;
  sigset_t all, before;
  sigfillset(&all);
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, STACK_BYTES);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  while (team->helper_count < wanted &&
         pthread_create(&team->helpers[team->helper_count], &attributes, help, team) == 0)
    team->helper_count++;
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  pthread_attr_destroy(&attributes);
}

/* More threads than CPUs would only take turns. NULL if memory runs out. */
static tb_team *team_new(int32_t threads) {
  cpu_set_t usable;
  if (sched_getaffinity(0, sizeof usable, &usable) == 0)
    threads = TB_MIN(threads, CPU_COUNT(&usable));
  tb_team *team = malloc(sizeof *team + (size_t)threads * sizeof *team->helpers);
  if (!team)
    return NULL;
  *team = (tb_team){.lock = PTHREAD_MUTEX_INITIALIZER,
                    .has_news = PTHREAD_COND_INITIALIZER,
                    .is_idle = PTHREAD_COND_INITIALIZER};
  start_helpers(team, threads - 1);
  return team;
}

static void share_with(tb_team *team, const tb_loop *loop) {
  pthread_mutex_lock(&team->lock);
  team->next = 0;
  team->open = loop;
  team->news++;
  pthread_mutex_unlock(&team->lock);
  pthread_cond_broadcast(&team->has_news);

  take_part(team, loop, 0);

  spin_until(&team->busy, 0, true);
  pthread_mutex_lock(&team->lock);
  team->open = NULL;
  while (team->busy > 0)
    pthread_cond_wait(&team->is_idle, &team->lock);
  pthread_mutex_unlock(&team->lock);
}

void tb_share(tb_run *run, tb_loop loop) {
  tb_context *context = tb_context_of(run);
  bool wants_help = loop.threads > 1 && loop.count > 1;
  if (wants_help && !context->team)
    context->team = team_new(run->threads);
  if (wants_help && context->team) {
    share_with(context->team, &loop);
    return;
  }
  for (size_t index = 0; index < loop.count; index++)
    loop.body(loop.subject, index, 0);
}

void tb_team_dismiss(tb_team *team) {
  if (!team)
    return;
  pthread_mutex_lock(&team->lock);
  team->is_dismissed = true;
  team->news++;
  pthread_mutex_unlock(&team->lock);
  pthread_cond_broadcast(&team->has_news);
  for (int32_t i = 0; i < team->helper_count; i++)
    pthread_join(team->helpers[i], NULL);
  pthread_cond_destroy(&team->has_news);
  pthread_cond_destroy(&team->is_idle);
  pthread_mutex_destroy(&team->lock);
  free(team);
}
