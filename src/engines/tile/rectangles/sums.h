/* The lengths that pieces make when they lie end to end. */
#ifndef TB_ENGINES_TILE_RECTANGLES_SUMS_H
#define TB_ENGINES_TILE_RECTANGLES_SUMS_H

#include "engines/tile/rectangles/bag.h"
#include "runtime/numbers.h"

/* A bit for each length. Those that have no bit are all taken to be made. */
typedef unsigned __int128 rect_sums;

enum { RECT_SUM_BITS = 128, RECT_EMPTY_SUM = 1 };

static inline rect_sums tb_rect_longer_by(rect_sums sums, int32_t side) {
  return side < RECT_SUM_BITS ? sums << side : 0;
}

static inline rect_sums tb_rect_add_copies(rect_sums sums, const rect_kind *kind, rect_axis axis,
                                           int32_t copies) {
  for (int32_t copy = TB_MIN(copies, RECT_SUM_BITS); copy > 0; copy--) {
    rect_sums turned = kind->turns ? tb_rect_longer_by(sums, kind->sides[!axis]) : 0;
    sums |= tb_rect_longer_by(sums, kind->sides[axis]) | turned;
  }
  return sums;
}

/* The longest that is no longer than `most`. */
static inline int32_t tb_rect_longest_sum(rect_sums sums, int32_t most) {
  if (most >= RECT_SUM_BITS)
    return most;
  rect_sums shifted = sums << (RECT_SUM_BITS - 1 - most);
  uint64_t high = (uint64_t)(shifted >> 64);
  return most - (high ? __builtin_clzll(high) : 64 + __builtin_clzll((uint64_t)shifted));
}

#endif
