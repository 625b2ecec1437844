/* An outside solver: any program, run once for each instance, with no shell. */
#ifndef BENCH_SOLVERS_COMMAND_H
#define BENCH_SOLVERS_COMMAND_H

#include "solvers/outcome.h"
#include "util/fault.h"
#include "util/text.h"

enum { EXIT_CODES = 256, FEATURES = 9 };

/* A command's features are those of tb_feature, but each cause of TB_ANY_COVER is one of its own, since a
 * request shows it in its own way. */
enum { FEATURE_DLX = 1 << 5, FEATURE_LATTICE = 1 << 6, FEATURE_WRAP = 1 << 7, FEATURE_OPTIONAL = 1 << 8 };

/* As a suite's `features` names them, from the lowest bit. */
extern const char *const FEATURE_WORDS[FEATURES];

/* See command_formats.h. */
typedef enum {
  FORMAT_JUDGE,
  FORMAT_JSON,
  FORMAT_CNF,
  FORMAT_LP,
  FORMAT_DLX,
  COMMAND_FORMAT_COUNT
} command_format;

/* The key in `parse`. */
#define ANSWER_PATTERN "answer"

/* Zeroed, it is no command. It owns its strings. */
typedef struct command {
  char **arguments; /* as written, with a NULL after the last */
  char *folder;     /* where it runs, and what relative paths start from; absolute */
  char *program;    /* arguments[0] as an absolute path, from command_locate */
  char **depends;   /* more files that are part of its code */
  size_t depend_count;
  setting_list params;      /* what {NAME} stands for */
  char **variables;         /* NAME=VALUE; as `arguments`, or NULL */
  char **version_arguments; /* as `arguments`, or NULL */
  char *version;            /* what those printed, from command_ask_version */
  bool lists_exit_codes;    /* if not, only 0 is a good end */
  bool is_good_exit[EXIT_CODES];
  char **prepare_arguments; /* as `arguments`, or NULL */
  char *prepare_program;    /* as `program`, from command_locate_prepare */
  command_format format;
  setting_list patterns; /* `parse`, by name */
  unsigned features; /* the tb_feature bits that it is said to take; it would ignore the keys of the others */
  uint64_t startup_ns; /* granted on top of the time limit, which then applies to the `solver_s` it reports */
} command;

/* Finds the program, so that a missing one is known before the first run. */
bool command_locate(command *external, fault *why);
bool command_locate_prepare(command *external, fault *why);
void command_free(command *external);

/* Its `prepare`, as a command that borrows its strings. Without one, that has no arguments. */
command command_prepare_step(const command *external);
/* Makes this exit code a good end too. */
void command_allow_exit(command *external, int exit_code);
/* Whether {NAME} stands anywhere that is filled in for a run. */
bool command_mentions(const command *external, const char *name);

/* What one run of a command is given, besides the instance. */
typedef struct {
  tb_limits limits;
  uint64_t memory_share; /* at which it is stopped, if there is no limit on memory */
  uint64_t seed;
  uint32_t repeat; /* from 1 */
} command_task;

/* What its placeholders, but for {input}, stand for in this run; for settings_free. */
setting_list command_placeholders(const command *external, const command_task *task);

/* Thread-safe. Whatever the program does, `result` says how it ended, and none of its processes is left. */
void command_solve(const command *external, const tb_instance *instance, const command_task *task,
                   outcome *result);

#endif
