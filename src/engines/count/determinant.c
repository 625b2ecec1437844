/* Gaussian elimination on Kasteleyn's matrix, column by column, modulo enough primes to fix the determinant.
 *
 * Only a front of rows is ever dense. A row that starts at the current column makes the cheapest pivot, since
 * it has four entries at most. There is one wherever the cell below is free, so only holes and the last line
 * of the board need a dense pivot. */
#include "engines/count/determinant.h"

#include "engines/count/kasteleyn.h"
#include "runtime/numbers.h"
#include "runtime/residues.h"
#include "runtime/team.h"

#include <string.h>

enum {
  PRIME_BITS = 62,
  WORK_BETWEEN_POLLS = 1 << 17, /* entries updated: a fraction of a millisecond */
};

/* The rows that have begun, and are not yet pivots. */
typedef struct {
  _Alignas(64) const tb_kasteleyn *matrix;
  uint64_t prime;
  int32_t room;      /* for columns, which wrap round, and for rows: more of them could not all be pivots */
  uint64_t *entries; /* column by column */
  int32_t *row_in;   /* by slot */
  int32_t count;
  int32_t *pivot_rows; /* by column */
  uint64_t work;
} elimination_front;

TB_KERNEL uint64_t *column_at(const elimination_front *front, int32_t column) {
  return front->entries + (size_t)(column % front->room) * front->room;
}

static void add_row(elimination_front *front, int32_t index) {
  const tb_kasteleyn_row *row = &front->matrix->rows[index];
  for (int32_t k = 0; k < row->count; k++)
    column_at(front, row->columns[k])[front->count] = row->signs[k] > 0 ? 1 : front->prime - 1;
  front->row_in[front->count++] = index;
}

/* Returns the pivot's entry. */
TB_KERNEL uint64_t pivot_on_new_row(elimination_front *front, int32_t index) {
  const tb_kasteleyn_row *row = &front->matrix->rows[index];
  const uint64_t prime = front->prime, *restrict first = column_at(front, row->columns[0]);
  const int32_t count = front->count;
  for (int32_t k = 1; k < row->count; k++) {
    uint64_t *restrict other = column_at(front, row->columns[k]);
    if (row->signs[k] == row->signs[0])
      for (int32_t slot = 0; slot < count; slot++)
        other[slot] = tb_subtract_mod(other[slot], first[slot], prime);
    else
      for (int32_t slot = 0; slot < count; slot++)
        other[slot] = tb_subtract_mod(other[slot], prime - first[slot], prime);
  }
  front->work += (uint64_t)row->count * (uint64_t)(count + 1);
  front->pivot_rows[row->columns[0]] = index;
  return row->signs[0] > 0 ? 1 : prime - 1;
}

/* Shoup's trick: with the factor's quotient worked out once, no product needs a division. */
TB_KERNEL void subtract_multiple(uint64_t *restrict from, const uint64_t *restrict column, int32_t count,
                                 uint64_t factor, uint64_t prime) {
  uint64_t quotient = (uint64_t)(((unsigned __int128)factor << 64) / prime);
  for (int32_t slot = 0; slot < count; slot++) {
    uint64_t product =
        factor * column[slot] - (uint64_t)((unsigned __int128)quotient * column[slot] >> 64) * prime;
    from[slot] = tb_subtract_mod(from[slot], tb_subtract_mod(product, prime, prime), prime);
  }
}

/* Returns the pivot's entry, or 0 if the column has none. The last row takes the pivot's slot. */
TB_KERNEL uint64_t pivot_on_dense_row(elimination_front *front, int32_t column) {
  uint64_t *first = column_at(front, column), prime = front->prime;
  int32_t slot = 0;
  while (slot < front->count && first[slot] == 0)
    slot++;
  if (slot == front->count)
    return 0;
  uint64_t pivot = first[slot], inverse = tb_inverse_mod(pivot, prime);
  int32_t last = --front->count;
  first[slot] = first[last];
  first[last] = 0;
  for (int32_t k = 1; k < front->matrix->bandwidth; k++) {
    uint64_t *other = column_at(front, column + k), entry = other[slot];
    other[slot] = other[last];
    other[last] = 0;
    if (entry != 0)
      subtract_multiple(other, first, last, tb_multiply_mod(entry, inverse, prime), prime);
  }
  front->work += (uint64_t)front->matrix->bandwidth * (uint64_t)(last + 1);
  front->pivot_rows[column] = front->row_in[slot];
  front->row_in[slot] = front->row_in[last];
  return pivot;
}

/* It sorts the permutation. */
static bool is_odd(int32_t *permutation, int32_t size) {
  bool odd = false;
  for (int32_t i = 0; i < size; i++)
    while (permutation[i] != i) {
      int32_t other = permutation[i];
      permutation[i] = permutation[other];
      permutation[other] = other;
      odd = !odd;
    }
  return odd;
}

/* Any thread. It means nothing if the run is stopped. */
TB_KERNEL uint64_t determinant_mod_kernel(tb_run *run, elimination_front *front, uint64_t prime) {
  const tb_kasteleyn *matrix = front->matrix;
  memset(front->entries, 0, (size_t)front->room * (size_t)front->room * sizeof *front->entries);
  front->prime = prime;
  front->count = 0;
  uint64_t determinant = 1;
  for (int32_t column = 0, next = 0; column < matrix->size && determinant != 0; column++) {
    int32_t first_new = next;
    while (next < matrix->size && matrix->rows[next].columns[0] == column)
      next++;
    for (int32_t row = first_new + 1; row < next; row++)
      add_row(front, row);
    uint64_t pivot =
        next > first_new ? pivot_on_new_row(front, first_new) : pivot_on_dense_row(front, column);
    determinant = tb_multiply_mod(determinant, pivot, prime);
    memset(column_at(front, column), 0, (size_t)front->count * sizeof *front->entries);
    if (front->work >= WORK_BETWEEN_POLLS) {
      front->work = 0;
      if (!tb_keep_going(run))
        return 0;
    }
  }
  return determinant != 0 && is_odd(front->pivot_rows, matrix->size) ? prime - determinant : determinant;
}

TB_DISPATCH(uint64_t, determinant_mod, (tb_run * run, elimination_front *front, uint64_t prime),
            (run, front, prime))

static elimination_front front_new(tb_run *run, const tb_kasteleyn *matrix) {
  int32_t room = matrix->bandwidth + TB_MOST_NEIGHBOURS;
  return (elimination_front){.matrix = matrix,
                             .room = room,
                             .entries = TB_NEW(run, uint64_t, (size_t)room * room),
                             .row_in = TB_NEW(run, int32_t, room),
                             .pivot_rows = TB_NEW(run, int32_t, matrix->size)};
}

typedef struct {
  tb_run *run;
  elimination_front *fronts; /* by thread */
  const uint64_t *primes;
  uint64_t *residues;
} prime_round;

static void eliminate(void *subject, size_t index, int32_t thread) {
  const prime_round *round = subject;
  round->residues[index] = determinant_mod(round->run, &round->fronts[thread], round->primes[index]);
}

void tb_count_determinant(const tb_cover *cover) {
  enum { LEAST_SIZE_FOR_THREADS = 512 };
  tb_run *run = cover->run;
  const tb_kasteleyn matrix = tb_kasteleyn_new(cover);
  int32_t count, threads = matrix.size < LEAST_SIZE_FOR_THREADS ? 1 : run->threads;
  const uint64_t *primes =
      tb_primes_new(run, PRIME_BITS, matrix.bits + 1, &count); /* one more for the sign */
  uint64_t *residues = TB_NEW(run, uint64_t, count);
  elimination_front *fronts = TB_NEW(run, elimination_front, threads);
  for (int32_t thread = 0; thread < threads; thread++)
    fronts[thread] = front_new(run, &matrix);

  /* A node is a pivot. They are counted between rounds, so that a node limit stops the run too. */
  int32_t round = threads == 1 ? 1 : 4 * threads;
  for (int32_t first = 0; first < count; first += round) {
    int32_t end = TB_MIN(first + round, count);
    if (!tb_visit_many(run, (uint64_t)matrix.size * (uint64_t)(end - first)))
      return;
    prime_round work = {.run = run, .fronts = fronts, .primes = primes + first, .residues = residues + first};
    tb_share(run, (tb_loop){.body = eliminate,
                            .subject = &work,
                            .count = (size_t)(end - first),
                            .threads = threads,
                            .grain = 1});
  }
  if (tb_stopped(run))
    return;
  tb_count tilings = tb_from_residues(run, primes, residues, count, true);
  tb_report_count(run, tilings.limbs, tilings.size);
}
