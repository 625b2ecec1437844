#include "formats/grid_write.h"

#include "util/memory.h"

#include <stdlib.h>
#include <string.h>

enum { BYTES_A_GRID = 32, BYTES_A_ROW = 3 }; /* besides the cells */

typedef struct {
  const tb_lattice *lattice;
  const tb_grid *grid;
  const char *symbols;
  bool is_for_people;
} grid_drawing;

static char symbol_at(const grid_drawing *drawn, int32_t index) {
  uint8_t cell = drawn->grid->cells[index];
  if (cell == 1 && drawn->is_for_people && drawn->lattice->part_count > 1)
    return direction_mark(index);
  return (char)(cell > 1 ? cell : drawn->symbols[cell]);
}

/* Programs get hexagons side by side. Triangles have no other form than the slanted one. */
static void add_row(text *out, const grid_drawing *drawn, int32_t row) {
  row_layout laid = {0, 1};
  if (drawn->is_for_people || drawn->lattice->part_count > 1)
    laid = layout_of_row(drawn->lattice, row % tb_grid_sides(drawn->grid).row);
  int32_t width = drawn->grid->width, length = width > 0 ? laid.indent + (width - 1) * laid.step + 1 : 0;
  char line[3 * TB_MAX_SIDE];
  memset(line, ' ', (size_t)length);
  for (int32_t col = 0; col < width; col++)
    line[laid.indent + col * laid.step] = symbol_at(drawn, row * width + col);
  text_add_bytes(out, line, (size_t)length);
}

static bool starts_later_layer(const tb_grid *grid, int32_t row) {
  return grid->layers > 1 && row > 0 && row % tb_grid_sides(grid).row == 0;
}

json_object *rows_to_json(const tb_lattice *lattice, const tb_grid *grid, const char *symbols) {
  grid_drawing drawn = {.lattice = lattice, .grid = grid, .symbols = symbols};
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
  grid_drawing drawn = {.lattice = lattice, .grid = grid, .symbols = symbols};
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
      text_addf(out, ", layers: %d", sides.layer);
    text_add(out, "}\n");
    return;
  }
  text_add(out, "|\n");
  grid_drawing drawn = {.lattice = lattice, .grid = grid, .symbols = symbols, .is_for_people = true};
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

cell_coordinates *placement_coordinates(const tb_instance *instance, tb_placement placement, tb_point origin,
                                        int32_t *count) {
  const tb_lattice *lattice = tb_instance_lattice(instance);
  tb_cell *cells = tb_placement_cells(instance, placement, count);
  must_allocate(cells != NULL);
  cell_coordinates *all = reallocate(NULL, (size_t)*count, sizeof *all);
  for (int32_t i = 0; i < *count; i++)
    tb_point_to_coordinates(lattice, tb_point_plus(origin, tb_grid_point(&instance->board, cells[i])),
                            all[i]);
  free(cells);
  return all;
}

json_object *placement_to_json(const tb_instance *instance, tb_placement placement, tb_point origin) {
  int32_t count;
  cell_coordinates *cells = placement_coordinates(instance, placement, origin, &count);
  return json_new_cells(cells, (size_t)count, tb_coordinate_count(tb_instance_lattice(instance)) == 3);
}
