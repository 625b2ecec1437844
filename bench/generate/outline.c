#include "generate/outline.h"

#include "generate/box.h"
#include "generate/maze.h"
#include "generate/shapes.h"
#include "util/memory.h"

enum { BLOB_SHARE = CERTAIN / 10 * 6 };

/* Fills the cells whose centres lie in the largest ellipse that keeps `margin` from the rim. Lengths are in
 * half cells, so that all is in integers. */
static void fill_ellipse(tb_grid *floor, int32_t margin, uint8_t fill) {
  int64_t height = floor->height - 2 * margin, width = floor->width - 2 * margin;
  if (height <= 0 || width <= 0)
    return;
  int64_t radius = height * width; /* once it is stretched into a circle */
  for (int32_t row = 0; row < floor->height; row++)
    for (int32_t col = 0; col < floor->width; col++) {
      int64_t down = (2 * row + 1 - floor->height) * width;
      int64_t across = (2 * col + 1 - floor->width) * height;
      if (down * down + across * across <= radius * radius)
        *cell_at(floor, row, col) = fill;
    }
}

static void draw_floor(outline_plan plan, tb_grid *floor, uint64_t *random) {
  switch (plan.kind) {
  case OUTLINE_DISC:
    fill_ellipse(floor, 0, 1);
    break;
  case OUTLINE_RING:
    fill_ellipse(floor, 0, 1);
    fill_ellipse(floor, plan.breadth, 0);
    break;
  case OUTLINE_BLOB:
    grow_connected(floor, share_of(grid_size(floor), BLOB_SHARE), random);
    break;
  case OUTLINE_ROOMS:
    carve_maze(&(maze){.board = floor, .room = plan.room, .door = LESSER(plan.breadth, plan.room)}, random);
    break;
  default:
    fill_box(floor, 0, 0, floor->height, floor->width, 1);
  }
}

void cut_outline(const tb_lattice *lattice, outline_plan plan, tb_grid *box, uint64_t *random) {
  tb_point sides = tb_grid_sides(box);
  tb_grid floor = new_grid(sides.row, sides.col / lattice->part_count, 0);
  draw_floor(plan, &floor, random);
  for (int32_t i = 0; i < grid_size(box); i++) {
    tb_point point = point_of_index(box, i);
    box->cells[i] &= *cell_at(&floor, point.row, point.col / lattice->part_count);
  }
  tb_grid_free(&floor);
}
