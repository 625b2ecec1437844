#include "engines/pack/set_packing.h"

typedef struct pack_listing {
  pack_set_packing *sets;
  const pack_sample *sample;
  int32_t *copies, *cap_by_kind; /* by the cover's kind */
  int32_t *ranks;                /* of the cells of the move at hand */
  int64_t cells;                 /* of all the placements so far */
} pack_listing;

/* The placement is listed if there is room, and else only counted. */
static void add_placement(pack_listing *listing, tb_move move) {
  pack_set_packing *sets = listing->sets;
  const tb_stencil *stencil = &sets->board->cover->stencils[move.stencil];
  int32_t placement = sets->count++;
  listing->cells += stencil->size;
  if (!sets->matrix.moves)
    return;
  tb_lists_append(&sets->matrix.options, listing->ranks, stencil->size);
  sets->matrix.moves[placement] = move;
  sets->matrix.worths[placement] = stencil->worth / sets->board->worth_gcd;
  sets->cap_of[placement] = listing->cap_by_kind[stencil->kind];
  sets->heaviest = TB_MAX(sets->heaviest, sets->matrix.worths[placement]);
}

static void scan_cell(pack_listing *listing, int32_t rank) {
  pack_board *board = listing->sets->board;
  const pack_sample *sample = listing->sample;
  int32_t anchor = listing->sets->part->cells[rank];
  tb_range range = tb_stencils_at(board->cover, anchor);
  int32_t next = range.first + (sample ? sample->phases[rank] : 0);
  uint64_t work = (uint64_t)(range.end - range.first);
  TB_FOR_EACH_MOVE (move, board->cover, anchor) {
    if (move.stencil == next)
      next += sample ? sample->period : 1;
    else if (!tb_pack_is_laid(board, move))
      continue;
    const tb_stencil *stencil = &board->cover->stencils[move.stencil];
    work += WORK_FIT_MOVE + WORK_FIT_CELL * (uint64_t)stencil->size;
    if (listing->copies[stencil->kind] > 0 && tb_move_ranks(board->cover, move, board->ranks, listing->ranks))
      add_placement(listing, move);
  }
  tb_pack_spend(board, work);
}

static void scan(pack_listing *listing) {
  listing->sets->count = 0;
  listing->cells = 0;
  for (int32_t rank = 0; rank < listing->sets->part->count && listing->cells <= PACK_MOST_ENTRIES; rank++)
    scan_cell(listing, rank);
}

static void list_caps(pack_listing *listing, pack_arena *arena) {
  pack_set_packing *sets = listing->sets;
  const pack_board *board = sets->board;
  sets->caps = PACK_TAKE(arena, int32_t, board->kind_count);
  for (int32_t k = 0; k < board->kind_count; k++) {
    int32_t kind = board->kinds[k].index, copies = listing->copies[kind];
    bool binds = copies > 0 && copies < sets->part->count / board->kinds[k].size;
    listing->cap_by_kind[kind] = binds ? sets->cap_count : PACK_NONE;
    if (binds)
      sets->caps[sets->cap_count++] = copies;
  }
}

int64_t tb_pack_most_weight(const pack_set_packing *sets) {
  const pack_kind *densest = &sets->board->kinds[0];
  int64_t weight = densest->worth / sets->board->worth_gcd;
  int64_t weight_a_cell = (weight + densest->size - 1) / densest->size;
  return weight_a_cell * TB_MAX(sets->part->count, 1);
}

bool tb_pack_list_placements(pack_set_packing *sets, pack_arena *arena, pack_part *part,
                             const pack_sample *sample) {
  pack_board *board = arena->board;
  const tb_cover *cover = board->cover;
  *sets = (pack_set_packing){.board = board, .part = part, .heaviest = 1};
  if (tb_pack_most_weight(sets) > PACK_MOST_TOTAL)
    return false;
  pack_listing listing = {.sets = sets,
                          .sample = sample,
                          .copies = PACK_TAKE(arena, int32_t, cover->kind_count),
                          .cap_by_kind = PACK_TAKE(arena, int32_t, cover->kind_count),
                          .ranks = PACK_TAKE(arena, int32_t, TB_MIN(cover->largest_size, part->count + 1))};
  tb_pack_copies(board, part, listing.copies);
  list_caps(&listing, arena);
  tb_pack_rank(board, part);
  scan(&listing);
  bool fits = listing.cells <= PACK_MOST_ENTRIES;
  if (fits) {
    sets->matrix.moves = PACK_TAKE(arena, tb_move, sets->count);
    sets->matrix.worths = PACK_TAKE(arena, int32_t, sets->count);
    sets->cap_of = PACK_TAKE(arena, int32_t, sets->count);
    sets->matrix.options = tb_pack_lists(arena, sets->count, (int32_t)listing.cells);
    scan(&listing);
    sets->matrix.over = tb_pack_invert(arena, &sets->matrix.options, part->count);
  }
  tb_pack_unrank(board, part);
  return fits;
}

void tb_pack_adopt(const pack_set_packing *sets, const int32_t *placements, int32_t count) {
  int32_t weight = 0;
  for (int32_t i = 0; i < count; i++)
    weight += sets->matrix.worths[placements[i]];
  if (weight < tb_pack_weight(sets))
    return;
  tb_pack_clear(sets->board, sets->part);
  for (int32_t i = 0; i < count; i++)
    tb_pack_lay(sets->board, sets->part, sets->matrix.moves[placements[i]]);
  tb_pack_note(sets->board);
}
