/* A bound on the tilings, which says how many primes their number needs.
 *
 * Cut the network down the middle, and let the labels on either side of the cut differ. With every weight
 * made positive, that only adds terms to the sum. The sum is then the product of those of two strips, and a
 * strip has about the square root of the entries of the whole. */
#include "engines/count/list.h"
#include "engines/count/tensor/network.h"
#include "runtime/work.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* An entry that is not 0 is rounded up to this, so that none is lost by underflow. */
static const double SMALLEST_ENTRY = 0x1p-500;

typedef struct cell_term {
  size_t above, before, below, after;
  double weight;
} cell_term;

typedef struct cell_terms {
  cell_term *at;
  size_t count, capacity;
} cell_terms;

typedef struct strip_sums {
  size_t patterns;    /* of the labels that lead down */
  size_t entries;     /* so many for each label that leads right */
  double *now, *next; /* divided by 2^exponent */
  int64_t exponent;
} strip_sums;

static cell_terms list_terms(tb_run *run, const tb_cell_tensor *tensor) {
  cell_terms terms = {0};
  size_t downs = (size_t)tensor->down_labels, pairs = downs * (size_t)tensor->right_labels;
  for (size_t in = 0; in < pairs; in++)
    for (size_t out = 0; out < pairs; out++) {
      cell_term term = {
          .above = in % downs, .before = in / downs, .below = out % downs, .after = out / downs};
      int32_t weight = 0;
      for (int32_t corner = 0; corner < tensor->corner_labels; corner++)
        weight +=
            tensor->fuse[corner][term.above][term.before] * tensor->split[corner][term.below][term.after];
      term.weight = abs(weight);
      if (weight != 0)
        TB_APPEND(run, terms, term);
    }
  return terms;
}

/* The label above the cell is a pattern's highest digit, and the one below it becomes the lowest. */
static void add_term(strip_sums *sums, cell_term term, size_t labels) {
  size_t others = sums->patterns / labels;
  const double *from = sums->now + term.before * sums->patterns + term.above * others;
  double *to = sums->next + term.after * sums->patterns + term.below;
  for (size_t i = 0; i < others; i++)
    to[i * labels] += term.weight * from[i];
}

static void cross_cell(strip_sums *sums, const cell_terms *terms, size_t labels, tb_gate gate) {
  memset(sums->next, 0, sums->entries * sizeof(double));
  if (gate == TB_GATE_BLOCKED)
    add_term(sums, (cell_term){.weight = 1}, labels);
  for (size_t i = 0; gate != TB_GATE_BLOCKED && i < terms->count; i++)
    if (gate == TB_GATE_INNER || terms->at[i].after == 0)
      add_term(sums, terms->at[i], labels);
  double *done = sums->now;
  sums->now = sums->next;
  sums->next = done;
}

/* Any label may leave a row, and with `is_cut_before` any may enter the next. */
static void start_row(strip_sums *sums, bool is_cut_before) {
  double largest = 0;
  for (size_t i = sums->patterns; i < sums->entries; i++)
    sums->now[i % sums->patterns] += sums->now[i];
  for (size_t i = 0; i < sums->patterns; i++)
    largest = TB_MAX(largest, sums->now[i]);
  int exponent = 0;
  (void)frexp(largest, &exponent);
  sums->exponent += exponent;
  double scale = ldexp(1, -exponent);
  for (size_t i = 0; i < sums->patterns; i++)
    sums->now[i] = sums->now[i] > 0 ? TB_MAX(sums->now[i] * scale, SMALLEST_ENTRY) : 0;
  for (size_t i = sums->patterns; i < sums->entries; i++)
    sums->now[i] = is_cut_before ? sums->now[i - sums->patterns] : 0;
}

/* The binary logarithm of the sum for the columns from `first` up to `end`, or 0 if that is less. */
static double strip_bits(const tb_network *network, const cell_terms *terms, int32_t first, int32_t end) {
  size_t labels = (size_t)network->tensor.down_labels;
  strip_sums sums = {.patterns = 1};
  for (int32_t col = first; col < end; col++)
    sums.patterns *= labels;
  sums.entries = sums.patterns * (size_t)network->tensor.right_labels;
  double *room = TB_NEW(network->run, double, 2 * sums.entries);
  sums.now = room;
  sums.next = room + sums.entries;
  sums.now[0] = 1;
  for (int32_t row = 0; row < network->height; row++) {
    start_row(&sums, first > 0);
    for (int32_t col = first; col < end; col++) {
      cross_cell(&sums, terms, labels, network->gates[row * network->width + col]);
      tb_checkpoint(network->run, TB_WORK_COPY * (sums.entries + terms->count * sums.patterns));
    }
  }
  start_row(&sums, false);
  double bits = sums.now[0] > 0 ? (double)sums.exponent + log2(sums.now[0]) : 0;
  tb_free(network->run, room);
  return TB_MAX(bits, 0);
}

/* All terms are positive, so each operation errs by at most one part in 2^53. One more bit covers far more of
 * them in a row than the largest board has. */
int64_t tb_network_bits(const tb_network *network) {
  cell_terms terms = list_terms(network->run, &network->tensor);
  int32_t middle = network->width / 2;
  double bits = strip_bits(network, &terms, 0, middle) + strip_bits(network, &terms, middle, network->width);
  tb_free(network->run, terms.at);
  return (int64_t)ceil(bits) + 1;
}
