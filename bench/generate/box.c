#include "generate/box.h"

#include "generate/shapes.h"

#include <stdlib.h>
#include <string.h>

tb_grid new_blank_box(const tb_lattice *lattice, tb_point sides) {
  tb_grid box = new_grid(sides.layer * sides.row, sides.col, 0);
  box.layers = lattice->has_layers ? sides.layer : 0;
  return box;
}

tb_point box_sides(const tb_lattice *lattice, const int32_t *values) {
  return (tb_point){values[LAYERS], values[HEIGHT], values[WIDTH] * lattice->part_count};
}

int64_t box_cell_count(const tb_lattice *lattice, const int32_t *values) {
  tb_point sides = box_sides(lattice, values);
  int64_t points = (int64_t)sides.layer * sides.row * sides.col;
  return lattice->is_chequered ? (points + 1) / 2 : points;
}

tb_grid new_full_box(const tb_lattice *lattice, const int32_t *values) {
  tb_grid box = new_blank_box(lattice, box_sides(lattice, values));
  memset(box.cells, 1, (size_t)grid_size(&box));
  for (int32_t i = 0; lattice->is_chequered && i < grid_size(&box); i++)
    box.cells[i] = tb_lattice_has_point(lattice, point_of_index(&box, i));
  return box;
}

static int compare_steps(const void *left, const void *right) {
  tb_point step = tb_point_minus(*(const tb_point *)left, *(const tb_point *)right);
  if (step.layer)
    return step.layer;
  return step.row ? step.row : step.col;
}

neighbourhood neighbourhood_of(const tb_lattice *lattice) {
  neighbourhood around = {.lattice = lattice, .count = lattice->neighbour_count};
  for (int32_t part = 0; part < lattice->part_count; part++) {
    memcpy(around.steps[part], lattice->parts[part].neighbours, sizeof around.steps[part]);
    qsort(around.steps[part], (size_t)around.count, sizeof(tb_point), compare_steps);
  }
  return around;
}
