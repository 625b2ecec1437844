#include "engines/pack/gaps.h"

enum {
  MOST_TRIES = 1 << 12,
  MOST_CLIQUES = 1 << 13 /* with more, a draw by loss takes longer than the window that it places */
};

/* Weighted reservoir sampling: one draw from a stream. */
typedef struct pack_reservoir {
  pack_board *board;
  uint64_t total;
  int32_t chosen;
} pack_reservoir;

static void offer(pack_reservoir *draw, int32_t placement, int32_t chance) {
  if (chance <= 0)
    return;
  draw->total += (uint64_t)chance;
  uint64_t drawn = tb_random(&draw->board->random) % draw->total;
  if (drawn < (uint64_t)chance)
    draw->chosen = placement;
}

static int32_t middle_of(const tb_lists *lists, int32_t index) {
  return tb_list(lists, index)[tb_list_length(lists, index) / 2];
}

static int32_t draw_by_loss(pack_board *board, const pack_prices *prices) {
  const pack_set_packing *sets = prices->sets;
  int32_t *paid = tb_pack_alloc(board, (size_t)sets->count, sizeof *paid);
  pack_reservoir draw = {.board = board, .chosen = PACK_NONE};
  for (int32_t c = 0; c < prices->cliques.count; c++) {
    int32_t used = PACK_NONE;
    TB_FOR_EACH_IN (p, &prices->cliques, c)
      if (tb_pack_is_laid(board, sets->matrix.moves[*p]))
        used = *p;
    if (used != PACK_NONE)
      paid[used] += prices->clique_prices[c];
    else
      offer(&draw, middle_of(&prices->cliques, c), prices->clique_prices[c]);
  }
  for (int32_t p = 0; p < sets->count; p++)
    offer(&draw, p, paid[p] > 0 ? paid[p] - prices->gains[p] : 0);
  tb_free(board->run, paid);
  tb_pack_spend(board, WORK_GAP_ITEM * (uint64_t)tb_lists_total(&prices->cliques));
  if (draw.chosen == PACK_NONE)
    return PACK_NONE;
  return sets->part->cells[middle_of(&sets->matrix.options, draw.chosen)];
}

int32_t tb_pack_find_gap(pack_board *board, const pack_part *part, const pack_prices *prices) {
  int32_t cell = prices && prices->cliques.count <= MOST_CLIQUES ? draw_by_loss(board, prices) : PACK_NONE;
  if (cell != PACK_NONE)
    return cell;
  int32_t at = tb_pack_random_below(board, part->count), tries = 0;
  for (; tries < MOST_TRIES && tb_pack_is_covered(board, part->cells[at]); tries++)
    at = tb_pack_random_below(board, part->count);
  tb_pack_spend(board, WORK_GAP_TRY * (uint64_t)tries);
  return part->cells[at];
}

int32_t tb_pack_count_gaps(pack_board *board, const pack_part *part) {
  int32_t count = 0;
  for (int32_t i = 0; i < part->count; i++)
    count += !tb_pack_is_covered(board, part->cells[i]);
  tb_pack_spend(board, WORK_GAP_CELL * (uint64_t)part->count);
  return count;
}

pack_part tb_pack_list_gaps(pack_arena *arena, const pack_part *part) {
  int32_t count = tb_pack_count_gaps(arena->board, part);
  pack_part gaps = {.cells = PACK_TAKE(arena, int32_t, count)};
  for (int32_t i = 0; gaps.count < count; i++)
    if (!tb_pack_is_covered(arena->board, part->cells[i]))
      gaps.cells[gaps.count++] = part->cells[i];
  return gaps;
}
