/* The full test of one offset: finds a clash, which is a cell that both figures claim. */
#ifndef TB_ENGINES_FRAME_CLASH_H
#define TB_ENGINES_FRAME_CLASH_H

#include "engines/frame/figures.h"

/* Passing this many empty windows costs as much as comparing one. Fewer makes a test seem dearer, so that
 * more stamps are tried before the next. */
enum { EMPTY_WINDOWS_AS_ONE = 8 };

typedef struct clash_search {
  const tb_figures *figures;
  const tb_bitmap *moving;
  tb_cell offset;
  tb_cell clash;   /* in the fixed figure: going in, where to start looking; coming out, what was found */
  int32_t windows; /* the work done, in windows compared */
} clash_search;

/* The `step`th of start, start + 1, start - 1, start + 2, ... that lies in first..last. */
TB_KERNEL int32_t outward(int32_t start, int32_t first, int32_t last, int32_t step) {
  int32_t both_sides = TB_MIN(start - first, last - start);
  if (step <= 2 * both_sides)
    return step % 2 ? start + (step + 1) / 2 : start - step / 2;
  return start - first == both_sides ? first + step : last - step;
}

TB_KERNEL bool window_clashes(clash_search *search, int32_t top, int32_t strip) {
  const uint64_t *fixed = bitmap_strip(&search->figures->fixed, strip) + top;
  int32_t left = strip * WINDOW_COLS;
  tb_bitmap_window moving =
      bitmap_window(search->moving, top - search->offset.row, left - search->offset.col);
  four_rows both = {0};
  EACH_FOUR(four) {
    both |= ((const four_rows *)fixed)[four] & WINDOW_FOUR(moving, four);
  }
  search->windows++;
  if (!any_bit(&both))
    return false;
  int32_t row = 0;
  while (!(fixed[row] & window_row(moving, row)))
    row++;
  search->clash = (tb_cell){top + row, left + tb_lowest_bit(fixed[row] & window_row(moving, row))};
  return true;
}

/* Offsets near each other tend to clash near each other, so it looks outward from the last clash. The boxes
 * must overlap. */
TB_KERNEL bool find_clash(clash_search *search) {
  const tb_figures *figures = search->figures;
  tb_cell offset = search->offset;
  cell_box shared = overlap(&figures->fixed, offset, search->moving->height, search->moving->width);
  int32_t first = shared.first.row / WINDOW_ROWS, last = shared.last.row / WINDOW_ROWS;
  int32_t first_strip = shared.first.col / WINDOW_COLS, last_strip = shared.last.col / WINDOW_COLS;
  int32_t start = nearest_in(search->clash.row / WINDOW_ROWS, first, last);
  int32_t start_strip = nearest_in(search->clash.col / WINDOW_COLS, first_strip, last_strip);
  for (int32_t across = 0; across <= last_strip - first_strip; across++) {
    int32_t strip = outward(start_strip, first_strip, last_strip, across);
    const int32_t *starts = figures->window_start + window_number(figures, strip, 0);
    for (int32_t down = 0; down <= last - first; down++) {
      int32_t window = outward(start, first, last, down);
      if (starts[window] == starts[window + 1])
        continue;
      bool clashes = window_clashes(search, window * WINDOW_ROWS, strip);
      if (clashes)
        return true;
    }
    search->windows += (last - first) / EMPTY_WINDOWS_AS_ONE;
  }
  return false;
}

#endif
