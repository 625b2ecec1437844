/* Gaussian elimination on Kasteleyn's matrix, column by column, modulo enough primes to fix the determinant.
 *
 * Only a front of rows is ever dense. A row that starts at the current column makes the cheapest pivot, since
 * it has few entries. On a grid there is one wherever the cell below is free, so only holes and the last line
 * of the board need a dense pivot. A row of the border is never a pivot. */
#include "engines/count/pairs/determinant.h"

#include "runtime/context.h"
#include "runtime/heap.h"
#include "runtime/team.h"
#include "runtime/work.h"

#include <gmp.h>
#include <string.h>

enum { WORK_BETWEEN_POLLS = 1 << 17 }; /* entries updated: a fraction of a millisecond */

/* The rows that have begun, and are not yet pivots. */
typedef struct {
  _Alignas(64) const tb_kasteleyn *matrix;
  uint64_t prime;
  int32_t room;      /* for rows: more of them could not all be pivots */
  int32_t ring;      /* a power of two that holds the band */
  uint64_t *entries; /* column by column: the band's, which wrap round, and then the border's */
  int32_t *row_in;   /* by slot */
  int32_t count;
  int32_t *pivot_rows; /* by column */
  uint64_t work;
} elimination_front;

TB_KERNEL uint64_t *column_at(const elimination_front *front, int32_t column) {
  const tb_kasteleyn *matrix = front->matrix;
  int32_t place = column < matrix->size ? column & (front->ring - 1) : front->ring + column - matrix->size;
  return front->entries + (size_t)place * front->room;
}

static size_t entry_count(const elimination_front *front) {
  return (size_t)front->room * (size_t)(front->ring + front->matrix->border);
}

static void add_row(elimination_front *front, int32_t row) {
  const tb_kasteleyn *matrix = front->matrix;
  for (int32_t k = matrix->row_starts[row]; k < matrix->row_starts[row + 1]; k++) {
    tb_signed_entry entry = matrix->entries[k];
    column_at(front, entry.column)[front->count] = entry.is_negative ? front->prime - 1 : 1;
  }
  front->row_in[front->count++] = row;
}

/* Returns whether the pivot's entry is -1, and not 1. */
TB_KERNEL bool pivot_on_new_row(elimination_front *front, int32_t row) {
  const tb_signed_entry *pivot = front->matrix->entries + front->matrix->row_starts[row];
  const tb_signed_entry *end = front->matrix->entries + front->matrix->row_starts[row + 1];
  const uint64_t prime = front->prime, *restrict first = column_at(front, pivot->column);
  const int32_t count = front->count;
  for (const tb_signed_entry *entry = pivot + 1; entry < end; entry++) {
    uint64_t *restrict other = column_at(front, entry->column);
    if (entry->is_negative == pivot->is_negative)
      for (int32_t slot = 0; slot < count; slot++)
        other[slot] = tb_subtract_mod(other[slot], first[slot], prime);
    else
      for (int32_t slot = 0; slot < count; slot++)
        other[slot] = tb_subtract_mod(other[slot], prime - first[slot], prime);
  }
  front->work += (uint64_t)(end - pivot) * (uint64_t)(count + 1);
  front->pivot_rows[pivot->column] = row;
  return pivot->is_negative;
}

/* Returns the pivot's entry, or 0 if the column has none. The last row takes the pivot's slot. */
TB_KERNEL uint64_t pivot_on_dense_row(elimination_front *front, int32_t column) {
  uint64_t *first = column_at(front, column), prime = front->prime;
  int32_t slot = 0;
  while (slot < front->count && (first[slot] == 0 || front->row_in[slot] >= front->matrix->size))
    slot++;
  if (slot == front->count)
    return 0;
  uint64_t pivot = first[slot], inverse = tb_inverse_mod(pivot, prime);
  int32_t last = --front->count;
  first[slot] = first[last];
  first[last] = 0;
  const int32_t size = front->matrix->size, band_end = TB_MIN(column + front->matrix->bandwidth, size);
  for (int32_t k = column + 1; k < band_end + front->matrix->border; k++) {
    uint64_t *other = column_at(front, k < band_end ? k : size + k - band_end), entry = other[slot];
    other[slot] = other[last];
    other[last] = 0;
    if (entry != 0)
      tb_subtract_multiple(other, first, last, tb_multiply_mod(entry, inverse, prime), prime);
  }
  front->work += (uint64_t)front->room * (uint64_t)(last + 1);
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
TB_KERNEL uint64_t determinant_mod_kernel(elimination_front *front, uint64_t prime) {
  const tb_kasteleyn *matrix = front->matrix;
  memset(front->entries, 0, entry_count(front) * sizeof *front->entries);
  front->prime = prime;
  front->count = 0;
  uint64_t determinant = 1;
  bool is_negated = false;
  for (int32_t column = 0; column < matrix->size && determinant != 0; column++) {
    const int32_t *rows = tb_list(&matrix->starting, column),
                  count = tb_list_length(&matrix->starting, column);
    bool has_new_pivot = count > 0 && rows[0] < matrix->size;
    for (int32_t i = has_new_pivot; i < count; i++)
      add_row(front, rows[i]);
    if (has_new_pivot)
      is_negated ^= pivot_on_new_row(front, rows[0]);
    else
      determinant = tb_multiply_mod(determinant, pivot_on_dense_row(front, column), prime);
    memset(column_at(front, column), 0, (size_t)front->count * sizeof *front->entries);
    if (front->work >= WORK_BETWEEN_POLLS) {
      front->work = 0;
      if (!tb_keep_going(matrix->run))
        return 0;
    }
  }
  if (determinant == 0)
    return 0;
  return is_negated != is_odd(front->pivot_rows, matrix->size) ? prime - determinant : determinant;
}

TB_DISPATCH(uint64_t, determinant_mod, (elimination_front * front, uint64_t prime), (front, prime))

static elimination_front front_new(const tb_kasteleyn *matrix) {
  elimination_front front = {.matrix = matrix, .room = matrix->bandwidth + matrix->border};
  front.ring = 1 << tb_bit_length((uint64_t)matrix->bandwidth - 1);
  front.entries = TB_NEW(matrix->run, uint64_t, entry_count(&front));
  front.row_in = TB_NEW(matrix->run, int32_t, front.room);
  front.pivot_rows = TB_NEW(matrix->run, int32_t, matrix->size);
  return front;
}

/* Only the rows of the border are left in the front. */
static void copy_corner(const elimination_front *front, uint64_t *corner) {
  const tb_kasteleyn *matrix = front->matrix;
  for (int32_t slot = 0; slot < front->count; slot++) {
    uint64_t *row = corner + (size_t)(front->row_in[slot] - matrix->size) * matrix->border;
    for (int32_t i = 0; i < matrix->border; i++)
      row[i] = column_at(front, matrix->size + i)[slot];
  }
}

typedef struct {
  elimination_front *fronts; /* by thread */
  int32_t first;             /* of this round's primes */
  const uint64_t *primes;
  uint64_t *residues, *corners;
} prime_round;

static void eliminate(void *subject, size_t index, int32_t thread) {
  const prime_round *round = subject;
  elimination_front *front = &round->fronts[thread];
  size_t prime = (size_t)round->first + index, border = (size_t)front->matrix->border;
  round->residues[prime] = determinant_mod(front, round->primes[prime]);
  if (border > 0 && round->residues[prime] != 0)
    copy_corner(front, round->corners + prime * border * border);
}

/* A node is a pivot. They are counted between rounds, so that a node limit stops the run too. */
static void eliminate_for_each_prime(const tb_kasteleyn *matrix, prime_round round, int32_t count) {
  enum { LEAST_SIZE_FOR_THREADS = 512 };
  tb_run *run = matrix->run;
  int32_t threads = matrix->size < LEAST_SIZE_FOR_THREADS ? 1 : run->threads;
  int32_t most = threads == 1 ? 1 : 4 * threads;
  round.fronts = TB_NEW(run, elimination_front, threads);
  for (int32_t thread = 0; thread < threads; thread++)
    round.fronts[thread] = front_new(matrix);
  for (; round.first < count; round.first += most) {
    size_t primes = (size_t)TB_MIN(most, count - round.first);
    if (tb_visit_many(run, (uint64_t)matrix->size * primes))
      tb_share(
          run,
          (tb_loop){.body = eliminate, .subject = &round, .count = primes, .threads = threads, .grain = 1});
    if (tb_stopped(run))
      tb_escape(run);
  }
  for (const elimination_front *front = round.fronts; front < round.fronts + threads; front++)
    TB_FREE_ALL(run, front->entries, front->row_in, front->pivot_rows);
  tb_free(run, round.fronts);
}

tb_moduli tb_moduli_for(const tb_kasteleyn *matrix) {
  tb_moduli moduli;
  moduli.primes = tb_primes_new(matrix->run, TB_DETERMINANT_PRIME_BITS, matrix->bits + 1, &moduli.count);
  return moduli;
}

/* Bit by bit, because mpn_sqrtrem may allocate behind the run's back. It uses the square up. */
static tb_tilings square_root(tb_run *run, tb_tilings square) {
  mp_size_t limbs = square.limb_count;
  mp_ptr rest = (mp_ptr)square.limbs, root = TB_NEW(run, mp_limb_t, limbs);
  for (int64_t bit = 64 * limbs - 2; bit >= 0; bit -= 2) {
    mp_limb_t *limb = &root[bit / 64], trial = (mp_limb_t)1 << bit % 64;
    *limb |= trial;
    bool fits = mpn_cmp(rest, root, limbs) >= 0;
    if (fits)
      mpn_sub_n(rest, rest, root, limbs);
    *limb ^= trial;
    mpn_rshift(root, root, limbs, 1);
    *limb |= fits ? trial : 0;
    tb_checkpoint(run, TB_WORK_TEST * (uint64_t)limbs);
  }
  tb_free(run, rest);
  tb_tilings result = {.limbs = (uint64_t *)root, .limb_count = square.limb_count};
  tb_trim(&result);
  return result;
}

tb_tilings tb_count_matchings(const tb_kasteleyn *matrix, tb_moduli moduli, uint64_t *corners) {
  tb_run *run = matrix->run;
  uint64_t *residues = TB_NEW(run, uint64_t, moduli.count);
  prime_round round = {.primes = moduli.primes, .residues = residues};
  round.corners = corners;
  eliminate_for_each_prime(matrix, round, moduli.count);
  tb_count magnitude = tb_from_residues(run, moduli.primes, residues, moduli.count, true);
  tb_free(run, residues);
  tb_tilings determinant = {.limbs = (uint64_t *)magnitude.limbs, .limb_count = (int32_t)magnitude.size};
  return matrix->is_skew ? square_root(run, determinant) : determinant;
}
