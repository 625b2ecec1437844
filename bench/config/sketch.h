/* A drawing as rows of marks, before they are laid on a lattice. */
#ifndef BENCH_CONFIG_SKETCH_H
#define BENCH_CONFIG_SKETCH_H

#include "config/drawings.h"
#include "util/text.h"

/* The other marks are OPTIONAL_MARK and letters. */
enum { MARK_BLOCKED, MARK_CELL, MARK_DOWN, MARK_UP, MARK_BLANK };

typedef struct {
  size_t first;
  int32_t length;
  int32_t layer, row;
  const char *characters; /* as they were written */
  const char *place;      /* of those in the source, or NULL */
} sketch_row;

typedef struct {
  drawing_rules rules;
  text marks;       /* a byte for each character */
  sketch_row *rows; /* an APPEND array, without those that are empty */
  size_t row_count;
  int32_t empty_rows; /* since the last of them */
  bool has_blanks;
  const char *fault_place; /* in the source, or NULL; the fault itself has none */
  fault *why;
} sketch;

#define FAIL_AT_MARK(in, row, x, ...) ((in)->fault_place = sketch_place(row, x), FAIL((in)->why, __VA_ARGS__))

static inline uint8_t mark_at(const sketch *in, const sketch_row *row, int32_t x) {
  return (uint8_t)in->marks.bytes[row->first + (size_t)x];
}

static inline const char *sketch_subject(const sketch *in) {
  return in->rules.is_piece ? "piece" : "board";
}

/* Adds lines, or rows joined by '/', which must outlive the sketch. They are looked for in the source from
 * `start` to `end`. */
bool sketch_add_rows(sketch *in, const char *rows, const char *start, const char *end);
/* The next row starts a layer, if the lattice has them. */
void sketch_end_layer(sketch *in);
/* Where in the source a mark stands, or NULL. */
const char *sketch_place(const sketch_row *row, int32_t x);
void sketch_free(sketch *in);

/* In sketch_layout.c. On failure there is no grid to free. */
bool sketch_to_grid(sketch *in, tb_grid *grid);
/* sketch_place for a cell of that grid. */
const char *sketch_find_cell(sketch *in, tb_cell cell);

#endif
