#include "engines/pack/strips.h"

#include "engines/pack/axes.h"
#include "engines/pack/sweep.h"
#include "engines/pack/waste.h"

enum {
  LEAST_ASPECT = 8, /* of a strip: its lines, over the cells of an average one */
  LEAST_GAP = 4,    /* in weight: better prices would close a smaller one for less work */
  MOST_WORDS = 64,  /* of a mask */
  MOST_KNAPSACK_WORK = 1 << 26,
};

/* The axis that runs along the part, or PACK_NONE if it is no strip. */
static int32_t long_axis(const tb_cover *cover, const pack_part *part) {
  int32_t best = PACK_NONE;
  int64_t most_lines = 0;
  for (int32_t axis = 0; axis < cover->builder->axis_count - cover->builder->slanted_axes; axis++) {
    int64_t lines = tb_pack_extent(cover, part, axis).lines;
    if (lines > most_lines && lines * lines >= (int64_t)LEAST_ASPECT * part->count) {
      best = axis;
      most_lines = lines;
    }
  }
  return best;
}

/* Caps would multiply the states. Without them it is a relaxation, in which each copy still pays its price.
 */
static void sweep_without_caps(const pack_prices *prices, int32_t axis, int32_t beam) {
  pack_set_packing uncapped = *prices->sets;
  pack_prices relaxed = *prices;
  relaxed.sets = &uncapped;
  relaxed.is_fragment = uncapped.cap_count > 0;
  uncapped.cap_count = 0;
  pack_sweep_order order;
  if (!tb_pack_order_sweep(&order, &relaxed, axis, PACK_FORWARD, MOST_WORDS))
    return;
  int32_t slack = tb_pack_slack(prices, 1);
  pack_sweep_request request = {.beam = beam, .slack = slack, .proves = true, .cutoff = slack};
  pack_outcome outcome = tb_pack_sweep(&order, request);
  tb_pack_release(&order.arena);
  if (!outcome.out_of_memory)
    tb_pack_must_lose(prices, outcome.least_loss);
}

/* The most that whole pieces are worth on so many cells, whatever their shape. Copies come in lots of 1, 2, 4
 * and so on, of which any number can be made up. */
static int64_t knapsack(pack_board *board, const pack_part *part, int32_t cells) {
  pack_arena arena = {.board = board};
  int64_t *most = PACK_TAKE(&arena, int64_t, cells + 1);
  int32_t *copies = PACK_TAKE(&arena, int32_t, board->cover->kind_count);
  tb_pack_copies(board, part, copies);
  for (const pack_kind *kind = board->kinds; kind < board->kinds + board->kind_count; kind++)
    for (int32_t left = copies[kind->index], lot = 1; left > 0; left -= lot, lot = TB_MIN(2 * lot, left)) {
      for (int32_t room = cells; room >= lot * kind->size; room--)
        most[room] = TB_MAX(most[room], most[room - lot * kind->size] + (int64_t)lot * kind->worth);
      tb_pack_spend(board, (uint64_t)cells);
    }
  int64_t worth = most[cells];
  tb_pack_release(&arena);
  return worth;
}

/* Prices on copies allow a fraction of a piece, and this does not. */
static void bound_by_whole_copies(pack_board *board, pack_part *part, int32_t axis, int32_t beam) {
  if ((int64_t)board->kind_count * part->count > MOST_KNAPSACK_WORK)
    return;
  pack_block block = {.part = *part, .anchors = part, .axis = axis, .most_beam = beam};
  int32_t usable = part->count - tb_pack_least_waste(board, &block);
  tb_pack_tighten(board, part, knapsack(board, part, usable), PACK_BY_SEARCH);
}

void tb_pack_sweep_strip(const pack_prices *prices, int32_t beam) {
  pack_board *board = prices->sets->board;
  pack_part *part = prices->sets->part;
  bool has_caps = prices->sets->cap_count > 0;
  bool is_nearly_solved = part->bound - part->worth < (int64_t)LEAST_GAP * board->worth_gcd;
  if (tb_pack_is_solved(board, part) || !part->is_region || (is_nearly_solved && !has_caps))
    return;
  int32_t axis = long_axis(board->cover, part);
  if (axis == PACK_NONE)
    return;
  if (has_caps)
    bound_by_whole_copies(board, part, axis, beam);
  if (!tb_pack_is_solved(board, part))
    sweep_without_caps(prices, axis, beam);
}
