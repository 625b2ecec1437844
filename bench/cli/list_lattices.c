#include "cli/list_lattices.h"

#include <tilebench/pieces.h>

void list_lattices(text *out) {
  for (size_t id = 0; id < TB_LATTICES; id++) {
    const tb_lattice *lattice = tb_lattice_at(id);
    text_addf(out, "%-14s a cell is %s%s, with %d neighbours; %d turns, and %d with --reflect\n",
              lattice->name, lattice->coordinates, lattice->is_chequered ? " with an even sum" : "",
              lattice->neighbour_count, lattice->rotation_count, 2 * lattice->rotation_count);
  }
}

json_object *lattices_to_json(void) {
  json_object *all = json_new_array();
  for (int id = 0; id < TB_LATTICES; id++) {
    json_object *lattice = json_new_object(), *sets = json_new_array();
    const char *name;
    for (size_t i = 0; (name = tb_own_set_at((tb_lattice_id)id, i)); i++)
      json_append(sets, json_new_string(name));
    json_set(lattice, "name", json_new_string(tb_lattice_at((size_t)id)->name));
    json_set(lattice, "coordinates", json_new_string(tb_lattice_at((size_t)id)->coordinates));
    json_set(lattice, "sets", sets);
    json_append(all, lattice);
  }
  return all;
}
