#include "engines/count/key_moves.h"

#include "cover/supply.h"
#include "runtime/heap.h"
#include "runtime/work.h"

#include <string.h>

/* The copies that turn a limited kind's guard on. */
static int32_t counted_copies(const tb_cover *cover, int32_t kind) {
  return tb_has_open_range(cover, kind) ? tb_least_copies(cover, kind) : cover->kinds[kind].copies;
}

static int32_t counter_bits(const tb_cover *cover, int32_t kind) {
  if (cover->kinds[kind].copies == TB_UNLIMITED)
    return 0;
  int32_t copies = counted_copies(cover, kind);
  if (!tb_has_open_range(cover, kind))
    return 1 + (copies > 0 ? tb_bit_length((uint64_t)copies - 1) : 0);
  /* The move that turns the guard on must leave the bit under it off. */
  int32_t longest_stride = 1 + cover->most_more_copies;
  return 2 + tb_bit_length((uint64_t)TB_MAX(copies, longest_stride) - 1);
}

int64_t tb_key_bits(const tb_cell_order *order) {
  int64_t bits = order->window;
  for (int32_t kind = 0; kind < order->cover->kind_count; kind++)
    bits += counter_bits(order->cover, kind);
  return bits;
}

/* No counter straddles two words. */
static void lay_out_counters(tb_key_moves *moves) {
  const tb_cover *cover = moves->order->cover;
  int32_t bit = moves->order->window;
  for (int32_t kind = 0; kind < cover->kind_count; kind++) {
    int32_t bits = counter_bits(cover, kind);
    if (bits == 0)
      continue;
    if (bit % 64 + bits > 64)
      bit += 64 - bit % 64;
    uint64_t unit = UINT64_C(1) << bit % 64;
    moves->counters[kind] = (tb_word_update){.clash = unit << (bits - 1), .add = unit, .word = bit / 64};
    bit += bits;
  }
  moves->key_bits = bit;
  moves->key_words = TB_MAX(tb_words_for(bit), moves->window_words);
}

tb_key_moves tb_key_moves_new(const tb_cell_order *order) {
  const tb_cover *cover = order->cover;
  tb_run *run = order->cover->run;
  int32_t moves_a_placement = cover->optional_copies ? 2 : 1;
  tb_key_moves moves = {
      .order = order,
      .most_moves = moves_a_placement * order->most_alignments,
      .window_words = order->window / 64 + 1,
      .window_mask = (UINT64_C(1) << order->window % 64) - 1,
      .counters = TB_NEW(run, tb_word_update, cover->kind_count),
      .list = TB_NEW(run, tb_key_move, moves_a_placement * order->most_alignments + 1),
  };
  lay_out_counters(&moves);
  moves.start = TB_NEW(run, uint64_t, moves.key_words);
  for (int32_t kind = 0; kind < cover->kind_count; kind++) {
    tb_word_update counter = moves.counters[kind];
    moves.start[counter.word] += counter.clash - counter.add * (uint64_t)counted_copies(cover, kind);
  }
  moves.most_updates = (uint64_t)(order->most_aligned_cells + order->most_alignments) * moves_a_placement;
  if (moves.key_words > 1)
    moves.updates = TB_NEW(run, tb_word_update, moves.most_updates);
  return moves;
}

/* `updates` are the move's own. */
TB_KERNEL void add_update(tb_key_move *move, tb_word_update *updates, tb_word_update update) {
  if (update.word == 0) {
    move->clash |= update.clash;
    move->add |= update.add;
  } else if (move->update_count > 0 && updates[move->update_count - 1].word == update.word) {
    updates[move->update_count - 1].clash |= update.clash;
    updates[move->update_count - 1].add |= update.add;
  } else {
    updates[move->update_count++] = update;
  }
}

/* Adds the cells of an aligned move, as seen from `rank`. False if it is no placement that starts there: a
 * cell that is missing or comes earlier lies outside the window. */
TB_KERNEL bool add_cells(const tb_cell_order *order, int32_t rank, tb_move aligned, tb_key_move *move,
                         tb_word_update *updates) {
  const tb_stencil stencil = order->cover->stencils[aligned.stencil];
  const int32_t *ranks = order->ranks + aligned.anchor;
  uint64_t first_word = 0;
  for (int32_t i = 0; i < stencil.size; i++) {
    uint32_t ahead = (uint32_t)(ranks[stencil.offsets[i]] - rank);
    if (ahead >= (uint32_t)order->window)
      return false;
    uint64_t bit = UINT64_C(1) << ahead % 64;
    if (ahead < 64)
      first_word |= bit;
    else
      add_update(move, updates, (tb_word_update){.clash = bit, .add = bit, .word = (int32_t)(ahead / 64)});
  }
  move->clash = move->add = first_word;
  return true;
}

/* `move` has its cells, and its `updates` come next in the list. Returns where they end. */
TB_KERNEL tb_word_update *list_move(tb_key_moves *moves, tb_key_move move, tb_word_update *updates,
                                    tb_word_update counter) {
  move.updates = updates;
  if (counter.clash)
    add_update(&move, updates, counter);
  moves->list[moves->count++] = move;
  return move.update_count > 0 ? updates + move.update_count : updates;
}

void tb_key_moves_at(tb_key_moves *moves, int32_t rank) {
  const tb_cell_order order = *moves->order; /* a copy, which no store to the list can touch */
  const bool has_ranges = order.cover->optional_copies != NULL;
  tb_word_update *updates = moves->updates;
  tb_checkpoint(order.cover->run, TB_WORK_LOOK_UP * moves->most_updates);
  tb_range range = tb_alignments_at(&order, rank);
  moves->count = 0;
  for (int32_t alignment = range.first; alignment < range.end; alignment++) {
    tb_move aligned = tb_aligned_move(&order, rank, alignment);
    const tb_stencil *stencil = &order.cover->stencils[aligned.stencil];
    tb_key_move move = {.kind = stencil->kind, .alignment = alignment, .weight = 1};
    if (aligned.anchor < 0 || !add_cells(&order, rank, aligned, &move, updates))
      continue;
    tb_word_update counter = moves->counters[stencil->kind];
    counter.add += counter.add * (uint64_t)stencil->more_copies;
    updates = list_move(moves, move, updates, counter);
    if (has_ranges && tb_has_open_range(order.cover, stencil->kind)) {
      move.update_count = 0;
      add_cells(&order, rank, aligned, &move, updates);
      tb_word_update has_enough = {.clash = counter.clash >> 1, .word = counter.word};
      updates = list_move(moves, move, updates, has_enough);
    }
  }
}

bool tb_key_is_goal(const tb_key_moves *moves, const uint64_t *key) {
  const tb_cover *cover = moves->order->cover;
  for (int32_t kind = 0; kind < cover->kind_count; kind++) {
    tb_word_update counter = moves->counters[kind];
    uint64_t guard = counter.clash, value = key[counter.word] & (2 * guard - counter.add);
    uint64_t least = guard - counter.add * (uint64_t)tb_optional_copies(cover, kind);
    bool is_right = tb_has_open_range(cover, kind) ? value >= guard : value >= least && value <= guard;
    if (!is_right)
      return false;
  }
  return true;
}

void tb_key_retreat(const tb_key_moves *moves, uint64_t *key) {
  int32_t last = moves->window_words - 1;
  uint64_t counters = key[last] & ~moves->window_mask;
  for (int32_t i = last; i >= 0; i--)
    key[i] = key[i] << 1 | (i > 0 ? key[i - 1] >> 63 : 1);
  key[last] = (key[last] & moves->window_mask) | counters;
}

bool tb_key_unmake(const tb_key_moves *moves, const tb_key_move *move, const uint64_t *key,
                   uint64_t *earlier) {
  if ((key[0] - move->add) & move->clash)
    return false;
  memcpy(earlier, key, (size_t)moves->key_words * sizeof *key);
  earlier[0] -= move->add;
  for (int32_t i = 0; i < move->update_count; i++)
    earlier[move->updates[i].word] -= move->updates[i].add;
  for (int32_t i = 0; i < move->update_count; i++)
    if (earlier[move->updates[i].word] & move->updates[i].clash)
      return false;
  return true;
}

void tb_key_moves_free(tb_key_moves *moves) {
  tb_run *run = moves->order->cover->run;
  TB_FREE_ALL(run, moves->counters, moves->list, moves->start, moves->updates);
}
