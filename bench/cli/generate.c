/* tilebench generate: freezes a suite into a folder. */
#include "cli/commands.h"
#include "cli/flags.h"
#include "config/freeze.h"
#include "util/files.h"
#include "util/memory.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
  const char *folder;
  bool write_failed;
} destination;

static bool spares_other_files(const char *name, const text *content, void *context, fault *why) {
  const destination *to = context;
  char *path = path_join(to->folder, name);
  text old = {0};
  bool ok =
      !path_exists(path) ||
      (read_file(path, content->length, &old, why) && old.length == content->length &&
       !memcmp(old.bytes, content->bytes, old.length)) ||
      FAIL(why, "%s exists with other content; choose another folder, or replace it with --force", path);
  text_free(&old);
  free(path);
  return ok;
}

static bool write_out(const char *name, const text *content, void *context, fault *why) {
  destination *to = context;
  char *path = path_join(to->folder, name), *folder = path_folder(path);
  to->write_failed = !make_folders(folder, why) || !write_file(path, content->bytes, content->length, why);
  free(folder);
  free(path);
  return !to->write_failed;
}

static void report(const suite *loaded, const char *folder) {
  size_t instances = 0;
  for (size_t i = 0; i < loaded->entry_count; i++)
    instances += loaded->entries[i].instance_count;
  fprintf(stderr, "Stored %zu instance%s. This config runs them:\n", instances, instances == 1 ? "" : "s");
  char *path = path_join(folder, FROZEN_CONFIG);
  puts(path);
  free(path);
}

int generate_command(int count, char **arguments) {
  destination to = {0};
  bool force = false;
  const flag flags[] = {
      {.name = "output",
       .letter = 'o',
       .type = FLAG_STRING,
       .target = &to.folder,
       .value_name = "DIR",
       .help = "where " FROZEN_CONFIG " and instances/ go"},
      {.name = "force",
       .type = FLAG_SWITCH,
       .target = &force,
       .help = "replace files that are there with other content"},
  };
  const syntax form = {
      .name = "generate",
      .usage = "CONFIG -o DIR",
      .summary =
          "Stores every instance of a suite, with a config that runs them under the same names and hashes.",
      .flags = flags,
      .flag_count = COUNT_OF(flags),
      .least_operands = 1,
      .most_operands = 1};
  command_line line;
  if (!parse_command_line(&form, count, arguments, &line))
    return line.exit_code;
  fault why;
  suite loaded;
  if (!((to.folder && *to.folder) || FAIL(&why, "generate needs -o DIR, the folder to write")) ||
      !suite_load(line.operands.items[0], NULL, &loaded, &why))
    return complain(&why, EXIT_BAD_INPUT);
  signal(SIGXFSZ, SIG_IGN); /* so that a full quota is an error to report */
  /* A whole pass that only compares comes first, so that a refusal leaves the folder as it was. */
  bool ok = (force || !path_exists(to.folder) || suite_freeze(&loaded, spares_other_files, &to, &why)) &&
            suite_freeze(&loaded, write_out, &to, &why);
  if (ok)
    report(&loaded, to.folder);
  suite_free(&loaded);
  return ok ? EXIT_DONE : complain(&why, to.write_failed ? EXIT_CANNOT_WRITE : EXIT_BAD_INPUT);
}
