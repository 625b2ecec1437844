#include "formats/grid_write.h"

#include "util/memory.h"

enum { BYTES_A_GRID = 32, BYTES_A_ROW = 3 }; /* besides the cells */

static void add_row(text *out, const tb_grid *grid, int32_t row, const char *symbols) {
  char line[TB_MAX_SIDE];
  const uint8_t *cells = grid->cells + (size_t)row * grid->width;
  for (int32_t col = 0; col < grid->width; col++)
    line[col] = (char)(cells[col] > 1 ? cells[col] : symbols[cells[col]]);
  text_add_bytes(out, line, grid->width);
}

json_object *rows_to_json(const tb_grid *grid, const char *symbols) {
  json_object *rows = json_new_array();
  text line = {0};
  for (int32_t row = 0; row < grid->height; row++) {
    text_clear(&line);
    add_row(&line, grid, row, symbols);
    json_append(rows, json_new_string(line.bytes));
  }
  text_free(&line);
  return rows;
}

void add_yaml_block(text *out, const tb_grid *grid, const char *symbols, const char *indent) {
  if (grid->height == 0 || grid->width == 0) {
    text_addf(out, "{height: %d, width: %d}\n", grid->height, grid->width);
    return;
  }
  text_add(out, "|\n");
  for (int32_t row = 0; row < grid->height; row++) {
    text_add(out, indent);
    add_row(out, grid, row, symbols);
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

json_object *placement_to_json(const tb_instance *instance, tb_placement placement, tb_cell origin) {
  int32_t size;
  tb_cell *cells = tb_placement_cells(instance, placement, &size);
  must_allocate(cells != NULL);
  for (int32_t i = 0; i < size; i++)
    cells[i] = (tb_cell){origin.row + cells[i].row, origin.col + cells[i].col};
  return json_new_cells(cells, (size_t)size);
}
