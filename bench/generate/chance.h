/* What generators draw from tb_random. Draw at most once in an expression, as random.h explains. */
#ifndef BENCH_GENERATE_CHANCE_H
#define BENCH_GENERATE_CHANCE_H

#include <internal/random.h>
#include <stdbool.h>

/* Fractions are held in billionths. */
enum { CERTAIN = 1000000000 };

/* Makes all that follows depend on `value` too. */
static inline void random_absorb(uint64_t *random, uint64_t value) {
  *random = tb_random(random) ^ value;
}

static inline int32_t uniform_between(uint64_t *random, int32_t least, int32_t most) {
  return least + tb_random_below(random, most - least + 1);
}

static inline bool random_chance(uint64_t *random, int32_t fraction) {
  return tb_random_below(random, CERTAIN) < fraction;
}

/* That fraction of an amount, to the nearest whole number. */
static inline int32_t share_of(int32_t amount, int32_t fraction) {
  return (int32_t)(((int64_t)amount * fraction + CERTAIN / 2) / CERTAIN);
}

#endif
