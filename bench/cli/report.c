/* `report` and `compare`, which hand over to the Python package. */
#include "cli/commands.h"
#include "cli/draw.h"
#include "cli/redraw.h"
#include "solvers/exchange.h"
#include "solvers/process.h"
#include "util/files.h"
#include "util/memory.h"
#include "util/units.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Both scripts take the working folder off the module path: a user's own random.py must not be imported. */
static const char PROBE[] = "import sys\n"
                            "sys.path = [p for p in sys.path if p]\n"
                            "from importlib.util import find_spec\n"
                            "assert sys.version_info >= (3, 10)\n"
                            "print(all(map(find_spec, ['matplotlib', 'numpy', 'pandas', 'scipy'])))";
/* The package's folder may hold another Python's libraries too, so nothing else is imported from it. */
static const char LAUNCH[] = "import sys\n"
                             "sys.path = [sys.argv.pop(1)] + [p for p in sys.path if p]\n"
                             "import tilebench_report\n"
                             "del sys.path[0]\n"
                             "from tilebench_report.cli import main\n"
                             "sys.exit(main())";

static const uint64_t PROBE_NS = 60 * NS_A_SECOND;

typedef enum { UNUSABLE, LACKS_LIBRARIES, READY } fitness;

/* Returns the folder that holds the package, or NULL. */
static char *find_package(fault *why) {
  static const char *const PLACES[] = {INSTALLED_REPORT, SOURCE_REPORT};
  char *program = realpath(process_own_path(), NULL), *home = path_folder(program ? program : "."),
       *found = NULL;
  for (size_t i = 0; !found && i < COUNT_OF(PLACES); i++) {
    char *marker = format_string("%s/%s/tilebench_report/cli.py", home, PLACES[i]);
    if (path_exists(marker))
      found = path_join(home, PLACES[i]);
    free(marker);
  }
  if (!found)
    fault_set(
        why, "the report package is not in %s/%s; use 'cmake --install' or a link, not a copy of the program",
        home, INSTALLED_REPORT);
  free(home);
  free(program);
  return found;
}

/* `path` gets where the interpreter is, for free(). */
static fitness probe(const char *name, char **path) {
  char *arguments[] = {(char *)name, "-c", (char *)PROBE, NULL};
  command python = {.arguments = arguments, .folder = path_absolute(".")};
  fitness found = UNUSABLE;
  fault ignored;
  if (command_locate(&python, &ignored)) {
    arguments[0] = python.program;
    exchange answer = exchange_run(&python, &(text){0}, PROBE_NS, 0);
    if (answer.end == EXCHANGE_FINISHED)
      found = strstr(text_string(&answer.output), "True") ? READY : LACKS_LIBRARIES;
    exchange_free(&answer);
  }
  free(python.folder);
  *path = python.program;
  return found;
}

/* One that lacks the libraries is better than none: it can show the help, and it names what is missing. */
static char *find_python(fault *why) {
  static const char *const USUAL[] = {"python3", "/usr/bin/python3", "/usr/local/bin/python3", "python",
                                      NULL};
  const char *chosen[] = {getenv("TILEBENCH_PYTHON"), NULL};
  bool is_chosen = chosen[0] && *chosen[0];
  char *best = NULL;
  fitness best_fitness = UNUSABLE;
  for (const char *const *name = is_chosen ? chosen : USUAL; *name && best_fitness != READY; name++) {
    char *path;
    fitness found = probe(*name, &path);
    free(found > best_fitness ? best : path);
    if (found > best_fitness) {
      best = path;
      best_fitness = found;
    }
  }
  if (!best && is_chosen)
    fault_set(why, "TILEBENCH_PYTHON is '%s', which is not Python 3.10 or later", chosen[0]);
  else if (!best)
    fault_set(
        why,
        "reports need Python 3.10 or later with pandas, SciPy and matplotlib, and no such Python was found.\n"
        "On Debian or Ubuntu: sudo apt-get install python3-pandas python3-scipy python3-matplotlib\n"
        "Elsewhere: pip install pandas scipy matplotlib, and name that Python in TILEBENCH_PYTHON");
  return best;
}

static int hand_over(const char *subcommand, int count, char **arguments) {
  fault why;
  char *package = find_package(&why), *python = package ? find_python(&why) : NULL;
  if (python) {
    /* -B, or root would leave files in the prefix that no uninstall removes. */
    const char *first[] = {python, "-B", "-c", LAUNCH, package, subcommand};
    char **all = NEW(char *, COUNT_OF(first) + count + 1);
    memcpy(all, first, sizeof first);
    memcpy(all + COUNT_OF(first), arguments, count * sizeof *all);
    char *program = realpath(process_own_path(), NULL);
    if (program)
      setenv("TILEBENCH_PROGRAM", program, true);
    free(program);
    setenv("MALLOC_ARENA_MAX", "1", false); /* or what its reading threads free is never used again */
    execv(python, all);
    fault_set(&why, "cannot start %s: %s", python, strerror(errno));
    free(all);
  }
  free(python);
  free(package);
  return complain(&why, EXIT_BAD_INPUT);
}

int report_command(int count, char **arguments) {
  /* The package calls back so, through TILEBENCH_PROGRAM. */
  if (count == 1 && !strcmp(arguments[0], "--redraw"))
    return redraw();
  if (count == 1 && !strcmp(arguments[0], "--draw"))
    return draw_requests();
  return hand_over("report", count, arguments);
}

int compare_command(int count, char **arguments) {
  return hand_over("compare", count, arguments);
}
