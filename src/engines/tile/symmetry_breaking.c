#include "engines/tile/symmetry_breaking.h"

#include "cover/grid.h"

#include <stdlib.h>

enum { WORK_A_CELL = 40 };

tile_bans tb_tile_bans(const tile_shapes *shapes, tile_group *group) {
  const tb_cover *cover = shapes->task->cover;
  tile_bans bans = {.shapes = shapes, .symmetries = tb_find_symmetries(cover)};
  *group = ((tile_group)1 << bans.symmetries.count) - 2;
  if (*group != 0) {
    bans.stack = TB_NEW(cover->run, tile_ban, TILE_MOST_BANS);
    bans.last_at = TB_NEW(cover->run, uint16_t, 64 * shapes->words);
    bans.cells = TB_NEW(cover->run, int32_t, cover->largest_size + 1);
  }
  return bans;
}

static int lower_first(const void *left, const void *right) {
  return *(const int32_t *)left - *(const int32_t *)right;
}

static bool has_cells(const tile_shape *shape, const int32_t *bits, int32_t size) {
  for (int32_t i = 0; i < size; i++)
    if (shape->offsets[i] != bits[i] - bits[0])
      return false;
  return true;
}

/* A symmetry keeps the kind of each placement, so some shape of the same piece has the image's cells. */
static tile_step image_of(const tile_bans *bans, int32_t symmetry, tile_step step) {
  const tile_shapes *shapes = bans->shapes;
  const tb_cover *cover = shapes->task->cover;
  const tile_shape *shape = &shapes->list[step.shape];
  const tile_piece *piece = &shapes->pieces[shape->piece];
  for (int32_t i = 0; i < piece->size; i++) {
    int32_t cell = tb_tile_cell_of(shapes, step.anchor + shape->offsets[i]);
    tb_cell image = tb_cell_coordinates(cover, tb_cell_image(cover, bans->symmetries.list[symmetry], cell));
    bans->cells[i] = shapes->margin + image.row * shapes->stride + image.col;
  }
  qsort(bans->cells, (size_t)piece->size, sizeof *bans->cells, lower_first);
  tb_task_spend(shapes->task, WORK_A_CELL * (uint64_t)piece->size);
  int32_t found = piece->shapes.first;
  while (!has_cells(&shapes->list[found], bans->cells, piece->size))
    found++;
  return (tile_step){found, bans->cells[0]};
}

tile_group tb_tile_stabiliser(const tile_bans *bans, tile_group group, tile_step step) {
  tile_group kept = 0;
  for (; group != 0; group &= group - 1)
    if (tb_tile_same_step(image_of(bans, tb_lowest_bit(group), step), step))
      kept |= group & -group;
  return kept;
}

void tb_tile_ban_images(tile_bans *bans, tile_group group, tile_step step) {
  for (; group != 0 && bans->count < TILE_MOST_BANS; group &= group - 1) {
    tile_step image = image_of(bans, tb_lowest_bit(group), step);
    bans->stack[bans->count++] = (tile_ban){image, bans->last_at[image.anchor]};
    bans->last_at[image.anchor] = (uint16_t)bans->count;
  }
}

void tb_tile_lift_bans(tile_bans *bans, int32_t kept) {
  while (bans->count > kept) {
    const tile_ban *ban = &bans->stack[--bans->count];
    bans->last_at[ban->step.anchor] = (uint16_t)ban->earlier;
  }
}
