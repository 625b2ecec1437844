#include "show/packed_witness.h"

#include "formats/grid_write.h"
#include "util/memory.h"

#include <internal/lattice.h>
#include <stdlib.h>
#include <string.h>
#include <tilebench/puzzle.h>

enum { FIGURES = 2 };

typedef struct {
  const tb_instance *instance;
  tb_point origin;
  int32_t axes;
  int32_t *kind_of_piece; /* counted from 1; 0 until the piece is seen */
  json_object *labels;
  text sizes, kinds, coordinates;
} packer;

static void add_number(text *list, int32_t number) {
  text_add_bytes(list, &number, sizeof number);
}

static void add_placement(packer *packed, tb_placement placement) {
  const tb_instance *instance = packed->instance;
  int32_t size;
  cell_coordinates *cells = placement_coordinates(instance, placement, packed->origin, &size);
  for (int32_t i = 0; i < size; i++)
    text_add_bytes(&packed->coordinates, cells[i], (size_t)packed->axes * sizeof(int32_t));
  free(cells);

  int32_t *kind = &packed->kind_of_piece[placement.piece];
  if (*kind == 0) {
    bool is_figure = tb_instance_form(instance) == TB_FIGURES;
    json_append(packed->labels,
                json_new_string(is_figure ? NULL : tb_piece_label(instance, placement.piece)));
    add_number(&packed->sizes, size);
    *kind = (int32_t)json_length(packed->labels);
  }
  add_number(&packed->kinds, *kind - 1);
}

static void move_list(text *out, text *list) {
  text_add_bytes(out, list->bytes, list->length);
  text_free(list);
}

static json_object *in_base64(text *bytes) {
  static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  size_t padding = (3 - bytes->length % 3) % 3;
  text_add_bytes(bytes, "\0\0", padding);
  char *quoted = allocate(bytes->length / 3 * 4 + sizeof "\"\"", 1), *to = quoted;
  *to++ = '"';
  for (size_t i = 0; i < bytes->length; i += 3) {
    const uint8_t *group = (const uint8_t *)bytes->bytes + i;
    int bits = group[0] << 16 | group[1] << 8 | group[2];
    for (int shift = 18; shift >= 0; shift -= 6)
      *to++ = DIGITS[bits >> shift & 63];
  }
  memset(to - padding, '=', padding);
  *to = '"';
  return json_new_verbatim(quoted);
}

void packed_witness_set_json(json_object *object, const tb_instance *instance, tb_point origin,
                             placement_list witness) {
  packer packed = {.instance = instance,
                   .origin = origin,
                   .axes = tb_coordinate_count(tb_instance_lattice(instance)),
                   .kind_of_piece = NEW(int32_t, GREATER(instance->piece_count, FIGURES)),
                   .labels = json_new_array()};
  for (int32_t i = 0; i < witness.count; i++)
    add_placement(&packed, witness.items[i]);
  free(packed.kind_of_piece);

  text all = {0};
  add_number(&all, packed.axes);
  add_number(&all, witness.count);
  move_list(&all, &packed.sizes);
  move_list(&all, &packed.kinds);
  move_list(&all, &packed.coordinates);
  json_set(object, "labels", packed.labels);
  json_set(object, "witness", in_base64(&all));
  text_free(&all);
}
