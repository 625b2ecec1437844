#include "generate/shapes.h"

#include "util/memory.h"

#include <stdlib.h>
#include <string.h>

tb_grid new_grid(int32_t height, int32_t width, uint8_t fill) {
  tb_grid grid;
  must_allocate(tb_grid_init(&grid, height, width, fill));
  return grid;
}

int compare_grids(const tb_grid *one, const tb_grid *other) {
  if (tb_grid_layers(one) != tb_grid_layers(other))
    return tb_grid_layers(one) - tb_grid_layers(other);
  if (one->height != other->height)
    return one->height - other->height;
  if (one->width != other->width)
    return one->width - other->width;
  return memcmp(one->cells, other->cells, (size_t)one->height * one->width);
}

bool moves_onto(const tb_instance *instance, const tb_grid *from, const tb_grid *onto) {
  bool is_same = false;
  for (int32_t turn = 0; !is_same && turn < TB_MOST_TURNS; turn++) {
    if (!tb_instance_allows_turn(instance, turn))
      continue;
    tb_grid turned;
    must_allocate(tb_shape_turn(tb_instance_lattice(instance), from, turn, &turned));
    is_same = compare_grids(&turned, onto) == 0;
    tb_grid_free(&turned);
  }
  return is_same;
}

int32_t draw_turn(const tb_instance *instance, uint64_t *random) {
  for (;;) {
    int32_t turn = tb_random_below(random, 2 * tb_instance_lattice(instance)->rotation_count);
    if (tb_instance_allows_turn(instance, turn))
      return turn;
  }
}

void fill_box(tb_grid *grid, int32_t top, int32_t left, int32_t height, int32_t width, uint8_t fill) {
  width = LESSER(width, grid->width - left);
  for (int32_t row = top; row < LESSER(top + height, grid->height) && width > 0; row++)
    memset(cell_at(grid, row, left), fill, width);
}

/* Selection sampling (Knuth's Algorithm S), without a branch on the draw. */
void flip_cells(tb_grid *grid, uint8_t from, int32_t among, int32_t flips, uint64_t *random) {
  uint64_t local = *random; /* which the cells cannot alias */
  for (uint8_t *cell = grid->cells; flips > 0; cell++)
    if (*cell == from) {
      bool is_chosen = tb_random_below(&local, among--) < flips;
      *cell ^= is_chosen;
      flips -= is_chosen;
    }
  *random = local;
}

void block_to_multiple(tb_grid *board, int32_t multiple, uint64_t *random) {
  int32_t free_cells = tb_grid_count(board);
  flip_cells(board, 1, free_cells, free_cells % multiple, random);
}

/* Eden growth: each step crosses a random side of the shape so far. */
void grow_connected(tb_grid *grid, int32_t count, uint64_t *random) {
  tb_cell *border = NEW(tb_cell, 4 * (size_t)count + 1);
  int32_t border_count = 0;
  border[border_count++] = (tb_cell){grid->height / 2, grid->width / 2};
  while (count > 0 && border_count > 0) {
    int32_t chosen = tb_random_below(random, border_count);
    tb_cell cell = border[chosen];
    border[chosen] = border[--border_count];
    if (!is_inside(grid, cell.row, cell.col) || *cell_at(grid, cell.row, cell.col))
      continue;
    *cell_at(grid, cell.row, cell.col) = 1;
    count--;
    for (int32_t step = -1; step <= 1; step += 2) {
      border[border_count++] = (tb_cell){cell.row + step, cell.col};
      border[border_count++] = (tb_cell){cell.row, cell.col + step};
    }
  }
  free(border);
}

tb_grid random_polyomino(int32_t cells, uint64_t *random) {
  tb_grid canvas = new_grid(2 * cells - 1, 2 * cells - 1, 0), shape;
  grow_connected(&canvas, cells, random);
  must_allocate(tb_grid_turn(&canvas, 0, &shape));
  tb_grid_free(&canvas);
  return shape;
}
