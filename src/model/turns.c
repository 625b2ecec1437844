#include "model/turns.h"

#include "runtime/numbers.h"

#include <string.h>

tb_box tb_grid_box(const tb_grid *grid) {
  int32_t top = -1, bottom = -1, left = grid->width, right = -1;
  for (int32_t row = 0; row < grid->height && grid->width > 0; row++) {
    const uint8_t *cells = grid->cells + (size_t)row * grid->width;
    const uint8_t *first = cells[0] == 1 ? cells : memchr(cells, 1, grid->width);
    if (!first)
      continue;
    top = top < 0 ? row : top;
    bottom = row;
    left = TB_MIN(left, (int32_t)(first - cells));
    int32_t last = grid->width - 1;
    while (last > right && !cells[last])
      last--;
    right = last;
  }
  return top < 0 ? (tb_box){0} : (tb_box){top, left, bottom - top + 1, right - left + 1};
}

void tb_turn_into(const tb_grid *grid, tb_box box, int32_t turn, uint8_t *cells, tb_grid *turned) {
  int32_t width = turn % 2 ? box.height : box.width;
  tb_cell corner = tb_turn_cell((tb_cell){0, 0}, box.height, box.width, turn);
  tb_cell below = tb_turn_cell((tb_cell){1, 0}, box.height, box.width, turn);
  tb_cell beside = tb_turn_cell((tb_cell){0, 1}, box.height, box.width, turn);
  int32_t start = corner.row * width + corner.col;
  int32_t row_step = below.row * width + below.col - start;
  int32_t col_step = beside.row * width + beside.col - start;
  const uint8_t *source = grid->cells;
  int32_t stride = grid->width;
  /* Narrow strips keep the columns being written in the cache. */
  int32_t strip = turn % 2 ? 8 : box.width;
  for (int32_t left = 0; left < box.width; left += strip) {
    int32_t length = TB_MIN(strip, box.width - left);
    for (int32_t row = 0; row < box.height; row++) {
      const uint8_t *from = source + (size_t)(box.top + row) * stride + box.left + left;
      int32_t to = start + row * row_step + left * col_step;
      for (const uint8_t *end = from + length; from < end; from++, to += col_step)
        cells[to] = *from;
    }
  }
  *turned = (tb_grid){.height = turn % 2 ? box.width : box.height, .width = width, .cells = cells};
}

int tb_grid_compare(const tb_grid *a, const tb_grid *b) {
  if (a->height != b->height)
    return a->height - b->height;
  if (a->width != b->width)
    return a->width - b->width;
  if (a->layers != b->layers && tb_grid_layers(a) != tb_grid_layers(b))
    return tb_grid_layers(a) - tb_grid_layers(b);
  size_t size = (size_t)a->height * a->width;
  return size == 0 ? 0 : memcmp(a->cells, b->cells, size);
}
