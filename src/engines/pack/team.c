#include "engines/pack/team.h"

#include "engines/pack/engines.h"
#include "engines/pack/jobs.h"
#include "engines/pack/windows.h"
#include "runtime/heap.h"

#include <string.h>

enum {
  MOST_THREADS = 16,
  MEMORY_PARTS = 8, /* the helpers' boards take at most 1/N of what is left */
};

typedef struct pack_helper {
  pack_board board;
  pack_part part;
} pack_helper;

static int32_t *copy_of(pack_arena *arena, const int32_t *numbers, int32_t count) {
  return memcpy(PACK_TAKE(arena, int32_t, count), numbers, (size_t)count * sizeof *numbers);
}

pack_team tb_pack_form_team(pack_arena *arena, const pack_prices *prices) {
  pack_board *board = arena->board;
  const tb_cover *cover = board->cover;
  int32_t helpers = TB_MIN(board->run->threads, MOST_THREADS) - 1;
  uint64_t bytes =
      sizeof(int32_t) * ((uint64_t)cover->end + (uint64_t)cover->room + (uint64_t)cover->kind_count);
  /* On a vast part, every copy of the broom would sweep up the same gaps. */
  if (helpers == 0 || tb_pack_is_vast(board, prices->sets->part) ||
      !tb_would_fit(board->run, MEMORY_PARTS * (uint64_t)helpers * bytes))
    return (pack_team){.prices = prices, .count = 1};
  pack_team team = {
      .prices = prices, .count = helpers + 1, .helpers = PACK_TAKE(arena, pack_helper, helpers)};
  for (pack_helper *helper = team.helpers; helper < team.helpers + helpers; helper++) {
    *helper = (pack_helper){*board, *prices->sets->part};
    helper->board.contents = copy_of(arena, board->contents, cover->end);
    helper->board.ranks = copy_of(arena, board->ranks, cover->room);
    helper->board.copies_left = copy_of(arena, board->copies_left, cover->kind_count);
    helper->board.random = tb_random(&board->random);
  }
  return team;
}

static void copy_packing(pack_board *board, pack_part *part, const pack_board *from) {
  tb_pack_clear(board, part);
  for (const int32_t *cell = part->cells; cell < part->cells + part->count; cell++)
    if (from->contents[*cell] >= 0)
      tb_pack_lay(board, part, tb_pack_move_over(from, *cell));
}

static void repack(void *subject, int32_t thread) {
  const pack_team *team = subject;
  const pack_set_packing *sets = team->prices->sets;
  if (thread == 0)
    tb_pack_repack(sets->board, sets->part, team->prices, team->work_a_thread);
  else
    tb_pack_repack(&team->helpers[thread - 1].board, &team->helpers[thread - 1].part, team->prices,
                   team->work_a_thread);
}

/* A gain comes by chance, so several short walks from one packing find it about as soon as one long one. */
void tb_pack_repack_together(pack_team *team, uint64_t work) {
  pack_board *board = team->prices->sets->board;
  pack_part *part = team->prices->sets->part;
  pack_jobs jobs = {.run = repack, .subject = team, .boards = {board}, .count = team->count};
  team->work_a_thread = work / (uint64_t)team->count;
  for (int32_t i = 1; i < team->count; i++) {
    pack_helper *helper = &team->helpers[i - 1];
    copy_packing(&helper->board, &helper->part, board);
    helper->part.bound = part->bound;
    helper->board.ceiling = board->ceiling;
    helper->board.work = board->work;
    jobs.boards[i] = &helper->board;
  }
  tb_pack_run_jobs(board, jobs);
  for (const pack_helper *helper = team->helpers; helper < team->helpers + team->count - 1; helper++)
    if (helper->part.worth > part->worth)
      copy_packing(board, part, &helper->board);
  tb_pack_note(board);
}
