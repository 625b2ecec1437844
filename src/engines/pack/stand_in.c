#include "engines/pack/stand_in.h"

#include <string.h>

uint64_t tb_pack_stand_in_bytes(const tb_cover *cover) {
  return sizeof(int32_t) * ((uint64_t)cover->end + (uint64_t)cover->room + (uint64_t)cover->kind_count);
}

static int32_t *copy_of(pack_arena *arena, const int32_t *numbers, int32_t count) {
  return memcpy(PACK_TAKE(arena, int32_t, count), numbers, (size_t)count * sizeof *numbers);
}

void tb_pack_stand_in(pack_stand_in *copy, pack_arena *arena, const pack_prices *prices) {
  const pack_set_packing *sets = prices->sets;
  pack_board *board = sets->board;
  *copy = (pack_stand_in){
      .original = sets, .board = *board, .part = *sets->part, .sets = *sets, .prices = *prices};
  copy->board.contents = copy_of(arena, board->contents, board->cover->end);
  copy->board.ranks = copy_of(arena, board->ranks, board->cover->room);
  copy->board.copies_left = copy_of(arena, board->copies_left, board->cover->kind_count);
  copy->board.random = tb_random(&board->random);
  copy->sets.board = &copy->board;
  copy->sets.part = &copy->part;
  copy->prices.sets = &copy->sets;
}

static void copy_packing(const pack_set_packing *to, const pack_set_packing *from) {
  tb_pack_clear(to->board, to->part);
  for (const int32_t *cell = to->part->cells; cell < to->part->cells + to->part->count; cell++)
    if (from->board->contents[*cell] >= 0)
      tb_pack_lay(to->board, to->part, tb_pack_move_over(from->board, *cell));
}

void tb_pack_brief(pack_stand_in *copy) {
  const pack_board *board = copy->original->board;
  copy_packing(&copy->sets, copy->original);
  copy->part.bound = copy->original->part->bound;
  copy->board.bound = board->bound;
  copy->board.ceiling = board->ceiling;
  copy->board.work = board->work;
}

void tb_pack_debrief(const pack_stand_in *copy) {
  const pack_set_packing *original = copy->original;
  if (copy->part.worth > original->part->worth)
    copy_packing(original, &copy->sets);
  tb_pack_tighten(original->board, original->part, copy->part.bound, PACK_BY_SEARCH);
}
