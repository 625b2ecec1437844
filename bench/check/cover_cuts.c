#include "check/cover_cuts.h"

#include "util/memory.h"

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

tb_instance cover_after(const tb_instance *instance, const tb_placement *steps, int32_t count,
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

static cut_ruling offer_without(const tb_instance *instance, int32_t first, int32_t length,
                                cut_judge *judge_cut, void *context) {
  int32_t count = LESSER(length, instance->exact_cover->option_count - first);
  tb_placement *blanks = NEW(tb_placement, count);
  for (int32_t i = 0; i < count; i++)
    blanks[i] = (tb_placement){.piece = -1, .row = first + i};
  tb_instance smaller = cover_after(instance, blanks, count, NULL);
  cut_ruling ruling = judge_cut(&smaller, context);
  tb_instance_free(&smaller);
  free(blanks);
  return ruling;
}

bool cut_options(const tb_instance *instance, cut_judge *judge_cut, void *context) {
  bool shrank = false;
  for (int32_t length = (instance->exact_cover->option_count + 1) / 2; length > 0; length /= 2)
    for (int32_t first = 0; first < instance->exact_cover->option_count;) {
      cut_ruling ruling = offer_without(instance, first, length, judge_cut, context);
      if (ruling == CUT_NO_MORE)
        return shrank;
      shrank |= ruling == CUT_KEPT;
      first += ruling == CUT_KEPT ? 0 : length;
    }
  return shrank;
}
