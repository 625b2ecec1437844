/* `rows FILE COLUMN...`, by which the reports read a file that must have those columns. It prints the rows as
 * plain CSV: UTF-8, commas, no guarding apostrophes, and every number as tilebench writes it. */
#include "cli/commands.h"
#include "record/row_source.h"

#include <stdio.h>

enum { MOST_FLAWS_NAMED = 10, PRINTED_BYTES = 1 << 16 };

typedef struct {
  row_source source;
  text pending, mended;
  size_t flawed, changed;
  bool has_unverified, has_stray_bytes;
} row_printer;

/* Such bytes can be in the user's own columns, and in a name that came from a path. */
static const char *as_utf8(row_printer *printer, const char *cell) {
  const csv_file *file = &printer->source.file;
  const char *stray = first_not_utf8(cell);
  if (!stray)
    return cell;
  if (!printer->has_stray_bytes)
    warn("%s:%zu: " NOT_UTF8_FORMAT, file->path, file->line, (unsigned char)*stray);
  printer->has_stray_bytes = true;
  text_clear(&printer->mended);
  text_add_utf8(&printer->mended, cell);
  return printer->mended.bytes;
}

static void flush(row_printer *printer) {
  fwrite(text_string(&printer->pending), 1, printer->pending.length, stdout);
  text_clear(&printer->pending);
}

static void print_record(row_printer *printer, const char *const *cells) {
  size_t count = printer->source.file.named_count;
  for (size_t i = 0; i < count; i++) {
    if (*cells[i])
      csv_add_unguarded(&printer->pending, as_utf8(printer, cells[i]));
    text_add_char(&printer->pending, i + 1 < count ? ',' : '\n');
  }
  if (printer->pending.length >= PRINTED_BYTES)
    flush(printer);
}

static void print_row(row_printer *printer) {
  fault flaw;
  row_state state = source_examine(&printer->source, &flaw);
  if (state == ROW_TORN)
    warn("%s, and is left out", flaw.message);
  if (state == ROW_UNVERIFIED && !printer->has_unverified)
    warn("%s", flaw.message);
  printer->has_unverified |= state == ROW_UNVERIFIED;
  printer->changed += state == ROW_CHANGED;
  if (state == ROW_SOUND || state == ROW_UNVERIFIED)
    print_record(printer, printer->source.file.cells);
  else if ((state == ROW_DAMAGED || state == ROW_CHANGED) && printer->flawed++ < MOST_FLAWS_NAMED)
    complain(&flaw, EXIT_BAD_INPUT);
}

static bool print_rows(row_printer *printer, int count, char **required, fault *why) {
  csv_file *file = &printer->source.file;
  for (int i = 0; i < count; i++)
    if (!source_require(&printer->source, required[i], why))
      return false;
  if (file->repeated_column >= 0)
    return FAIL(why, "%s:%zu: the header has two columns called %s", file->path, file->header_line,
                file->names[file->repeated_column]);
  print_record(printer, (const char *const *)file->names);
  while (csv_next(file))
    print_row(printer);
  flush(printer);
  if (file->read_error)
    return csv_fail(file, why);
  const char *advice = printer->changed ? " Use the original file, or run the suite again, which makes just "
                                          "these rows anew."
                                        : "";
  return printer->flawed == 0 ||
         FAIL(why, "%zu %s in all.%s", printer->flawed, printer->flawed == 1 ? "row" : "rows", advice);
}

int rows_command(int count, char **arguments) {
  row_printer printer = {0};
  fault why;
  if (count < 1)
    fault_set(&why, "usage: tilebench rows FILE COLUMN...");
  if (count < 1 || !source_open(arguments[0], &printer.source, &why))
    return complain(&why, EXIT_BAD_INPUT);
  bool ok = print_rows(&printer, count - 1, arguments + 1, &why);
  source_close(&printer.source);
  text_free(&printer.pending);
  text_free(&printer.mended);
  return ok ? EXIT_DONE : complain(&why, EXIT_BAD_INPUT);
}
