#include "cover/quotient.h"

#include "runtime/heap.h"
#include "runtime/work.h"

#include <stdlib.h>
#include <string.h>

typedef struct kind_cycle {
  int32_t kind; /* of the quotient */
  int32_t length;
} kind_cycle;

typedef struct quotient_builder {
  tb_builder builder;
  tb_cover cover;
  /* By cell of the whole. */
  int32_t *images, *orbits;
  uint8_t *is_marked;
  int32_t *lowest_cells; /* by orbit */
  kind_cycle *cycles;    /* by kind of the whole */
  int32_t *offsets;      /* of all stencils */
  int32_t *moved;        /* room for the cells of one */
} quotient_builder;

/* An orbit lies where a sweep of the whole would first meet it. */
static tb_position position(const tb_cover *cover, int32_t axis, int32_t orbit) {
  const quotient_builder *self = (const quotient_builder *)cover->builder;
  int32_t lowest = self->lowest_cells[orbit];
  tb_position first = tb_cell_position(cover->whole, axis, lowest);
  for (int32_t cell = self->images[lowest]; cell != lowest; cell = self->images[cell]) {
    tb_position at = tb_cell_position(cover->whole, axis, cell);
    if (tb_comes_before(at, first))
      first = at;
  }
  return first;
}

/* In the order of their lowest cells. */
static void number_orbits(quotient_builder *self, const tb_group *group, int32_t symmetry) {
  tb_cover *cover = &self->cover;
  const tb_cover *whole = cover->whole;
  self->images = TB_NEW(cover->run, int32_t, whole->end);
  self->orbits = TB_NEW(cover->run, int32_t, whole->end);
  self->lowest_cells = TB_NEW(cover->run, int32_t, whole->cell_count);
  memset(self->orbits, 0xff, (size_t)whole->end * sizeof *self->orbits); /* TB_NO_CELL */
  for (int32_t lowest = 0; lowest < whole->end; lowest++) {
    if (!whole->is_cell[lowest] || self->orbits[lowest] != TB_NO_CELL)
      continue;
    for (int32_t cell = lowest; self->orbits[cell] == TB_NO_CELL; cell = self->images[cell]) {
      self->orbits[cell] = cover->cell_count;
      self->images[cell] = tb_image_of_cell(group, symmetry, cell);
    }
    self->lowest_cells[cover->cell_count++] = lowest;
    tb_checkpoint(cover->run, TB_WORK_CALL * (uint64_t)group->order);
  }
  tb_number_cells_densely(cover);
}

static void merge_kinds(quotient_builder *self, const tb_group *group, int32_t symmetry) {
  tb_cover *cover = &self->cover;
  const tb_cover *whole = cover->whole;
  tb_kind *kinds = TB_NEW(cover->run, tb_kind, whole->kind_count);
  int32_t *optional = TB_NEW(cover->run, int32_t, whole->kind_count);
  self->cycles = TB_NEW(cover->run, kind_cycle, whole->kind_count);
  for (int32_t first = 0; first < whole->kind_count; first++) {
    if (self->cycles[first].length > 0)
      continue;
    kind_cycle cycle = {.kind = cover->kind_count++};
    int32_t kind = first;
    do {
      cycle.length++;
      kind = tb_image_of_kind(group, symmetry, kind);
    } while (kind != first);
    for (; self->cycles[kind].length == 0; kind = tb_image_of_kind(group, symmetry, kind))
      self->cycles[kind] = cycle;
    kinds[cycle.kind] = whole->kinds[first];
    optional[cycle.kind] = tb_optional_copies(whole, first);
  }
  cover->kinds = kinds;
  cover->optional_copies = optional;
  cover->has_copies = whole->has_copies;
  cover->gap_kind = whole->gap_kind < 0 ? -1 : self->cycles[whole->gap_kind].kind;
}

/* How many placements the orbit of this one has, or 0 if they overlap. The first image that meets it tells.
 */
static int32_t orbit_size(const quotient_builder *self, int32_t anchor, const tb_stencil *stencil) {
  for (int32_t i = 0; i < stencil->size; i++) {
    self->moved[i] = anchor + stencil->offsets[i];
    self->is_marked[self->moved[i]] = true;
  }
  int32_t power = 0, shared = 0;
  for (; shared == 0; power++)
    for (int32_t i = 0; i < stencil->size; i++) {
      self->moved[i] = self->images[self->moved[i]];
      shared += self->is_marked[self->moved[i]];
    }
  for (int32_t i = 0; i < stencil->size; i++)
    self->is_marked[anchor + stencil->offsets[i]] = false;
  bool is_itself = shared == stencil->size && power % self->cycles[stencil->kind].length == 0;
  return is_itself ? power : 0;
}

/* The copies that the orbit of a move uses. It is 0 unless that orbit can be part of a tiling, and the move
 * is the placement in it that has the lowest cell. */
static int32_t copies_used(const quotient_builder *self, tb_move move) {
  const tb_cover *whole = self->cover.whole;
  const tb_stencil *stencil = &whole->stencils[move.stencil];
  tb_checkpoint(whole->run, TB_WORK_CALL * (uint64_t)stencil->size);
  if (!tb_move_lies_on(whole, move, whole->is_cell))
    return 0;
  for (int32_t i = 1; i < stencil->size; i++)
    if (self->orbits[move.anchor + stencil->offsets[i]] < self->orbits[move.anchor])
      return 0;
  int32_t used = orbit_size(self, move.anchor, stencil) / self->cycles[stencil->kind].length;
  int32_t copies = whole->kinds[stencil->kind].copies;
  return copies == TB_UNLIMITED || used <= copies ? used : 0;
}

static int by_kind(const void *left, const void *right) {
  const tb_stencil *a = left, *b = right;
  if (a->kind != b->kind)
    return a->kind - b->kind;
  return (a->offsets > b->offsets) - (a->offsets < b->offsets);
}

static tb_stencil stencil_of_orbit(const quotient_builder *self, tb_move move, int32_t copies,
                                   int32_t *offsets) {
  const tb_stencil *stencil = &self->cover.whole->stencils[move.stencil];
  for (int32_t i = 0; i < stencil->size; i++)
    offsets[i] = self->orbits[move.anchor + stencil->offsets[i]];
  tb_stencil orbit = {.kind = self->cycles[stencil->kind].kind, .more_copies = copies - 1};
  tb_cut_stencil(&orbit, offsets, stencil->size);
  orbit.worth = orbit.size;
  return orbit;
}

/* Returns room for the stencils, and makes it for their offsets. Not every move will need it. */
static tb_stencil *make_room(quotient_builder *self) {
  const tb_cover *whole = self->cover.whole;
  size_t stencils = 0, offsets = 0;
  for (int32_t orbit = 0; orbit < self->cover.cell_count; orbit++)
    TB_FOR_EACH_MOVE (move, whole, self->lowest_cells[orbit]) {
      stencils++;
      offsets += (size_t)whole->stencils[move.stencil].size;
    }
  self->offsets = TB_NEW(whole->run, int32_t, offsets);
  return TB_NEW(whole->run, tb_stencil, stencils <= INT32_MAX ? stencils : SIZE_MAX);
}

static void cut_stencils(quotient_builder *self) {
  tb_cover *cover = &self->cover;
  tb_stencil *stencils = make_room(self);
  int32_t *first = TB_NEW(cover->run, int32_t, cover->end + 1), *offsets = self->offsets;
  for (int32_t orbit = 0; orbit < cover->cell_count; orbit++) {
    TB_FOR_EACH_MOVE (move, cover->whole, self->lowest_cells[orbit]) {
      int32_t copies = copies_used(self, move);
      if (copies == 0)
        continue;
      stencils[cover->stencil_count] = stencil_of_orbit(self, move, copies, offsets);
      offsets += stencils[cover->stencil_count++].size;
    }
    first[orbit + 1] = cover->stencil_count;
    qsort(stencils + first[orbit], (size_t)(first[orbit + 1] - first[orbit]), sizeof *stencils, by_kind);
  }
  cover->stencils = stencils;
  cover->first_stencil = first;
  tb_measure_stencils(cover);
}

const tb_cover *tb_quotient_cover(const tb_group *group, int32_t symmetry) {
  const tb_cover *whole = group->cover;
  quotient_builder *self = TB_NEW(whole->run, quotient_builder, 1);
  self->builder = (tb_builder){.axis_count = whole->builder->axis_count,
                               .slanted_axes = whole->builder->slanted_axes,
                               .position = position};
  self->cover = (tb_cover){.run = whole->run, .builder = &self->builder, .whole = whole};
  self->is_marked = TB_NEW(whole->run, uint8_t, whole->end);
  self->moved = TB_NEW(whole->run, int32_t, whole->largest_size);
  number_orbits(self, group, symmetry);
  merge_kinds(self, group, symmetry);
  cut_stencils(self);
  return &self->cover;
}

void tb_quotient_free(const tb_cover *cover) {
  quotient_builder *self = (quotient_builder *)cover->builder;
  TB_FREE_ALL(cover->run, (void *)cover->is_cell, (void *)cover->kinds, (void *)cover->optional_copies,
              (void *)cover->stencils, (void *)cover->first_stencil);
  TB_FREE_ALL(cover->run, self->images, self->orbits, self->is_marked, self->lowest_cells, self->cycles,
              self->offsets, self->moved, self);
}
