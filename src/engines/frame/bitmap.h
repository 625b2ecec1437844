/* A figure as bits, laid out so that any window of it can be read with two loads a row. */
#ifndef TB_ENGINES_FRAME_BITMAP_H
#define TB_ENGINES_FRAME_BITMAP_H

#include "model/turns.h"
#include "runtime/cpu.h"

#include <tilebench/strategy.h>

/* The size of a window on a figure, and so of a patch of offsets. */
enum { WINDOW_ROWS = 32, WINDOW_COLS = 64 };

/* Strips of 64 columns, each a word a row from the top down. A window's worth of zeros lies all round. */
typedef struct tb_bitmap {
  int32_t height, width;
  ptrdiff_t stride; /* words from one strip to the next */
  uint64_t *origin; /* row 0 of strip 0; bit 0 is column 0 */
} tb_bitmap;

tb_bitmap tb_bitmap_read(tb_run *run, const tb_grid *grid, tb_box box);
/* A quarter turn clockwise. */
tb_bitmap tb_bitmap_turn(tb_run *run, const tb_bitmap *bitmap);
/* Upside down. */
tb_bitmap tb_bitmap_flip(tb_run *run, const tb_bitmap *bitmap);
bool tb_bitmap_equal(const tb_bitmap *a, const tb_bitmap *b);
int32_t tb_bitmap_cells(const tb_bitmap *bitmap);

TB_KERNEL int32_t bitmap_strips(const tb_bitmap *bitmap) {
  return (bitmap->width + WINDOW_COLS - 1) / WINDOW_COLS;
}

TB_KERNEL uint64_t *bitmap_strip(const tb_bitmap *bitmap, int32_t strip) {
  return bitmap->origin + strip * bitmap->stride;
}

typedef struct tb_bitmap_window {
  const uint64_t *left, *right; /* the two strips that it straddles */
  uint64_t shift;
} tb_bitmap_window;

/* A negative sum wraps round, so one comparison tests both ends. */
TB_KERNEL bool bitmap_meets_window(const tb_bitmap *bitmap, int32_t top, int32_t left) {
  return (uint32_t)(top + WINDOW_ROWS - 1) < (uint32_t)(bitmap->height + WINDOW_ROWS - 1) &&
         (uint32_t)(left + WINDOW_COLS - 1) < (uint32_t)(bitmap->width + WINDOW_COLS - 1);
}

/* The window must meet the bitmap. */
TB_KERNEL tb_bitmap_window bitmap_window(const tb_bitmap *bitmap, int32_t top, int32_t left) {
  ptrdiff_t col = left + WINDOW_COLS;
  const uint64_t *words = bitmap_strip(bitmap, -1) + top;
  /* An aligned window reads its one strip twice, which spares a shift by 64. */
  return (tb_bitmap_window){words + (col >> 6) * bitmap->stride, words + ((col + 63) >> 6) * bitmap->stride,
                            col & 63};
}

TB_KERNEL uint64_t window_row(tb_bitmap_window window, int32_t row) {
  return window.left[row] >> window.shift | window.right[row] << (-window.shift % WINDOW_COLS);
}

/* Four rows at once. They go by pointer, as passing vectors by value depends on the instruction set. */
typedef uint64_t four_rows __attribute__((vector_size(32), aligned(8), may_alias));
enum { WINDOW_FOURS = WINDOW_ROWS / 4 };

/* Unrolled, so that an array of WINDOW_FOURS stays in registers. */
#define EACH_FOUR(index) _Pragma("GCC unroll 8") for (int32_t index = 0; (index) < WINDOW_FOURS; (index)++)

#define WINDOW_FOUR(window, index)                                                                           \
  (((const four_rows *)(window).left)[index] >> (window).shift | ((const four_rows *)(window).right)[index]  \
                                                                     << (-(window).shift % WINDOW_COLS))

TB_KERNEL bool any_bit(const four_rows *rows) {
  return ((*rows)[0] | (*rows)[1] | (*rows)[2] | (*rows)[3]) != 0;
}

#endif
