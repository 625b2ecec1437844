/* The one reader of stored rows. Resume, merge and the reports all get their cells from here. */
#ifndef BENCH_RECORD_ROW_SOURCE_H
#define BENCH_RECORD_ROW_SOURCE_H

#include "formats/csv.h"
#include "record/columns.h"

#define NOT_UTF8_FORMAT "the byte 0x%02X is not UTF-8, and may be Windows-1252; save the file as CSV in UTF-8"

/* A runs.csv, or one of the long tables beside it. */
typedef struct {
  csv_file file;
  int at[FIXED_COLUMNS]; /* where it has each column, or -1 */
  bool is_in_order;      /* it starts with all of them, as tilebench writes them */
  bool is_renamed;       /* its header spells some column otherwise */
  uint8_t *spellings;    /* by the file's columns */
  char decimal_mark;     /* 0 until it is needed */
  text respelt;          /* holds the cells of the current record that were respelt, if any */
} row_source;

bool source_open(const char *path, row_source *source, fault *why);
void source_close(row_source *source);
/* Whether there is such a column. One of a long table is from then on read as the number that it is. */
bool source_require(row_source *source, const char *name, fault *why);
/* Whether it has all the columns that a row needs to be reused. */
bool source_is_reusable(row_source *source, fault *why);

/* A cell of the current record; empty if there is no such column. */
static inline const char *source_cell(const row_source *source, column which) {
  return source->at[which] < 0 ? "" : source->file.cells[source->at[which]];
}

typedef enum {
  ROW_SOUND,
  ROW_BLANK,
  ROW_TORN, /* the file ends inside it */
  ROW_DAMAGED,
  ROW_CHANGED,    /* its check fails */
  ROW_UNVERIFIED, /* it reads well, but a column that its check needs is gone */
} row_state;

/* Judges the current record, and gives its cells the spelling that tilebench writes. Unless it is sound or
 * blank, `why` gets its place and what is wrong. */
row_state source_examine(row_source *source, fault *why);

#endif
