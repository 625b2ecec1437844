#include "formats/bytes.h"

#include "util/memory.h"

#include <string.h>

const char *wire_take_span(wire_reader *in, size_t length) {
  in->ran_out |= length > (size_t)(in->end - in->at);
  if (in->ran_out)
    return NULL;
  in->at += length;
  return in->at - length;
}

void wire_take(wire_reader *in, void *bytes, size_t length) {
  const char *span = wire_take_span(in, length);
  if (span)
    memcpy(bytes, span, length);
  else
    memset(bytes, 0, length);
}

void wire_add_int(text *out, int32_t number) {
  uint32_t bits = (uint32_t)number;
  text_add_bytes(out, (uint8_t[]){bits & 255, bits >> 8 & 255, bits >> 16 & 255, bits >> 24}, 4);
}

int32_t wire_take_int(wire_reader *in) {
  uint8_t bytes[4];
  wire_take(in, bytes, sizeof bytes);
  return (int32_t)(bytes[0] | bytes[1] << 8 | bytes[2] << 16 | (uint32_t)bytes[3] << 24);
}

void wire_add_string(text *out, const char *string) {
  size_t size = string ? strlen(string) + 1 : 0;
  wire_add_int(out, (int32_t)size);
  text_add_bytes(out, string, size);
}

const char *wire_take_string(wire_reader *in) {
  size_t size = (uint32_t)wire_take_int(in);
  const char *string = wire_take_span(in, size);
  in->ran_out |= string && size > 0 && string[size - 1] != '\0';
  return in->ran_out ? "" : size ? string : NULL;
}

void wire_add_grid(text *out, const tb_grid *grid) {
  wire_add_int(out, grid->height);
  wire_add_int(out, grid->width);
  text_add_bytes(out, grid->cells, (size_t)grid->height * grid->width);
}

tb_grid wire_take_grid(wire_reader *in) {
  tb_grid grid;
  int32_t height = wire_take_int(in), width = wire_take_int(in);
  must_allocate(tb_grid_init(&grid, height, width, 0));
  wire_take(in, grid.cells, (size_t)height * width);
  return grid;
}
