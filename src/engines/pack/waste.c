#include "engines/pack/waste.h"

#include "cover/grid.h"
#include "engines/pack/gaps.h"
#include "engines/pack/proof.h"
#include "engines/pack/windows.h"

enum {
  FIRST_BEAM = 16,
  BEAM_GROWTH = 4,
  UNPRICED_BEAM = 64, /* most blocks have no waste, which a narrow sweep shows sooner than prices would */
  ITERATIONS = 100,
};

/* The ranks of the move's cells that lie in the block. */
static int32_t clip(const pack_board *board, tb_move move, int32_t *ranks) {
  const tb_stencil *stencil = &board->cover->stencils[move.stencil];
  if (!tb_move_lies_on(board->cover, move, board->cover->is_cell))
    return 0;
  int32_t count = 0;
  for (int32_t i = 0; i < stencil->size; i++) {
    ranks[count] = board->ranks[move.anchor + stencil->offsets[i]];
    count += ranks[count] >= 0;
  }
  return count;
}

/* What lies in the block of each placement, worth as much as its cells. False if there may be too many. */
static bool list_clipped(pack_set_packing *sets, pack_arena *arena, pack_block *block) {
  pack_board *board = arena->board;
  const tb_cover *cover = board->cover;
  int64_t most = (int64_t)block->anchors->count * cover->most_stencils;
  if (most * cover->largest_size > PACK_MOST_ENTRIES)
    return false;
  *sets = (pack_set_packing){.board = board, .part = &block->part, .heaviest = cover->largest_size};
  sets->matrix.options = tb_pack_lists(arena, (int32_t)most, (int32_t)most * cover->largest_size);
  sets->matrix.worths = PACK_TAKE(arena, int32_t, most);
  int32_t *ranks = PACK_TAKE(arena, int32_t, cover->largest_size);
  tb_pack_rank(board, &block->part);
  for (int32_t i = 0; i < block->anchors->count; i++) {
    TB_FOR_EACH_MOVE (move, cover, block->anchors->cells[i]) {
      int32_t size = clip(board, move, ranks);
      if (size == 0)
        continue;
      tb_lists_append(&sets->matrix.options, ranks, size);
      sets->matrix.worths[sets->count++] = size;
    }
  }
  tb_pack_unrank(board, &block->part);
  tb_pack_spend(board, (uint64_t)most * (WORK_FIT_MOVE + WORK_FIT_CELL * (uint64_t)cover->largest_size));
  sets->matrix.over = tb_pack_invert(arena, &sets->matrix.options, block->part.count);
  return true;
}

/* Of the most cells that can be covered. */
typedef struct pack_coverage {
  int32_t found, bound;
} pack_coverage;

static void sweep_block(const pack_block *block, const pack_prices *prices, tb_range beams,
                        pack_coverage *covered) {
  covered->bound = TB_MIN(covered->bound, prices->total / prices->unit);
  pack_proof proof = {0};
  for (int32_t beam = beams.first; beam <= beams.end && covered->found < covered->bound;
       beam *= BEAM_GROWTH) {
    int32_t direction = proof.sweeps % PACK_DIRECTIONS;
    tb_pack_prepare_proof(&proof, prices, block->axis, direction);
    if (proof.too_large || proof.out_of_memory)
      break;
    int32_t slack = prices->total - (covered->found + 1) * prices->unit;
    pack_sweep_request request = {.beam = beam, .slack = slack, .proves = beam > FIRST_BEAM};
    pack_outcome outcome = tb_pack_sweep_proof(&proof, direction, request, true);
    if (!outcome.out_of_memory && outcome.best_loss <= slack)
      covered->found = (prices->total - outcome.best_loss) / prices->unit;
    int32_t bound = TB_MAX((prices->total - proof.least_loss) / prices->unit, covered->found);
    covered->bound = TB_MIN(covered->bound, bound);
  }
  tb_pack_release_proof(&proof);
}

static pack_coverage cover_most(const pack_block *block, const pack_set_packing *sets, int32_t found) {
  pack_coverage covered = {.found = found, .bound = block->part.count};
  pack_prices prices = {.sets = sets,
                        .arena = {.board = sets->board},
                        .unit = tb_pack_finest_unit(block->part.count),
                        .total = INT32_MAX,
                        .is_fragment = true};
  pack_relaxation relaxation;
  tb_pack_relax(&relaxation, sets);
  tb_pack_reprice(&prices, &relaxation);
  sweep_block(block, &prices, (tb_range){FIRST_BEAM, UNPRICED_BEAM}, &covered);
  if (covered.found < covered.bound) {
    tb_pack_iterate(&relaxation, ITERATIONS);
    tb_pack_reprice(&prices, &relaxation);
    sweep_block(block, &prices, (tb_range){UNPRICED_BEAM, block->most_beam}, &covered);
  }
  tb_pack_relaxation_free(&relaxation);
  tb_pack_release(&prices.arena);
  return covered;
}

int32_t tb_pack_least_waste(pack_board *board, pack_block *block) {
  int32_t covered = 0, waste = 0;
  for (int32_t i = 0; i < block->part.count; i++)
    covered += tb_pack_is_covered(board, block->part.cells[i]);
  pack_arena arena = {.board = board};
  pack_set_packing sets;
  if (list_clipped(&sets, &arena, block))
    waste = block->part.count - cover_most(block, &sets, covered).bound;
  tb_pack_release(&arena);
  return waste;
}

/* The part's cells within so many rows and columns of the centre, less any that are `taken`. */
static pack_part cells_round(pack_arena *arena, const pack_part *part, int32_t centre, int32_t radius,
                             const bool *taken) {
  const tb_cover *cover = arena->board->cover;
  tb_cell at = tb_cell_coordinates(cover, centre);
  pack_window window = {.top = at.row, .left = at.col, .bottom = at.row + 1, .right = at.col + 1};
  pack_part round = tb_pack_cells_in(arena, part, tb_pack_widen(cover, window, radius));
  int32_t kept = 0;
  for (int32_t i = 0; i < round.count; i++)
    if (!taken || !taken[round.cells[i]])
      round.cells[kept++] = round.cells[i];
  round.count = kept;
  return round;
}

/* A block that has waste takes its cells, so that no other counts them. */
static int32_t waste_round(pack_board *board, const pack_part *part, int32_t gap, pack_waste_request request,
                           bool *taken) {
  pack_arena arena = {.board = board};
  pack_part anchors = cells_round(&arena, part, gap, request.radius + tb_pack_longest_side(board) - 1, NULL);
  pack_block block = {.part = cells_round(&arena, part, gap, request.radius, taken),
                      .anchors = &anchors,
                      .axis = TB_ALONG_DIAGONALS,
                      .most_beam = request.most_beam};
  int32_t waste = tb_pack_least_waste(board, &block);
  for (int32_t i = 0; i < block.part.count && waste > 0; i++)
    taken[block.part.cells[i]] = true;
  pack_part gaps = tb_pack_list_gaps(&arena, &block.part);
  for (int32_t i = 0; i < gaps.count && gaps.count == waste && request.is_waste; i++)
    request.is_waste[gaps.cells[i]] = true;
  tb_pack_release(&arena);
  return waste;
}

/* Waste shows as a gap in any packing, so there is no need to look elsewhere. */
void tb_pack_bound_by_waste(pack_board *board, pack_part *part, pack_waste_request request) {
  pack_arena arena = {.board = board};
  bool *taken = PACK_TAKE(&arena, bool, board->cover->end);
  int32_t *copies = PACK_TAKE(&arena, int32_t, board->cover->kind_count);
  tb_pack_copies(board, part, copies);
  int32_t usable = part->count;
  uint64_t start = board->work;
  for (int32_t i = 0;
       i < part->count && board->work - start < request.work && !tb_pack_is_solved(board, part); i++) {
    int32_t cell = part->cells[i];
    if (tb_pack_is_covered(board, cell) || taken[cell])
      continue;
    usable -= waste_round(board, part, cell, request, taken);
    tb_pack_tighten(board, part, tb_pack_capacity(board, copies, usable), PACK_BY_SEARCH);
  }
  tb_pack_release(&arena);
}
