#include "util/fault.h"

#include "util/text.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void fault_set(fault *why, const char *format, ...) {
  char fresh[sizeof why->message]; /* the arguments may include the old message */
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(fresh, sizeof fresh, format, arguments);
  va_end(arguments);
  memcpy(why->message, fresh, sizeof fresh);
}

void fault_set_in_file(fault *why, const char *file, const tb_error *error) {
  if (error->line > 0)
    fault_set(why, "%s:%" PRId64 ":%" PRId64 ": %s", file, error->line, error->column, error->message);
  else
    fault_set(why, "%s: %s", file, error->message);
}

static void print_line(const char *prefix, const char *message) {
  text line = {0};
  text_add(&line, prefix);
  text_add_printable(&line, message);
  fprintf(stderr, "%s\n", text_string(&line));
  text_free(&line);
}

int complain(const fault *why, int exit_code) {
  print_line("tilebench: ", why->message);
  return exit_code;
}

void warn(const char *format, ...) {
  fault warning;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(warning.message, sizeof warning.message, format, arguments);
  va_end(arguments);
  print_line("tilebench: warning: ", warning.message);
}
