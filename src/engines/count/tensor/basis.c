/* Elimination modulo a prime only proposes the factors: each sum is then checked in whole numbers. */
#include "engines/count/tensor/basis.h"

#include "runtime/residues.h"
#include "runtime/work.h"

#include <stdlib.h>

enum {
  PRIME = 32749,       /* a product and a sum fit in 32 bits */
  LARGEST_FACTOR = 16, /* a factor is applied by that many additions */
};

static uint32_t *echelon_row(const tb_basis *basis, int32_t row) {
  return basis->echelon + (size_t)row * (size_t)(basis->length + TB_MOST_LABELS);
}

tb_basis tb_basis_new(tb_run *run, int32_t row_count, int32_t length) {
  return (tb_basis){.row_count = row_count,
                    .length = length,
                    .matrix = TB_NEW(run, int32_t, (size_t)row_count * (size_t)length),
                    .echelon = TB_NEW(run, uint32_t, (TB_MOST_LABELS + 1) * (length + TB_MOST_LABELS))};
}

/* Takes the chosen rows off this one. What is left, and the negated factors, go in the next echelon row. */
static uint32_t *reduce(tb_basis *basis, const int32_t *row) {
  int32_t width = basis->length + TB_MOST_LABELS;
  uint32_t *rest = echelon_row(basis, basis->rank);
  for (int32_t k = 0; k < width; k++)
    rest[k] = k < basis->length ? (uint32_t)(row[k] % PRIME + PRIME) % PRIME : 0;
  for (int32_t i = 0; i < basis->rank; i++) {
    const uint32_t *known = echelon_row(basis, i), times = PRIME - rest[basis->pivots[i]];
    for (int32_t k = 0; times < PRIME && k < width; k++)
      rest[k] = (rest[k] + times * known[k]) % PRIME;
  }
  return rest;
}

bool tb_basis_express(tb_basis *basis, const int32_t *row, int32_t factors[TB_MOST_LABELS]) {
  const uint32_t *negated = reduce(basis, row) + basis->length;
  for (int32_t i = 0; i < TB_MOST_LABELS; i++) {
    factors[i] = (negated[i] > PRIME / 2 ? PRIME : 0) - (int32_t)negated[i];
    if (abs(factors[i]) > LARGEST_FACTOR)
      return false;
  }
  for (int32_t k = 0; k < basis->length; k++) {
    int32_t sum = 0;
    for (int32_t i = 0; i < basis->rank; i++)
      sum += factors[i] * tb_basis_row(basis, basis->picks[i])[k];
    if (sum != row[k])
      return false;
  }
  return true;
}

/* False if the row is a sum of the chosen ones with other than small whole factors, or there is no room. */
static bool offer_row(tb_basis *basis, int32_t row, int32_t most) {
  int32_t factors[TB_MOST_LABELS], pivot = 0;
  if (tb_basis_express(basis, tb_basis_row(basis, row), factors))
    return true;
  uint32_t *rest = echelon_row(basis, basis->rank);
  while (pivot < basis->length && rest[pivot] == 0)
    pivot++;
  if (pivot == basis->length || basis->rank == most)
    return false;
  rest[basis->length + basis->rank] = 1;
  uint32_t scale = (uint32_t)tb_inverse_mod(rest[pivot], PRIME);
  for (int32_t k = 0; k < basis->length + TB_MOST_LABELS; k++)
    rest[k] = rest[k] * scale % PRIME;
  basis->pivots[basis->rank] = pivot;
  basis->picks[basis->rank++] = row;
  return true;
}

/* Light rows go first, so that a heavy one is their sum, and not a light one a difference or a fraction. */
bool tb_basis_choose(tb_run *run, tb_basis *basis, int32_t most) {
  int32_t *weights = TB_NEW(run, int32_t, basis->row_count), heaviest = 0;
  for (int32_t row = 1; row < basis->row_count; row++) {
    for (int32_t k = 0; k < basis->length; k++)
      weights[row] += abs(tb_basis_row(basis, row)[k]);
    heaviest = weights[row] > heaviest ? weights[row] : heaviest;
    tb_checkpoint(run, (uint64_t)basis->length);
  }
  bool spans = offer_row(basis, 0, most);
  for (int32_t weight = 1; weight <= heaviest; weight++)
    for (int32_t row = 1; spans && row < basis->row_count; row++)
      if (weights[row] == weight) {
        spans = offer_row(basis, row, most);
        tb_checkpoint(run, (uint64_t)TB_WORK_COPY * TB_MOST_LABELS * (uint64_t)basis->length);
      }
  tb_free(run, weights);
  return spans;
}

void tb_basis_free(tb_run *run, tb_basis *basis) {
  tb_free(run, basis->matrix);
  tb_free(run, basis->echelon);
}
