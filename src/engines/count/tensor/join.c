/* Folding a network that a half turn maps onto itself.
 *
 * The cells after the middle, turned, are those before it. So the count is the array times itself, with each
 * label weighed against the one that the turn brings to its edge. Most axes come in pairs that the turn
 * swaps. Once `down_pairs` is applied to one axis of each pair, an entry meets only the entries with those
 * labels swapped. The remaining labels, the core, meet through a small matrix. */
#include "engines/count/tensor/array.h"
#include "runtime/heap.h"
#include "runtime/team.h"
#include "runtime/work.h"

#include <string.h>

enum {
  NO_AXIS = -1,
  BLOCK = 32, /* patterns each way, whose entries and partners stay in the cache */
};

typedef struct core_labels {
  int32_t corner;
  int32_t next;   /* on axis 0, if two cells share the middle: it enters the second */
  int32_t single; /* on the axis that the turn maps onto itself, if there is one */
} core_labels;

typedef struct core_term {
  size_t first, second;
  uint64_t weight; /* modulo the prime */
} core_term;

typedef struct network_join {
  const tb_label_array *array;
  int32_t first_paired; /* 1 if two cells share the middle, otherwise 0 */
  int32_t pair_count, single_axis;
  size_t patterns, cores;
  size_t *offsets[2]; /* by half, core, and pattern of the half's paired axes */
  TB_LIST(core_term) terms;
  _Atomic uint64_t sum; /* of a residue for each row of blocks */
} network_join;

static core_labels core_at(const network_join *self, size_t number) {
  const tb_cell_tensor *tensor = &self->array->network->tensor;
  int32_t rest = (int32_t)number / tensor->corner_labels,
          nexts = self->first_paired ? tensor->down_labels : 1;
  return (core_labels){
      .corner = (int32_t)number % tensor->corner_labels, .next = rest % nexts, .single = rest / nexts};
}

/* The weight of the one or two cells in the middle, between a core and another that is turned. */
static int64_t weigh_middle(const network_join *self, core_labels a, core_labels b) {
  const tb_network *network = self->array->network;
  const tb_cell_tensor *tensor = &network->tensor;
  tb_gate gate = network->gates[(network->height * network->width - 1) / 2];
  if (gate == TB_GATE_BLOCKED)
    return (a.corner | a.next | b.corner | b.next) == 0;
  if (!self->first_paired)
    return tensor->corner_pairs[a.corner][b.corner];
  int32_t afters = gate == TB_GATE_INNER ? tensor->right_labels : 1;
  int64_t a_side[TB_MOST_LABELS] = {0}, b_side[TB_MOST_LABELS] = {0}, weight = 0;
  for (int32_t after = 0; after < afters; after++)
    for (int32_t below = 0; below < tensor->down_labels; below++) {
      a_side[after] += (int64_t)tensor->split[a.corner][below][after] * tensor->down_pairs[below][b.next];
      b_side[after] += (int64_t)tensor->split[b.corner][below][after] * tensor->down_pairs[below][a.next];
    }
  for (int32_t i = 0; i < afters; i++)
    for (int32_t j = 0; j < afters; j++)
      weight += a_side[i] * tensor->right_pairs[i][j] * b_side[j];
  return weight;
}

/* Two cores give the same sum in either order. */
static void list_terms(network_join *self) {
  const tb_network *network = self->array->network;
  int64_t prime = self->array->prime;
  for (size_t first = 0; first < self->cores; first++)
    for (size_t second = first; second < self->cores; second++) {
      core_labels a = core_at(self, first), b = core_at(self, second);
      int64_t weight = weigh_middle(self, a, b) * network->tensor.down_pairs[a.single][b.single];
      weight = ((first == second ? weight : 2 * weight) % prime + prime) % prime;
      if (weight != 0)
        TB_APPEND(network->run, self->terms, ((core_term){first, second, (uint64_t)weight}));
      tb_checkpoint(network->run, (uint64_t)TB_MOST_LABELS * TB_MOST_LABELS);
    }
}

static size_t *list_offsets(const network_join *self, int32_t half) {
  const tb_label_array *array = self->array;
  size_t *offsets = TB_NEW(array->network->run, size_t, self->cores * self->patterns);
  /* In either half, the paired axes are neighbouring digits of a pattern. */
  size_t step = array->steps[half == 0 ? self->first_paired : array->axis_count - 1];
  bool has_single =
      self->single_axis >= array->halves[half].first_axis && self->single_axis < array->halves[half].end_axis;
  for (size_t number = 0; number < self->cores; number++) {
    core_labels core = core_at(self, number);
    size_t start = half == 0 ? (size_t)core.next : 0;
    start += has_single ? (size_t)core.single * array->steps[self->single_axis] : 0;
    size_t corner = half == 0 ? (size_t)core.corner * TB_TILE_SIDE : 0;
    for (size_t i = 0; i < self->patterns; i++)
      offsets[number * self->patterns + i] = corner + tb_pattern_offset(array, half, start + i * step);
    tb_checkpoint(array->network->run, TB_WORK_LOOK_UP * self->patterns);
  }
  return offsets;
}

static uint64_t join_block(const network_join *self, core_term term, size_t first_x, size_t first_y) {
  const uint32_t *entries = self->array->entries;
  const size_t *a_rows = self->offsets[0] + term.first * self->patterns;
  const size_t *a_columns = self->offsets[1] + term.first * self->patterns;
  const size_t *b_rows = self->offsets[0] + term.second * self->patterns;
  const size_t *b_columns = self->offsets[1] + term.second * self->patterns;
  size_t end_x = TB_MIN(first_x + BLOCK, self->patterns), end_y = TB_MIN(first_y + BLOCK, self->patterns);
  unsigned __int128 sum = 0;
  for (size_t x = first_x; x < end_x; x++)
    for (size_t y = first_y; y < end_y; y++) {
      uint64_t product = (uint64_t)entries[a_rows[x] + a_columns[y]] * entries[b_rows[y] + b_columns[x]];
      sum += product;
    }
  return (uint64_t)(sum % self->array->prime) * term.weight % self->array->prime;
}

static void join_blocks_of_row(void *subject, size_t row, int32_t thread) {
  (void)thread;
  network_join *self = subject;
  uint64_t sum = 0;
  for (size_t y = 0; y < self->patterns && tb_keep_going(self->array->network->run); y += BLOCK)
    for (size_t i = 0; i < self->terms.count; i++)
      sum = (sum + join_block(self, self->terms.at[i], row * BLOCK, y)) % self->array->prime;
  self->sum += sum;
}

static uint32_t sum_products(network_join *self) {
  tb_run *run = self->array->network->run;
  tb_share(run, (tb_loop){.body = join_blocks_of_row,
                          .subject = self,
                          .count = (self->patterns + BLOCK - 1) / BLOCK,
                          .threads = self->array->threads});
  tb_checkpoint(run, 0);
  return (uint32_t)(self->sum % self->array->prime);
}

uint32_t tb_join_halves(tb_label_array *array) {
  const tb_network *network = array->network;
  size_t labels = (size_t)network->tensor.down_labels;
  network_join self = {
      .array = array, .first_paired = network->height * network->width % 2 == 0, .patterns = 1};
  int32_t passing = array->axis_count - self.first_paired;
  self.pair_count = passing / 2;
  self.single_axis = passing % 2 ? self.first_paired + self.pair_count : NO_AXIS;
  self.cores = (size_t)network->tensor.corner_labels * (self.first_paired ? labels : 1);
  self.cores *= self.single_axis == NO_AXIS ? 1 : labels;
  uint8_t gates[TB_WIDEST_NETWORK];
  memset(gates, TB_GATE_IDLE, sizeof gates);
  for (int32_t i = 0; i < self.pair_count; i++) {
    gates[self.first_paired + i] = TB_GATE_PAIR;
    self.patterns *= labels;
  }
  tb_array_pass(array, 0, gates);
  list_terms(&self);
  self.offsets[0] = list_offsets(&self, 0);
  self.offsets[1] = list_offsets(&self, 1);
  uint32_t residue = sum_products(&self);
  TB_FREE_ALL(network->run, self.terms.at, self.offsets[0], self.offsets[1]);
  return residue;
}
