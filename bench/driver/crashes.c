#include "driver/crashes.h"

#include "record/folder.h"
#include "solvers/process.h"
#include "util/files.h"
#include "util/memory.h"
#include "util/units.h"

#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* A line of the notes: the run's key and repeat, the status that wait() would give, and its time. */
#define NOTE_START "%s %u "

enum { STACK_BYTES = 64 << 10, MOST_NOTE_BYTES = 1 << 24 };

static const int SIGNALS[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP};

static struct sigaction earlier[NSIG];
static char *notes_path;
static pid_t harness; /* a plug-in's fork has these handlers too */
static _Thread_local const watched_run *watched;
static _Thread_local uint64_t watched_since_ns;

/* It allocates nothing, since the heap may be what broke. Returns whether a run was to blame. */
static bool tell(int status) {
  const watched_run *run = watched;
  if (!run || getpid() != harness)
    return false;
  watched = NULL;
  char line[2048];
  snprintf(line, sizeof line, NOTE_START "%d %" PRIu64 "\n", digest_show(run->key).string, run->repeat,
           status, monotonic_ns() - watched_since_ns);
  int notes = open(notes_path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
  write_fully(notes, line, strlen(line));
  snprintf(line, sizeof line,
           "\ntilebench: the run of '%.800s' on '%.800s' crashed, and took the harness with it.\n"
           "The same command records that run as crashed, and finishes the rest.\n",
           run->strategy, run->instance);
  write_fully(STDERR_FILENO, line, strlen(line));
  return true;
}

static void at_signal(int number) {
  tell(number);
  sigaction(number, &earlier[number], NULL);
  raise(number);
}

static void at_exit(int code, void *unused) {
  (void)unused;
  if (tell(W_EXITCODE(code & 0xff, 0)))
    _exit(EXIT_WRONG);
}

void crashes_catch(const char *folder, text *notes) {
  fault none;
  if (!notes_path) {
    notes_path = path_join(folder, CRASHES_FILE);
    harness = getpid();
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++)
      sigaction(SIGNALS[i], &(struct sigaction){.sa_handler = at_signal, .sa_flags = SA_ONSTACK},
                &earlier[SIGNALS[i]]);
    must_allocate(on_exit(at_exit, NULL) == 0);
  }
  read_file(notes_path, MOST_NOTE_BYTES, notes, &none);
}

bool crashes_recall(const text *notes, const watched_run *run, outcome *ended) {
  if (notes->length == 0)
    return false;
  char *start = format_string(NOTE_START, digest_show(run->key).string, run->repeat);
  char *note = strstr(notes->bytes, start);
  if (note) {
    char *how = process_describe((int)strtol(note + strlen(start), &note, 10));
    outcome_crash(ended, "the harness %s in this run", how);
    ended->result.wall_ns = strtoull(note, NULL, 10);
    free(how);
  }
  free(start);
  return note != NULL;
}

void crashes_forget(const char *folder) {
  char *path = path_join(folder, CRASHES_FILE);
  unlink(path);
  free(path);
}

void crashes_guard_thread(void) {
  static _Thread_local void *stack;
  stack_t given;
  if (stack || sigaltstack(NULL, &given) != 0 || !(given.ss_flags & SS_DISABLE)) /* a sanitizer has its own */
    return;
  stack = allocate(STACK_BYTES, 1);
  sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = STACK_BYTES}, NULL);
}

void crashes_watch(const watched_run *run) {
  watched = run;
  watched_since_ns = run ? monotonic_ns() : 0;
}
