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
    sums = tb_rect_add_copies(sums, kind, axis, kind->most);
  int32_t side = tb_rect_longest_sum(sums, bag->sides[axis]);
  bag->gaps -= (bag->sides[axis] - side) * bag->sides[!axis];
  bag->sides[axis] = side;
}

bool tb_rect_read_bag(const tb_cover *cover, rect_bag *bag) {
  bag->kind_count = 0;
  bag->is_transposed = false;
  if (!cover->layout || !read_kinds(cover, bag))
    return false;
  const tb_grid *board = &cover->layout->board;
  bag->sides[RECT_ACROSS] = board->width;
  bag->sides[RECT_UP] = board->height;
  bag->gaps = tb_most_gaps(cover) + (board->width * board->height - cover->cell_count);
  cut_margin(bag, RECT_ACROSS);
  cut_margin(bag, RECT_UP);

  int64_t owed = 0;
  for (const rect_kind *kind = bag->kinds; kind < bag->kinds + bag->kind_count; kind++)
    owed += (int64_t)kind->least * kind->area;
  bool lacks_a_kind = owed < tb_owed_cells(cover); /* one that is too long for the board has no stencil */
  if (lacks_a_kind || owed > cover->cell_count)
    bag->gaps = -1;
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
  for (int32_t k = 0; k < bag->kind_count; k++)
    swap_sides(bag->kinds[k].sides);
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
