/* Which needs a task meets. */
#include "engines/engine.h"

#include "cover/grid.h"
#include "cover/supply.h"
#include "runtime/context.h"
#include "runtime/heap.h"

static const struct {
  tb_need need;
  const char *refusal;
} NEEDS[] = {
    {TB_NEEDS_NO_SIDE_ITEMS, "it takes no secondary items, colours or items with a range"},
    {TB_NEEDS_GRID, "it needs a board on the square grid"},
    {TB_NEEDS_RECTANGLE, "it needs a rectangle with no cell blocked"},
    {TB_NEEDS_UNLIMITED, "it needs unlimited pieces"},
    {TB_NEEDS_NO_GAPS, "it takes no gaps"},
    {TB_NEEDS_GAPS, "it needs pieces that leave gaps"},
    {TB_NEEDS_NO_CLASSES, "it does not count classes of tilings"},
};

int64_t tb_owed_cells(const tb_cover *cover) {
  int64_t cells = 0;
  for (int32_t kind = 0; kind < cover->kind_count; kind++)
    cells += (int64_t)tb_least_copies(cover, kind) * cover->kinds[kind].size;
  return cells;
}

int32_t tb_most_gaps(const tb_cover *cover) {
  if (cover->gap_kind < 0)
    return 0;
  int64_t spare_cells = cover->cell_count - tb_owed_cells(cover);
  return (int32_t)TB_MAX(spare_cells, 0);
}

uint64_t tb_most_entries(const tb_cover *cover) {
  uint64_t entries = 0;
  for (int32_t i = 0; i < cover->stencil_count; i++)
    entries += (uint64_t)cover->stencils[i].size + 1;
  return cover->first_stencil ? entries : entries * (uint64_t)cover->cell_count;
}

static bool has_unlimited_pieces(const tb_cover *cover) {
  int32_t kinds = 0;
  for (int32_t k = 0; k < cover->kind_count; k++) {
    tb_kind kind = cover->kinds[k];
    if (kind.copies == 0 || k == cover->gap_kind)
      continue;
    if (kind.copies != TB_UNLIMITED && ((int64_t)kind.copies + 1) * kind.size <= cover->cell_count)
      return false;
    kinds++;
  }
  int64_t owed = tb_owed_cells(cover);
  return owed == 0 || (kinds == 1 && owed <= cover->cell_count && tb_most_gaps(cover) == 0);
}

static unsigned needs_met_by(const tb_cover *cover) {
  const tb_layout *layout = cover->layout;
  unsigned met = tb_most_gaps(cover) > 0 ? TB_NEEDS_GAPS : TB_NEEDS_NO_GAPS;
  if (cover->side_item_count == 0)
    met |= TB_NEEDS_NO_SIDE_ITEMS;
  if (layout)
    met |= TB_NEEDS_GRID;
  if (tb_is_rectangle(cover))
    met |= TB_NEEDS_RECTANGLE;
  if (has_unlimited_pieces(cover))
    met |= TB_NEEDS_UNLIMITED;
  if (!(tb_instance_features(tb_context_of(cover->run)->instance) & TB_DISTINCT))
    met |= TB_NEEDS_NO_CLASSES;
  return met;
}

tb_task tb_task_new(tb_run *run, const tb_cover *cover) {
  return (tb_task){.run = run, .cover = cover, .meets = cover ? needs_met_by(cover) : 0};
}

const char *tb_unmet_need(const tb_task *task, const tb_engine *engine) {
  for (size_t i = 0; i < TB_COUNT_OF(NEEDS); i++)
    if (!tb_task_meets(task, engine->needs & NEEDS[i].need))
      return NEEDS[i].refusal;
  return NULL;
}

uint64_t tb_task_bytes(tb_task *task) {
  enum { MEMORY_PARTS = 3 }; /* at most two engines of a schedule keep growing */
  if (task->most_bytes == 0)
    task->most_bytes = tb_memory_left(task->run) / MEMORY_PARTS;
  return task->most_bytes;
}

bool tb_task_has_room(tb_task *task, uint64_t bytes) {
  return tb_fits_share(task->run, bytes, TB_MIN(tb_task_bytes(task), tb_memory_left(task->run) / 2));
}

bool tb_may_list_options(tb_task *task) {
  enum { MOST_ENTRIES = 1 << 26, BYTES_AN_ENTRY = 40, BYTES_A_CELL = 400 };
  if (task->is_alone)
    return true;
  uint64_t entries = tb_most_entries(task->cover);
  uint64_t bytes = BYTES_AN_ENTRY * entries + BYTES_A_CELL * (uint64_t)task->cover->cell_count;
  return entries <= MOST_ENTRIES && tb_task_has_room(task, bytes);
}
