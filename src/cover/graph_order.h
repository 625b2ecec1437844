/* A cell order from the cover's graph alone. Candidates are tried one at a time, so that the caller can spend
 * on them in proportion to its sweep. A poor order costs time, never exactness. */
#ifndef TB_COVER_GRAPH_ORDER_H
#define TB_COVER_GRAPH_ORDER_H

#include "cover/item_graph.h"

enum { TB_NARROW_WINDOW = 56 };

/* An order, with a guess at its frontiers. Only cells at which an option starts are steps of a sweep. */
typedef struct tb_guessed_order {
  int32_t *cells; /* as items of the matrix */
  int32_t step_count;
  float *bits; /* by step: the doubt about the items that are touched and not finished before it */
  float most_bits;
  int32_t window; /* the most cells that an option spans */
} tb_guessed_order;

typedef struct tb_order_search {
  const tb_cover *cover;
  const tb_matrix *matrix;
  tb_item_load *loads;
  uint64_t most_edges;
  tb_item_graph graph; /* from the first try on */
  tb_guessed_order best, candidate;
  /* The best whose window fits in a word, if there is any. It stays the given order, whose lines may well
   * repeat, unless another is far better. */
  tb_guessed_order narrow;
  bool insists; /* on each try, even if it stops the run for lack of memory */
  int32_t tries, improvements;
  int32_t idle_tries; /* since the last that gained much */
  uint64_t work;      /* in units of about a nanosecond */
} tb_order_search;

/* The best order is at first the given one. */
tb_order_search tb_order_search_new(const tb_cover *cover, const tb_matrix *matrix);
/* About the work of the next try; or UINT64_MAX if there is none, or no memory for it. */
uint64_t tb_next_try_work(const tb_order_search *search);
void tb_try_next_order(tb_order_search *search);
void tb_order_search_free(tb_order_search *search);

/* The frontiers from a step to the end, if each bit of doubt doubles them `scale` times. */
double tb_guess_frontiers(const tb_guessed_order *order, int32_t from_step, double scale);

tb_guessed_order tb_guessed_order_new(const tb_cover *cover);
void tb_guessed_order_copy(const tb_cover *cover, tb_guessed_order *to, const tb_guessed_order *from);
void tb_guessed_order_free(const tb_cover *cover, tb_guessed_order *order);

#endif
