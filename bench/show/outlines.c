/* Borders round regions of cells, and the mesh between cells, from the lattice's corners and neighbours. */
#include "show/panels.h"
#include "util/memory.h"

#include <math.h>
#include <stdlib.h>

static const double NEARLY_NOTHING = 1e-6;

/* It runs clockwise round its cell, from the corner of this number to the next. */
typedef struct {
  tb_point cell;
  int number;
} cell_side;

static tb_spot corner_in_panel(const sheet *page, tb_point cell, int corner) {
  return spot_plus(corner_of(&page->stack, cell, corner), panel_shift(page, cell.layer));
}

static int next_corner(const tb_lattice *lattice, int corner) {
  return corner + 1 < lattice->corner_count ? corner + 1 : 0;
}

/* From the start of the side to its end. */
static tb_spot way_along(const tb_lattice *lattice, cell_side side) {
  const tb_spot *corners = part_at(lattice, side.cell)->corners;
  return spot_minus(corners[next_corner(lattice, side.number)], corners[side.number]);
}

static tb_spot start_of(const sheet *page, cell_side side) {
  return corner_in_panel(page, side.cell, side.number);
}

static tb_spot end_of(const sheet *page, cell_side side) {
  return corner_in_panel(page, side.cell, next_corner(page->stack.lattice, side.number));
}

static tb_point cell_past(const picture *drawn, cell_side side) {
  return point_beside(drawn->lattice, side.cell, side.number);
}

static bool same_point(tb_point a, tb_point b) {
  return a.layer == b.layer && a.row == b.row && a.col == b.col;
}

static bool is_border(const picture *drawn, cell_side side) {
  int32_t other = picture_index(drawn, cell_past(drawn, side));
  return other < 0 || drawn->owners[other] != owner_within(drawn, side.cell);
}

/* The same side, as the cell past it has it. */
static cell_side other_face(const picture *drawn, cell_side side) {
  cell_side back = {cell_past(drawn, side), 0};
  while (!same_point(cell_past(drawn, back), side.cell))
    back.number++;
  return back;
}

/* Turns round the corner at the end of a border, through the region, until the border goes on. */
static cell_side next_border(const picture *drawn, cell_side side) {
  for (;;) {
    side.number = next_corner(drawn->lattice, side.number);
    if (is_border(drawn, side))
      return side;
    side = other_face(drawn, side);
  }
}

static bool same_spot(tb_spot a, tb_spot b) {
  return fabs(a.x - b.x) + fabs(a.y - b.y) < NEARLY_NOTHING;
}

/* `traced` has a bit for each side of each cell. */
static void trace(const panel_cells *some, cell_side start, uint8_t *traced, text *path) {
  const tb_lattice *lattice = some->drawn->lattice;
  char command = 'M';
  cell_side side = start;
  do {
    traced[picture_index(some->drawn, side.cell)] |= 1U << side.number;
    cell_side next = next_border(some->drawn, side);
    if (!same_spot(way_along(lattice, side), way_along(lattice, next))) {
      path_add_spot(path, command, end_of(some->page, side));
      command = 'L';
    }
    side = next;
  } while (side.number != start.number || !same_point(side.cell, start.cell));
  text_add_char(path, 'z');
}

/* A cell of the piece as it would lie past the seam, if the board went on. */
static void add_ghost(const panel_cells *some, tb_point cell, int32_t owner, svg *image) {
  const picture *drawn = some->drawn;
  tb_spot corners[TB_MOST_CORNERS];
  for (cell_side side = {cell, 0}; side.number < drawn->lattice->corner_count; side.number++) {
    corners[side.number] = start_of(some->page, side);
    if (owner_round(drawn, cell_past(drawn, side)) != owner)
      path_add_line(&image->mesh, start_of(some->page, side), end_of(some->page, side));
  }
  path_add_polygon(&image->ghosts[colour_of(drawn, owner)], corners, (size_t)drawn->lattice->corner_count);
}

/* On a board that wraps, a border is left open where its region goes on at the other edge. */
static void add_border_or_seam(const panel_cells *some, cell_side side, svg *image) {
  const picture *drawn = some->drawn;
  int32_t owner = owner_within(drawn, side.cell);
  bool goes_on = owner != CELL_BLOCKED && owner_round(drawn, cell_past(drawn, side)) == owner;
  path_add_line(goes_on ? &image->seams : &image->borders, start_of(some->page, side),
                end_of(some->page, side));
  if (goes_on && owner >= 0)
    add_ghost(some, cell_past(drawn, side), owner, image);
}

static bool is_mesh(const picture *drawn, cell_side side) {
  return owner_within(drawn, side.cell) != CELL_BLOCKED &&
         owner_within(drawn, cell_past(drawn, side)) != CELL_BLOCKED;
}

/* Whether a whole step leads from the start of the side to its end, so that such sides make long lines. */
static bool find_step_along(const tb_lattice *lattice, cell_side side, tb_point *step) {
  tb_spot along = way_along(lattice, side);
  double rows = round(along.y / lattice->row_step.y), units = round(along.x - rows * lattice->row_step.x);
  *step = (tb_point){.row = (int32_t)rows, .col = (int32_t)units * lattice->part_count};
  return same_spot(along, spot_plus(spot_times(lattice->row_step, rows), (tb_spot){units, 0}));
}

/* The first side of a line draws all of it. */
static void add_mesh_from(const panel_cells *some, cell_side side, svg *image) {
  tb_point step;
  cell_side last = side;
  if (find_step_along(some->drawn->lattice, side, &step)) {
    if (is_mesh(some->drawn, (cell_side){tb_point_minus(side.cell, step), side.number}))
      return;
    while (is_mesh(some->drawn, (cell_side){tb_point_plus(last.cell, step), side.number}))
      last.cell = tb_point_plus(last.cell, step);
  } else if (is_border(some->drawn, side)) {
    return;
  }
  path_add_line(&image->mesh, start_of(some->page, side), end_of(some->page, last));
}

void add_outlines(const panel_cells *some, svg *image) {
  const picture *drawn = some->drawn;
  uint8_t *traced = NEW(uint8_t, picture_size(drawn));
  for (int32_t i = 0; i < some->count; i++) {
    int32_t index = some->cells[i];
    cell_side side = {picture_point(drawn, index), 0};
    for (; side.number < drawn->lattice->corner_count; side.number++) {
      if (picture_index(drawn, cell_past(drawn, side)) > index && is_mesh(drawn, side))
        add_mesh_from(some, side, image);
      if (!is_border(drawn, side))
        continue;
      if (drawn->wrap)
        add_border_or_seam(some, side, image);
      if (!(traced[index] >> side.number & 1))
        trace(some, side, traced, &image->outlines[colour_of(drawn, drawn->owners[index])]);
    }
  }
  free(traced);
}
