/* The two figures, ready for a search. One stays put; the other takes each distinct orientation. An offset is
 * where the top left corner of the moving box lies, seen from that of the fixed one. */
#ifndef TB_ENGINES_FRAME_FIGURES_H
#define TB_ENGINES_FRAME_FIGURES_H

#include "engines/frame/bitmap.h"
#include "runtime/numbers.h"

typedef struct tb_figure_orientation {
  int32_t turn;
  tb_bitmap figure, half_turned;
} tb_figure_orientation;

typedef struct tb_short_cell {
  int16_t row, col;
} tb_short_cell;

typedef struct tb_figures {
  int32_t fixed_figure; /* 0 or 1: the sparser */
  tb_bitmap fixed;
  tb_figure_orientation orientations[TB_TURNS];
  int32_t orientation_count;
  int32_t cells; /* of both figures, so no smaller frame holds them */
  /* `fixed` is cut into aligned windows, numbered down each strip. Window n holds the cells from
   * window_start[n] up to window_start[n + 1]. */
  int32_t windows_per_strip, *window_start;
  tb_short_cell *fixed_cells; /* those cells, or NULL if they were not listed */
} tb_figures;

void tb_figures_init(tb_run *run, const tb_instance *instance, const tb_box boxes[2], tb_figures *figures);
/* Fills `fixed_cells`. Returns false at the memory limit. */
bool tb_figures_list_cells(tb_run *run, tb_figures *figures);

TB_KERNEL int32_t window_number(const tb_figures *figures, int32_t strip, int32_t row) {
  return strip * figures->windows_per_strip + row / WINDOW_ROWS;
}

TB_KERNEL int32_t fixed_cell_count(const tb_figures *figures) {
  return figures->window_start[window_number(figures, bitmap_strips(&figures->fixed), 0)];
}

typedef struct cell_box {
  tb_cell first, last;
} cell_box;

/* The cells of the fixed figure's box that lie under another box. */
TB_KERNEL cell_box overlap(const tb_bitmap *fixed, tb_cell corner, int32_t height, int32_t width) {
  int32_t bottom = TB_MIN(fixed->height, corner.row + height);
  int32_t right = TB_MIN(fixed->width, corner.col + width);
  return (cell_box){.first = {TB_MAX(0, corner.row), TB_MAX(0, corner.col)}, .last = {bottom - 1, right - 1}};
}

TB_KERNEL int32_t nearest_in(int32_t value, int32_t first, int32_t last) {
  return TB_MAX(first, TB_MIN(value, last));
}

/* The frame's side along one axis. It is least at offset 0, and never falls further from there. */
TB_KERNEL int32_t frame_side(int32_t fixed, int32_t moving, int32_t offset) {
  return TB_MAX(fixed, offset + moving) - TB_MIN(0, offset);
}

/* The least and the greatest side over `count` offsets from `first` on. */
TB_KERNEL int32_t least_side(int32_t fixed, int32_t moving, int32_t first, int32_t count) {
  return frame_side(fixed, moving, nearest_in(0, first, first + count - 1));
}

TB_KERNEL int32_t greatest_side(int32_t fixed, int32_t moving, int32_t first, int32_t count) {
  return TB_MAX(frame_side(fixed, moving, first), frame_side(fixed, moving, first + count - 1));
}

#endif
