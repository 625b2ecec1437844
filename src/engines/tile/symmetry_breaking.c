#include "engines/tile/symmetry_breaking.h"

#include "cover/grid.h"

enum { WORK_A_CELL = 40 };

tile_bans tb_tile_bans(const tile_shapes *shapes, tile_group *group) {
  const tb_cover *cover = shapes->task->cover;
  tile_bans bans = {.shapes = shapes, .symmetries = tb_group_new(cover, TB_KEEPING_KINDS)};
  *group = ((tile_group)1 << bans.symmetries.order) - 2;
  if (*group != 0) {
    bans.stack = TB_NEW(cover->run, tile_ban, TILE_MOST_BANS);
    bans.last_at = TB_NEW(cover->run, uint16_t, 64 * shapes->words);
  }
  return bans;
}

/* These symmetries keep the kind of each placement, so the image is a shape of the same piece. */
static tile_step image_of(const tile_bans *bans, int32_t symmetry, tile_step step) {
  const tile_shapes *shapes = bans->shapes;
  const tile_piece *piece = &shapes->pieces[shapes->list[step.shape].piece];
  tb_move move = tb_tile_move_of(shapes, step);
  if (move.stencil == TILE_GAP)
    move.anchor = tb_image_of_cell(&bans->symmetries, symmetry, move.anchor);
  else
    move = tb_image_of_move(&bans->symmetries, symmetry, move);
  tb_task_spend(shapes->task, WORK_A_CELL * (uint64_t)piece->size);
  int32_t shape = piece->shapes.first;
  while (shapes->list[shape].stencil != move.stencil)
    shape++;
  tb_cell at = tb_cell_coordinates(shapes->task->cover, move.anchor);
  return (tile_step){shape, shapes->margin + at.row * shapes->stride + at.col};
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
