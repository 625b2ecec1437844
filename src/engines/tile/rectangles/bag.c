#include "engines/tile/rectangles/bag.h"

#include "cover/grid.h"
#include "engines/tile/rectangles/sums.h"
#include "engines/tile/task.h"

static void insert_by_area(rect_bag *bag, rect_kind kind) {
  int32_t at = bag->kind_count++;
  for (; at > 0 && bag->kinds[at - 1].area < kind.area; at--)
    bag->kinds[at] = bag->kinds[at - 1];
  bag->kinds[at] = kind;
}

/* The kind whose orientations are these. Where gaps may stay, a spare copy can always be left out. */
static rect_kind read_kind(const tb_cover *cover, tb_range stencils) {
  const tb_orientation *shapes = cover->layout->orientations, *first = &shapes[stencils.first];
  rect_kind kind = {.sides = {first->width, first->height}, .area = first->size};
  kind.index = cover->stencils[stencils.first].kind;
  kind.least = tb_least_copies(cover, kind.index);
  kind.most = kind.least + (cover->gap_kind < 0 ? tb_spare_copies(cover, kind.index) : 0);
  for (int32_t i = stencils.first; i < stencils.end; i++)
    kind.turns |= shapes[i].width != first->width;
  return kind;
}

static bool read_kinds(const tb_cover *cover, rect_bag *bag) {
  for (tb_range own = {0, 0}; own.end < cover->stencil_count; own.first = own.end) {
    while (own.end < cover->stencil_count && cover->stencils[own.end].kind == cover->stencils[own.first].kind)
      own.end++;
    rect_kind kind = read_kind(cover, own);
    if (kind.most == 0)
      continue;
    if (kind.area != kind.sides[RECT_ACROSS] * kind.sides[RECT_UP] || bag->kind_count == RECT_MOST_KINDS)
      return false;
    insert_by_area(bag, kind);
  }
  return true;
}

/* Pushed towards one side as far as they go, the pieces reach only as far as some of them do end to end. */
static void cut_margin(rect_bag *bag, rect_axis axis) {
  rect_sums sums = RECT_EMPTY_SUM;
  for (const rect_kind *kind = bag->kinds; kind < bag->kinds + bag->kind_count; kind++)
    sums = tb_rect_add_copies(sums, kind->sides[axis], tb_rect_turned_side(kind, axis), kind->most, false);
  int32_t side = tb_rect_longest_sum(sums, bag->sides[axis], false);
  bag->gaps -= (bag->sides[axis] - side) * bag->sides[!axis];
  bag->sides[axis] = side;
}

static int32_t step_of(const rect_kind *kind, rect_axis axis) {
  return tb_gcd(kind->sides[axis], tb_rect_turned_side(kind, axis));
}

/* The longest step of a kind such that its multiples can fill most of the box; or else 1. */
static int32_t find_unit(const rect_bag *bag, rect_axis axis) {
  const rect_kind *end = bag->kinds + bag->kind_count;
  int32_t unit = 1;
  for (const rect_kind *kind = bag->kinds; kind < end; kind++) {
    int32_t step = step_of(kind, axis);
    int64_t area = 0;
    for (const rect_kind *other = bag->kinds; other < end && step > unit; other++)
      area += step_of(other, axis) % step == 0 ? (int64_t)other->most * other->area : 0;
    if (3 * area > 2 * (int64_t)tb_rect_box_area(bag))
      unit = step;
  }
  return unit;
}

static int32_t count_most_pieces(const rect_bag *bag) {
  int32_t pieces = 0, room = tb_rect_box_area(bag);
  for (int32_t k = bag->kind_count - 1; k >= 0; k--) {
    int32_t copies = TB_MIN(bag->kinds[k].most, room / bag->kinds[k].area);
    pieces += copies;
    room -= copies * bag->kinds[k].area;
  }
  return pieces;
}

/* A kind that is too long for the board has no stencil, and so is not in the bag. */
static bool can_pay_what_is_owed(const tb_cover *cover, const rect_bag *bag) {
  int64_t owed = 0;
  for (const rect_kind *kind = bag->kinds; kind < bag->kinds + bag->kind_count; kind++)
    owed += (int64_t)kind->least * kind->area;
  return owed == tb_owed_cells(cover) && owed <= cover->cell_count;
}

bool tb_rect_read_bag(const tb_cover *cover, rect_bag *bag) {
  bag->kind_count = 0;
  bag->is_transposed = false;
  if (!cover->layout || !read_kinds(cover, bag))
    return false;
  bag->sides[RECT_ACROSS] = cover->layout->board.width;
  bag->sides[RECT_UP] = cover->layout->board.height;
  int32_t blocked_cells = tb_rect_box_area(bag) - cover->cell_count;
  bag->gaps = can_pay_what_is_owed(cover, bag) ? tb_most_gaps(cover) + blocked_cells : -1;
  for (rect_axis axis = 0; axis < RECT_AXES; axis++) {
    cut_margin(bag, axis);
    bag->units[axis] = find_unit(bag, axis);
  }
  bag->most_pieces = count_most_pieces(bag);
  return true;
}

static void swap_sides(int32_t *sides) {
  int32_t across = sides[RECT_ACROSS];
  sides[RECT_ACROSS] = sides[RECT_UP];
  sides[RECT_UP] = across;
}

void tb_rect_transpose(rect_bag *bag) {
  bag->is_transposed = !bag->is_transposed;
  swap_sides(bag->sides);
  swap_sides(bag->units);
  for (int32_t k = 0; k < bag->kind_count; k++)
    swap_sides(bag->kinds[k].sides);
}

bool tb_rect_is_symmetric(const rect_bag *bag) {
  for (const rect_kind *kind = bag->kinds; kind < bag->kinds + bag->kind_count; kind++)
    if (!kind->turns && kind->sides[RECT_ACROSS] != kind->sides[RECT_UP])
      return false;
  return bag->sides[RECT_ACROSS] == bag->sides[RECT_UP];
}

tb_move tb_rect_move(const tb_cover *cover, const rect_bag *bag, rect_piece piece) {
  tb_cell corner = bag->is_transposed ? (tb_cell){piece.x, piece.y} : (tb_cell){piece.y, piece.x};
  int32_t width = bag->is_transposed ? piece.height : piece.width;
  int32_t stencil = 0;
  while (cover->stencils[stencil].kind != bag->kinds[piece.kind].index ||
         cover->layout->orientations[stencil].width != width)
    stencil++;
  return (tb_move){tb_cell_number(cover, corner), stencil};
}
