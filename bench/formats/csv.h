/* RFC 4180. A cell that a spreadsheet would take for a formula is written after an apostrophe, as is one that
 * starts with an apostrophe; reading takes one off. A file is read with the encoding, the separator and the
 * line ends that its header has. */
#ifndef BENCH_FORMATS_CSV_H
#define BENCH_FORMATS_CSV_H

#include "util/fault.h"
#include "util/text.h"

void csv_add_cell(text *out, const char *cell);
/* With no apostrophe, for a reader that is no spreadsheet. */
void csv_add_unguarded(text *out, const char *cell);
/* NULL is an empty cell. */
void csv_add_record(text *out, const char *const *cells, size_t count);
/* The same, and quicker, for at least one cell in `length` bytes, in which a NUL ends each. */
void csv_add_adjacent(text *out, const char *cells, size_t length);

/* Where a record lies in its file, line end included. */
typedef struct {
  uint64_t offset, length;
} csv_span;

/* A file that is read through a small window, so that its size does not matter. */
typedef struct {
  char *path;
  int descriptor;
  csv_span header; /* with what comes before it */
  size_t header_line;
  char **names;
  size_t column_count;
  size_t named_count;  /* up to the last column with a name; a record may stop there */
  int repeated_column; /* one whose name a later one has too, or -1 */
  char separator, line_end;
  bool is_padded;  /* with blanks after each separator */
  bool is_decoded; /* spans are those of a copy in UTF-8 */
  char *not_text;  /* why no header was found, if that is the cause */

  size_t line;        /* where the current record starts, from 1, if csv_next came to it */
  size_t line_count;  /* of the current record */
  csv_span span;      /* of the current record */
  const char **cells; /* of the current record, if it is whole */
  size_t cell_count;  /* of the current record: 0 if it is not CSV, and at most one too many */
  bool is_whole;      /* false if it is not CSV, or has too few or too many cells */
  bool is_bare;  /* it has no quote or apostrophe, so each cell starts just past the NUL of the one before */
  bool is_blank; /* it has nothing but separators */
  bool is_unended; /* the file stops before its line end, so its last cell may be cut short */
  int read_error;  /* an errno */

  text window, scratch;
  uint64_t window_offset;
} csv_file;

/* Reads the header. A file without a whole one has no columns. */
bool csv_open(const char *path, csv_file *file, fault *why);
void csv_close(csv_file *file);
/* The index of a column, or -1. */
int csv_column(const csv_file *file, const char *name);
/* Whether a header's cell, such as ` Wall S`, is the name `wall_s`. */
bool csv_name_means(const char *typed, const char *name);

/* Moves on to the next record. False at the end, or at a read error. One that is not whole is a single line,
 * so that a stray quote does not swallow the lines after it. */
bool csv_next(csv_file *file);
/* Takes the current record for such a line too. */
void csv_reject(csv_file *file);
/* Whether what csv_add_record writes fits the file. */
bool csv_is_standard(const csv_file *file);
/* Makes an earlier record the current one again. False unless it is whole. */
bool csv_return_to(csv_file *file, csv_span span);
/* Any bytes of the file, valid until its next use; NULL if they cannot be read. */
const char *csv_bytes(csv_file *file, csv_span span);
/* Says why bytes that were there could not be read, and returns false. */
bool csv_fail(const csv_file *file, fault *why);

#endif
