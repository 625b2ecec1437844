/* What the writers of other solvers' formats share. Each sees 0-1 variables by column: of those in a
 * column, a solution has so many at least and at most. The first variables are the options. A new format is
 * one file, and a row in export.c. */
#ifndef TB_COVER_EXPORT_H
#define TB_COVER_EXPORT_H

#include "cover/cover.h"

#include <tilebench/export.h>

typedef struct tb_export_column {
  const int32_t *rows; /* its variables, from 0 */
  int32_t row_count;
  int32_t least, most; /* `most` is 1 or more, and no less than `least` */
  /* On a board, for its name. */
  int32_t piece; /* from 1, or 0 for the column of a cell */
  tb_cell cell;  /* on the instance's own board */
} tb_export_column;

typedef struct tb_export_format tb_export_format;

enum { TB_EXPORT_BUFFER = 1 << 14 };

typedef struct tb_exporter {
  const tb_export_format *format;
  const tb_instance *instance;
  const tb_cover *cover;
  tb_goal goal;
  tb_matrix matrix;
  tb_export_column *columns; /* by item */
  int32_t column_count;
  /* Each further variable says that some option of its list is chosen. It stands in a column for the options
   * that give the item one colour. */
  tb_lists unions;

  char *text; /* for free(), however the export ends */

  tb_export_writer *write;
  void *context;
  size_t buffered;
  char buffer[TB_EXPORT_BUFFER];
} tb_exporter;

struct tb_export_format {
  const char *name;
  const char *comment;   /* what starts a comment line */
  const char *row_label; /* what stands before a placement's number in the list of them */
  bool can_maximize;
  void (*write)(tb_exporter *out);
};

extern const tb_export_format TB_DLX_FORMAT, TB_CNF_FORMAT, TB_LP_FORMAT;

/* For a line or less. It leaves by longjmp once the writer has had enough. */
void tb_export_printf(tb_exporter *out, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* For text of any length. */
void tb_export_bytes(tb_exporter *out, const char *bytes, size_t length);
/* The coordinates of a cell of the board, from the corner of its grid, with this between them. */
void tb_export_cell(tb_exporter *out, tb_cell cell, const char *separator);
/* Each of the lines, as a comment. */
void tb_export_comment(tb_exporter *out, const char *lines);
/* The comments that come first and last in the opening: the question, and the list of placements. */
void tb_export_question(tb_exporter *out);
void tb_export_placements(tb_exporter *out);

#endif
