/* Making a case smaller. */
#ifndef BENCH_CHECK_CUTS_H
#define BENCH_CHECK_CUTS_H

#include "util/memory.h"

#include <tilebench/model.h>

/* Some things in a row that might be spared. Whoever tries that sets `is_cut`. Zeroed, it is before the
 * first. */
typedef struct {
  size_t first, end, length;
  bool is_cut;
} cut_run;

/* Goes through the runs of the things that are left, from half of them down to one. */
static inline bool next_run(cut_run *run, size_t left) {
  if (run->length == 0)
    run->length = (left + 1) / 2;
  else if (!run->is_cut)
    run->first += run->length;
  if (run->first >= left)
    *run = (cut_run){.length = left > 0 ? run->length / 2 : 0};
  run->end = LESSER(run->first + run->length, left);
  return run->length > 0;
}

typedef enum { CUT_KEPT, CUT_REFUSED, CUT_NO_MORE } cut_ruling;

/* Says whether a smaller case, which lives during the call, is to take the place of the last. */
typedef cut_ruling cut_judge(const tb_instance *smaller, void *context);

typedef struct {
  tb_instance instance; /* the smallest so far. It is a copy, so the judge may free its own. */
  cut_judge *judge_cut;
  void *context;
  bool has_shrunk, is_over;
} cutter;

/* Calls offer_cut with one smaller case after another, until it has none or the cutting is over. */
typedef void cut_offers(cutter *work);

/* Returns whether any cut was kept. */
bool cut_case(const tb_instance *instance, cut_offers *offer_cuts, cut_judge *judge_cut, void *context);
/* Takes over `smaller`, and returns whether it was kept. */
bool offer_cut(cutter *work, tb_instance smaller);

/* Both offer runs of rows, columns, layers and cells. Two grids are the figures, or a board and its piece. */
void cut_board(cutter *work);
void cut_two_grids(cutter *work);

typedef struct {
  cut_offers *offers; /* whatever the form has to spare */
  /* What is left to solve after these steps of a search; NULL for figures. */
  tb_instance (*after)(const tb_instance *instance, const tb_placement *steps, int32_t count);
  /* Makes steps of what is left after the first `made` into steps of the whole; NULL if they are the same. */
  void (*renumber)(const tb_instance *instance, tb_placement *steps, int32_t made, int32_t count);
} form_cuts;

extern const form_cuts PUZZLE_CUTS, FIGURES_CUTS, COVER_CUTS;

static inline const form_cuts *cuts_of(const tb_instance *instance) {
  static const form_cuts *const CUTS[TB_FORMS] = {
      [TB_PUZZLE] = &PUZZLE_CUTS, [TB_FIGURES] = &FIGURES_CUTS, [TB_EXACT_COVER] = &COVER_CUTS};
  return CUTS[tb_instance_form(instance)];
}

#endif
