/* The offsets of one patch that are still open: not yet known to clash, nor to give too large a frame. */
#ifndef TB_ENGINES_FRAME_OPEN_H
#define TB_ENGINES_FRAME_OPEN_H

#include "engines/frame/figures.h"

typedef struct patch_offsets {
  _Alignas(32) uint64_t open[WINDOW_ROWS];
  tb_cell corner; /* the offset of row 0, bit 0 */
  const tb_bitmap *fixed, *moving, *half_turned;
} patch_offsets;

TB_KERNEL uint64_t bits_below(int32_t count) {
  return count >= 64 ? UINT64_MAX : ((uint64_t)1 << TB_MAX(0, count)) - 1;
}

TB_KERNEL int32_t area_at(const patch_offsets *patch, tb_cell offset) {
  return frame_side(patch->fixed->height, patch->moving->height, offset.row) *
         frame_side(patch->fixed->width, patch->moving->width, offset.col);
}

/* Closes the offsets whose frame is no smaller than `area`. Side by side is known from the start, so these
 * include all where the boxes do not overlap. */
TB_KERNEL void close_from_area(patch_offsets *patch, int32_t area) {
  const tb_bitmap *fixed = patch->fixed, *moving = patch->moving;
  tb_cell corner = patch->corner;
  int32_t narrowest = TB_MAX(fixed->width, moving->width);
  int32_t most_height = greatest_side(fixed->height, moving->height, corner.row, WINDOW_ROWS);
  int32_t most_width = greatest_side(fixed->width, moving->width, corner.col, WINDOW_COLS);
  if (most_height * most_width < area)
    return;
  for (int32_t row = 0; row < WINDOW_ROWS; row++) {
    int32_t widest = (area - 1) / frame_side(fixed->height, moving->height, corner.row + row);
    int32_t first = fixed->width - widest - corner.col, last = widest - moving->width - corner.col;
    patch->open[row] &= widest < narrowest ? 0 : bits_below(last + 1) & ~bits_below(first);
  }
}

TB_KERNEL bool any_open(const patch_offsets *patch) {
  four_rows any = {0};
  EACH_FOUR(four) {
    any |= ((const four_rows *)patch->open)[four];
  }
  return any_bit(&any);
}

/* These two need an open offset. */

TB_KERNEL tb_cell first_open(const patch_offsets *patch) {
  int32_t row = 0;
  while (!patch->open[row])
    row++;
  return (tb_cell){patch->corner.row + row, patch->corner.col + tb_lowest_bit(patch->open[row])};
}

/* In each row, the least frame is at the open offset nearest to column 0 on one side or the other. */
TB_KERNEL tb_cell least_open(const patch_offsets *patch) {
  tb_cell least = first_open(patch);
  uint64_t negative = bits_below(-patch->corner.col);
  for (int32_t row = 0; row < WINDOW_ROWS; row++) {
    uint64_t sides[2] = {patch->open[row] & negative, patch->open[row] & ~negative};
    for (int32_t side = 0; side < 2; side++) {
      if (!sides[side])
        continue;
      int32_t col = side ? tb_lowest_bit(sides[1]) : 63 - __builtin_clzll(sides[0]);
      tb_cell offset = {patch->corner.row + row, patch->corner.col + col};
      least = area_at(patch, offset) < area_at(patch, least) ? offset : least;
    }
  }
  return least;
}

#endif
