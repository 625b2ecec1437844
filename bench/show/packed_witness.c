#include "show/packed_witness.h"

#include "formats/grid_write.h"
#include "util/memory.h"

#include <internal/lattice.h>
#include <stdlib.h>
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

static void add_item(text *list, int32_t number) {
  if (list->length > 0)
    text_add_char(list, ',');
  text_add_integer(list, number);
}

static void add_placement(packer *packed, tb_placement placement) {
  const tb_instance *instance = packed->instance;
  int32_t size;
  cell_coordinates *cells = placement_coordinates(instance, placement, packed->origin, &size);
  for (int32_t i = 0; i < size; i++)
    for (int32_t axis = 0; axis < packed->axes; axis++)
      add_item(&packed->coordinates, cells[i][axis]);
  free(cells);

  int32_t *kind = &packed->kind_of_piece[placement.piece];
  if (*kind == 0) {
    bool is_figure = tb_instance_form(instance) == TB_FIGURES;
    json_append(packed->labels, json_new_string(is_figure ? NULL : tb_piece_label(instance, placement.piece)));
    add_item(&packed->sizes, size);
    *kind = (int32_t)json_length(packed->labels);
  }
  add_item(&packed->kinds, *kind - 1);
}

static void move_list(text *out, text *list) {
  text_add(out, ",[");
  text_add_bytes(out, text_string(list), list->length);
  text_add(out, "]");
  text_free(list);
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
  text_add(&all, "\"[");
  text_add_integer(&all, packed.axes);
  move_list(&all, &packed.sizes);
  move_list(&all, &packed.kinds);
  move_list(&all, &packed.coordinates);
  text_add(&all, "]\"");
  json_set(object, "labels", packed.labels);
  json_set(object, "witness", json_new_verbatim(text_take(&all)));
}
