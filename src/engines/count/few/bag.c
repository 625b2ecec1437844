#include "engines/count/few/bag.h"

#include "cover/supply.h"
#include "runtime/work.h"

/* Where the gaps are limited, it is to what the pieces leave anyway. Returns -1 if the bag is not small. */
static int32_t find_filler(const tb_cover *cover, int32_t most_pieces) {
  int32_t filler = cover->gap_kind;
  int64_t pieces = 0;
  for (int32_t kind = 0; kind < cover->kind_count; kind++) {
    if (kind == cover->gap_kind)
      continue;
    if (cover->kinds[kind].copies != TB_UNLIMITED)
      pieces += cover->kinds[kind].copies;
    else if (filler < 0 && cover->kinds[kind].size == 1)
      filler = kind;
    else
      return -1;
  }
  return pieces > 0 && pieces <= most_pieces ? filler : -1;
}

tb_move tb_filler_move(const tb_few *bag, int32_t cell) {
  TB_FOR_EACH_MOVE (move, bag->cover, cell)
    if (bag->cover->stencils[move.stencil].kind == bag->filler)
      return move;
  return (tb_move){cell, -1};
}

/* Counts the placements, and lists them where there is room. False if a cell cannot be left to the filler. */
static bool visit_placements(tb_few *bag) {
  const tb_cover *cover = bag->cover;
  for (int32_t cell = 0; cell < cover->end; cell++) {
    if (!cover->is_cell[cell])
      continue;
    if (tb_filler_move(bag, cell).stencil < 0)
      return false;
    TB_FOR_EACH_MOVE (move, cover, cell) {
      tb_few_kind *kind = &bag->kinds[cover->stencils[move.stencil].kind];
      if (kind->most == 0 || !tb_move_lies_on(cover, move, cover->is_cell))
        continue;
      if (kind->moves)
        kind->moves[kind->count] = move;
      kind->count++;
    }
    tb_checkpoint(cover->run, TB_WORK_TEST * (uint64_t)cover->most_stencils * (uint64_t)cover->largest_size);
  }
  return true;
}

bool tb_few_new(const tb_cover *cover, int32_t most_pieces, tb_few *bag) {
  enum { MOST_MOVES = 1 << 26 };
  if (cover->whole || !cover->has_copies || cover->side_item_count > 0 ||
      (int64_t)cover->cell_count * cover->most_stencils > MOST_MOVES)
    return false;
  *bag = (tb_few){.cover = cover, .filler = find_filler(cover, most_pieces)};
  if (bag->filler < 0)
    return false;
  bag->kinds = TB_NEW(cover->run, tb_few_kind, cover->kind_count);
  for (int32_t kind = 0; kind < cover->kind_count; kind++)
    if (kind != bag->filler)
      bag->kinds[kind] = (tb_few_kind){.least = tb_least_copies(cover, kind),
                                       .most = cover->kinds[kind].copies,
                                       .size = cover->kinds[kind].size};
  if (visit_placements(bag))
    return true;
  tb_few_free(bag);
  return false;
}

void tb_few_list_moves(tb_few *bag) {
  for (tb_few_kind *kind = bag->kinds; kind < bag->kinds + bag->cover->kind_count; kind++) {
    kind->moves = TB_NEW(bag->cover->run, tb_move, kind->count);
    kind->count = 0;
  }
  visit_placements(bag);
}

void tb_few_free(tb_few *bag) {
  for (int32_t kind = 0; kind < bag->cover->kind_count; kind++)
    tb_free(bag->cover->run, bag->kinds[kind].moves);
  tb_free(bag->cover->run, bag->kinds);
}
