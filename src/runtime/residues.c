#include "runtime/residues.h"

#include "runtime/context.h"
#include "runtime/numbers.h"
#include "runtime/work.h"

#include <gmp.h>

enum {
  PRIME_SETS = 256,
  WORK_TO_TEST_A_NUMBER = 1 << 10, /* on average: most have a small factor */
};

/* In Montgomery's form a residue is kept times 2^64, so that a product needs no division. */
typedef struct {
  uint64_t modulus, inverse; /* of that, modulo 2^64 */
  uint64_t one;
} montgomery_form;

/* The modulus is odd. Each of Newton's steps doubles the bits of the inverse that are right. */
static montgomery_form form_for(uint64_t modulus) {
  montgomery_form form = {.modulus = modulus, .inverse = modulus, .one = -modulus % modulus};
  while (modulus * form.inverse != 1)
    form.inverse *= 2 - modulus * form.inverse;
  return form;
}

static uint64_t multiply_in(montgomery_form form, uint64_t a, uint64_t b) {
  unsigned __int128 product = (unsigned __int128)a * b;
  unsigned __int128 multiple = (unsigned __int128)((uint64_t)product * form.inverse) * form.modulus;
  return tb_subtract_mod((uint64_t)(product >> 64), (uint64_t)(multiple >> 64), form.modulus);
}

static uint64_t power_in(montgomery_form form, uint64_t base, uint64_t exponent) {
  uint64_t power = form.one;
  for (; exponent > 0; exponent /= 2) {
    if (exponent % 2)
      power = multiply_in(form, power, base);
    base = multiply_in(form, base, base);
  }
  return power;
}

/* Miller and Rabin's test, which with the first twelve primes as bases makes no mistake below 2^64. */
static bool is_prime(uint64_t number) {
  static const uint64_t BASES[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
  for (size_t i = 0; i < TB_COUNT_OF(BASES); i++)
    if (number % BASES[i] == 0)
      return false;
  montgomery_form form = form_for(number);
  int32_t twos = tb_lowest_bit(number - 1);
  for (size_t i = 0; i < TB_COUNT_OF(BASES); i++) {
    uint64_t power = power_in(form, tb_multiply_mod(BASES[i], form.one, number), (number - 1) >> twos);
    bool passes = power == form.one;
    for (int32_t k = 0; k < twos && !passes; k++) {
      passes = power == number - form.one;
      power = multiply_in(form, power, power);
    }
    if (!passes)
      return false;
  }
  return true;
}

/* Each set takes its own class of odd numbers, so no two share a prime. */
uint64_t *tb_primes_new(tb_run *run, int32_t prime_bits, int64_t total_bits, int32_t *count) {
  tb_context *context = tb_context_of(run);
  context->found.used_primes = true;
  uint64_t top = (uint64_t)1 << prime_bits, number = top - 1 - 2 * (context->request->prime_set % PRIME_SETS);
  uint64_t *primes = TB_NEW(run, uint64_t, total_bits / (prime_bits - 1) + 1);
  *count = 0;
  for (double bits = 0; bits < (double)total_bits || *count == 0; number -= 2 * PRIME_SETS) {
    if (number < top / 2)
      tb_refuse(run, "the count needs more primes than there are of its size");
    tb_checkpoint(run, WORK_TO_TEST_A_NUMBER);
    if (!is_prime(number))
      continue;
    primes[(*count)++] = number;
    bits += prime_bits - 2 * (double)(top - number) / (double)top; /* no more than its logarithm */
  }
  return primes;
}

uint64_t tb_inverse_mod(uint64_t value, uint64_t prime) {
  int64_t factor = 0, next_factor = 1;
  for (uint64_t rest = prime; value > 0;) {
    uint64_t quotient = rest / value, remainder = rest % value;
    int64_t following = (int64_t)((uint64_t)factor - quotient * (uint64_t)next_factor);
    rest = value;
    value = remainder;
    factor = next_factor;
    next_factor = following;
  }
  return (uint64_t)(factor < 0 ? factor + (int64_t)prime : factor);
}

/* Garner's way: add the multiple of the earlier primes' product that puts the next residue right. */
tb_count tb_from_residues(tb_run *run, const uint64_t *primes, const uint64_t *residues, int32_t count,
                          bool is_signed) {
  mp_ptr number = TB_NEW(run, mp_limb_t, count + 1), product = TB_NEW(run, mp_limb_t, count + 1);
  product[0] = 1;
  for (int32_t i = 0; i < count; i++) {
    uint64_t prime = primes[i];
    uint64_t lack = tb_subtract_mod(residues[i], mpn_mod_1(number, i + 1, prime), prime);
    uint64_t multiple = tb_multiply_mod(lack, tb_inverse_mod(mpn_mod_1(product, i + 1, prime), prime), prime);
    number[i + 1] = mpn_addmul_1(number, product, i + 1, multiple);
    product[i + 1] = mpn_mul_1(product, product, i + 1, prime);
    tb_checkpoint(run, TB_WORK_CALL * (uint64_t)(i + 1));
  }
  mpn_sub_n(product, product, number, count + 1);
  if (is_signed && mpn_cmp(product, number, count + 1) < 0)
    mpn_copyi(number, product, count + 1);
  tb_free(run, product);
  size_t size = (size_t)count + 1;
  while (size > 0 && number[size - 1] == 0)
    size--;
  return (tb_count){(const uint64_t *)number, size};
}
