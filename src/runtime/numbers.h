/* Small integer helpers. */
#ifndef TB_RUNTIME_NUMBERS_H
#define TB_RUNTIME_NUMBERS_H

#include <internal/random.h>
#include <stddef.h>
#include <stdint.h>

#define TB_MIN(a, b) ((a) < (b) ? (a) : (b))
#define TB_MAX(a, b) ((a) > (b) ? (a) : (b))
#define TB_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

static inline int32_t tb_gcd(int32_t a, int32_t b) {
  while (b != 0) {
    int32_t rest = a % b;
    a = b;
    b = rest;
  }
  return a < 0 ? -a : a;
}

static inline int32_t tb_words_for(int32_t bits) {
  return (bits + 63) / 64;
}

/* 0 for 0. */
static inline int32_t tb_bit_length(uint64_t value) {
  return value ? 64 - __builtin_clzll(value) : 0;
}

#endif
