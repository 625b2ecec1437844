#include "util/interrupt.h"

#include "util/memory.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>

static volatile int caught;
static unsigned pauses;

static sigset_t continuing(void) {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGCONT);
  return signals;
}

static void note_signal(int number) {
  __atomic_store_n(&caught, number, __ATOMIC_RELAXED);
}

void interrupt_catch(void) {
  static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};
  static bool is_catching;
  if (is_catching)
    return;
  is_catching = true;
  for (size_t i = 0; i < COUNT_OF(SIGNALS); i++) {
    struct sigaction before;
    sigaction(SIGNALS[i], NULL, &before);
    bool under_nohup = SIGNALS[i] == SIGHUP && before.sa_handler == SIG_IGN;
    if (!under_nohup)
      sigaction(SIGNALS[i], &(struct sigaction){.sa_handler = note_signal, .sa_flags = SA_RESTART}, NULL);
  }
  signal(SIGPIPE, SIG_IGN);
  /* Left pending, it is seen by whichever thread asks first. A handler could come too late for that one. */
  sigset_t held = continuing();
  pthread_sigmask(SIG_BLOCK, &held, NULL);
}

unsigned interrupt_count_pauses(void) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  sigset_t held = continuing();
  pthread_mutex_lock(&lock);
  unsigned count = __atomic_add_fetch(&pauses, sigtimedwait(&held, NULL, &(struct timespec){0}) == SIGCONT,
                                      __ATOMIC_RELAXED);
  pthread_mutex_unlock(&lock);
  return count;
}

unsigned interrupt_known_pauses(void) {
  return __atomic_load_n(&pauses, __ATOMIC_RELAXED);
}

int interrupt_signal(void) {
  return __atomic_load_n(&caught, __ATOMIC_RELAXED);
}

const volatile int *interrupt_flag(void) {
  return &caught;
}

void interrupt_resend(void) {
  int number = interrupt_signal();
  if (number == 0)
    return;
  fflush(NULL);
  signal(number, SIG_DFL);
  raise(number);
}
