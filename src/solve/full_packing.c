#include "solve/full_packing.h"

#include "engines/schedule.h"
#include "engines/tile/engines.h"
#include "engines/tile/refute.h"
#include "engines/tile/task.h"
#include "solve/auto.h"

/* Caps leave a sweep little to merge, so there the tiling engines are the stronger, and go first. Without
 * caps they seldom win, and must cost next to nothing. */
enum {
  LEAST_CAPPED_CELLS = 40, /* on fewer, a dive ends before their tables are built */
  CAPPED_HEAD_START = 1 << 21,
  LATE_START = 1 << 23,  /* in the work of `pack` */
  UNCAPPED_PARTS = 64,   /* of that work, to one of theirs */
  LATTICE_PARTS = 4,     /* the same, where sweeps are too wide to fill a large box */
  MEMORY_PARTS = 16,     /* of what is left, for each engine; */
  FAIR_BYTES = 16 << 20, /* but it gets this much if a task of its own would */
  LEAST_BYTES = 1 << 20,
  BYTES_A_CELL = 256,
};

typedef struct {
  int64_t worth;  /* of the packing that is sought */
  tb_cover cover; /* whose tilings are the packings of that worth */
  tb_task task;
  tb_runner runners[3];
  tb_guests guests;
} full_packing;

/* Each returns false unless it takes just that to be worth so much. */

static bool ask_for_all_copies(const pack_board *board, int64_t worth, tb_cover *cover, tb_kind *kinds) {
  int64_t gaps = cover->cell_count;
  for (const pack_kind *kind = board->kinds; kind < board->kinds + board->kind_count; kind++) {
    int32_t copies = board->cover->kinds[kind->index].copies;
    gaps -= (int64_t)copies * kind->size;
    if (copies == TB_UNLIMITED || gaps < 0)
      return false;
    worth -= (int64_t)copies * kind->worth;
    kinds[kind->index].copies = copies;
  }
  if (worth == 0 && gaps > 0) { /* the engines that it gets lay a gap without a stencil */
    cover->gap_kind = cover->kind_count++;
    kinds[cover->gap_kind] = (tb_kind){.size = 1, .copies = TB_UNLIMITED};
  }
  return worth == 0;
}

/* With the densest kinds. */
static bool ask_for_every_cell(const pack_board *board, int64_t worth, tb_cover *cover, tb_kind *kinds) {
  const pack_kind *densest = board->kinds;
  int32_t *optional = TB_NEW(board->run, int32_t, cover->kind_count);
  for (const pack_kind *kind = board->kinds; kind < board->kinds + board->kind_count; kind++) {
    int32_t copies = board->cover->kinds[kind->index].copies;
    bool is_as_dense = (int64_t)kind->worth * densest->size == (int64_t)densest->worth * kind->size;
    int32_t most = copies == TB_UNLIMITED ? cover->cell_count / kind->size : copies;
    kinds[kind->index].copies = optional[kind->index] = is_as_dense ? most : 0;
  }
  cover->optional_copies = optional;
  int64_t full = (int64_t)cover->cell_count * densest->worth;
  return full % densest->size == 0 && full / densest->size == worth;
}

static bool ask_for_worth(const pack_board *board, int64_t worth, tb_cover *cover) {
  *cover = *board->cover;
  tb_kind *kinds = TB_NEW(board->run, tb_kind, cover->kind_count + 1);
  for (int32_t k = 0; k < cover->kind_count; k++)
    kinds[k].size = cover->kinds[k].size;
  cover->kinds = kinds;
  cover->has_copies = true;
  cover->optional_copies = NULL;
  return ask_for_all_copies(board, worth, cover, kinds) || ask_for_every_cell(board, worth, cover, kinds);
}

static void invite(full_packing *search, bool is_capped) {
  int32_t count = 0;
  uint64_t parts = is_capped ? 1 : UNCAPPED_PARTS;
  if (!search->cover.layout) {
    search->runners[count++] = (tb_runner){.engine = &tb_tile_bricks_engine, .weight = 1};
    parts = LATTICE_PARTS;
  } else if (tb_tile_is_unlimited(&search->task)) {
    search->runners[count++] = (tb_runner){.engine = &tb_tile_guillotine_engine, .weight = 2};
    search->runners[count++] = (tb_runner){.engine = &tb_tile_half_turn_engine, .weight = 1};
    search->runners[count++] = (tb_runner){.engine = &tb_tile_beam_engine, .weight = 1};
  } else {
    search->runners[count++] = (tb_runner){.engine = &tb_tile_beam_engine, .weight = 1};
    search->runners[count++] =
        (tb_runner){.engine = &tb_tile_backtracking_engine, .delay = 1 << 24, .weight = 2};
  }
  search->guests = (tb_guests){.schedule = {&search->task, search->runners, count},
                               .head_start = is_capped ? CAPPED_HEAD_START : 0,
                               .host_parts = PACK_WORK_A_NANOSECOND * parts};
}

/* NULL if the bound says that not everything fits, or a short reason does. */
static full_packing *pose(pack_board *board) {
  uint64_t bytes_left = tb_memory_left(board->run);
  if (board->kind_count == 0 || bytes_left < LEAST_BYTES + BYTES_A_CELL * (uint64_t)board->cover->room)
    return NULL;
  full_packing *search = TB_NEW(board->run, full_packing, 1);
  const tb_cover *cover = &search->cover;
  search->worth = TB_MIN(board->bound, board->ceiling);
  if (board->worth >= search->worth || !ask_for_worth(board, search->worth, &search->cover))
    return NULL;
  if (cover->gap_kind < 0 && (tb_refute_by_area(cover) || tb_refute_by_colouring(cover))) {
    board->ceiling = search->worth - board->worth_gcd;
    return NULL;
  }
  search->task = tb_task_new(board->run, cover);
  search->task.most_bytes =
      TB_MAX(bytes_left / MEMORY_PARTS, TB_MIN(tb_task_bytes(&search->task), FAIR_BYTES));
  invite(search, board->capped);
  return search;
}

static uint64_t take_turn(pack_board *board) {
  tb_pack_report(board); /* at a limit, the tiling engines leave the solver without a report */
  if (!board->partner.state)
    board->partner.state = pose(board);
  full_packing *search = board->partner.state;
  if (!search || board->bound < search->worth || board->worth >= search->worth)
    return TB_ENDLESS;
  if (tb_lend_turns(&search->guests, board->work) == TB_FINISHED)
    board->ceiling = search->worth - board->worth_gcd;
  return search->guests.due;
}

void tb_seek_full_packing(pack_board *board) {
  if (tb_pack_is_matching(board))
    return;
  bool goes_first = board->capped && board->cover->cell_count >= LEAST_CAPPED_CELLS;
  board->partner = (pack_partner){.take_turn = take_turn, .next_turn = goes_first ? 0 : LATE_START};
}
