#include "cover/graph_order.h"

#include "cover/growth.h"
#include "runtime/heap.h"

#include <string.h>

enum {
  TRIES_A_ROUND = 3,
  MOST_TRIES = 16 * TRIES_A_ROUND,
  SMOOTHING_ROUNDS = 24,
  SIFTING_REACH = 24,
  WORK_AN_ENTRY = 5,
  BYTES_AN_ITEM = 48,
  BYTES_AN_EDGE = 8,
};

/* Items are far from independent, so a bit of doubt does not double the frontiers. */
static const double USUAL_SCALE = 0.7;
static const float GENTLE_PULL = 0.03f, FIRM_PULL = 0.15f;
static const double SMALL_GAIN = 1.01, LARGE_GAIN = 1.5;

tb_guessed_order tb_guessed_order_new(const tb_cover *cover) {
  return (tb_guessed_order){.cells = TB_NEW(cover->run, int32_t, cover->cell_count),
                            .bits = TB_NEW(cover->run, float, cover->cell_count)};
}

void tb_guessed_order_copy(const tb_cover *cover, tb_guessed_order *to, const tb_guessed_order *from) {
  memcpy(to->cells, from->cells, (size_t)cover->cell_count * sizeof *to->cells);
  memcpy(to->bits, from->bits, (size_t)from->step_count * sizeof *to->bits);
  to->step_count = from->step_count;
  to->most_bits = from->most_bits;
  to->window = from->window;
}

void tb_guessed_order_free(const tb_cover *cover, tb_guessed_order *order) {
  TB_FREE_ALL(cover->run, order->cells, order->bits);
}

double tb_guess_frontiers(const tb_guessed_order *order, int32_t from_step, double scale) {
  double frontiers = 0;
  for (int32_t step = from_step; step < order->step_count; step++)
    frontiers += tb_doublings(scale * order->bits[step]);
  return frontiers;
}

typedef struct {
  int32_t started, newly_started; /* of its options */
  int32_t first_rank;             /* of those */
  float doubt;
} item_progress;

/* Fills in the guess for the order's cells. */
static void guess(tb_order_search *self, tb_guessed_order *order) {
  const tb_matrix *matrix = self->matrix;
  tb_run *run = self->cover->run;
  item_progress *items = TB_NEW(run, item_progress, matrix->over.count);
  int32_t *touched = TB_NEW(run, int32_t, matrix->over.count + 1);
  bool *is_started = TB_NEW(run, bool, matrix->options.count);
  double bits = 0;
  order->step_count = order->window = 0;
  order->most_bits = 0;
  for (const int32_t *cell = order->cells; cell < order->cells + self->cover->cell_count; cell++) {
    int32_t count = 0, rank = (int32_t)(cell - order->cells);
    TB_FOR_EACH_IN (option, &matrix->over, *cell) {
      if (is_started[*option])
        continue;
      is_started[*option] = true;
      TB_FOR_EACH_IN (item, &matrix->options, *option) {
        touched[count] = *item;
        count += items[*item].newly_started++ == 0;
      }
    }
    if (count > 0)
      order->bits[order->step_count++] = (float)bits;
    for (const int32_t *item = touched; item < touched + count; item++) {
      int32_t started = items[*item].started + items[*item].newly_started;
      float doubt =
          tb_doubt(self->loads[*item], (float)started / (float)tb_list_length(&matrix->over, *item));
      bits += doubt - items[*item].doubt;
      int32_t first_rank = items[*item].started ? items[*item].first_rank : rank;
      items[*item] = (item_progress){.started = started, .first_rank = first_rank, .doubt = doubt};
    }
    if (items[*cell].started > 0)
      order->window = TB_MAX(order->window, rank - items[*cell].first_rank + 1);
    order->most_bits = TB_MAX(order->most_bits, (float)bits);
    tb_checkpoint(run, WORK_AN_ENTRY * (uint64_t)(count + tb_list_length(&matrix->over, *cell)));
  }
  self->work += WORK_AN_ENTRY * (uint64_t)tb_lists_total(&matrix->options);
  TB_FREE_ALL(run, items, touched, is_started);
}

tb_order_search tb_order_search_new(const tb_cover *cover, const tb_matrix *matrix) {
  tb_order_search self = {.cover = cover,
                          .matrix = matrix,
                          .loads = tb_item_loads(cover, matrix),
                          .most_edges = tb_most_edges(cover, matrix),
                          .best = tb_guessed_order_new(cover),
                          .candidate = tb_guessed_order_new(cover),
                          .narrow = tb_guessed_order_new(cover)};
  for (int32_t cell = 0; cell < cover->cell_count; cell++)
    self.best.cells[cell] = cell;
  guess(&self, &self.best);
  tb_guessed_order_copy(cover, &self.narrow, &self.best);
  return self;
}

/* How many times fewer frontiers the candidate promises. The powers of a hopeless order are all at their cap,
 * so the widest cut decides between such. */
static double gain_over(const tb_order_search *self, const tb_guessed_order *other) {
  enum { CLEAR_LEAD = 64 };
  float lead = other->most_bits - self->candidate.most_bits;
  if (fabsf(lead) > CLEAR_LEAD)
    return lead;
  return tb_guess_frontiers(other, 0, USUAL_SCALE) / tb_guess_frontiers(&self->candidate, 0, USUAL_SCALE);
}

static bool is_better_window(const tb_order_search *self) {
  if (self->candidate.window > TB_NARROW_WINDOW || self->narrow.window > TB_NARROW_WINDOW)
    return self->candidate.window <= TB_NARROW_WINDOW;
  bool is_much_shorter = LARGE_GAIN * self->candidate.window < self->narrow.window;
  return gain_over(self, &self->narrow) > (is_much_shorter ? 1 / LARGE_GAIN : LARGE_GAIN);
}

static void judge_candidate(tb_order_search *self) {
  guess(self, &self->candidate);
  if (is_better_window(self))
    tb_guessed_order_copy(self->cover, &self->narrow, &self->candidate);
  double gain = gain_over(self, &self->best);
  self->idle_tries = gain > LARGE_GAIN ? 0 : self->idle_tries + 1;
  if (gain < SMALL_GAIN)
    return;
  tb_guessed_order_copy(self->cover, &self->best, &self->candidate);
  self->improvements++;
}

/* Likely a corner. */
static int32_t loneliest_cell(const tb_item_graph *graph) {
  int32_t best = 0;
  for (int32_t cell = 1; cell < graph->cell_count; cell++) {
    int32_t more = tb_list_length(&graph->neighbours, cell) - tb_list_length(&graph->neighbours, best);
    if (more < 0 || (more == 0 && graph->scales[cell] > graph->scales[best]))
      best = cell;
  }
  return best;
}

/* Smoothing leaves the hubs in the middle, and ties in no good order. Growth along it mends both. */
static void straighten(tb_order_search *self, float pull) {
  int32_t count = self->cover->cell_count, *guide = TB_NEW(self->cover->run, int32_t, count);
  memcpy(guide, self->candidate.cells, (size_t)count * sizeof *guide);
  tb_smooth_order(&self->graph, SMOOTHING_ROUNDS, guide);
  tb_grow_order(&self->graph, guide[0], guide, pull, self->candidate.cells);
  tb_free(self->cover->run, guide);
}

/* Each round grows an order from a new start, straightens it, and sifts that or the best. The second round
 * starts near the far end of the first; the very last cells may be hubs. */
static void make_candidate(tb_order_search *self) {
  int32_t round = self->tries / TRIES_A_ROUND, count = self->cover->cell_count,
          *cells = self->candidate.cells;
  if (self->tries % TRIES_A_ROUND == 0) {
    int32_t start = (int32_t)(tb_mix((uint64_t)round) % (uint64_t)count);
    if (round < 2)
      start = round == 0 ? loneliest_cell(&self->graph) : cells[self->candidate.step_count * 9 / 10];
    tb_grow_order(&self->graph, start, NULL, 0, cells);
  } else if (self->tries % TRIES_A_ROUND == 1) {
    straighten(self, round % 2 ? GENTLE_PULL : FIRM_PULL);
  } else {
    if (round % 2 == 0)
      memcpy(cells, self->best.cells, (size_t)count * sizeof *cells);
    tb_sift_order(&self->graph, SIFTING_REACH, cells);
  }
}

uint64_t tb_next_try_work(const tb_order_search *search) {
  static const uint64_t WORK_AN_EDGE[TRIES_A_ROUND] = {30, 100, 250};
  if (search->tries == MOST_TRIES || search->cover->cell_count < 2 || search->most_edges >= INT32_MAX)
    return UINT64_MAX;
  const tb_matrix *matrix = search->matrix;
  uint64_t bytes = BYTES_AN_ITEM * (uint64_t)matrix->over.count + (uint64_t)matrix->options.count;
  bytes += search->tries == 0 ? BYTES_AN_EDGE * search->most_edges : 0;
  if (!search->insists && !tb_would_fit(search->cover->run, bytes))
    return UINT64_MAX;
  uint64_t edges =
      search->tries == 0 ? search->most_edges / 2 : (uint64_t)tb_lists_total(&search->graph.neighbours);
  return WORK_AN_EDGE[search->tries % TRIES_A_ROUND] * edges +
         WORK_AN_ENTRY * (uint64_t)tb_lists_total(&matrix->options);
}

void tb_try_next_order(tb_order_search *search) {
  if (search->tries == 0)
    search->graph = tb_item_graph_new(search->cover, search->matrix, search->loads);
  make_candidate(search);
  judge_candidate(search);
  search->tries++;
  search->work += search->graph.work;
  search->graph.work = 0;
}

void tb_order_search_free(tb_order_search *search) {
  tb_item_graph_free(&search->graph);
  tb_guessed_order_free(search->cover, &search->best);
  tb_guessed_order_free(search->cover, &search->candidate);
  tb_guessed_order_free(search->cover, &search->narrow);
  tb_free(search->cover->run, search->loads);
}
