#include "show/solid_view.h"

#include "util/memory.h"

#include <math.h>
#include <stdlib.h>

/* In radians. They differ from those of an isometric view, in which one cell hides another exactly. */
static const double TO_THE_RIGHT = 0.5, FROM_ABOVE = 0.52;

typedef struct {
  const picture *drawn;
  const sheet *page;
  svg *image;
  bool is_bare;
} scene;

typedef struct {
  double nearness;
  tb_point point;
} seen_cell;

/* How far a spot or a step in a layer is towards the viewer. */
static double forward(tb_spot at) {
  return at.x * sin(TO_THE_RIGHT) + at.y * cos(TO_THE_RIGHT);
}

static tb_spot seen(tb_spot at, double height) {
  return (tb_spot){at.x * cos(TO_THE_RIGHT) - at.y * sin(TO_THE_RIGHT),
                   forward(at) * sin(FROM_ABOVE) - height * cos(FROM_ABOVE)};
}

static double height_of(const stacking *stack, tb_point point) {
  return layer_of(stack, point) * stack->layer_height;
}

tb_spot seen_centre(const stacking *stack, tb_point point) {
  return seen(centre_of(stack, point), height_of(stack, point));
}

double seen_reach(const tb_lattice *lattice) {
  return has_balls(lattice) ? 0.5 : 0.78;
}

static tb_spot on_page(const sheet *page, tb_spot in_view) {
  return spot_plus(spot_times(in_view, page->solid_scale), page->solid_shift);
}

/* `way` is 1 on the cell's top, and -1 on its bottom. */
static tb_spot seen_corner(const sheet *page, tb_point point, int corner, int way) {
  const stacking *stack = &page->stack;
  return on_page(
      page, seen(corner_of(stack, point, corner), height_of(stack, point) + way * stack->layer_height / 2));
}

static bool is_solid(const scene *view, tb_point point) {
  int32_t owner = owner_within(view->drawn, point);
  return view->is_bare ? owner != CELL_BLOCKED : owner >= 0;
}

/* `beyond` has the cell past each edge. Where that is of the same piece, the edge is faint. */
static void add_face(const scene *view, int32_t owner, double light, const tb_spot *corners,
                     const tb_point *beyond, int count) {
  text face = {0}, edges = {0};
  path_add_polygon(&face, corners, (size_t)count);
  for (int i = 0; i < count; i++)
    if (owner_within(view->drawn, beyond[i]) != owner)
      path_add_line(&edges, corners[i], corners[(i + 1) % count]);
  svg_add_face(view->image, colour_of(view->drawn, owner), light, false, &face);
  svg_add_edges(view->image, &edges);
  text_free(&face);
  text_free(&edges);
}

static void add_prism(const scene *view, tb_point point) {
  const sheet *page = view->page;
  int count = view->drawn->lattice->corner_count;
  int32_t owner = owner_within(view->drawn, point);
  tb_point above = tb_point_plus(point, page->stack.up), below = tb_point_minus(point, page->stack.up);
  tb_point beside[TB_MOST_CORNERS];
  tb_spot top[TB_MOST_CORNERS];
  for (int side = 0; side < count; side++) {
    beside[side] = point_beside(view->drawn->lattice, point, side);
    top[side] = seen_corner(page, point, side, 1);
  }
  for (int side = 0; side < count; side++) {
    double facing =
        forward(spot_minus(centre_of(&page->stack, beside[side]), centre_of(&page->stack, point)));
    if (facing <= 0 || is_solid(view, beside[side]))
      continue;
    int next = (side + 1) % count, before = (side + count - 1) % count;
    const tb_spot wall[] = {top[side], top[next], seen_corner(page, point, next, -1),
                            seen_corner(page, point, side, -1)};
    const tb_point beyond[] = {above, beside[next], below, beside[before]};
    add_face(view, owner, 0.65 + 0.3 * facing, wall, beyond, COUNT_OF(wall));
  }
  if (!is_solid(view, above))
    add_face(view, owner, 1, top, beside, count);
}

static void add_ball(const scene *view, tb_point point) {
  text disc = {0};
  double radius = round(50 * view->page->solid_scale) / 100;
  path_add_circle(&disc, on_page(view->page, seen_centre(&view->page->stack, point)), radius);
  svg_add_face(view->image, colour_of(view->drawn, owner_within(view->drawn, point)), 1, true, &disc);
  text_free(&disc);
}

static int compare_nearness(const void *left, const void *right) {
  const seen_cell *a = left, *b = right;
  return (a->nearness > b->nearness) - (a->nearness < b->nearness);
}

/* All cells are alike, so one can only be hidden by those whose centres are nearer. */
void add_solid_view(const picture *drawn, const sheet *page, svg *image) {
  scene view = {.drawn = drawn, .page = page, .image = image, .is_bare = true};
  for (int32_t i = 0; i < picture_size(drawn); i++)
    view.is_bare &= drawn->owners[i] < 0;
  seen_cell *cells = NEW(seen_cell, picture_size(drawn));
  size_t count = 0;
  for (int32_t i = 0; i < picture_size(drawn); i++) {
    tb_point point = picture_point(drawn, i);
    double nearness = forward(centre_of(&page->stack, point)) * cos(FROM_ABOVE) +
                      height_of(&page->stack, point) * sin(FROM_ABOVE);
    if (is_solid(&view, point))
      cells[count++] = (seen_cell){nearness, point};
  }
  qsort(cells, count, sizeof *cells, compare_nearness);
  for (size_t i = 0; i < count; i++)
    (has_balls(drawn->lattice) ? add_ball : add_prism)(&view, cells[i].point);
  free(cells);
}
