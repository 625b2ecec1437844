#include "formats/grid_write.h"

#include "util/memory.h"

#include <stdlib.h>

enum { BYTES_A_GRID = 32, BYTES_A_ROW = 3 }; /* besides the cells */

typedef struct {
  const tb_lattice *lattice;
  const tb_grid *grid;
  const char *symbols;
  bool is_for_people;
} grid_drawing;

static void add_row(text *out, const grid_drawing *drawn, int32_t row) {
  const tb_grid *grid = drawn->grid;
  bool has_halves = drawn->lattice->part_count > 1;
  bool is_spaced = drawn->is_for_people && has_slanted_rows(drawn->lattice) && !has_halves;
  if (has_halves || is_spaced)
    text_addf(out, "%*s", row, "");
  char line[2 * TB_MAX_SIDE];
  size_t length = 0;
  const uint8_t *cells = grid->cells + (size_t)row * grid->width;
  for (int32_t col = 0; col < grid->width; col++) {
    if (is_spaced && col > 0)
      line[length++] = ' ';
    if (cells[col] == 1 && has_halves && drawn->is_for_people)
      line[length++] = col % 2 ? POINTS_UP : POINTS_DOWN;
    else
      line[length++] = (char)(cells[col] > 1 ? cells[col] : drawn->symbols[cells[col]]);
  }
  text_add_bytes(out, line, length);
}

static bool starts_later_layer(const tb_grid *grid, int32_t row) {
  return grid->layers > 1 && row > 0 && row % tb_grid_sides(grid).row == 0;
}

json_object *rows_to_json(const tb_lattice *lattice, const tb_grid *grid, const char *symbols) {
  grid_drawing drawn = {lattice, grid, symbols};
  json_object *rows = json_new_array();
  text line = {0};
  for (int32_t row = 0; row < grid->height; row++) {
    if (starts_later_layer(grid, row))
      json_append(rows, json_new_string(""));
    text_clear(&line);
    add_row(&line, &drawn, row);
    json_append(rows, json_new_string(line.bytes));
  }
  text_free(&line);
  return rows;
}

void add_joined_drawing(text *out, const tb_lattice *lattice, const tb_grid *grid, const char *symbols) {
  grid_drawing drawn = {lattice, grid, symbols};
  for (int32_t row = 0; row < grid->height; row++) {
    text_add(out, starts_later_layer(grid, row) ? "//" : row > 0 ? "/" : "");
    add_row(out, &drawn, row);
  }
}

void add_yaml_block(text *out, const tb_lattice *lattice, const tb_grid *grid, const char *symbols,
                    const char *indent) {
  tb_point sides = tb_grid_sides(grid);
  if (grid->height == 0 || grid->width == 0) {
    text_addf(out, "{height: %d, width: %d", sides.row, sides.col / lattice->part_count);
    if (sides.layer > 1)
      text_addf(out, ", depth: %d", sides.layer);
    text_add(out, "}\n");
    return;
  }
  grid_drawing drawn = {lattice, grid, symbols, .is_for_people = true};
  text_add(out, "|\n");
  for (int32_t row = 0; row < grid->height; row++) {
    text_add(out, starts_later_layer(grid, row) ? "\n" : "");
    text_add(out, indent);
    add_row(out, &drawn, row);
    text_add_char(out, '\n');
  }
}

size_t grid_bytes(const tb_grid *grid) {
  return BYTES_A_GRID + (size_t)grid->height * (grid->width + BYTES_A_ROW);
}

void add_yaml_moves(const tb_instance *instance, text *out) {
  text_add(out, instance->reflect ? "reflect: true\n" : "");
  text_add(out, instance->no_rotate ? "rotate: false\n" : "");
}

void moves_set_json(json_object *object, const tb_instance *instance) {
  json_set(object, "reflect", json_new_boolean(instance->reflect));
  json_set(object, "rotate", json_new_boolean(!instance->no_rotate));
}

void add_coordinates(text *out, const tb_lattice *lattice, tb_point point, const char *between) {
  cell_coordinates at;
  tb_point_to_coordinates(lattice, point, at);
  for (int32_t i = 0; i < tb_coordinate_count(lattice); i++)
    text_addf(out, "%s%d", i ? between : "", at[i]);
}

json_object *placement_to_json(const tb_instance *instance, tb_placement placement, tb_point origin) {
  const tb_lattice *lattice = tb_instance_lattice(instance);
  int32_t size;
  tb_cell *cells = tb_placement_cells(instance, placement, &size);
  must_allocate(cells != NULL);
  cell_coordinates *all = NEW(cell_coordinates, size);
  for (int32_t i = 0; i < size; i++)
    tb_point_to_coordinates(lattice, tb_point_plus(origin, tb_grid_point(&instance->board, cells[i])),
                            all[i]);
  free(cells);
  return json_new_cells(all, (size_t)size, tb_coordinate_count(lattice) == 3);
}
