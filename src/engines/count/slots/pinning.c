#include "engines/count/slots/pinning.h"

#include "runtime/heap.h"
#include "runtime/work.h"

enum { FEWEST_RANKS = 7 }; /* at which a piece has options */

/* Only an item that is live for much of the sweep, as a piece is, tells many frontiers apart. */
static bool suits_pin(const tb_fields *fields, int32_t item) {
  const tb_field *field = &fields->by_item[item];
  bool lives_long = field->reach >= FEWEST_RANKS && 2 * (field->last - field->first) >= fields->rank_count;
  return field->form == TB_ONCE && field->rank < 0 && lives_long;
}

/* Symmetries do not see how many copies a move of a quotient uses. */
bool tb_may_pin(const tb_fields *fields) {
  for (int32_t item = 0; !fields->input.cover->whole && item < fields->input.matrix->over.count; item++)
    if (suits_pin(fields, item))
      return true;
  return false;
}

/* By Burnside's lemma. */
static int32_t count_orbits(const tb_automorphisms *group, int32_t item) {
  int64_t fixed = 0, keeping = 0;
  for (int32_t symmetry = 0; symmetry < group->order; symmetry++) {
    if (tb_item_images(group, symmetry)[item] != item)
      continue;
    keeping++;
    TB_FOR_EACH_IN (option, &group->matrix->over, item)
      fixed += tb_option_images(group, symmetry)[*option] == *option;
    tb_checkpoint(group->run, TB_WORK_COPY * (uint64_t)tb_list_length(&group->matrix->over, item));
  }
  return (int32_t)(fixed / TB_MAX(keeping, 1));
}

int32_t tb_item_to_pin(const tb_fields *fields, const tb_automorphisms *group) {
  int32_t best = -1;
  double best_gain = 1.5;
  for (int32_t item = 0; group->order > 1 && item < group->matrix->over.count; item++) {
    if (!suits_pin(fields, item))
      continue;
    /* Of items that shrink alike, one with few options is the soonest decided. */
    int32_t orbits = count_orbits(group, item);
    double gain = tb_list_length(&group->matrix->over, item) / (double)orbits * (1 + 1 / (orbits + 4.0));
    if (gain > best_gain) {
      best_gain = gain;
      best = item;
    }
  }
  return best;
}

/* Returns the size of the option's orbit, whose members wait no longer. */
static uint32_t take_orbit(const tb_automorphisms *group, int32_t item, int32_t option, bool *is_waiting) {
  uint32_t size = 0;
  for (int32_t symmetry = 0; symmetry < group->order; symmetry++) {
    if (tb_item_images(group, symmetry)[item] != item)
      continue;
    int32_t image = tb_option_images(group, symmetry)[option];
    size += is_waiting[image];
    is_waiting[image] = false;
  }
  return size;
}

uint32_t *tb_pinned_weights(const tb_sweep_input *input, const tb_automorphisms *group, int32_t item) {
  const tb_matrix *matrix = input->matrix;
  uint32_t *weights = TB_NEW(group->run, uint32_t, matrix->options.count);
  bool *is_waiting = TB_NEW(group->run, bool, matrix->options.count);
  for (int32_t option = 0; option < matrix->options.count; option++)
    weights[option] = 1;
  TB_FOR_EACH_IN (option, &matrix->over, item) {
    weights[*option] = 0;
    is_waiting[*option] = true;
  }
  for (const int32_t *cell = input->cells; cell < input->cells + input->cover->cell_count; cell++)
    TB_FOR_EACH_IN (option, &matrix->over, *cell)
      if (is_waiting[*option])
        weights[*option] = take_orbit(group, item, *option, is_waiting);
  tb_checkpoint(group->run, TB_WORK_COPY * (uint64_t)tb_lists_total(&matrix->options));
  tb_free(group->run, is_waiting);
  return weights;
}
