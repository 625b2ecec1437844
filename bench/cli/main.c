#include "cli/commands.h"
#include "record/build_info.h"
#include "util/fault.h"
#include "util/interrupt.h"
#include "util/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <internal/text.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const struct {
  const char *name;
  int (*run)(int count, char **arguments);
  const char *summary; /* NULL for one that only tilebench itself calls */
} COMMANDS[] = {
    {"solve", solve_command, "solve the cases of one file"},
    {"run", run_command, "run a suite, or resume it, and record every run in a CSV"},
    {"report", report_command, "make tables, plots and a web page from results"},
    {"compare", compare_command, "find regressions between two sets of results"},
    {"hunt", hunt_command, "find instances on which one strategy needs far fewer nodes than another"},
    {"check", check_command, "judge your own solution, and shrink what it gets wrong"},
    {"init", init_command, "write a starter suite"},
    {"list", list_command, "explain the problems, strategies, rules, generators, pieces or columns"},
    {"generate", generate_command, "freeze a suite into stored instances"},
    {"export", export_command, "write a case for an exact cover, SAT or MIP solver"},
    {"submit", submit_command, "run a suite as a Slurm job array"},
    {"merge", merge_command, "join the results of shards"},
    {"bundle", bundle_command, "pack results with their instances and code, to rerun elsewhere"},
    {"rows", rows_command, NULL},
    {"serve", serve_command, NULL},
    {"worker", worker_command, NULL},
};

static int print_usage(FILE *out, int exit_code) {
  fputs("usage: tilebench COMMAND [ARGUMENTS]\n\n"
        "Benchmarks and solves polyomino problems exactly: count or find tilings, pack pieces, frame two "
        "figures.\n\n",
        out);
  for (size_t i = 0; i < COUNT_OF(COMMANDS); i++)
    if (COMMANDS[i].summary)
      fprintf(out, "  %-10s %s\n", COMMANDS[i].name, COMMANDS[i].summary);
  fputs("\n'tilebench COMMAND --help' lists its flags, and 'tilebench --version' names this build.\n", out);
  return exit_code;
}

static int dispatch(const char *name, int count, char **arguments) {
  const char *names[COUNT_OF(COMMANDS)];
  size_t listed = 0;
  for (size_t i = 0; i < COUNT_OF(COMMANDS); i++) {
    if (!strcmp(name, COMMANDS[i].name))
      return COMMANDS[i].run(count, arguments);
    if (COMMANDS[i].summary)
      names[listed++] = COMMANDS[i].name;
  }
  if (!strcmp(name, "--help") || !strcmp(name, "-h") || !strcmp(name, "help"))
    return print_usage(stdout, EXIT_DONE);
  if (!strcmp(name, "--version")) {
    printf("tilebench %s (commit %s, build %s, %s)\n", tb_version(), THIS_BUILD.commit, THIS_BUILD.id,
           THIS_BUILD.compiler);
    return EXIT_DONE;
  }
  tb_error error;
  fault why;
  tb_unknown_name(&error, "command", name, names, listed);
  fault_set(&why, "%s", error.message);
  return complain(&why, EXIT_BAD_INPUT);
}

/* Otherwise a file of results could be opened in the place of stdout or stderr, and be printed into. */
static void fill_closed_streams(void) {
  for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
    if (fcntl(stream, F_GETFD) < 0)
      open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY); /* so that using it still fails */
}

int main(int count, char **arguments) {
  if (count < 2)
    return print_usage(stderr, EXIT_BAD_INPUT);
  fill_closed_streams();
  signal(SIGXFSZ, SIG_IGN); /* so that a file-size limit is a failed write, to report */
  int exit_code = dispatch(arguments[1], count - 2, arguments + 2);
  interrupt_resend();
  if (fflush(stdout) != 0 || ferror(stdout)) {
    fault why;
    fault_set(&why, "cannot write to standard output: %s", strerror(errno));
    return complain(&why, EXIT_CANNOT_WRITE);
  }
  return exit_code;
}
