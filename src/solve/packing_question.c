#include "solve/packing_question.h"

#include "cover/geometry.h"
#include "engines/tile/task.h"
#include "runtime/heap.h"

static int32_t most_copies(const tb_cover *cover, int32_t kind) {
  return cover->kinds[kind].copies == TB_UNLIMITED ? cover->cell_count : cover->kinds[kind].copies;
}

int32_t tb_filler_of(const tb_task *task) {
  const tb_cover *cover = task->cover;
  if (cover->gap_kind >= 0)
    return cover->gap_kind;
  if (tb_tile_is_unlimited(task) || !tb_puzzle_of(cover))
    return TB_NO_FILLER;
  for (int32_t kind = 0; kind < tb_puzzle_of(cover)->piece_count; kind++)
    if (cover->kinds[kind].size == 1 && cover->kinds[kind].copies != 0)
      return kind;
  return TB_NO_FILLER;
}

/* On a grid, stencil i must stay orientation i. */
static void keep_orientations(packing_question *question) {
  tb_cover *cover = &question->cover;
  tb_orientation *orientations = TB_NEW(cover->run, tb_orientation, cover->stencil_count);
  for (int32_t i = 0; i < cover->stencil_count; i++)
    orientations[i] = cover->layout->orientations[question->originals[i]];
  question->layout = *cover->layout;
  question->layout.orientations = orientations;
  question->layout.orientation_count = cover->stencil_count;
  cover->layout = &question->layout;
}

static void keep_first_stencils(packing_question *question) {
  tb_cover *cover = &question->cover;
  int32_t *first = TB_NEW(cover->run, int32_t, cover->end + 1);
  for (int32_t cell = 0, kept = 0; cell <= cover->end; cell++) {
    while (kept < cover->stencil_count && question->originals[kept] < cover->first_stencil[cell])
      kept++;
    first[cell] = kept;
  }
  cover->first_stencil = first;
}

static void drop_kinds_without_copies(packing_question *question) {
  const tb_cover *given = question->task->cover;
  tb_cover *cover = &question->cover;
  tb_stencil *stencils = TB_NEW(cover->run, tb_stencil, given->stencil_count);
  question->originals = TB_NEW(cover->run, int32_t, given->stencil_count);
  cover->stencils = stencils;
  cover->stencil_count = cover->smallest_size = cover->largest_size = 0;
  for (int32_t i = 0; i < given->stencil_count; i++)
    if (cover->kinds[given->stencils[i].kind].copies != 0) {
      question->originals[cover->stencil_count] = i;
      stencils[cover->stencil_count++] = given->stencils[i];
    }
  if (cover->layout)
    keep_orientations(question);
  if (cover->first_stencil)
    keep_first_stencils(question);
  tb_measure_stencils(cover);
}

void tb_pose_as_packing(packing_question *question, const tb_task *task) {
  const tb_cover *given = task->cover;
  int32_t filler = tb_filler_of(task);
  *question = (packing_question){.task = task,
                                 .filler = filler,
                                 .least_cells = given->cell_count,
                                 .most_cells = given->cell_count,
                                 .cover = *given};
  if (filler == TB_NO_FILLER)
    return;
  int64_t owed = tb_owed_cells(given) - tb_least_copies(given, filler);
  int64_t unfilled = given->cell_count - most_copies(given, filler);
  question->least_cells = TB_MAX(owed, unfilled);
  question->most_cells -= tb_least_copies(given, filler);
  /* If the filler can take all that the owed copies leave, no other copy is needed. */
  tb_kind *kinds = TB_NEW(task->run, tb_kind, given->kind_count);
  for (int32_t k = 0; k < given->kind_count; k++) {
    kinds[k] = given->kinds[k];
    if (owed >= unfilled)
      kinds[k].copies = tb_least_copies(given, k);
  }
  kinds[filler].copies = 0;
  question->cover.kinds = kinds;
  question->cover.has_copies = true;
  question->cover.optional_copies = NULL;
  question->cover.gap_kind = -1;
  drop_kinds_without_copies(question);
}

/* A tiling in the making. Its moves are the first so many of an array, and the rest are on offer. */
typedef struct {
  const tb_cover *cover;
  tb_move *moves;
  int32_t count, offered;
  int32_t *copies; /* by kind */
  int64_t cells;
  uint8_t *is_covered;
} tiling_draft;

static void take(tiling_draft *draft, int32_t index) {
  tb_move move = draft->moves[index];
  draft->moves[index] = draft->moves[draft->count];
  draft->moves[draft->count++] = move;
  const tb_stencil *stencil = &draft->cover->stencils[move.stencil];
  draft->copies[stencil->kind]++;
  draft->cells += stencil->size;
  for (int32_t i = 0; i < stencil->size; i++)
    draft->is_covered[move.anchor + stencil->offsets[i]] = true;
}

static void take_owed_copies(tiling_draft *draft) {
  for (int32_t i = 0; i < draft->offered; i++) {
    int32_t kind = draft->cover->stencils[draft->moves[i].stencil].kind;
    if (draft->copies[kind] < tb_least_copies(draft->cover, kind))
      take(draft, i);
  }
}

static void take_spare_copies(tiling_draft *draft, const packing_question *question) {
  for (int32_t i = draft->count; i < draft->offered && draft->cells < question->least_cells; i++) {
    const tb_stencil *stencil = &draft->cover->stencils[draft->moves[i].stencil];
    if (draft->cells + stencil->size <= question->most_cells)
      take(draft, i);
  }
}

static void fill_the_rest(tiling_draft *draft, int32_t filler) {
  const tb_cover *cover = draft->cover;
  for (int32_t cell = 0; cell < cover->end; cell++) {
    TB_FOR_EACH_MOVE (move, cover, cell)
      if (cover->stencils[move.stencil].kind == filler && cover->is_cell[cell] && !draft->is_covered[cell]) {
        draft->moves[draft->count] = move;
        take(draft, draft->count);
      }
  }
}

static bool is_tiling(const tiling_draft *draft) {
  const tb_cover *cover = draft->cover;
  for (int32_t kind = 0; kind < cover->kind_count; kind++)
    if (draft->copies[kind] < tb_least_copies(cover, kind) || draft->copies[kind] > most_copies(cover, kind))
      return false;
  return draft->cells == cover->cell_count || cover->gap_kind >= 0;
}

bool tb_packing_to_tiling(const packing_question *question, tb_move *moves, int32_t *count) {
  const tb_cover *cover = question->task->cover;
  for (int32_t i = 0; i < *count && question->originals; i++)
    moves[i].stencil = question->originals[moves[i].stencil];
  tiling_draft draft = {.cover = cover,
                        .moves = moves,
                        .offered = *count,
                        .copies = TB_NEW(cover->run, int32_t, cover->kind_count),
                        .is_covered = TB_NEW(cover->run, uint8_t, cover->end)};
  take_owed_copies(&draft);
  take_spare_copies(&draft, question);
  if (question->filler != cover->gap_kind)
    fill_the_rest(&draft, question->filler);
  bool is_valid = is_tiling(&draft);
  TB_FREE_ALL(cover->run, draft.copies, draft.is_covered);
  *count = draft.count;
  return is_valid;
}
