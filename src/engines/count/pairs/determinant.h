/* Counts perfect matchings as a determinant, in polynomial time. */
#ifndef TB_ENGINES_COUNT_PAIRS_DETERMINANT_H
#define TB_ENGINES_COUNT_PAIRS_DETERMINANT_H

#include "engines/count/engines.h"
#include "engines/count/pairs/kasteleyn.h"
#include "runtime/residues.h"

enum { TB_DETERMINANT_PRIME_BITS = 62 };

typedef struct tb_moduli {
  uint64_t *primes;
  int32_t count;
} tb_moduli;

/* Enough for the determinant and its sign. The primes are a block for tb_free. */
tb_moduli tb_moduli_for(const tb_kasteleyn *matrix);

/* The matchings of the matrix's graph. For each prime that does not divide them, `corners` gets what is left
 * of the square where the border's rows and columns meet. At a limit it leaves the solver (by longjmp). */
tb_tilings tb_count_matchings(const tb_kasteleyn *matrix, tb_moduli moduli, uint64_t *corners);

/* Shoup's trick: with the factor's quotient worked out once, no product needs a division. */
TB_KERNEL void tb_subtract_multiple(uint64_t *restrict from, const uint64_t *restrict line, int32_t count,
                                    uint64_t factor, uint64_t prime) {
  uint64_t quotient = (uint64_t)(((unsigned __int128)factor << 64) / prime);
  for (int32_t i = 0; i < count; i++) {
    uint64_t product = factor * line[i] - (uint64_t)((unsigned __int128)quotient * line[i] >> 64) * prime;
    from[i] = tb_subtract_mod(from[i], tb_subtract_mod(product, prime, prime), prime);
  }
}

#endif
