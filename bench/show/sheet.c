#include "show/sheet.h"

#include "show/solid_view.h"
#include "util/memory.h"

#include <math.h>

/* In cells. */
static const double GAP = 0.7, HEADING = 0.8, LEAST_SOLID_SIDE = 4.5;

static const bounds NOWHERE = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};

static void take_in(bounds *box, tb_spot at, double reach) {
  box->low = (tb_spot){fmin(box->low.x, at.x - reach), fmin(box->low.y, at.y - reach)};
  box->high = (tb_spot){fmax(box->high.x, at.x + reach), fmax(box->high.y, at.y + reach)};
}

static void take_in_cell(bounds *box, const stacking *stack, tb_point point) {
  if (has_balls(stack->lattice))
    take_in(box, centre_of(stack, point), 0.5);
  for (int corner = 0; corner < stack->lattice->corner_count; corner++)
    take_in(box, corner_of(stack, point, corner), 0);
}

static bool is_somewhere(bounds box) {
  return box.low.x <= box.high.x;
}

/* Round the cells that are drawn, and their neighbours past a seam. */
static bounds panel_bounds(const picture *drawn, const stacking *stack) {
  bounds box = NOWHERE;
  bool shows_blocked = is_upright(drawn->lattice) || (drawn->wrap && !has_balls(drawn->lattice));
  for (int32_t i = 0; i < picture_size(drawn); i++) {
    if (drawn->owners[i] == CELL_BLOCKED && !shows_blocked)
      continue;
    tb_point point = picture_point(drawn, i);
    bool is_between_others = point.col > 0 && point.col < drawn->width - 1 &&
                             drawn->owners[i - 1] != CELL_BLOCKED && drawn->owners[i + 1] != CELL_BLOCKED;
    if (!is_between_others)
      take_in_cell(&box, stack, point);
    for (int side = 0; drawn->wrap && side < drawn->lattice->neighbour_count; side++) {
      tb_point other = point_beside(drawn->lattice, point, side);
      if (owner_round(drawn, other) != CELL_BLOCKED)
        take_in_cell(&box, stack, other);
    }
  }
  return is_somewhere(box) ? box : (bounds){.high = {drawn->width, drawn->height / (double)drawn->layers}};
}

static bounds solid_bounds(const picture *drawn, const stacking *stack) {
  bounds box = NOWHERE;
  for (int32_t i = 0; i < picture_size(drawn); i++)
    if (drawn->owners[i] != CELL_BLOCKED)
      take_in(&box, seen_centre(stack, picture_point(drawn, i)), seen_reach(drawn->lattice));
  return box;
}

static tb_spot panel_pitch(const sheet *page) {
  tb_spot size = spot_minus(page->panel.high, page->panel.low);
  return (tb_spot){size.x + GAP, size.y + page->heading + GAP / 2};
}

/* To the right of the panels, and about as large as they are at most. */
static void place_solid(sheet *page) {
  tb_spot whole = spot_minus(page->solid.high, page->solid.low);
  double room = fmax(LEAST_SOLID_SIDE, fmin(page->size.x, page->size.y));
  page->solid_scale = page->columns > 0 ? fmin(1, room / fmax(whole.x, whole.y)) : 1;
  tb_spot size = spot_times(whole, page->solid_scale);
  double left = page->columns > 0 ? page->size.x + GAP : 0;
  page->size = (tb_spot){left + size.x, fmax(page->size.y, size.y)};
  tb_spot corner = {left, (page->size.y - size.y) / 2};
  page->solid_shift = spot_minus(corner, spot_times(page->solid.low, page->solid_scale));
}

static sheet arranged(sheet page, int32_t columns) {
  page.columns = columns;
  if (columns > 0) {
    int32_t rows = (page.stack.layer_count + columns - 1) / columns;
    tb_spot pitch = panel_pitch(&page);
    page.size = (tb_spot){columns * pitch.x - GAP, rows * pitch.y - GAP / 2};
  }
  if (is_somewhere(page.solid))
    place_solid(&page);
  return page;
}

static double page_height_for(const sheet *page, double aspect) {
  return fmax(page->size.x / aspect, page->size.y);
}

sheet sheet_of(const picture *drawn, unsigned parts, double aspect) {
  sheet page = {.stack = stacking_of(drawn), .solid = NOWHERE};
  page.panel = panel_bounds(drawn, &page.stack);
  if (page.stack.layer_count == 1) {
    page.columns = 1;
    page.size = spot_minus(page.panel.high, page.panel.low);
    return page;
  }
  page.heading = HEADING;
  if (parts & WITH_SOLID && picture_size(drawn) <= MOST_SOLID_CELLS)
    page.solid = solid_bounds(drawn, &page.stack);
  if (!(parts & WITH_PANELS) && is_somewhere(page.solid))
    return arranged(page, 0);
  sheet best = arranged(page, 1);
  for (int32_t columns = 2; columns <= page.stack.layer_count; columns++) {
    sheet other = arranged(page, columns);
    if (page_height_for(&other, aspect) < page_height_for(&best, aspect))
      best = other;
  }
  return best;
}

tb_spot panel_shift(const sheet *page, int32_t layer) {
  int32_t row = layer / page->columns, column = layer % page->columns;
  tb_spot pitch = panel_pitch(page);
  return spot_minus((tb_spot){column * pitch.x, row * pitch.y + page->heading}, page->panel.low);
}
