/* Refutation by a cell that no placement covers, or by a piece that must be used and has no placement. */
#include "engines/tile/reason.h"
#include "engines/tile/refute.h"
#include "engines/tile/task.h"
#include "runtime/work.h"

/* Either look is given up after so many moves, which only large pieces on ragged boards need. A large
 * piece counts as several. */
enum { LEAST_TRIES = 1 << 16, TRIES_A_CELL = 16, CELLS_A_TRY = 32 };

typedef struct {
  const tb_cover *cover;
  int64_t tries_left;
} move_tester;

static move_tester tester_of(const tb_cover *cover) {
  return (move_tester){cover, LEAST_TRIES + (int64_t)TRIES_A_CELL * cover->cell_count};
}

static bool is_placement(move_tester *tester, tb_move move) {
  const tb_cover *cover = tester->cover;
  if (move.anchor < 0 || !cover->is_cell[move.anchor])
    return false;
  int32_t size = cover->stencils[move.stencil].size;
  tester->tries_left -= 1 + size / CELLS_A_TRY;
  tb_checkpoint(cover->run, TB_WORK_COPY * (uint64_t)size);
  return tb_move_lies_on(cover, move, cover->is_cell);
}

static void mark(const tb_cover *cover, tb_move move, uint8_t *is_covered) {
  const tb_stencil stencil = cover->stencils[move.stencil];
  for (int32_t i = 0; i < stencil.size; i++)
    is_covered[move.anchor + stencil.offsets[i]] = true;
}

/* Where each cell has stencils of its own, to mark them all takes no longer than it took to make them. */
static void mark_own_stencils(const tb_cover *cover, uint8_t *is_covered) {
  move_tester tester = tester_of(cover);
  for (int32_t cell = 0; cell < cover->end; cell++) {
    tb_range range = tb_stencils_at(cover, cell);
    for (tb_move move = {cell, range.first}; move.stencil < range.end; move.stencil++)
      if (is_placement(&tester, move))
        mark(cover, move, is_covered);
  }
}

/* Marks one placement of a shared stencil over the cell, if there is any. */
static void mark_one_over(move_tester *tester, int32_t cell, uint8_t *is_covered) {
  const tb_cover *cover = tester->cover;
  for (int32_t s = 0; s < cover->stencil_count; s++)
    for (int32_t i = 0; i < cover->stencils[s].size && tester->tries_left > 0; i++) {
      tb_move move = {cell - cover->stencils[s].offsets[i], s};
      if (is_placement(tester, move)) {
        mark(cover, move, is_covered);
        return;
      }
    }
}

static int32_t find_dead_cell(const tb_cover *cover, uint8_t *is_covered) {
  move_tester tester = tester_of(cover);
  if (cover->first_stencil)
    mark_own_stencils(cover, is_covered);
  for (int32_t cell = 0; cell < cover->end; cell++) {
    if (!cover->is_cell[cell] || is_covered[cell])
      continue;
    if (!cover->first_stencil)
      mark_one_over(&tester, cell, is_covered);
    if (!is_covered[cell])
      return tester.tries_left > 0 ? cell : TB_NO_CELL;
  }
  return TB_NO_CELL;
}

/* A single cell can lie anywhere, and so can a rectangle on a board that is one. */
static bool has_piece_for_any_cell(const tb_cover *cover) {
  const tb_layout *layout = cover->layout;
  if (layout && layout->free_cells == layout->board.height * layout->board.width)
    for (int32_t i = 0; i < layout->orientation_count; i++)
      if (layout->orientations[i].size == layout->orientations[i].height * layout->orientations[i].width)
        return true;
  return cover->smallest_size == 1 && !cover->first_stencil;
}

bool tb_refute_by_dead_cell(const tb_cover *cover) {
  if (has_piece_for_any_cell(cover))
    return false;
  uint8_t *is_covered = tb_try_alloc(cover->run, (size_t)cover->end + 1, sizeof *is_covered);
  int32_t cell = is_covered ? find_dead_cell(cover, is_covered) : TB_NO_CELL;
  tb_free(cover->run, is_covered);
  if (cell == TB_NO_CELL)
    return false;
  return tb_give_reason(cover, "no piece can cover %s", tb_name_cell(cover, cell).text);
}

/* Clears `is_missing` for each kind that has a placement. Returns false if it gave up. */
static bool find_kinds(const tb_cover *cover, uint8_t *is_missing, int32_t missing) {
  move_tester tester = tester_of(cover);
  for (int32_t cell = 0; cell < cover->end && missing > 0; cell++) {
    if (tester.tries_left <= 0)
      return false;
    tb_range range = cover->is_cell[cell] ? tb_stencils_at(cover, cell) : (tb_range){0};
    tb_checkpoint(cover->run, TB_WORK_COPY * (uint64_t)(range.end - range.first));
    for (tb_move move = {cell, range.first}; move.stencil < range.end; move.stencil++) {
      int32_t kind = cover->stencils[move.stencil].kind;
      if (is_missing[kind] && is_placement(&tester, move)) {
        is_missing[kind] = false;
        missing--;
      }
    }
  }
  return true;
}

bool tb_refute_by_dead_kind(const tb_cover *cover) {
  if (!cover->has_copies)
    return false;
  uint8_t *is_missing = TB_NEW(cover->run, uint8_t, cover->kind_count);
  int32_t missing = 0, dead = -1;
  for (int32_t kind = 0; kind < cover->kind_count; kind++) {
    is_missing[kind] = tb_least_copies(cover, kind) > 0;
    missing += is_missing[kind];
  }
  bool is_sure = find_kinds(cover, is_missing, missing);
  for (int32_t kind = cover->kind_count - 1; is_sure && kind >= 0; kind--)
    dead = is_missing[kind] ? kind : dead;
  tb_free(cover->run, is_missing);
  if (dead < 0)
    return false;
  return tb_give_reason(cover, "%s must be used, and fits nowhere", tb_name_kind(cover, dead).text);
}
