#include "model/error.h"
#include "model/turns.h"

#include <stdlib.h>
#include <string.h>

bool tb_grid_init(tb_grid *grid, int32_t height, int32_t width, uint8_t fill) {
  size_t size = (size_t)height * width;
  *grid = (tb_grid){.height = height, .width = width, .cells = malloc(size + 1)};
  if (grid->cells)
    memset(grid->cells, fill, size);
  return grid->cells != NULL;
}

bool tb_grid_copy(const tb_grid *grid, tb_grid *copy) {
  if (!grid->cells) {
    *copy = *grid;
    return true;
  }
  if (!tb_grid_init(copy, grid->height, grid->width, 0))
    return false;
  copy->layers = grid->layers;
  memcpy(copy->cells, grid->cells, (size_t)grid->height * grid->width);
  return true;
}

bool tb_grid_turn(const tb_grid *grid, int32_t turn, tb_grid *turned) {
  tb_box box = tb_grid_box(grid);
  uint8_t *cells = malloc((size_t)box.height * box.width + 1);
  if (cells)
    tb_turn_into(grid, box, turn, cells, turned);
  else
    *turned = (tb_grid){0};
  return cells != NULL;
}

void tb_grid_free(tb_grid *grid) {
  free(grid->cells);
  *grid = (tb_grid){0};
}

int32_t tb_grid_count(const tb_grid *grid) {
  int32_t count = 0;
  for (int32_t i = 0, size = grid->height * grid->width; i < size; i++)
    count += grid->cells[i];
  return count;
}

static const char ROW_ENDS[] = "/\n";

static bool measure_rows(const char *rows, char set, char blank, tb_box *box, tb_error *error) {
  size_t width = strcspn(rows, ROW_ENDS), height = 0;
  if (width == 0)
    return TB_FAIL(error, "the first row is empty");
  for (const char *row = rows; *row; row += width + (row[width] != '\0')) {
    size_t length = strcspn(row, ROW_ENDS), valid = strspn(row, (char[]){set, blank, '\0'});
    height++;
    if (valid < length)
      return TB_FAIL(error, "row %zu has something other than '%c' or '%c' in column %zu", height, set, blank,
                     valid + 1);
    if (length != width)
      return TB_FAIL(error, "row %zu has %zu cells, but the first row has %zu", height, length, width);
    if (height > TB_MAX_SIDE || width > TB_MAX_SIDE)
      return TB_FAIL(error, "the grid is past the limit of %d cells a side", TB_MAX_SIDE);
  }
  *box = (tb_box){.height = (int32_t)height, .width = (int32_t)width};
  return true;
}

bool tb_grid_parse(const char *rows, char set, char blank, tb_grid *grid, tb_error *error) {
  tb_box box;
  if (!measure_rows(rows, set, blank, &box, error))
    return false;
  if (!tb_grid_init(grid, box.height, box.width, 0))
    return TB_FAIL(error, TB_OUT_OF_MEMORY);
  for (int32_t row = 0; row < box.height; row++)
    for (int32_t col = 0; col < box.width; col++)
      grid->cells[row * box.width + col] = rows[row * (box.width + 1) + col] == set;
  return true;
}
