/* A solver is what one label in a suite's `strategies` stands for: a strategy with its options, a plug-in or
 * a program. */
#ifndef BENCH_SOLVERS_SOLVER_H
#define BENCH_SOLVERS_SOLVER_H

#include "formats/json.h"
#include "solvers/command.h"
#include "util/problems.h"
#include "util/settings.h"

#include <tilebench/solve.h>

typedef enum { KIND_BUILTIN, KIND_PLUGIN, KIND_COMMAND } solver_kind;

bool setting_is_about_rules(const setting *given);
bool setting_is_path(const setting *given);
bool setting_is_param(const setting *given);

/* Start from solver_new. It owns its strings. */
typedef struct solver_config {
  char *label;
  solver_kind kind;     /* KIND_PLUGIN if any of its code is a plug-in's */
  problem_set problems; /* that it is to be run on */
  problem_set omitted;  /* of the other problems, those that get no row rather than an `unsupported` one */
  const tb_strategy *strategy;
  tb_options options;
  setting *settings; /* all that solver_set was told, from which a worker process rebuilds it */
  size_t setting_count;
  command command;     /* for KIND_COMMAND */
  setting_list swept;  /* the values that tell it from the others of its sweep */
  json_object *unread; /* as the suite has it, if it is not to be run and its files are missing; else NULL */
} solver_config;

solver_config solver_new(const char *label);
void solver_free(solver_config *solver);

/* First "use" (a built-in name) or "plugin" (a path); then any option of tb_option_at. "rules" replaces the
 * list ("" empties it), while "rule" (a name) and "rule-plugin" (a path) add to it. "order-plugin" is a path.
 * "OWNER.PARAM" is a parameter of a rule or order that it has by then, and ".PARAM" one of the strategy. */
bool solver_set(solver_config *solver, const char *key, const char *value, fault *why);

/* The parameters of its rule or order of that name, or for "" its strategy's. False if it has no such part.
 */
bool solver_find_params(const solver_config *solver, const char *owner, const tb_param **params);
/* The file that one of its rules came from, or NULL for a built-in. */
const char *solver_rule_path(const solver_config *solver, int32_t index);
/* The value that it was last given for the key, or NULL. */
const char *solver_setting(const solver_config *solver, const char *key);

/* Reads `memo:rules=area+prices:prices.iterations=8`, which is also the label. A strategy, rule or order may
 * be the path of a plug-in, relative to `folder`. On failure there is nothing to free. */
bool solver_parse(const char *spec, const char *folder, solver_config *solver, fault *why);

/* The text, for free(), from which solver_parse rebuilds it when run in `folder`, or if that is NULL
 * anywhere. It is not quoted for a shell. NULL for a command. */
char *solver_spec(const solver_config *solver, const char *folder);

/* Appends LABEL/all, LABEL/none, LABEL/only-RULE and LABEL/no-RULE to an APPEND array. A variant named for
 * a rule is run only on the problems that the rule applies to. */
bool solver_ablate(const solver_config *solver, solver_config **variants, size_t *count, fault *why);

#endif
