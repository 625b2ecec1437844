/* Arithmetic on many small numbers at once. Each number has a lane, and its bits lie in successive slices.
 * The file that includes this has defined SLICE_WORDS, KERNEL_TARGET and HAS_ANY_LANE. */
#ifndef TB_ENGINES_BITSLICE_SLICES_H
#define TB_ENGINES_BITSLICE_SLICES_H

#include "runtime/cpu.h"

#define SLICED KERNEL_TARGET TB_KERNEL

typedef uint64_t slice __attribute__((vector_size(8 * SLICE_WORDS), may_alias));

enum { LANES = 64 * SLICE_WORDS, TALLY_BITS = 8 };

/* A count that sticks once its top bit is set. */
typedef struct {
  slice bits[TALLY_BITS];
} lane_counts;

SLICED bool has_any(slice lanes) {
  return HAS_ANY_LANE(lanes);
}

SLICED slice lanes_below(int64_t end) {
  slice lanes;
  for (int64_t word = 0; word < SLICE_WORDS; word++) {
    int64_t bits = end - 64 * word;
    lanes[word] = bits <= 0 ? 0 : bits >= 64 ? UINT64_MAX : (UINT64_C(1) << bits) - 1;
  }
  return lanes;
}

SLICED slice choose(slice where, slice these, slice others) {
  return (where & these) | (~where & others);
}

/* Three of the six rounds of a transposition, on eight rows that lie `step` apart. */
SLICED void swap_corners(slice *rows, int step) {
  slice held[8];
#pragma GCC unroll 8
  for (int i = 0; i < 8; i++)
    held[i] = rows[i * step];
#pragma GCC unroll 3
  for (int gap = 4; gap > 0; gap /= 2) {
    int shift = gap * step;
    slice low = (slice){0} + UINT64_MAX / ((UINT64_C(1) << shift) + 1);
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) {
      if (i & gap)
        continue;
      slice upper = held[i], lower = held[i + gap];
      held[i] = choose(low, upper, lower << shift);
      held[i + gap] = choose(low, upper >> shift, lower);
    }
  }
#pragma GCC unroll 8
  for (int i = 0; i < 8; i++)
    rows[i * step] = held[i];
}

/* Each word of the 64 rows makes a square of bits, which is mirrored in its diagonal. */
SLICED void transpose(slice *rows) {
  for (int i = 0; i < 8; i++)
    swap_corners(rows + i, 8);
  for (int i = 0; i < 64; i += 8)
    swap_corners(rows + i, 1);
}

SLICED slice is_at_least(const slice *bits, int32_t width, int32_t value) {
  slice holds = value >> width ? (slice){0} : ~(slice){0};
  for (int32_t i = 0; i < width && value >> width == 0; i++)
    holds = value >> i & 1 ? holds & bits[i] : holds | bits[i];
  return holds;
}

/* Neither 0 nor the value. */
SLICED slice is_other_than(const slice *bits, int32_t width, int32_t value) {
  slice is_set = {0}, differs = {0};
  for (int32_t i = 0; i < width; i++) {
    is_set |= bits[i];
    differs |= bits[i] ^ -(uint64_t)(value >> i & 1);
  }
  return is_set & differs;
}

/* A full adder: the sum stays in `bit`, and the carry is returned. */
SLICED slice add_two(slice *bit, slice a, slice b) {
  slice differ = a ^ b, carry = choose(differ, *bit, a);
  *bit ^= differ;
  return carry;
}

/* Adds eight slices, by Harley and Seal's tree of adders. */
SLICED void tally_eight(lane_counts *sum, const slice *all, const int32_t *which) {
  slice twos[4];
#pragma GCC unroll 4
  for (int i = 0; i < 4; i++)
    twos[i] = add_two(&sum->bits[0], all[which[2 * i]], all[which[2 * i + 1]]);
  slice fours = add_two(&sum->bits[1], twos[0], twos[1]);
  slice carry = add_two(&sum->bits[2], fours, add_two(&sum->bits[1], twos[2], twos[3]));
#pragma GCC unroll 8
  for (int i = 3; i < TALLY_BITS - 1; i++) {
    sum->bits[i] ^= carry;
    carry &= ~sum->bits[i];
  }
  sum->bits[TALLY_BITS - 1] |= carry;
}

SLICED slice is_positive(const lane_counts *count) {
  slice any = {0};
#pragma GCC unroll 8
  for (int i = 0; i < TALLY_BITS; i++)
    any |= count->bits[i];
  return any;
}

/* Among these lanes, takes the count where it is lower than the least so far, and returns where it was. */
SLICED slice take_lower(lane_counts *least, const lane_counts *count, slice among) {
  slice is_lower = {0};
#pragma GCC unroll 8
  for (int i = 0; i < TALLY_BITS; i++)
    is_lower = choose(count->bits[i] ^ least->bits[i], least->bits[i], is_lower);
  is_lower &= among;
#pragma GCC unroll 8
  for (int i = 0; i < TALLY_BITS; i++)
    least->bits[i] = choose(is_lower, count->bits[i], least->bits[i]);
  return is_lower;
}

/* Whether the count and a number of so many bits may add up to the value, which is no wider. */
SLICED slice may_reach(lane_counts count, const slice *bits, int32_t width, int32_t value) {
  slice sum[32], carry = {0};
  int32_t length = width > TALLY_BITS ? width : TALLY_BITS;
  for (int32_t i = 0; i < length; i++) {
    sum[i] = i < TALLY_BITS ? count.bits[i] : (slice){0};
    carry = add_two(&sum[i], i < width ? bits[i] : (slice){0}, carry);
  }
  return count.bits[TALLY_BITS - 1] | carry | is_at_least(sum, length, value);
}

#endif
