/* A picture as text, with each cell where it is typed in a board's drawing. */
#ifndef BENCH_SHOW_TYPED_DRAWING_H
#define BENCH_SHOW_TYPED_DRAWING_H

#include "show/picture.h"

typedef struct {
  bool colour;
  int indent;
  const char *line_end;
} text_style;

/* Layers have an empty line between them, and their names beside their first rows. */
void add_typed_drawing(const picture *drawn, text_style style, text *out);
/* A line for each thing that those rows cannot show. */
void add_typed_key(const picture *drawn, text *out);

#endif
