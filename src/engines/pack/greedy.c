/* A first packing, in one pass over the cells. */
#include "engines/pack/engines.h"

static bool is_worth_area(const pack_board *board) {
  for (int32_t k = 0; k < board->kind_count; k++)
    if (board->kinds[k].worth != board->kinds[k].size)
      return false;
  return true;
}

/* The densest kind, and of those the smallest. But where only the cells covered count, the small pieces are
 * best kept for the gaps. */
static bool is_preferred(const tb_stencil *a, const tb_stencil *b, bool largest_first) {
  int64_t lead = (int64_t)a->worth * b->size - (int64_t)b->worth * a->size;
  if (lead != 0)
    return lead > 0;
  return largest_first ? a->size > b->size : a->size < b->size;
}

/* NULL if nothing fits. */
static const tb_stencil *best_fit(pack_board *board, int32_t anchor, const uint8_t *open,
                                  bool largest_first) {
  const tb_cover *cover = board->cover;
  const tb_stencil *best = NULL;
  int32_t charged_kind = PACK_NONE;
  TB_FOR_EACH_MOVE (move, cover, anchor) {
    const tb_stencil *stencil = &cover->stencils[move.stencil];
    if (board->copies_left[stencil->kind] == 0 || (best && !is_preferred(stencil, best, largest_first)))
      continue;
    if (stencil->kind != charged_kind)
      tb_pack_spend(board, WORK_GREEDY_KIND + WORK_GREEDY_CELL * (uint64_t)stencil->size);
    charged_kind = stencil->kind;
    if (!tb_move_lies_on(cover, move, open))
      continue;
    best = stencil;
    const pack_kind *ideal = &board->kinds[largest_first ? board->kind_count - 1 : 0];
    if (best->size == ideal->size && best->worth == ideal->worth)
      break;
  }
  return best;
}

void tb_pack_greedy(pack_board *board, pack_part *part) {
  bool largest_first = is_worth_area(board);
  uint8_t *open = tb_pack_alloc(board, (size_t)board->cover->room, sizeof *open);
  for (int32_t i = 0; i < part->count; i++)
    open[part->cells[i]] = true;
  for (int32_t i = 0; i < part->count; i++) {
    int32_t anchor = part->cells[i];
    const tb_stencil *best = open[anchor] ? best_fit(board, anchor, open, largest_first) : NULL;
    if (!best)
      continue;
    tb_pack_lay(board, part, (tb_move){anchor, (int32_t)(best - board->cover->stencils)});
    for (int32_t k = 0; k < best->size; k++)
      open[anchor + best->offsets[k]] = false;
  }
  tb_free(board->run, open);
  tb_pack_note(board);
}
