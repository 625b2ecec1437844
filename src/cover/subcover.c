#include "cover/subcover.h"

#include "cover/lists.h"
#include "runtime/heap.h"
#include "runtime/work.h"

static tb_placement placement(const tb_cover *cover, tb_move move) {
  const tb_subcover *self = (const tb_subcover *)cover->builder;
  return tb_move_placement(self->parent, self->moves[move.stencil]);
}

static void copy_options(tb_subcover *self, const tb_matrix *matrix, const int32_t *options) {
  tb_cover *cover = &self->cover;
  tb_stencil *stencils = TB_NEW(cover->run, tb_stencil, cover->stencil_count);
  tb_range *uses_of = cover->uses_of ? TB_NEW(cover->run, tb_range, cover->stencil_count) : NULL;
  int32_t *first = TB_NEW(cover->run, int32_t, cover->cell_count + 1), *offsets = self->offsets;
  for (int32_t i = 0; i < cover->stencil_count; i++) {
    const int32_t *cells = tb_list(&matrix->options, options[i]);
    self->moves[i] = matrix->moves[options[i]];
    stencils[i] = self->parent->stencils[self->moves[i].stencil];
    stencils[i].offsets = offsets;
    for (int32_t k = 0; k < stencils[i].size; k++)
      *offsets++ = cells[k] - cells[0];
    if (uses_of)
      uses_of[i] = self->parent->uses_of[self->moves[i].stencil];
    first[cells[0] + 1]++;
    tb_checkpoint(cover->run, TB_WORK_COPY * (uint64_t)stencils[i].size);
  }
  for (int32_t cell = 0; cell < cover->cell_count; cell++)
    first[cell + 1] += first[cell];
  cover->stencils = stencils;
  cover->uses_of = uses_of;
  cover->first_stencil = first;
}

tb_subcover *tb_subcover_new(const tb_cover *parent, const tb_matrix *matrix, const int32_t *options,
                             int32_t count) {
  tb_subcover *self = TB_NEW(parent->run, tb_subcover, 1);
  self->builder = (tb_builder){.placement = placement, .axis_count = 1, .position = tb_position_by_number};
  self->parent = parent;
  self->moves = TB_NEW(parent->run, tb_move, count);
  size_t entries = 0;
  for (int32_t i = 0; i < count; i++)
    entries += (size_t)tb_list_length(&matrix->options, options[i]);
  self->offsets = TB_NEW(parent->run, int32_t, entries);
  tb_cover *cover = &self->cover;
  *cover = *parent;
  cover->builder = &self->builder;
  cover->layout = NULL;
  cover->puzzle = NULL;
  cover->points = NULL;
  cover->stencil_count = count;
  cover->largest_size = cover->most_more_copies = 0;
  tb_number_cells_densely(cover);
  copy_options(self, matrix, options);
  tb_measure_stencils(cover);
  return self;
}

void tb_subcover_free(tb_subcover *self) {
  const tb_cover *cover = &self->cover;
  TB_FREE_ALL(cover->run, (void *)cover->is_cell, (void *)cover->stencils, (void *)cover->uses_of,
              (void *)cover->first_stencil, self->moves, self->offsets, self);
}
