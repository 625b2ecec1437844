#include "support/scrambled.h"

#include "runtime/numbers.h"

#include <stdlib.h>

typedef struct {
  tb_builder builder;
  tb_cover cover;
  const tb_cover *grid;
  int32_t *on_grid, *from_grid; /* the same cell in the other cover */
  tb_move *originals;           /* by stencil */
} scrambled;

typedef struct {
  int32_t anchor;
  tb_stencil stencil;
  tb_move original;
} listed_move;

static tb_placement placement(const tb_cover *cover, tb_move move) {
  const scrambled *self = (const scrambled *)cover->builder;
  return tb_move_placement(self->grid, self->originals[move.stencil]);
}

static tb_position position(const tb_cover *cover, int32_t axis, int32_t cell) {
  (void)cover, (void)axis;
  return (tb_position){.line = cell};
}

static void find_symmetries(tb_group *group, unsigned only) {
  const tb_cover *cover = group->cover;
  *group = tb_group_new(((const scrambled *)cover->builder)->grid, only);
  group->cover = cover;
}

static int32_t image(const tb_cover *cover, int32_t name, int32_t cell) {
  const scrambled *self = (const scrambled *)cover->builder;
  return self->from_grid[self->grid->builder->image(self->grid, name, self->on_grid[cell])];
}

static const tb_builder SCRAMBLER = {.placement = placement,
                                     .axis_count = 1,
                                     .position = position,
                                     .find_symmetries = find_symmetries,
                                     .image = image};

static void shuffle_cells(scrambled *self) {
  const tb_cover *grid = self->grid;
  uint64_t seed = (uint64_t)grid->room;
  self->on_grid = TB_NEW(grid->run, int32_t, grid->cell_count);
  self->from_grid = tb_rank_cells(grid);
  for (int32_t cell = 0, count = 0; cell < grid->end; cell++) {
    if (!grid->is_cell[cell])
      continue;
    int32_t other = (int32_t)(tb_random(&seed) % (uint64_t)(count + 1));
    self->on_grid[count++] = self->on_grid[other];
    self->on_grid[other] = cell;
  }
  for (int32_t cell = 0; cell < grid->cell_count; cell++)
    self->from_grid[self->on_grid[cell]] = cell;
}

static int by_anchor_and_kind(const void *left, const void *right) {
  const listed_move *a = left, *b = right;
  return a->anchor != b->anchor ? a->anchor - b->anchor : a->stencil.kind - b->stencil.kind;
}

static int32_t list_moves(const scrambled *self, listed_move *moves) {
  const tb_cover *grid = self->grid;
  int32_t count = 0;
  for (int32_t cell = 0; cell < grid->cell_count; cell++)
    for (tb_move move = {self->on_grid[cell], 0}; move.stencil < grid->stencil_count; move.stencil++) {
      tb_stencil stencil = grid->stencils[move.stencil];
      int32_t *cells = TB_NEW(grid->run, int32_t, stencil.size);
      if (!tb_move_ranks(grid, move, self->from_grid, cells))
        continue;
      int32_t anchor = tb_cut_stencil(&stencil, cells, stencil.size);
      moves[count++] = (listed_move){anchor, stencil, move};
    }
  qsort(moves, (size_t)count, sizeof *moves, by_anchor_and_kind);
  return count;
}

static void cut_stencils(scrambled *self) {
  tb_cover *cover = &self->cover;
  listed_move *moves = TB_NEW(cover->run, listed_move, cover->cell_count * self->grid->stencil_count);
  cover->stencil_count = list_moves(self, moves);
  tb_stencil *stencils = TB_NEW(cover->run, tb_stencil, cover->stencil_count);
  int32_t *first = TB_NEW(cover->run, int32_t, cover->end + 1);
  self->originals = TB_NEW(cover->run, tb_move, cover->stencil_count);
  for (int32_t i = 0; i < cover->stencil_count; i++) {
    stencils[i] = moves[i].stencil;
    self->originals[i] = moves[i].original;
    first[moves[i].anchor + 1]++;
  }
  for (int32_t cell = 0; cell < cover->end; cell++)
    first[cell + 1] += first[cell];
  cover->stencils = stencils;
  cover->first_stencil = first;
  tb_measure_stencils(cover);
}

const tb_cover *scrambled_cover(tb_run *run, const tb_instance *instance) {
  const tb_cover *grid = tb_cover_new(run, instance, 0, true);
  scrambled *self = TB_NEW(run, scrambled, 1);
  self->builder = SCRAMBLER;
  self->grid = grid;
  self->cover = (tb_cover){.run = run,
                           .cell_count = grid->cell_count,
                           .kinds = grid->kinds,
                           .kind_count = grid->kind_count,
                           .has_copies = grid->has_copies,
                           .optional_copies = grid->optional_copies,
                           .gap_kind = grid->gap_kind,
                           .builder = &self->builder};
  tb_number_cells_densely(&self->cover);
  shuffle_cells(self);
  cut_stencils(self);
  return &self->cover;
}

static const tb_cover *grid_of(const tb_cover *cover) {
  return ((const scrambled *)cover->builder)->grid;
}

static tb_placement opaque_placement(const tb_cover *cover, tb_move move) {
  return tb_move_placement(grid_of(cover), move);
}

/* Places fall where the grid's rise, so that a sweep cannot rely on the cells' numbers. */
static tb_position opaque_position(const tb_cover *cover, int32_t axis, int32_t cell) {
  tb_position at = tb_cell_position(grid_of(cover), axis, cell);
  return (tb_position){at.line, axis == 0 ? at.place : -at.place};
}

static int32_t opaque_image(const tb_cover *cover, int32_t name, int32_t cell) {
  return grid_of(cover)->builder->image(grid_of(cover), name, cell);
}

const tb_cover *opaque_cover(tb_run *run, const tb_instance *instance) {
  scrambled *self = TB_NEW(run, scrambled, 1);
  self->grid = tb_cover_new(run, instance, 0, true);
  self->builder = (tb_builder){.placement = opaque_placement,
                               .axis_count = self->grid->builder->axis_count,
                               .position = opaque_position,
                               .find_symmetries = find_symmetries,
                               .image = opaque_image};
  self->cover = *self->grid;
  self->cover.builder = &self->builder;
  self->cover.layout = NULL;
  self->cover.stride = 0;
  return &self->cover;
}
