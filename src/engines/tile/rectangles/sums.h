/* The lengths that pieces make when they lie end to end. */
#ifndef TB_ENGINES_TILE_RECTANGLES_SUMS_H
#define TB_ENGINES_TILE_RECTANGLES_SUMS_H

#include "runtime/cpu.h"

/* A bit for each length. Those that have no bit are all taken to be made. */
typedef unsigned __int128 rect_sums;

enum { RECT_SUM_BITS = 128, RECT_EMPTY_SUM = 1 };

/* In each function, `is_short` is a constant. It promises that all lengths are below 64, which halves the
 * time. */

TB_KERNEL rect_sums tb_rect_longer_by(rect_sums sums, int32_t length, bool is_short) {
  if (is_short)
    return (uint64_t)sums << length;
  return length < RECT_SUM_BITS ? sums << length : 0;
}

/* Each copy may add either length. Whether there is a first is as good as random, so that takes no branch. */
TB_KERNEL rect_sums tb_rect_add_copies(rect_sums sums, int32_t length, int32_t other_length, int32_t copies,
                                       bool is_short) {
  rect_sums wanted = -(rect_sums)(copies > 0), before;
  do {
    before = sums;
    sums |= wanted &
            (tb_rect_longer_by(sums, length, is_short) | tb_rect_longer_by(sums, other_length, is_short));
  } while (--copies > 0 && sums != before);
  return sums;
}

/* The longest that is no longer than `most`. */
TB_KERNEL int32_t tb_rect_longest_sum(rect_sums sums, int32_t most, bool is_short) {
  if (is_short)
    return most - __builtin_clzll((uint64_t)sums << (63 - most));
  if (most >= RECT_SUM_BITS)
    return most;
  rect_sums shifted = sums << (RECT_SUM_BITS - 1 - most);
  uint64_t high = (uint64_t)(shifted >> 64);
  return most - (high ? __builtin_clzll(high) : 64 + __builtin_clzll((uint64_t)shifted));
}

#endif
