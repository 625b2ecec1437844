/* Ranges, worths, labels and switches: what a puzzle asks beyond the judges' problems. */
#include "runtime/numbers.h"

#include <internal/puzzle.h>
#include <stdlib.h>
#include <string.h>
#include <tilebench/exact_cover.h>

bool tb_instance_set_switches(tb_instance *instance, unsigned features) {
  instance->switches = features & TB_SWITCHES;
  return true;
}

bool tb_instance_set_gaps(tb_instance *instance, bool gaps) {
  return tb_instance_set_switches(instance, (instance->switches & ~TB_GAPS) | (gaps ? TB_GAPS : 0));
}

bool tb_instance_set_distinct(tb_instance *instance, bool distinct) {
  return tb_instance_set_switches(instance, (instance->switches & TB_GAPS) | (distinct ? TB_DISTINCT : 0));
}

bool tb_instance_set_origin(tb_instance *instance, tb_point origin) {
  instance->has_origin = true;
  instance->origin = origin;
  return true;
}

const tb_point *tb_instance_origin(const tb_instance *instance) {
  return instance->has_origin ? &instance->origin : NULL;
}

bool tb_piece_set_range(tb_instance *instance, int32_t piece, int32_t least, int32_t most) {
  instance->pieces[piece].copies = most;
  instance->pieces[piece].has_range = least != (most == TB_UNLIMITED ? 0 : most);
  instance->pieces[piece].least = least;
  return true;
}

int32_t tb_piece_least(const tb_instance *instance, int32_t piece) {
  const tb_piece *its = &instance->pieces[piece];
  return its->has_range ? its->least : TB_MAX(its->copies, 0);
}

void tb_piece_take_copy(tb_instance *instance, int32_t piece) {
  int32_t least = tb_piece_least(instance, piece), most = instance->pieces[piece].copies;
  tb_piece_set_range(instance, piece, TB_MAX(least - 1, 0), most == TB_UNLIMITED ? most : most - 1);
}

bool tb_piece_set_worth(tb_instance *instance, int32_t piece, int32_t worth) {
  instance->pieces[piece].has_worth = worth != 1;
  instance->pieces[piece].worth = worth;
  return true;
}

int32_t tb_piece_worth(const tb_instance *instance, int32_t piece) {
  return instance->pieces[piece].has_worth ? instance->pieces[piece].worth : 1;
}

bool tb_piece_set_label(tb_instance *instance, int32_t piece, const char *label) {
  char *copy = label ? strdup(label) : NULL;
  if (label && !copy)
    return false;
  free(instance->pieces[piece].label);
  instance->pieces[piece].label = copy;
  return true;
}

const char *tb_piece_label(const tb_instance *instance, int32_t piece) {
  return piece < instance->piece_count ? instance->pieces[piece].label : NULL;
}

bool tb_instance_add_placed(tb_instance *instance, tb_placed placed) {
  size_t count = instance->placed_count;
  if ((count & (count - 1)) == 0) {
    tb_placed *grown = realloc(instance->placed, TB_MAX(1, 2 * count) * sizeof *grown);
    if (!grown)
      return false;
    instance->placed = grown;
  }
  instance->placed[instance->placed_count++] = placed;
  return true;
}

const tb_placed *tb_placed_at(const tb_instance *instance, size_t index) {
  return index < instance->placed_count ? &instance->placed[index] : NULL;
}

unsigned tb_instance_features(const tb_instance *instance) {
  unsigned features = instance->switches;
  if (instance->exact_cover)
    features |= TB_ANY_COVER | (instance->exact_cover->worths ? TB_WORTHS : 0);
  if (!tb_is_plain_grid(instance))
    features |= TB_ANY_COVER;
  for (int32_t i = 0; instance->pieces && i < instance->piece_count; i++)
    features |=
        (instance->pieces[i].has_range ? TB_RANGES : 0) | (instance->pieces[i].has_worth ? TB_WORTHS : 0);
  return features;
}

static const char *name_any_cover(const tb_instance *instance) {
  if (instance->exact_cover)
    return "exact covers";
  if (instance->lattice != TB_SQUARE)
    return "lattices other than the square";
  return instance->wrap ? "boards that wrap" : "optional cells";
}

const char *tb_feature_name(const tb_instance *instance, unsigned features) {
  static const char *const NAMES[] = {"ranges of copies", "gaps", "distinct counts", "worths",
                                      "classes under rotations"};
  for (size_t bit = 0; bit < TB_COUNT_OF(NAMES); bit++)
    if (features >> bit & 1)
      return NAMES[bit];
  return name_any_cover(instance);
}
