/* What a cover asks of a search for one tiling. */
#ifndef TB_ENGINES_TILE_TASK_H
#define TB_ENGINES_TILE_TASK_H

#include "cover/report.h"
#include "cover/supply.h"
#include "engines/engine.h"
#include "runtime/context.h"
#include "runtime/numbers.h"

enum { TILE_NEEDS_UNLIMITED = TB_NEEDS_UNLIMITED | TB_NEEDS_NO_GAPS };

typedef struct tile_copies {
  int32_t least, most;
} tile_copies;

/* The copies beyond the least. For an unlimited kind, as many as the board has cells for. */
static inline int32_t tb_spare_copies(const tb_cover *cover, int32_t kind) {
  if (cover->kinds[kind].copies == TB_UNLIMITED)
    return cover->cell_count / TB_MAX(cover->kinds[kind].size, 1);
  return tb_optional_copies(cover, kind);
}

static inline bool tb_tile_is_unlimited(const tb_task *task) {
  return tb_task_meets(task, TILE_NEEDS_UNLIMITED);
}

/* Those that a search lays. Where gaps may stay, a spare copy can always be left out, and so the gap's own
 * kind has none. */
static inline tile_copies tb_tile_copies(const tb_task *task, int32_t kind) {
  int32_t least = tb_least_copies(task->cover, kind);
  int32_t spare = task->cover->gap_kind < 0 ? tb_spare_copies(task->cover, kind) : 0;
  return (tile_copies){.least = tb_tile_is_unlimited(task) ? 0 : least, .most = least + spare};
}

/* The cells of the copies that a search must lay. */
static inline int64_t tb_tile_owed(const tb_task *task) {
  return tb_tile_is_unlimited(task) ? 0 : tb_owed_cells(task->cover);
}

/* The most moves that a search can make, if each gap is one. */
static inline int32_t tb_tile_most_moves(const tb_task *task) {
  const tb_cover *cover = task->cover;
  int64_t pieces = 0;
  for (int32_t kind = 0; kind < cover->kind_count; kind++)
    pieces += tb_tile_copies(task, kind).most;
  pieces = TB_MIN(pieces, tb_most_moves(cover));
  return (int32_t)TB_MIN(pieces + tb_most_gaps(cover), cover->cell_count);
}

/* A failed allocation stops the run, so an engine joins others only if its arrays will surely fit. */
static inline bool tb_tile_may_join(const tb_task *task) {
  enum { BYTES_A_MOVE = 48, BYTES_A_CELL = 4, LEAST_BYTES = 128 << 10 };
  uint64_t bytes =
      BYTES_A_MOVE * (uint64_t)tb_tile_most_moves(task) + BYTES_A_CELL * (uint64_t)task->cover->room;
  return task->is_alone || tb_memory_left(task->run) >= LEAST_BYTES + bytes;
}

/* Reports a tiling, which ends the run. A move with a negative stencil is a gap. */
_Noreturn static inline void tb_tile_finish(const tb_task *task, const tb_move *moves, int32_t count) {
  tb_report_moves(task->cover, moves, count);
  tb_escape(task->run);
}

#endif
