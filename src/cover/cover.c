#include "cover/cover.h"

#include "runtime/numbers.h"

#include <stdlib.h>
#include <string.h>

int32_t *tb_rank_cells(const tb_cover *cover) {
  int32_t *ranks = TB_NEW(cover->run, int32_t, cover->room), count = 0;
  for (int32_t cell = 0; cell < cover->room; cell++)
    ranks[cell] = cover->is_cell[cell] ? count++ : TB_NO_CELL;
  tb_checkpoint(cover->run, 2 * (uint64_t)cover->room);
  return ranks;
}

int32_t tb_cell_of_rank(const tb_cover *cover, int32_t rank) {
  int32_t cell = -1;
  while (rank >= 0)
    rank -= cover->is_cell[++cell] != 0;
  return cell;
}

tb_position tb_position_by_number(const tb_cover *cover, int32_t axis, int32_t cell) {
  (void)cover, (void)axis;
  return (tb_position){.line = cell};
}

void tb_number_cells_densely(tb_cover *cover) {
  cover->end = cover->room = cover->cell_count;
  cover->is_cell = memset(TB_NEW(cover->run, uint8_t, cover->room), true, (size_t)cover->room);
}

static int lower_first(const void *left, const void *right) {
  return *(const int32_t *)left - *(const int32_t *)right;
}

int32_t tb_cut_stencil(tb_stencil *stencil, int32_t *cells, int32_t count) {
  qsort(cells, (size_t)count, sizeof *cells, lower_first);
  int32_t anchor = cells[0], size = 0;
  for (int32_t i = 0; i < count; i++)
    if (size == 0 || cells[i] - anchor != cells[size - 1])
      cells[size++] = cells[i] - anchor;
  stencil->offsets = cells;
  stencil->size = size;
  return anchor;
}

void tb_measure_stencils(tb_cover *cover) {
  for (int32_t i = 0; i < cover->stencil_count; i++) {
    const tb_stencil *stencil = &cover->stencils[i];
    cover->smallest_size = i == 0 ? stencil->size : TB_MIN(cover->smallest_size, stencil->size);
    cover->largest_size = TB_MAX(cover->largest_size, stencil->size);
    cover->most_more_copies = TB_MAX(cover->most_more_copies, stencil->more_copies);
  }
  const int32_t *first = cover->first_stencil;
  cover->most_stencils = first ? 0 : cover->stencil_count;
  for (int32_t cell = 0; first && cell < cover->end; cell++)
    cover->most_stencils = TB_MAX(cover->most_stencils, first[cell + 1] - first[cell]);
}
