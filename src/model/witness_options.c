/* The check of an exact cover's witness. It reads the instance's own options, and no search's cover of them.
 */
#include "model/checks.h"
#include "model/error.h"
#include "model/exact_cover.h"

#include <stdlib.h>

typedef struct {
  int32_t uses, colour;
} item_tally;

static bool add_option(const tb_exact_cover *cover, int32_t option, item_tally *tallies, tb_error *error) {
  if (!tb_has_primary_item(cover, option))
    return TB_FAIL(error, "option %d has no primary item", option + 1);
  for (int32_t i = cover->first_use[option]; i < cover->first_use[option + 1]; i++) {
    tb_use use = cover->uses[i];
    item_tally *tally = &tallies[use.item];
    bool agrees = use.colour != 0 && use.colour == tally->colour;
    if (use.item >= cover->primary_count && tally->uses > 0 && !agrees)
      return TB_FAIL(error, "option %d clashes with another on the secondary item '%.60s'", option + 1,
                     cover->item_names[use.item]);
    *tally = (item_tally){tally->uses + 1, use.colour};
  }
  return true;
}

static bool check_ranges(const tb_instance *instance, const item_tally *tallies, tb_error *error) {
  const tb_exact_cover *cover = instance->exact_cover;
  bool needs_least = tb_problem_at(instance->problem)->is_exact_cover;
  for (int32_t i = 0; i < cover->primary_count; i++) {
    tb_item range = cover->items[i];
    if (tallies[i].uses > range.most || (needs_least && tallies[i].uses < range.least))
      return TB_FAIL(error, "the item '%.60s' is used %d times, but its range is %d to %d",
                     cover->item_names[i], tallies[i].uses, range.least, range.most);
  }
  return true;
}

bool tb_check_options(const tb_instance *instance, const tb_placement *placements, int32_t count,
                      int64_t *value, tb_error *error) {
  const tb_exact_cover *cover = instance->exact_cover;
  item_tally *tallies = calloc((size_t)cover->item_count, sizeof *tallies);
  bool *is_chosen = calloc((size_t)cover->option_count + 1, sizeof *is_chosen);
  bool ok = (tallies && is_chosen) || TB_FAIL(error, TB_OUT_OF_MEMORY);
  for (int32_t i = 0; ok && i < count; i++) {
    int32_t option = placements[i].piece;
    if (option < 0 || option >= cover->option_count) {
      ok = TB_FAIL(error, "there is no option %lld", option + 1LL);
    } else if (is_chosen[option]) {
      ok = TB_FAIL(error, "option %d is chosen twice", option + 1);
    } else {
      is_chosen[option] = true;
      *value += tb_option_worth(cover, option);
      ok = add_option(cover, option, tallies, error);
    }
  }
  ok = ok && check_ranges(instance, tallies, error);
  free(tallies);
  free(is_chosen);
  return ok;
}
