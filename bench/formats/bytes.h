/* Numbers, strings and grids as bytes, the same on every machine. */
#ifndef BENCH_FORMATS_BYTES_H
#define BENCH_FORMATS_BYTES_H

#include "util/text.h"

#include <tilebench/model.h>

/* Reads on until bytes run out, and from then on gives zeros and empty strings. */
typedef struct {
  const char *at, *end;
  bool ran_out;
} wire_reader;

/* Points into the bytes; NULL once they have run out. */
const char *wire_take_span(wire_reader *in, size_t length);
void wire_take(wire_reader *in, void *bytes, size_t length);

void wire_add_int(text *out, int32_t number);
int32_t wire_take_int(wire_reader *in);

void wire_add_string(text *out, const char *string);
/* Points into the bytes; NULL if that is what was added. */
const char *wire_take_string(wire_reader *in);

void wire_add_grid(text *out, const tb_grid *grid);
tb_grid wire_take_grid(wire_reader *in);

#endif
