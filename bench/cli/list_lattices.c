#include "cli/list_lattices.h"

#include <internal/pieces.h>

enum { SETS_A_LINE = 6 };

void list_lattices(text *out) {
  for (size_t id = 0; id < TB_LATTICES; id++) {
    const tb_lattice *lattice = tb_lattice_at(id);
    text_addf(out, "%-14s a cell is %s%s, with %d neighbours; %d turns, and %d with --reflect\n",
              lattice->name, lattice->coordinates, lattice->is_chequered ? " with an even sum" : "",
              lattice->neighbour_count, lattice->rotation_count, 2 * lattice->rotation_count);
  }
}

void list_sets(text *out) {
  text_add(out,
           "Sets, which hold every shape that is distinct under the moves allowed, or a puzzle's pieces:\n");
  for (int id = 0; id < TB_LATTICES; id++) {
    char hosts[TB_HOST_NAMES];
    tb_name_hosts((tb_lattice_id)id, hosts, sizeof hosts);
    text_addf(out, "  on %s", hosts);
    const char *name;
    for (size_t i = 0; (name = tb_own_set_at((tb_lattice_id)id, i)); i++)
      text_addf(out, "%s%s", i % SETS_A_LINE == 0 ? "\n    " : " ", name);
    text_add_char(out, '\n');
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
