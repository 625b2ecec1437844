/* What a search has yet to use besides cells: copies of pieces, and side items. */
#ifndef TB_COVER_STOCK_H
#define TB_COVER_STOCK_H

#include "cover/supply.h"

typedef struct {
  int32_t uses, colour;
} tb_side_state;

typedef struct {
  const tb_kind *kinds;
  const int32_t *optional_copies; /* as in the cover */
  bool limited;
  int32_t *copies_left;
  int64_t owed; /* the cells of the copies left that are not optional: a tiling must bring this to 0 */
  const tb_cover *cover;
  tb_side_state *sides; /* by side item; NULL if there are none */
  int32_t unmet;        /* side items that are under their least */
} tb_stock;

TB_KERNEL tb_stock tb_stock_new(const tb_cover *cover) {
  tb_stock stock = {.kinds = cover->kinds,
                    .optional_copies = cover->optional_copies,
                    .limited = cover->has_copies,
                    .copies_left = TB_NEW(cover->run, int32_t, cover->kind_count),
                    .cover = cover};
  if (cover->side_item_count > 0)
    stock.sides = TB_NEW(cover->run, tb_side_state, cover->side_item_count);
  for (int32_t i = 0; i < cover->side_item_count; i++)
    stock.unmet += cover->side_items[i].least > 0;
  for (int32_t i = 0; i < cover->kind_count; i++) {
    bool unlimited = stock.kinds[i].copies == TB_UNLIMITED;
    stock.copies_left[i] = unlimited ? INT32_MAX : stock.kinds[i].copies;
    stock.owed += (int64_t)tb_least_copies(cover, i) * stock.kinds[i].size;
  }
  return stock;
}

TB_KERNEL bool tb_stock_has(const tb_stock *stock, int32_t kind) {
  return !stock->limited || stock->copies_left[kind] > 0;
}

/* Whether a tiling must use another copy of the kind. */
TB_KERNEL bool tb_stock_owes(const tb_stock *stock, int32_t kind) {
  return stock->kinds[kind].copies != TB_UNLIMITED &&
         stock->copies_left[kind] > tb_optional_copies(stock->cover, kind);
}

/* `change` is -1 to take a copy, and +1 to put it back. */
TB_KERNEL void tb_stock_change(tb_stock *stock, int32_t kind, int change) {
  if (!stock->limited || stock->kinds[kind].copies == TB_UNLIMITED)
    return;
  int32_t left_without_it = stock->copies_left[kind] - (change < 0);
  stock->copies_left[kind] += change;
  if (!stock->optional_copies || left_without_it >= stock->optional_copies[kind])
    stock->owed += change * stock->kinds[kind].size;
}

/* Whether each side item of the stencil has room for it, or has its colour already. */
TB_KERNEL bool tb_stock_admits(const tb_stock *stock, int32_t stencil) {
  if (!stock->sides)
    return true;
  const tb_cover *cover = stock->cover;
  for (int32_t i = cover->uses_of[stencil].first; i < cover->uses_of[stencil].end; i++) {
    tb_use use = cover->uses[i];
    tb_side_state side = stock->sides[use.item];
    bool agrees = use.colour != 0 && use.colour == side.colour;
    if (!agrees && side.uses >= cover->side_items[use.item].most)
      return false;
  }
  return true;
}

/* `sign` is +1 to use the stencil's side items, and -1 to take that back. */
TB_KERNEL void tb_stock_use_sides(tb_stock *stock, int32_t stencil, int sign) {
  if (!stock->sides)
    return;
  const tb_cover *cover = stock->cover;
  for (int32_t i = cover->uses_of[stencil].first; i < cover->uses_of[stencil].end; i++) {
    tb_use use = cover->uses[i];
    tb_side_state *side = &stock->sides[use.item];
    int32_t least = cover->side_items[use.item].least;
    stock->unmet -= side->uses < least;
    side->uses += sign;
    side->colour = side->uses > 0 ? use.colour : 0;
    stock->unmet += side->uses < least;
  }
}

/* Whether all that a tiling must use is used. */
TB_KERNEL bool tb_stock_is_met(const tb_stock *stock) {
  return stock->owed == 0 && (!stock->sides || stock->unmet == 0);
}

#endif
