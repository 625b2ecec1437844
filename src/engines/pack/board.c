#include "engines/pack/board.h"

#include "engines/pack/jobs.h"
#include "runtime/context.h"
#include "runtime/progress.h"

#include <stdlib.h>
#include <string.h>

static int densest_first(const void *left, const void *right) {
  const pack_kind *a = left, *b = right;
  int64_t density_a = (int64_t)a->worth * b->size, density_b = (int64_t)b->worth * a->size;
  if (density_a != density_b)
    return density_a > density_b ? -1 : 1;
  return a->size != b->size ? a->size - b->size : a->index - b->index;
}

static void list_kinds(pack_board *board) {
  const tb_cover *cover = board->cover;
  for (int32_t s = 0; s < cover->stencil_count; s++) {
    const tb_stencil *stencil = &cover->stencils[s];
    if (board->copies_left[stencil->kind] > 0)
      continue;
    board->copies_left[stencil->kind] = cover->cell_count / stencil->size;
    board->kinds[board->kind_count++] =
        (pack_kind){.index = stencil->kind, .size = stencil->size, .worth = stencil->worth};
    board->worth_gcd = tb_gcd(board->worth_gcd, stencil->worth);
  }
  board->worth_gcd = TB_MAX(board->worth_gcd, 1);
  qsort(board->kinds, (size_t)board->kind_count, sizeof *board->kinds, densest_first);
  for (int32_t k = board->kind_count - 1, least = INT32_MAX; k >= 0; k--) {
    least = TB_MIN(least, board->kinds[k].size);
    board->kinds[k].least_size_left = least;
  }
}

/* A kind's copies are a cap only if the board has room for more. */
static void apply_caps(pack_board *board) {
  for (int32_t k = 0; k < board->kind_count; k++) {
    int32_t index = board->kinds[k].index, copies = board->cover->kinds[index].copies;
    if (copies == TB_UNLIMITED || copies >= board->copies_left[index])
      continue;
    if (board->kind_count == 1) {
      board->ceiling = (int64_t)copies * board->kinds[k].worth;
    } else {
      board->capped = true;
      board->copies_left[index] = copies;
    }
  }
}

void tb_pack_open(pack_board *board, pack_part *whole, const tb_cover *cover) {
  tb_run *run = cover->run;
  /* Four arrays in one block, as a small case takes little longer than its allocations. */
  size_t by_cell = (size_t)cover->end + (size_t)cover->room;
  int32_t *block = TB_NEW(run, int32_t, by_cell + (size_t)cover->kind_count + (size_t)cover->cell_count);
  memset(block, 0xff, by_cell * sizeof *block);
  *board = (pack_board){.run = run,
                        .cover = cover,
                        .kinds = TB_NEW(run, pack_kind, cover->kind_count),
                        .ceiling = INT64_MAX,
                        .reports = !tb_problem_of(run)->is_exact_cover,
                        .partner = {.next_turn = TB_ENDLESS},
                        .contents = block,
                        .ranks = block + cover->end,
                        .copies_left = block + by_cell};
  list_kinds(board);
  apply_caps(board);
  *whole = (pack_part){.cells = board->copies_left + cover->kind_count, .is_region = true};
  for (int32_t cell = 0, end = cover->end; cell < end; cell++)
    if (cover->is_cell[cell])
      whole->cells[whole->count++] = cell;
  whole->bound = tb_pack_capacity(board, board->copies_left, whole->count);
  board->bound = whole->bound;
  if (board->reports)
    tb_report_bound(run, TB_MIN(board->bound, board->ceiling));
  int32_t most_pieces = board->kind_count > 0 ? whole->count / cover->smallest_size : 0;
  board->witness = TB_NEW(run, tb_placement, most_pieces);
}

void tb_pack_report(pack_board *board) {
  if (!board->reports)
    return;
  int32_t count = 0;
  int64_t worth = 0;
  for (int32_t cell = 0, end = board->cover->end; cell < end; cell++)
    if (board->contents[cell] >= 0 && worth < board->ceiling) {
      board->witness[count++] = tb_move_placement(board->cover, tb_pack_move_over(board, cell));
      worth += tb_pack_worth_at(board, cell);
    }
  tb_report_packing(board->run, worth, board->witness, count);
  tb_report_bound(board->run, TB_MIN(board->bound, board->ceiling));
}

void tb_pack_note(const pack_board *board) {
  if (!board->reports || board->job)
    return;
  tb_note_worth(board->run, TB_MIN(board->worth, board->ceiling));
  tb_report_bound(board->run, TB_MIN(board->bound, board->ceiling));
}

void tb_pack_stop(pack_board *board, tb_status status) {
  tb_stop(board->run, status);
  if (board->job)
    longjmp(board->job->escape, 1);
  tb_pack_report(board);
  for (;;)
    tb_checkpoint(board->run, UINT32_MAX);
}

static void spend_in_job(pack_board *board, uint64_t work) {
  enum { WORK_A_POLL = 1 << 18 }; /* well under a millisecond */
  board->job->unpolled_work += work;
  if (board->job->unpolled_work < WORK_A_POLL)
    return;
  board->job->unpolled_work = 0;
  if (!tb_keep_going(board->run))
    tb_pack_stop(board, TB_TIMEOUT);
}

void tb_pack_spend(pack_board *board, uint64_t work) {
  board->work += work;
  if (board->job) {
    spend_in_job(board, work);
    return;
  }
  if (!tb_spend(board->run, work))
    tb_pack_stop(board, TB_TIMEOUT);
  if (board->work >= board->partner.next_turn)
    board->partner.next_turn = board->partner.take_turn(board);
}

void tb_pack_visit(pack_board *board, uint64_t nodes) {
  pack_job *job = board->job;
  if (job)
    job->nodes += nodes;
  bool may_go_on = job ? job->nodes <= job->most_nodes : tb_visit_many(board->run, nodes);
  if (!may_go_on)
    tb_pack_stop(board, TB_NODE_LIMIT);
}

void tb_pack_count_cuts(pack_board *board, uint64_t prunes, uint64_t merges) {
  *(board->job ? &board->job->prunes : &board->run->prunes) += prunes;
  *(board->job ? &board->job->merges : &board->run->memo_hits) += merges;
}

void *tb_pack_alloc(pack_board *board, size_t count, size_t size) {
  void *block = tb_try_alloc(board->run, TB_MAX(count, 1), size);
  if (!block)
    tb_pack_stop(board, TB_MEMORY_LIMIT);
  return block;
}

void tb_pack_rank(pack_board *board, const pack_part *part) {
  for (int32_t i = 0; i < part->count; i++)
    board->ranks[part->cells[i]] = i;
}

void tb_pack_unrank(pack_board *board, const pack_part *part) {
  for (int32_t i = 0; i < part->count; i++)
    board->ranks[part->cells[i]] = TB_NO_CELL;
}

void tb_pack_lay(pack_board *board, pack_part *part, tb_move move) {
  const tb_stencil stencil = board->cover->stencils[move.stencil];
  board->contents[move.anchor] = move.stencil;
  for (int32_t i = 1; i < stencil.size; i++)
    board->contents[move.anchor + stencil.offsets[i]] = -2 - move.anchor;
  board->copies_left[stencil.kind]--;
  part->worth += stencil.worth;
  board->worth += stencil.worth;
}

/* Adds the pieces that lie on the part to `copies`. */
static void count_pieces(const pack_board *board, const pack_part *part, int32_t *copies) {
  if (part->worth == 0)
    return;
  for (int32_t i = 0; i < part->count; i++) {
    int32_t stencil = board->contents[part->cells[i]];
    if (stencil >= 0)
      copies[board->cover->stencils[stencil].kind]++;
  }
}

void tb_pack_clear(pack_board *board, pack_part *part) {
  count_pieces(board, part, board->copies_left);
  for (int32_t i = 0, count = part->count; i < count; i++)
    board->contents[part->cells[i]] = PACK_NONE;
  board->worth -= part->worth;
  part->worth = 0;
}

void tb_pack_tighten(pack_board *board, pack_part *part, int64_t bound, pack_argument argument) {
  if (bound >= part->bound)
    return;
  if (part->is_region) {
    bool was_in_reach = board->bound >= board->floor;
    board->bound -= part->bound - bound;
    if (was_in_reach && board->bound < board->floor)
      board->refutation = argument;
  }
  part->bound = bound;
  tb_pack_note(board);
}

void tb_pack_copies(const pack_board *board, const pack_part *part, int32_t *copies) {
  memcpy(copies, board->copies_left, (size_t)board->cover->kind_count * sizeof *copies);
  count_pieces(board, part, copies);
}

/* Dantzig's bound for a knapsack: the densest kinds first, and a fraction of the piece that overflows. */
int64_t tb_pack_capacity(const pack_board *board, const int32_t *copies, int32_t cells) {
  int64_t worth = 0;
  int32_t left = cells;
  for (int32_t k = 0; k < board->kind_count && board->kinds[k].least_size_left <= cells; k++) {
    const pack_kind *kind = &board->kinds[k];
    int32_t pieces = TB_MIN(copies[kind->index], cells / kind->size);
    if (pieces * kind->size > left) {
      worth += (int64_t)left * kind->worth / kind->size;
      break;
    }
    worth += (int64_t)pieces * kind->worth;
    left -= pieces * kind->size;
  }
  return board->worth_gcd == 1 ? worth : worth - worth % board->worth_gcd;
}
