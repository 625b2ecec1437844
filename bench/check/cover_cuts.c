/* An exact cover gets smaller as options are chosen or left out. */
#include "check/cuts.h"

#include <stdlib.h>
#include <tilebench/exact_cover.h>

typedef struct {
  int32_t used, colour; /* by the steps */
  bool is_kept;
  int32_t number; /* in what is left */
} item_state;

static bool still_fits(const tb_exact_cover *whole, const item_state *items, int32_t option) {
  for (int32_t i = whole->first_use[option]; i < whole->first_use[option + 1]; i++) {
    tb_use use = whole->uses[i];
    bool shares_colour = use.colour && use.colour == items[use.item].colour;
    if (items[use.item].used >= whole->items[use.item].most && !shares_colour)
      return false;
  }
  return true;
}

/* Those that an option has, or that are still owed. The first stays too, as a cover needs a primary item. */
static void keep_items(const tb_exact_cover *whole, item_state *items, tb_exact_cover *rest) {
  rest->items = NEW(tb_item, whole->item_count);
  rest->item_names = NEW(char *, whole->item_count);
  for (int32_t i = 0; i < whole->item_count; i++) {
    tb_item range = {GREATER(whole->items[i].least - items[i].used, 0),
                     GREATER(whole->items[i].most - items[i].used, 1)};
    if (!items[i].is_kept && range.least == 0 && i > 0)
      continue;
    items[i].number = rest->item_count++;
    rest->primary_count += i < whole->primary_count;
    rest->items[items[i].number] = range;
    rest->item_names[items[i].number] = copy_string(whole->item_names[i]);
  }
}

static void keep_options(const tb_exact_cover *whole, const bool *is_gone, item_state *items,
                         int32_t *origins, tb_exact_cover *rest) {
  rest->first_use = NEW(int32_t, whole->option_count + 1);
  rest->uses = NEW(tb_use, whole->first_use[whole->option_count]);
  int32_t use_count = 0;
  for (int32_t option = 0; option < whole->option_count; option++) {
    if (is_gone[option] || !still_fits(whole, items, option))
      continue;
    for (int32_t i = whole->first_use[option]; i < whole->first_use[option + 1]; i++) {
      rest->uses[use_count++] = whole->uses[i];
      items[whole->uses[i].item].is_kept = true;
    }
    if (origins)
      origins[rest->option_count] = option;
    rest->first_use[++rest->option_count] = use_count;
  }
}

/* Unless it is NULL, `origins` gets for each option that is left its index in the whole. */
static tb_instance rest_of(const tb_instance *instance, const tb_placement *steps, int32_t count,
                           int32_t *origins) {
  const tb_exact_cover *whole = instance->exact_cover;
  item_state *items = NEW(item_state, whole->item_count);
  bool *is_gone = NEW(bool, whole->option_count);
  for (const tb_placement *step = steps; step < steps + count; step++) {
    is_gone[step->piece < 0 ? step->row : step->piece] = true;
    if (step->piece < 0)
      continue;
    for (int32_t i = whole->first_use[step->piece]; i < whole->first_use[step->piece + 1]; i++) {
      items[whole->uses[i].item].used++;
      items[whole->uses[i].item].colour = whole->uses[i].colour;
    }
  }

  tb_exact_cover *rest = NEW(tb_exact_cover, 1);
  keep_options(whole, is_gone, items, origins, rest);
  keep_items(whole, items, rest);
  for (int32_t i = 0; i < rest->first_use[rest->option_count]; i++)
    rest->uses[i].item = items[rest->uses[i].item].number;
  rest->colour_names = NEW(char *, whole->colour_count);
  for (; rest->colour_count < whole->colour_count; rest->colour_count++)
    rest->colour_names[rest->colour_count] = copy_string(whole->colour_names[rest->colour_count]);
  free(is_gone);
  free(items);
  return (tb_instance){.problem = instance->problem, .exact_cover = rest};
}

static tb_instance cover_after(const tb_instance *instance, const tb_placement *steps, int32_t count) {
  return rest_of(instance, steps, count, NULL);
}

static void renumber(const tb_instance *instance, tb_placement *steps, int32_t made, int32_t count) {
  int32_t *origins = NEW(int32_t, instance->exact_cover->option_count);
  tb_instance rest = rest_of(instance, steps, made, origins);
  for (int32_t i = made; i < count; i++)
    steps[i].piece = origins[steps[i].piece];
  tb_instance_free(&rest);
  free(origins);
}

static tb_instance without_options(const tb_instance *instance, cut_run run) {
  tb_placement *blanks = NEW(tb_placement, run.end - run.first);
  for (size_t i = run.first; i < run.end; i++)
    blanks[i - run.first] = (tb_placement){.piece = -1, .row = (int32_t)i};
  tb_instance smaller = cover_after(instance, blanks, (int32_t)(run.end - run.first));
  free(blanks);
  return smaller;
}

static void cut_options(cutter *work) {
  for (cut_run run = {0}; !work->is_over && next_run(&run, work->instance.exact_cover->option_count);)
    run.is_cut = offer_cut(work, without_options(&work->instance, run));
}

const form_cuts COVER_CUTS = {.offers = cut_options, .after = cover_after, .renumber = renumber};
