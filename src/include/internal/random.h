/* Random numbers: SplitMix64 (Steele, Lea and Flood). A generator is one word, which starts as the seed.
 *
 * It uses integers only, so a seed means the same on every machine. C does not fix the order in which
 * arguments or operands are evaluated: draw at most once in an expression. */
#ifndef TB_INTERNAL_RANDOM_H
#define TB_INTERNAL_RANDOM_H

#include <stdint.h>

/* Every bit of `x` reaches every bit of the result. */
static inline uint64_t tb_mix(uint64_t x) {
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9U;
  x = (x ^ x >> 27) * 0x94d049bb133111ebU;
  return x ^ x >> 31;
}

static inline uint64_t tb_random(uint64_t *state) {
  return tb_mix(*state += 0x9e3779b97f4a7c15U);
}

/* From 0 to bound - 1: the top of a 96-bit product, whose bias is under 2^-32. */
static inline int32_t tb_random_below(uint64_t *state, int32_t bound) {
  uint64_t x = tb_random(state);
  uint64_t high = (x >> 32) * (uint32_t)bound, low = (x & UINT32_MAX) * (uint32_t)bound;
  return (int32_t)((high + (low >> 32)) >> 32);
}

#endif
