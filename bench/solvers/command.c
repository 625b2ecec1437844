#include "solvers/command.h"

#include "formats/form.h"
#include "solvers/placeholders.h"
#include "util/files.h"
#include "util/memory.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *const FEATURE_WORDS[FEATURES] = {"ranges", "gaps",    "distinct", "worths",  "rotations",
                                             DLX_WORD, "lattice", "wrap",     "optional"};

/* Returns why the file cannot be run, or NULL. */
static const char *obstacle(const char *path) {
  struct stat status;
  if (stat(path, &status) != 0)
    return strerror(errno);
  if (!S_ISREG(status.st_mode))
    return "it is not a file";
  return access(path, X_OK) == 0 ? NULL
                                 : "it is not executable (compile it, name its interpreter, or chmod +x it)";
}

static char *search_path(const char *folder, const char *name) {
  const char *path = getenv("PATH");
  for (const char *at = path ? path : "/usr/bin:/bin";; at++) {
    int length = (int)strcspn(at, ":");
    char *relative = format_string("%.*s%s%s", length, at, length ? "/" : "", name);
    char *candidate = path_join(folder, relative);
    free(relative);
    if (!obstacle(candidate))
      return candidate;
    free(candidate);
    at += length;
    if (!*at)
      return NULL;
  }
}

static void explain_absence(const char *name, const char *nearby, fault *why) {
  const char *problem = obstacle(nearby);
  if (strchr(name, ' ') && !path_exists(nearby))
    fault_set(why, "cannot find the program '%s'; no shell splits it, so give each argument separately",
              name);
  else if (!problem)
    fault_set(why, "cannot find the program '%s' on PATH; did you mean './%s'?", name, name);
  else if (strchr(name, '/') || path_exists(nearby))
    fault_set(why, "cannot run the program '%s' (%s): %s", name, nearby, problem);
  else
    fault_set(why, "cannot find the program '%s' on PATH", name);
}

static bool locate(command *external, const char *name, fault *why) {
  if (!*name)
    return FAIL(why, "the command names no program");
  char *nearby =
      path_join(external->folder, strncmp(name, "./", 2) ? name : name + 1 + strspn(name + 1, "/"));
  free(external->program);
  if (strchr(name, '/'))
    external->program = obstacle(nearby) ? NULL : copy_string(nearby);
  else
    external->program = search_path(external->folder, name);
  if (!external->program)
    explain_absence(name, nearby, why);
  why->is_missing_file = !external->program;
  free(nearby);
  return external->program != NULL;
}

bool command_locate(command *external, fault *why) {
  bool has_program = external->arguments && external->arguments[0];
  char *name = fill_word(has_program ? external->arguments[0] : "", &external->params, NULL);
  bool ok = locate(external, name, why);
  free(name);
  return ok;
}

command command_prepare_step(const command *external) {
  return (command){.arguments = external->prepare_arguments,
                   .program = external->prepare_program,
                   .folder = external->folder,
                   .params = external->params,
                   .variables = external->variables};
}

bool command_locate_prepare(command *external, fault *why) {
  command step = command_prepare_step(external);
  bool ok = command_locate(&step, why);
  external->prepare_program = step.program;
  return ok;
}

void command_free(command *external) {
  for (size_t i = 0; i < external->depend_count; i++)
    free(external->depends[i]);
  words_free(external->arguments);
  words_free(external->variables);
  words_free(external->version_arguments);
  words_free(external->prepare_arguments);
  settings_free(&external->params);
  settings_free(&external->patterns);
  free(external->prepare_program);
  free(external->version);
  free(external->depends);
  free(external->folder);
  free(external->program);
  *external = (command){0};
}

void command_allow_exit(command *external, int exit_code) {
  external->is_good_exit[0] |= !external->lists_exit_codes;
  external->is_good_exit[exit_code] = true;
  external->lists_exit_codes = true;
}

bool command_mentions(const command *external, const char *name) {
  return words_mention(external->arguments, name) || words_mention(external->variables, name) ||
         words_mention(external->prepare_arguments, name);
}

static void add_number(setting_list *values, const char *name, uint64_t number) {
  char *digits = format_string("%" PRIu64, number);
  if (!settings_find(values, name))
    settings_add(values, name, digits);
  free(digits);
}

setting_list command_placeholders(const command *external, const command_task *task) {
  setting_list values = {0};
  for (size_t i = 0; i < external->params.count; i++)
    settings_add(&values, external->params.items[i].key, external->params.items[i].value);
  add_number(&values, SEED_NAME, task->seed);
  add_number(&values, REPEAT_NAME, task->repeat);
  return values;
}
